"""What kind of word goes with what kind in one relation, learnt from all its pairs at once.

A pair's weight is regressed on the product of its words' vectors: weight ≈ hᵀ W d. Unlike a count
borrowed from neighbours, this helps where neither word was seen with anything like the other.
"""

from typing import NamedTuple

import numpy as np

from workbench.counting import find, top
from workbench.models.selection.extraction import SORT_NAMES, SORTS
from workbench.models.selection.grammar import Relation
from workbench.models.selection.pairs import Pairs
from workbench.models.vectors import WordVectors
from workbench.tokens import Floats, Ints

COMMONEST = {"noun": 4000, "verb": 2000, "adjective": 2000, "adverb": 500}
RIDGE = 3


class Affinity(NamedTuple):
    w: Floats
    """Scaled so that hᵀ W d has a mean square of 1 over all pairs of common words."""
    rate: float
    """How often a common word of the filler's part of speech stands in this relation."""


def fit_affinity(pairs: Pairs, vectors: WordVectors, relation: Relation) -> Affinity:
    from scipy.sparse import csr_array

    headwords, fillers = (_commonest(pairs, pos) for pos in (relation.pos, relation.filler))
    headword, rows = pairs.rows(pairs.slots(headwords, relation.name))
    filler = find(fillers, pairs.word[rows])
    headword, count, filler = (
        column[filler >= 0] for column in (headword, pairs.count[rows], filler)
    )
    expected = np.bincount(headword, count)[headword] * np.bincount(filler, count)[filler]
    weight = np.log1p(count / (expected / max(count.sum(), 1) + 0.5)).astype(np.float32)
    weights = csr_array((weight, (headword, filler)), shape=(len(headwords), len(fillers)))

    h, d = (
        vectors.of(headwords // SORTS, relation.pos),
        vectors.of(fillers // SORTS, relation.filler),
    )
    hh, dd, ridge = h.T @ h, d.T @ d, RIDGE * np.eye(h.shape[1], dtype=np.float32)
    w = np.linalg.solve(hh + ridge, h.T @ (weights @ d)) @ np.linalg.inv(dd + ridge)
    mean_square = ((hh @ w) * (w @ dd)).sum() / max(len(h) * len(d), 1)
    uses = pairs.corpus.frequency(relation.filler)[fillers // SORTS].sum()
    return Affinity(w / np.sqrt(max(mean_square, 1e-12)), (count.sum() + 1) / (uses + 5))


def _commonest(pairs: Pairs, pos: str) -> Ints:
    frequency = pairs.corpus.frequency(pos)
    used = np.flatnonzero(frequency)
    return np.sort(used[top(frequency[used], COMMONEST[pos])]) * SORTS + SORT_NAMES.index(pos)
