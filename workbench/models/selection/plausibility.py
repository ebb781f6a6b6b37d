"""The default's plausibility of a pair."""

import numpy as np

from workbench.models.counting import top
from workbench.models.selection.extraction import NAME, SORTS
from workbench.models.selection.grammar import Relation
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.senses import Senses
from workbench.models.selection.wording import row_phrase
from workbench.models.vectors import WordVectors
from workbench.tokens import Floats, Ints

TOP = 10.0


class Plausibility:
    def __init__(self, pairs: Pairs, vectors: WordVectors, senses: Senses) -> None:
        self._pairs, self._vectors, self._senses = pairs, vectors, senses

    def _others(self, relation: Relation, headword: int, filler: int) -> tuple[Ints, Floats]:
        pairs = self._pairs
        _, rows = pairs.rows(np.array([pairs.slot(headword, relation.name)]))
        rows = rows[(pairs.word[rows] % SORTS < NAME) & (pairs.word[rows] != filler)]
        vectors = self._vectors.of(np.append(pairs.word[rows], filler) // SORTS, relation.filler)
        return rows, (vectors[:-1] @ vectors[-1]).clip(0)

    def score(self, relation: Relation, headword: int, filler: int, count: int) -> float:
        rows, cosine = self._others(relation, headword, filler)
        borrowed = np.sqrt(self._pairs.count[rows]) @ cosine**3
        return float(TOP / (1 + np.exp(1 - np.log1p(count + borrowed))))

    def alike(self, relation: Relation, headword: int, filler: int) -> list[str]:
        pairs = self._pairs
        rows, cosine = self._others(relation, headword, filler)
        return [
            row_phrase(pairs, relation, headword, int(pairs.word[row]), int(pairs.flags[row]))
            for row in rows[top(cosine, 3)]
        ]
