"""Small array helpers for counting, and for tables that are sorted by headword."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from workbench.tokens import Floats, Ints


class Tally:
    """Counts integer keys that come in batches. Memory follows the distinct keys."""

    def __init__(self) -> None:
        self._runs: list[tuple[Ints, Ints]] = []

    def add(self, keys: Ints) -> None:
        keys = np.sort(keys)
        starts = run_starts(keys)
        self._runs.append((keys[starts], np.diff(starts, append=len(keys)).astype(np.int32)))
        # Merging only runs of like size keeps the total work near that of one sort.
        while len(self._runs) > 1 and len(self._runs[-2][0]) <= 2 * len(self._runs[-1][0]):
            self._merge_last()

    def totals(self) -> tuple[Ints, Ints]:
        """The distinct keys in order, and the count of each."""
        while len(self._runs) > 1:
            self._merge_last()
        return self._runs[0] if self._runs else (np.empty(0, np.int64), np.empty(0, np.int32))

    def _merge_last(self) -> None:
        keys, counts = map(np.concatenate, zip(self._runs.pop(), self._runs.pop(), strict=True))
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        starts = run_starts(keys)
        self._runs.append((keys[starts], np.add.reduceat(counts[order], starts, dtype=np.int32)))


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values starts."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return np.flatnonzero(starts)


def joint_run_starts(*columns: Ints) -> Ints:
    """Where each run of rows that are equal in every column starts."""
    starts = np.zeros(len(columns[0]), bool)
    for column in columns:
        starts[run_starts(column)] = True
    return np.flatnonzero(starts)


def places_in_runs(values: Ints) -> Ints:
    """For each value, how many equal ones stand straight before it."""
    starts = run_starts(values)
    return np.arange(len(values)) - np.repeat(starts, np.diff(starts, append=len(values)))


def offsets_of(groups: Ints, size: int) -> Ints:
    """Once rows are sorted by group, group g has the rows from `offsets[g]` to `offsets[g + 1]`."""
    return np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=size))])


def ranges(starts: Ints, stops: Ints) -> Ints:
    """All of range(start, stop) for each pair, one after another."""
    lengths = stops.astype(np.int64) - starts
    ends = np.cumsum(lengths)
    return np.repeat(stops - ends, lengths) + np.arange(ends[-1] if len(ends) else 0)


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Which pair each number of `ranges` comes from, and those numbers."""
    return np.repeat(np.arange(len(starts)), stops - starts), ranges(starts, stops)


def ranks_in_groups(groups: Ints, scores: Floats | Ints) -> Ints:
    """For each row, how many rows of its group go before it, the highest score first."""
    order = np.lexsort((-scores, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = places_in_runs(groups[order])
    return ranks


def find(ordered: Ints, wanted: Ints) -> Ints:
    """The place of each wanted value in a sorted array; -1 where it is missing."""
    if not len(ordered):
        return np.full(np.shape(wanted), -1)
    # With unlike types, numpy would convert all of `ordered` on every call.
    places = np.searchsorted(ordered, np.asarray(wanted).astype(ordered.dtype, copy=False))
    places = np.minimum(places, len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)


def find_string(ordered: Sequence[str], wanted: str) -> int:
    """The place of a string in a sorted list; -1 if it is missing."""
    place = bisect_left(ordered, wanted)
    return place if place < len(ordered) and ordered[place] == wanted else -1


def top(scores: Floats | Ints, count: int) -> Ints:
    """The places of the highest scores, the highest first; of equal scores, the earlier."""
    places = np.arange(len(scores))
    if 0 < count < len(scores):
        places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return places[np.argsort(-scores[places].astype(float), kind="stable")[:count]]
