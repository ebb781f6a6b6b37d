"""Scored cases as arrays, and the orders in which they are worth reviewing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from workbench.models.attachment.phrases import ELSEWHERE, NOUN, VERB
from workbench.models.choice import SETTLED, probability
from workbench.tokens import Floats, Ints, Mask

TRUST_IN_NOUNS = 1.0
"""The bits that the parser's choice is worth when it is the noun. For the verb it is worth none."""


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
        """The probability that the parser is wrong about a line; 0 once the case is decided."""
        wrong = self.parsed[VERB] * probability(-self.score) + self.parsed[ELSEWHERE] / 2
        wrong += self.parsed[NOUN] * probability(self.score - TRUST_IN_NOUNS)
        return np.where(abs(self.score) < SETTLED, wrong / np.maximum(self.lines, 1), 0)

    @property
    def is_disputed(self) -> Mask:
        """Whether the parser put most lines elsewhere than the model, and no verdict settles it."""
        agreeing = np.where(self.score > 0, self.parsed[VERB], self.parsed[NOUN])
        disputed: Mask = self.leads & (2 * agreeing < self.lines) & (abs(self.score) < SETTLED)
        return disputed

    def order(self, queue: str) -> Ints:
        """For "disagreements", "uncertain" or "all". Cases that do not lead come last."""
        if queue == "uncertain":
            urgency = -abs(self.score)
        else:
            urgency = self.doubt + self.lines * (self.is_disputed | (queue == "all"))
        return np.argsort(np.where(self.leads, -urgency, 1e9 - urgency), kind="stable")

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
