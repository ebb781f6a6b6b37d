"""Scored cases as arrays, and the orders in which they are worth reviewing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from workbench.models.attachment.phrases import ELSEWHERE, NOUN, VERB
from workbench.models.choice import SETTLED, probability
from workbench.tokens import Floats, Ints, Mask

QUEUES = ("disagreements", "uncertain", "all")


@dataclass(frozen=True)
class Scored:
    """Cases, or groups of them. The last axis of each array has an item a case."""

    rows: Ints
    """In the table of cases; -1 for a group."""
    numbers: Ints
    """As `Cases.numbers` gives them."""
    score: Floats
    parsed: Ints
    """How many lines the parser gave to the VERB, to the NOUN and ELSEWHERE, a row each."""
    leads: Mask
    """False where, in every line, another noun to the phrase's left suits it better."""

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Ints | Mask) -> Self:
        return type(self)(*(array[..., chosen] for array in vars(self).values()))

    @property
    def lines(self) -> Ints:
        lines: Ints = self.parsed.sum(axis=0)
        return lines

    @property
    def doubt(self) -> Floats:
        """The model's probability that the parser is wrong about a line; 0 once it is decided."""
        verb = probability(self.score)
        wrong = self.parsed[VERB] * (1 - verb) + self.parsed[NOUN] * verb
        wrong += self.parsed[ELSEWHERE] / 2
        return np.where(abs(self.score) < SETTLED, wrong / np.maximum(self.lines, 1), 0)

    def order(self, queue: str) -> Ints:
        """All cases: those that belong to the queue first, and each part in its own order."""
        if queue == "uncertain":
            urgency = -abs(self.score)
        elif queue == "all":
            urgency = self.lines + self.doubt / 2
        else:
            doubt = self.doubt
            urgency = np.where(doubt > 0.5, self.lines + doubt, doubt)
        return np.argsort(np.where(self.leads, -urgency, 1e9 - urgency), kind="stable")

    def belongs_to(self, queue: str) -> Mask:
        return self.leads & (self.doubt > 0.5) if queue == "disagreements" else self.lines >= 0

    def grouped(self, side: str) -> Self:
        """A row for each "verb" or "noun" with a preposition. Its score is its lines' mean."""
        own, place = self[self.leads], ("verb", "noun").index(side)
        keys = own.numbers[place] << 32 | own.numbers[2]
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        numbers = own.numbers[:, first]
        numbers[[1 - place, 3]] = -1
        parsed = np.array([np.bincount(group, lines) for lines in own.parsed], np.int64)
        score = np.bincount(group, own.score * own.lines) / np.maximum(parsed.sum(axis=0), 1)
        return type(self)(
            np.full(len(first), -1), numbers, score, parsed, np.ones(len(first), bool)
        )
