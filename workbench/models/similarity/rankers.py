"""The two ways to compare words, behind one face. Words go by their `Words.number`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import numpy as np

from workbench.models.similarity.counts import Counts, Index
from workbench.models.similarity.textbook import nothing_shared, similarities
from workbench.models.similarity.words import Words
from workbench.tokens import Floats, Ints


class Ranker(Protocol):
    """Higher is more similar, and NaN is no evidence."""

    floor: float
    """A neighbour has to score more than this."""

    def to_pool(self, headwords: Ints) -> Floats:
        """A row a headword, a column a word that may be proposed."""

    def between(self, headword: int, others: Ints) -> Floats: ...


class ByCounts:
    def __init__(
        self, counts: Counts, pool: Callable[[], Index], method: str, alpha: float
    ) -> None:
        self._counts, self._pool, self._method, self._alpha = counts, pool, method, alpha
        self.floor = nothing_shared(method, alpha)

    def to_pool(self, headwords: Ints) -> Floats:
        pool = self._pool()
        return np.array([self._against(headword, pool) for headword in headwords.tolist()])

    def between(self, headword: int, others: Ints) -> Floats:
        if not len(others):
            return np.empty(0)
        return self._against(headword, Index.of([*map(self._counts.of, others.tolist())]))

    def _against(self, headword: int, index: Index) -> Floats:
        return similarities(self._method, self._counts.of(headword), index, self._alpha)


class ByVectors:
    floor = 1e-6

    def __init__(self, words: Words, table: Floats, fold_in: Callable[[int], Floats]) -> None:
        """`table` has unit rows, and `fold_in` gives the vector of a word that has no row."""
        self.words, self._table = words, table
        self._fold_in = lru_cache(maxsize=2000)(lambda number: unit(fold_in(number)))

    def vectors(self, numbers: Ints) -> Floats:
        strangers = np.flatnonzero(numbers >= len(self._table))
        if not len(strangers):
            return self._table[numbers]
        vectors = np.zeros((len(numbers), self._table.shape[1]), np.float32)
        vectors[numbers < len(self._table)] = self._table[numbers[numbers < len(self._table)]]
        vectors[strangers] = [self._fold_in(number) for number in numbers[strangers].tolist()]
        return vectors

    def to_pool(self, headwords: Ints) -> Floats:
        return self.vectors(headwords) @ self._table[: self.words.pool].T

    def between(self, headword: int, others: Ints) -> Floats:
        own, theirs = self.vectors(np.array([headword]))[0], self.vectors(others)
        return np.where(theirs.any(axis=1) & own.any(), theirs @ own, np.nan)


def unit(vectors: Floats) -> Floats:
    """Each vector at length 1; zeros stay zeros."""
    length = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.where(length > 0, length, 1)
    return scaled
