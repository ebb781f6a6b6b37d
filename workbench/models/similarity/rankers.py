"""The two ways to compare words, behind one face. Words go by their `Words.number`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import numpy as np

from workbench.arrays import Arrays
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

    def __init__(
        self, words: Words, table: Arrays, fold_in: Callable[[int], Floats], topic_from: int = 0
    ) -> None:
        """A word's vector is its unit `vector` times any `scale`, or else what `fold_in` gives.

        The columns before `topic_from` compare only within a part of speech.
        """
        self.words, self._unit, self.topic_from = words, table["vector"], topic_from
        self._scale = table.get("scale", np.ones(len(words), np.float32))
        self._fold_in = lru_cache(maxsize=2000)(fold_in)

    def vectors(self, numbers: Ints) -> Floats:
        known = numbers < len(self.words)
        vectors: Floats = self._unit[numbers[known]]
        vectors *= self._scale[numbers[known], None]
        if known.all():
            return vectors
        strangers = [self._fold_in(number) for number in numbers[~known].tolist()]
        places = np.argsort(np.argsort(~known, kind="stable"))
        return np.vstack([vectors, strangers])[places]

    def to_pool(self, headwords: Ints) -> Floats:
        return self.vectors_to_pool(self.vectors(headwords))

    def vectors_to_pool(self, vectors: Floats) -> Floats:
        pool = self.words.pool
        products: Floats = vectors @ self._unit[:pool].T * self._scale[:pool]
        return products

    def between(self, headword: int, others: Ints) -> Floats:
        own, theirs = self.vectors(np.array([headword]))[0], self.vectors(others)
        known, word = theirs.any(axis=1) & own.any(), self.words.word
        unlike = np.array(
            [word(other).pos != word(headword).pos for other in others.tolist()], bool
        )
        theirs[unlike, : self.topic_from] = 0
        return np.where(known, theirs @ own, np.nan)


def unit(vectors: Floats) -> Floats:
    """Each vector at length 1; zeros stay zeros."""
    length = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.where(length > 0, length, 1)
    return scaled
