"""Classes induced from the corpus: nouns clustered by their vectors."""

import numpy as np

from workbench.tokens import Floats, Ints

ROUNDS = 5
NOUNS_A_CLUSTER = (8, 40)
"""Narrow clusters and wide ones, as a taxonomy has."""
MANY_NOUNS = 1000
"""Among fewer, a wide cluster is a ragbag."""


def induce(vectors: Floats) -> Ints:
    """A row for each unit vector, with its cluster at each width; no two widths share a number."""
    random = np.random.default_rng(0)
    sizes = NOUNS_A_CLUSTER if len(vectors) >= MANY_NOUNS else NOUNS_A_CLUSTER[:1]
    clusters = np.zeros((len(vectors), len(sizes)), np.int64)
    taken = 0
    for level, size in enumerate(sizes if len(vectors) else ()):
        count = -(-len(vectors) // size)
        seeds = random.choice(len(vectors), count, replace=False)
        clusters[:, level] = taken + _spherical_k_means(vectors, vectors[seeds])
        taken += count
    return clusters


def _spherical_k_means(vectors: Floats, centres: Floats) -> Ints:
    from scipy.sparse import csr_array

    rows = np.arange(len(vectors))
    nearest: Ints = (vectors @ centres.T).argmax(1)
    for _ in range(ROUNDS):
        cells = (np.ones(len(rows), np.float32), (nearest, rows))
        centres = csr_array(cells, shape=(len(centres), len(rows))) @ vectors
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
        nearest = (vectors @ centres.T).argmax(1)
    return nearest
