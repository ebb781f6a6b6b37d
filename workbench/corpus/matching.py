"""Finding a pattern's matches.

The search starts from the rarest required part, through the index where it can, and grows all the
partial matches at once, to the right and then to the left.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.corpus.query import (
    UNBOUNDED,
    All,
    Choice,
    Matches,
    Not,
    Pattern,
    Repeat,
    Run,
    Some,
    Spelt,
    Test,
    Token,
    shortest,
)
from workbench.corpus.store import Column, Corpus, IndexedColumn
from workbench.counting import run_starts
from workbench.tokens import UNSET, Ints, Mask

SEEDS_AT_ONCE = 1 << 18
PARTIALS_AT_ONCE = 1 << 22
MOST_INDEXED_VALUES = 5_000
SAMPLED_TOKENS = 2_000
LOW_HALF = (1 << 32) - 1


class _Partial(NamedTuple):
    """Matches under way: the seed that each grew from, and the boundary that it has reached."""

    seed: Ints
    edge: Ints

    def packed(self) -> Ints:
        return self.seed << 32 | self.edge


def find(corpus: Corpus, pattern: Pattern) -> tuple[Ints, Ints]:
    """Starts, in order, and ends. Each start gives one match, the longest."""
    return _Search(corpus).find(pattern)


class _Search:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._tables: dict[Matches | Spelt, Mask] = {}

    def find(self, pattern: Pattern) -> tuple[Ints, Ints]:
        parts = _flatten(pattern)
        required = [n for n, part in enumerate(parts) if shortest(part)]
        pivot = min(required, key=lambda n: self.cost(_opening(parts[n])))
        opening = _opening(parts[pivot])
        if isinstance(pattern := parts[0], Token) and len(parts) == 1:
            starts = np.concatenate([np.empty(0, np.int64), *self.seeds(pattern.test)])
            return starts, starts + 1
        found = [np.empty(0, np.int64)]
        for seeds in self.batches(opening, Run(parts)):
            right = self.grow(Run(parts[pivot:]), _Partial(seeds, seeds), 1)
            seeds, ends = _longest(right.packed())
            left = self.grow(Run(parts[:pivot]), _Partial(seeds, seeds), -1)
            found.append(left.edge << 32 | ends[np.searchsorted(seeds, left.seed)])
        return _longest(np.concatenate(found))

    def batches(self, opening: Test, pattern: Pattern) -> Iterator[Ints]:
        """Seeds, few enough that their partial matches fit in memory however long a sentence is."""
        reach, starts = _reach(pattern), self.corpus.sentence_starts
        for seeds in self.seeds(opening):
            if reach * len(seeds) <= PARTIALS_AT_ONCE:
                yield seeds
                continue
            sentence = self.corpus.sentence_of(seeds)
            partials = np.cumsum(np.minimum(starts[sentence + 1] - starts[sentence], reach))
            yield from np.split(seeds, np.flatnonzero(np.diff(partials // PARTIALS_AT_ONCE)) + 1)

    def seeds(self, test: Test) -> Iterator[Ints]:
        """The positions that pass, in order, a batch at a time."""
        if (indexed := self.indexed(test)) is None:
            for start in range(0, len(self.corpus), SEEDS_AT_ONCE):
                rows = slice(start, min(start + SEEDS_AT_ONCE, len(self.corpus)))
                yield start + np.flatnonzero(self.passes(test, rows))
            return
        lists = [column.positions(code) for column, code in indexed]
        positions = lists[0] if len(lists) == 1 else _distinct([np.empty(0, np.int32), *lists])
        for start in range(0, len(positions), SEEDS_AT_ONCE):
            batch = positions[start : start + SEEDS_AT_ONCE].astype(np.int64)
            yield batch if _index_is_exact(test) else batch[self.passes(test, batch)]

    def cost(self, test: Test) -> float:
        """About how many tokens' worth of work it takes to start from this test."""
        if (indexed := self.indexed(test)) is not None:
            return _size(indexed)
        sample = np.arange(0, len(self.corpus), 1 + len(self.corpus) // SAMPLED_TOKENS)
        return len(self.corpus) * (0.02 + float(self.passes(test, sample).mean()))

    def indexed(self, test: Test) -> list[tuple[IndexedColumn, int]] | None:
        """Index entries that cover all the tokens which pass; None if a scan is needed."""
        match test:
            case Matches(attribute) | Spelt(attribute):
                column, codes = getattr(self.corpus, attribute), np.flatnonzero(self.table(test))
                usable = isinstance(column, IndexedColumn) and len(codes) <= MOST_INDEXED_VALUES
                return [(column, c) for c in codes.tolist()] if usable or not len(codes) else None
            case All(tests):
                found = [entries for t in tests if (entries := self.indexed(t)) is not None]
                return min(found, key=_size, default=None)
            case Some(tests):
                found = [entries for t in tests if (entries := self.indexed(t)) is not None]
                return (
                    [e for entries in found for e in entries] if len(found) == len(tests) else None
                )
            case Not():
                return None

    def table(self, test: Matches | Spelt) -> Mask:
        """For each value of the attribute, whether it passes."""
        if test not in self._tables:
            column: Column = getattr(self.corpus, test.attribute)
            if isinstance(test, Matches):
                passing = _matching(column.values, test.pattern)
            else:
                unset = (test.attribute, test.text) == ("written", UNSET)
                passing = [] if unset else _in_any_case(column.values, test.text)
            self._tables[test] = np.zeros(len(column.values), bool)
            self._tables[test][passing] = True
        return self._tables[test]

    def passes(self, test: Test, rows: Ints | slice) -> Mask:
        match test:
            case Matches(attribute) | Spelt(attribute):
                column: Column = getattr(self.corpus, attribute)
                return self.table(test).take(column.codes[rows])
            case Not(inner):
                return ~self.passes(inner, rows)
            case All(()):
                return np.ones(
                    rows.stop - rows.start if isinstance(rows, slice) else len(rows), bool
                )
            case All(tests) | Some(tests):
                join = np.logical_and if isinstance(test, All) else np.logical_or
                passed: Mask = join.reduce([self.passes(inner, rows) for inner in tests])
                return passed

    def grow(self, pattern: Pattern, partial: _Partial, step: int) -> _Partial:
        """Every way to extend the matches by the pattern: rightwards for 1, leftwards for -1."""
        if not len(partial.seed):
            return partial
        match pattern:
            case Token(test):
                seed, edge = partial
                inside = ~self.corpus.begins_sentence[edge]
                if step > 0:
                    inside |= edge == seed
                rows = np.flatnonzero(inside)
                rows = rows[self.passes(test, edge[rows] - (step < 0))]
                return _Partial(seed[rows], edge[rows] + step)
            case Run(parts):
                for part in parts[::step]:
                    partial = self.grow(part, partial, step)
                return partial
            case Choice(options):
                return _unpack(_distinct([self.grow(o, partial, step).packed() for o in options]))
            case Repeat():
                return self.repeat(pattern, partial, step)

    def repeat(self, pattern: Repeat, partial: _Partial, step: int) -> _Partial:
        # Rounds that may match nothing need not be gone through.
        least = pattern.least if shortest(pattern.pattern) else 0
        reached = []
        for count in range(pattern.most + 1):
            if count >= least:
                reached.append(partial.packed())
            if count == pattern.most or not len(partial.seed):
                break
            partial = self.grow(pattern.pattern, partial, step)
            if not shortest(pattern.pattern):
                partial = _unpack(np.setdiff1d(partial.packed(), np.concatenate(reached)))
        return _unpack(_distinct([partial.seed[:0], *reached]))


def _flatten(pattern: Pattern) -> tuple[Pattern, ...]:
    if isinstance(pattern, Run):
        return tuple(inner for part in pattern.parts for inner in _flatten(part))
    return (pattern,)


def _reach(pattern: Pattern) -> int:
    """The most tokens that a match can have."""
    match pattern:
        case Token():
            return 1
        case Repeat(inner, _, most):
            return min(most * _reach(inner), UNBOUNDED)
        case Choice(options):
            return max(map(_reach, options))
        case Run(parts):
            return sum(map(_reach, parts))


def _opening(pattern: Pattern) -> Test:
    """A test that the first token of every match passes."""
    match pattern:
        case Token(test):
            return test
        case Repeat(inner):
            return _opening(inner)
        case Choice(options):
            return Some(tuple(map(_opening, options)))
        case Run(parts):
            first = next((n for n, part in enumerate(parts) if shortest(part)), len(parts))
            return Some(tuple(map(_opening, parts[: first + 1])))


def _index_is_exact(test: Test) -> bool:
    if isinstance(test, Some):
        return all(map(_index_is_exact, test.tests))
    return isinstance(test, Matches | Spelt)


def _size(entries: list[tuple[IndexedColumn, int]]) -> int:
    return sum(len(column.positions(code)) for column, code in entries)


def _distinct(arrays: list[Ints]) -> Ints:
    values = np.sort(np.concatenate(arrays))
    return values[run_starts(values)]


def _unpack(packed: Ints) -> _Partial:
    return _Partial(packed >> 32, packed & LOW_HALF)


def _longest(packed: Ints) -> tuple[Ints, Ints]:
    starts, ends = _unpack(np.sort(packed))
    last = np.append(starts[1:] != starts[:-1], True)[: len(starts)]
    return starts[last], ends[last]


def _starting_with(values: Sequence[str], prefix: str) -> range:
    return range(bisect_left(values, prefix), bisect_left(values, prefix + chr(0x10FFFF)))


def _matching(values: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    """Values are sorted, so an expression that starts with plain letters needs only a few."""
    prefixes = {""}
    if not pattern.flags & re.IGNORECASE and re.fullmatch(r"[^|]*|[^()\[\\]*", pattern.pattern):
        plain = (re.match(r"(?:\w(?![*?{]))*", option) for option in pattern.pattern.split("|"))
        prefixes = {start[0] for start in plain if start}
    codes = (code for prefix in prefixes for code in _starting_with(values, prefix))
    return [code for code in codes if pattern.fullmatch(values[code])]


def _in_any_case(values: Sequence[str], text: str) -> list[int]:
    """Spell the text a letter at a time, keeping the spellings that some value starts with."""
    spellings = {""}
    for letter in text:
        cases = {letter, letter.lower(), letter.upper(), *("ς" * (letter.lower() == "σ"))}
        spellings = {s + c for s in spellings for c in cases if _starting_with(values, s + c)}
    return [code for s in spellings if values[code := bisect_left(values, s)] == s]
