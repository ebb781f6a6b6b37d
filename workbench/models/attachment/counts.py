"""Sparse counts of a head with a preposition, and perhaps with the preposition's object."""

import numpy as np

from workbench.arrays import Arrays
from workbench.counting import find
from workbench.tokens import Floats, Ints

PREPOSITIONS = 256
"""The commonest ones are numbered, and all others share the last number."""
_TERM_BITS = 27


def joint(head: Ints, preposition: Ints, last: Ints | None = None) -> Ints:
    pair = head.astype(np.int64) * PREPOSITIONS + preposition
    return pair if last is None else pair << _TERM_BITS | last


def tabulate(name: str, keys: Ints, weights: Floats | None = None) -> Arrays:
    if weights is None:
        distinct, counts = np.unique(keys, return_counts=True)
    else:
        distinct, which = np.unique(keys, return_inverse=True)
        counts = np.bincount(which, weights)
    # The last count is that of a key which `find` does not find.
    return {f"{name}_keys": distinct, f"{name}_counts": np.append(counts, 0).astype(np.float32)}


def look_up(arrays: Arrays, name: str, keys: Ints) -> Floats:
    # Searching in order is several times faster than jumping about in a large table.
    order = np.argsort(keys)
    counts = np.empty(len(keys), np.float32)
    counts[order] = arrays[f"{name}_counts"][find(arrays[f"{name}_keys"], keys[order])]
    return counts


class Heads:
    """C(h,p) and C(h) for the verbs or for the nouns, and P(p|h) from them."""

    SMOOTHING = 20.0
    """Each head is seen this many more times, with the prepositions of heads in general."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._arrays, self._name = arrays, name

    @staticmethod
    def count(
        name: str, heads: Ints, prepositions: Ints, totals: Ints, weights: Floats | None = None
    ) -> Arrays:
        general = (np.bincount(prepositions, weights, PREPOSITIONS) + 0.5) / (totals.sum() + 1)
        return {
            **tabulate(name, joint(heads, prepositions), weights),
            f"{name}_totals": totals.astype(np.float32),
            f"{name}_general": general.astype(np.float32),
        }

    def with_preposition(self, heads: Ints, prepositions: Ints) -> Floats:
        return look_up(self._arrays, self._name, joint(heads, prepositions))

    def total(self, heads: Ints) -> Floats:
        totals: Floats = self._arrays[f"{self._name}_totals"][heads]
        return totals

    def probability(self, heads: Ints, prepositions: Ints, left_out: Ints | int = 0) -> Floats:
        seen = np.maximum(self.with_preposition(heads, prepositions) - left_out, 0)
        seen += self.SMOOTHING * self._arrays[f"{self._name}_general"][prepositions]
        # A head can have two phrases with one preposition, so the share could pass 1.
        share: Floats = np.minimum(seen / (self.total(heads) + self.SMOOTHING), 0.999)
        return share
