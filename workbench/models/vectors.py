"""Word vectors, made from the corpus alone. Words of like meaning have a high dot product."""

import numpy as np

from workbench.arrays import Arrays
from workbench.counting import find
from workbench.keys import POS_TAGS
from workbench.models.similarity.embedding import embed
from workbench.models.similarity.spaces import RELATION_SPACE
from workbench.models.similarity.words import NOUN, PROPN, WORDS
from workbench.models.table import Table
from workbench.tokens import UNIVERSAL_POS, Floats, Ints

WORD_VECTORS = Table("word-vectors", embed, needs=(WORDS, RELATION_SPACE.table))
"""A row a word, the commonest first: `lemma`, `pos`, `count`, and `vector` in float32.

A vector has length 1, or 0 if the word has no usable context. Their width depends on the corpus,
and their columns are in no order of importance. Only words of one part of speech compare well.
Names are filed under NOUN. A phrasal verb has a row of its own, with a `particle` other than -1.
"""


class WordVectors:
    """Finds the rows of plain words in WORD_VECTORS."""

    def __init__(self, arrays: Arrays) -> None:
        self.vector: Floats = arrays["vector"]
        plain = np.flatnonzero(arrays["particle"] < 0)
        keys = _key(arrays["lemma"][plain], arrays["pos"][plain])
        order = np.argsort(keys)
        self._keys, self._rows = keys[order], np.append(plain[order], -1)

    def rows(self, lemmas: Ints, pos: str | Ints) -> Ints:
        """-1 for a word without a vector. `pos` is "noun" ..., a universal tag, or their codes."""
        if isinstance(pos, str):
            pos = np.array(UNIVERSAL_POS.index(POS_TAGS.get(pos, pos)))
        return self._rows[find(self._keys, _key(lemmas, np.where(pos == PROPN, NOUN, pos)))]

    def of(self, lemmas: Ints, pos: str | Ints) -> Floats:
        """A row a lemma code; zeros for a word without a vector."""
        rows = self.rows(lemmas, pos)
        if not len(self.vector):
            return np.zeros((len(rows), self.vector.shape[1]), np.float32)
        vectors = self.vector.take(rows, axis=0)
        vectors[rows < 0] = 0
        return vectors


def _key(lemmas: Ints, pos: Ints) -> Ints:
    return np.asarray(lemmas, np.int64) * len(UNIVERSAL_POS) + pos
