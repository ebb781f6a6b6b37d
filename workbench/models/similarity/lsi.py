"""Latent semantic indexing: with A = UΣVᵀ cut to k singular values, a word is its row of UΣ."""

from typing import Any

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.models.similarity.counts import Counts
from workbench.models.similarity.rankers import unit
from workbench.models.similarity.spaces import Space, as_sparse
from workbench.models.table import Table
from workbench.tokens import Floats

DEFAULT_K, LARGEST_K = 100, 1000
_WHOLE_UP_TO = 2500


def u_sigma(matrix: Any, k: int) -> Floats:
    """The rows of UΣ for a scipy sparse matrix, the largest singular value first.

    There are fewer than k columns if the matrix has a lower rank.
    """
    from scipy.sparse.linalg import LinearOperator, eigsh

    # The shorter side's singular vectors are the eigenvectors of its Gram matrix.
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide = (matrix.T if is_tall else matrix).astype(float)
    size = wide.shape[0]
    if size <= max(_WHOLE_UP_TO, 2 * k) or not matrix.nnz:
        squares, vectors = np.linalg.eigh(_gram(wide))
    else:
        gram = LinearOperator((size, size), lambda v: wide @ (wide.T @ v), dtype=float)
        squares, vectors = eigsh(gram, k, v0=np.random.default_rng(0).random(size), tol=1e-7)
    kept = np.argsort(-squares)[:k]
    kept = kept[squares[kept] > 1e-13 * squares.max(initial=0)]
    rows = matrix @ vectors[:, kept] if is_tall else vectors[:, kept] * np.sqrt(squares[kept])
    return np.asarray(rows, np.float32)


def _gram(wide: Any) -> Any:
    size, length = wide.shape
    if wide.nnz <= 0.05 * size * length:
        return (wide @ wide.T).toarray()
    # A matrix as full as the word space is multiplied far faster in dense blocks.
    wide = wide.tocsc()
    blocks = (wide[:, start : start + 4000].toarray() for start in range(0, length, 4000))
    return sum(block @ block.T for block in blocks)


def lsi_table(space: Space, k: int) -> Table:
    return Table("similarity-lsi", reduce_space, (space.table,), (k,))


def reduce_space(corpus: Corpus, counts: Arrays, k: int) -> Arrays:
    """The rows of UΣ as unit `vector`s and their `length`s, and the `singular` values."""
    rows = u_sigma(as_sparse(counts), k)
    length = np.linalg.norm(rows, axis=1)
    # A word outside all k dimensions has only rounding errors for a direction.
    length[length < 1e-6] = 0
    vector = np.divide(rows, length[:, None], out=np.zeros_like(rows), where=length[:, None] > 0)
    return {"vector": vector, "length": length, "singular": np.linalg.norm(rows, axis=0)}


def fold_in(counts: Counts, reduced: Arrays, number: int) -> Floats:
    """The direction of xV for a word that A lacks, where V = AᵀUΣ⁻¹."""
    cells, length = counts.sharing(number), reduced["length"]
    weights = np.bincount(cells.row, cells.own * cells.theirs, len(length)) * length
    return unit(weights.astype(np.float32) @ reduced["vector"] / reduced["singular"] ** 2)
