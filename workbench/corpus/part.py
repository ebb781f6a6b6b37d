"""Some sentences of the corpus in memory, with the tree queries that models share."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from workbench.tokens import Ints, Mask, Strings

if TYPE_CHECKING:
    from workbench.corpus.store import Corpus


@dataclass(frozen=True)
class Part:
    """Columns are read on first use. Their codes are the corpus's own."""

    corpus: "Corpus"
    sentences: Ints

    @cached_property
    def starts(self) -> Ints:
        """The row where each sentence starts, and then the length."""
        edges = self.corpus.sentence_starts
        return np.concatenate([[0], np.cumsum(edges[self.sentences + 1] - edges[self.sentences])])

    def __len__(self) -> int:
        return int(self.starts[-1])

    def per_token(self, per_sentence: Ints) -> Ints:
        return np.repeat(per_sentence, np.diff(self.starts))

    @cached_property
    def position(self) -> Ints:
        """Each row's position in the corpus."""
        shift = self.corpus.sentence_starts[self.sentences] - self.starts[:-1]
        return np.arange(len(self)) + self.per_token(shift)

    @cached_property
    def sentence(self) -> Ints:
        return self.per_token(self.sentences)

    @cached_property
    def paragraph(self) -> Ints:
        return self.per_token(self.corpus.paragraph_of(self.position[self.starts[:-1]]))

    @cached_property
    def document(self) -> Ints:
        return self.per_token(self.corpus.document_of(self.position[self.starts[:-1]]))

    @cached_property
    def head(self) -> Ints:
        """The row of each row's head; a root's is its own."""
        return np.arange(len(self)) + self.corpus.head.take(self.position)

    @cached_property
    def word(self) -> Ints:
        return self.corpus.word.codes.take(self.position)

    @cached_property
    def lemma(self) -> Ints:
        return self.corpus.lemma.codes.take(self.position)

    @cached_property
    def pos(self) -> Strings:
        return self.corpus.pos.at(self.position)

    @cached_property
    def tag(self) -> Strings:
        return self.corpus.tag.at(self.position)

    @cached_property
    def dep(self) -> Strings:
        return self.corpus.dep.at(self.position)

    @cached_property
    def feats(self) -> Strings:
        return self.corpus.feats.at(self.position)

    def has_relation(self, *relations: str) -> Mask:
        """Rows with one of these relations or a subtype: "obl" covers "obl:agent"."""
        return self.dep.where(lambda dep: dep in relations or dep.partition(":")[0] in relations)

    def has_feature(self, feature: str) -> Mask:
        return self.feats.where(lambda feats: feature in feats.split("|"))

    def has_lemma(self, *lemmas: str) -> Mask:
        return self.corpus.lemma.table(lemmas).take(self.lemma)

    def has_word(self, *words: str) -> Mask:
        return self.corpus.word.table(words).take(self.word)

    def child(self, wanted: Mask, *, last: bool = False) -> Ints:
        """For each row, its first (or last) dependent among the wanted rows; -1 if it has none."""
        rows = np.flatnonzero(wanted)
        rows = rows[self.head[rows] != rows]
        found = np.full(len(self), -1 if last else len(self))
        (np.maximum if last else np.minimum).at(found, self.head[rows], rows)
        found[found == len(self)] = -1
        return found

    def has_child(self, wanted: Mask) -> Mask:
        rows = np.flatnonzero(wanted)
        found = np.zeros(len(self), bool)
        found[self.head[rows[self.head[rows] != rows]]] = True
        return found
