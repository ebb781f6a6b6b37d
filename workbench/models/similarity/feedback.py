"""How verdicts move the default's ranking.

A word's score is its similarity plus a weighted sum of cues. At first only Rocchio's cues count:
how like the word is to this headword's accepted and rejected words. `study` then fits all the
weights to the verdicts on all headwords.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.counting import find
from workbench.keys import UNSURE
from workbench.models.model import Knowledge
from workbench.models.relations import AND_OR
from workbench.models.similarity.counts import Counts
from workbench.models.similarity.items import accepts, verdicts_by_word
from workbench.models.similarity.rankers import ByVectors
from workbench.models.similarity.spaces import RANK_BITS
from workbench.tokens import Floats, Ints, Mask

ROCCHIO = {"like the accepted": 1.0, "like the rejected": -1.0, "like one accepted": 0.4}
LEAST_VERDICTS, MOST_HEADWORDS = 20, 3000
LOG_ODDS = 2.0
"""What a unit of similarity adds to the log-odds of acceptance, until verdicts say otherwise."""
PRIOR_SPREAD = 0.2
"""How far the log-odds may be expected to move, for one standard deviation of a cue."""


class Judged(NamedTuple):
    numbers: Ints
    accepted: Mask


class PairCues:
    """What the corpus says about a pair of words, beside their similarity."""

    def __init__(self, ranker: ByVectors, relations: Counts) -> None:
        self.ranker, self._relations = ranker, relations
        self._traits = lru_cache(maxsize=None)(self._traits_of)

    def _traits_of(self, number: int) -> tuple[float, ...]:
        words = self.ranker.words
        text = words.word(number).text
        count = np.log1p(words.frequencies(np.array([number]))[0])
        # Contexts grow about as the count to the power 0.7; a word of many senses has more.
        variety = np.log1p(len(self._relations.of(number).context)) - 0.7 * count
        rank = words.context_rank[words.lemma[number]] if number < len(words) else -1
        joined = 2 * AND_OR << RANK_BITS | int(rank)
        return count, variety, hash(text[:4]) >> 12, hash(text[-3:]) >> 12, joined

    def of(self, headword: int, others: Ints, own: Floats, theirs: Floats) -> list[Floats]:
        """Same topic, joined by and/or, frequency, variety of contexts, same beginning and ending.

        `own` and `theirs` are the words' vectors.
        """
        traits = np.array([*map(self._traits, [headword, *others.tolist()])])
        count, variety, _, _, joined = traits[1:].T
        contexts = self._relations.of(headword)
        times = np.append(contexts.times, 0)[find(contexts.context, joined.astype(np.int64))]
        topic = theirs[:, self.ranker.topic_from :] @ own[self.ranker.topic_from :]
        return [topic, np.log1p(times), count, variety, *(traits[1:, 2:4] == traits[0, 2:4]).T]


class Feedback:
    def __init__(self, pairs: PairCues, knowledge: Knowledge) -> None:
        self._pairs, self._ranker, self._words = pairs, pairs.ranker, pairs.ranker.words
        self._said, self._lesson = verdicts_by_word(knowledge), knowledge.lesson

    def _judged(self, headword: int, *, with_derived: bool = True) -> Judged:
        """The verdicts to learn from: a yes or a no, given with open eyes, on the word's like."""
        word = self._words.word(headword)
        said = {
            other: accepts(verdict)
            for other, (verdict, derived, seen) in self._said.get(word, {}).items()
            if seen and verdict != UNSURE and other.pos == word.pos
            if with_derived or not derived
        }
        return Judged(self._words.numbers(said), np.array([*said.values()], bool))

    def liked(self, headword: int) -> Floats | None:
        """Each word of the pool's mean similarity to the accepted words, if there are any."""
        numbers, accepted = self._judged(headword)
        if not accepted.any():
            return None
        return self._ranker.vectors_to_pool(self._ranker.vectors(numbers[accepted]).mean(axis=0))

    def shift(self, headword: int, others: Ints) -> Floats:
        """What to add to the similarities."""
        judged, lesson = self._judged(headword), self._lesson
        if not (lesson or len(judged.numbers)):
            return np.zeros(len(others), np.float32)
        cues = self._cues(headword, others, judged, lesson)
        shift: Floats = (
            (cues - lesson["usual"]) @ lesson["weights"] if lesson else cues @ [*ROCCHIO.values()]
        )
        return shift

    def _cues(
        self,
        headword: int,
        others: Ints,
        judged: Judged,
        lesson: Arrays | None,
        *,
        blind: bool = False,
    ) -> Floats:
        """A row a word. If `blind`, a word's own verdict is hidden from it."""
        vectors = self._ranker.vectors(np.concatenate([[headword], others, judged.numbers]))
        own, theirs, taught = vectors[0], vectors[1 : 1 + len(others)], vectors[1 + len(others) :]
        # Every neighbour is like the headword: only what else two of them share tells anything.
        taught = taught - np.outer(taught @ own, own) / max(own @ own, 1e-9)
        alike, known = theirs @ taught.T, (others[:, None] != judged.numbers) | (not blind)
        yes, no = known & judged.accepted, known & ~judged.accepted
        cues = [(alike * side).sum(axis=1) / (side.sum(axis=1) + 1) for side in (yes, no)]
        cues.append((alike * yes).max(axis=1, initial=0))
        if lesson:
            teachers = lesson["teachers"]
            near = np.maximum(lesson["teacher_vectors"] @ own, 0) ** 3 * (teachers != headword)
            heard = np.flatnonzero(near > 0.01)
            cues.append(theirs @ (near[heard] @ lesson["pulls"][heard]) / (1 + near[heard].sum()))
            cues += self._pairs.of(headword, others, own, theirs)
        return np.column_stack(cues)

    def study(self) -> Arrays:
        """A logistic regression of the verdicts on the cues, drawn towards Rocchio's weights."""
        given = {
            headword: judged
            for headword in self._words.numbers(self._said).tolist()
            if headword < len(self._words)
            and len((judged := self._judged(headword, with_derived=False)).numbers)
        }
        given = dict([*given.items()][-MOST_HEADWORDS:])
        accepted = np.array([verdict for judged in given.values() for verdict in judged.accepted])
        if len(accepted) < LEAST_VERDICTS or accepted.all() or not accepted.any():
            return {}
        vectors, rate = self._ranker.vectors, accepted.mean()
        teachers = np.array([*given])
        pulls = [(judged.accepted - rate) @ vectors(judged.numbers) for judged in given.values()]
        lesson = {
            "teachers": teachers,
            "teacher_vectors": vectors(teachers),
            "pulls": np.array(pulls, np.float32),
        }
        rows = []
        for headword, (numbers, verdicts) in given.items():
            similarity = np.nan_to_num(self._ranker.between(headword, numbers))
            cues = self._cues(headword, numbers, self._judged(headword), lesson, blind=True)
            # Some headwords just have more good neighbours, which says nothing of their order.
            luck = (verdicts.sum() - verdicts + rate) / len(verdicts)
            rows.append(np.column_stack([similarity, cues, luck]))
        table = np.vstack(rows)
        weights = _fit(table, accepted, LOG_ODDS * np.array([1, *ROCCHIO.values()]))
        usual = table[:, 1:-1].mean(axis=0)
        usual[: len(ROCCHIO)] = 0
        return {**lesson, "usual": usual, "weights": weights[1:-1] / max(weights[0], LOG_ODDS / 2)}


def _fit(table: Floats, truth: Mask, leading: Floats) -> Floats:
    """Logistic weights by Newton's method. The first are drawn to `leading`, the others to 0."""
    x = np.column_stack([table - table.mean(axis=0), np.ones(len(table))])
    prior = np.zeros(x.shape[1])
    prior[: len(leading)] = leading
    precision = np.append(table.var(axis=0) / PRIOR_SPREAD**2 + 0.1, 0.1)
    weights = np.zeros(x.shape[1])
    for _ in range(12):
        p = (1 + np.tanh(x @ weights / 2)) / 2
        gradient = x.T @ (p - truth) + precision * (weights - prior)
        weights -= np.linalg.solve((x.T * (p * (1 - p))) @ x + np.diag(precision), gradient)
    return weights[:-1]
