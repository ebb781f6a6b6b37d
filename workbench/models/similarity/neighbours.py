"""A headword's nearest words, with those that the user's decisions bring in."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.counting import top
from workbench.models.model import Knowledge
from workbench.models.similarity.feedback import Feedback
from workbench.models.similarity.items import accepts, verdicts_by_word
from workbench.models.similarity.rankers import Ranker
from workbench.models.similarity.words import CLASS_OF, CLASSES, Word, Words
from workbench.tokens import Floats, Ints, Mask

PROPOSED = 50
SHORTLIST = 200
MOST_COMPOUNDS = 12
_HEADWORDS_AT_ONCE = 256


class Neighbours(NamedTuple):
    """The best first."""

    numbers: Ints
    score: Floats
    similarity: Floats
    """The score that the corpus alone gives."""
    proposed: Mask


class Search:
    """One method, with one state of the user's decisions."""

    def __init__(
        self,
        words: Words,
        ranker: Ranker,
        knowledge: Knowledge,
        feedback: Feedback | None = None,
        *,
        is_topical: bool = False,
        threshold: float | None = None,
    ) -> None:
        self.words, self.ranker, self.feedback = words, ranker, feedback
        self._knowledge, self._is_topical, self._threshold = knowledge, is_topical, threshold
        self._said = verdicts_by_word(knowledge)
        self._eligible: dict[tuple[str, bool], Ints] = {}

    def scores(self, headword: int, others: Ints) -> Floats:
        similarity = self.ranker.between(headword, others)
        return similarity + (self.feedback.shift(headword, others) if self.feedback else 0)

    def neighbours(self, headwords: Ints, depth: int = SHORTLIST) -> Iterator[Neighbours]:
        for start in range(0, len(headwords), _HEADWORDS_AT_ONCE):
            batch = headwords[start : start + _HEADWORDS_AT_ONCE]
            for headword, row in zip(batch.tolist(), self.ranker.to_pool(batch), strict=True):
                yield self._rank(headword, row, depth)

    def _rank(self, headword: int, to_pool: Floats, depth: int) -> Neighbours:
        words, word = self.words, self.words.word(headword)
        pool = self._pool_for(word.pos, headword < len(words) and bool(words.is_name[headword]))
        pool = pool[(to_pool[pool] > self.ranker.floor) & (pool != headword)]
        numbers = pool[top(to_pool[pool], SHORTLIST if self.feedback else depth)]
        said = self._said.get(word, {})
        decided = words.numbers(o for o, s in said.items() if not s.derived or accepts(s.verdict))
        further = [decided, self._compounds_near(word, numbers)]
        if self.feedback and (liked := self.feedback.liked(headword)) is not None:
            further.append(pool[top((to_pool + liked)[pool], SHORTLIST // 2)])
        extra = np.concatenate(further)
        extra = np.setdiff1d(extra, np.append(numbers, headword)) if len(extra) else extra
        similarity = to_pool[numbers]
        if len(extra):
            numbers = np.concatenate([numbers, extra])
            similarity = np.concatenate([similarity, self.ranker.between(headword, extra)])
        score = similarity + (self.feedback.shift(headword, numbers) if self.feedback else 0)
        order = np.argsort(-score, kind="stable")
        numbers, score, similarity = numbers[order], score[order], similarity[order]

        proposed = (np.arange(len(numbers)) < PROPOSED) & (similarity > self.ranker.floor)
        if self._threshold is not None:
            proposed &= score >= self._threshold
        kept = np.arange(len(numbers)) < depth
        if len(decided):
            kept |= np.isin(numbers, decided)
        return Neighbours(numbers[kept], score[kept], similarity[kept], proposed[kept])

    def _pool_for(self, pos: str, is_name: bool) -> Ints:
        """A word's like is of its own part of speech, and is a name only if the word is."""
        if (pos, is_name) not in self._eligible:
            words, size = self.words, self.words.pool
            alike = CLASS_OF[words.pos[:size]] == CLASSES.index(pos)
            alike &= is_name | ~words.is_name[:size]
            self._eligible[pos, is_name] = np.flatnonzero(alike | self._is_topical)
        return self._eligible[pos, is_name]

    def _compounds_near(self, word: Word, near: Ints) -> Ints:
        """Accepted compounds are counted on demand, so only those with a likely head are tried."""
        if word.pos != "noun" or not self._knowledge.compounds:
            return near[:0]
        heads = [self.words.row(Word(word.text.rpartition(" ")[2], "noun")), *near.tolist()]
        compounds = [c for head in dict.fromkeys(heads) for c in self._compounds.get(head, ())]
        return self.words.numbers(compounds[:MOST_COMPOUNDS])

    @cached_property
    def _compounds(self) -> dict[int, list[Word]]:
        by_head = defaultdict(list)
        for compound in sorted(self._knowledge.compounds):
            head = self.words.row(Word(compound.rpartition(" ")[2], "noun"))
            by_head[head].append(Word(compound, "noun"))
        return by_head
