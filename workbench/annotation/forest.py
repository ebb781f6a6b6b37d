"""Dependency trees of many sentences, rewritten all at once."""

from collections.abc import Mapping

import numpy as np

from workbench.tokens import Ints, Mask, Strings


class Labels:
    """A column of strings that can be assigned to."""

    def __init__(self, column: Strings) -> None:
        distinct = Strings.of(column.values)
        self._codes_by_value = {value: code for code, value in enumerate(distinct.values)}
        self.codes = distinct.codes.astype(np.intp)[column.codes]

    def among(self, *wanted: str, at: Ints | None = None) -> Mask:
        """Which rows, or which of the rows `at`, hold one of some strings."""
        known = self._codes_by_value
        codes = self.codes if at is None else self.codes[at]
        passes = np.zeros(len(known), bool)
        passes[[known[value] for value in wanted if value in known]] = True
        return passes.take(codes)

    def __setitem__(self, rows: Ints | Mask, value: str) -> None:
        self.codes[rows] = self._codes_by_value.setdefault(value, len(self._codes_by_value))

    def to_strings(self, renamed: Mapping[str, str] | None = None) -> Strings:
        distinct = Strings.of((renamed or {}).get(value, value) for value in self._codes_by_value)
        return distinct[self.codes]


class Forest:
    """`head` holds row numbers, and a root is its own head."""

    def __init__(self, offsets: Ints, dep: Strings) -> None:
        self.rows = np.arange(len(offsets))
        self.head: Ints = self.rows + offsets
        self.dep = Labels(dep)

    def has_child(self, children: Mask) -> Mask:
        rows = np.flatnonzero(children)
        found = np.zeros(len(children), bool)
        found[self.head[rows[self.head[rows] != rows]]] = True
        return found

    def first_child(self, *kinds: Mask) -> Ints:
        """For each token, its leftmost child of the first kind that it has, or -1."""
        child = np.full(len(self.head), -1)
        for kind in reversed(kinds):
            rows = np.flatnonzero(kind)
            rows = rows[self.head[rows] != rows]
            parents, first = np.unique(self.head[rows], return_index=True)
            child[parents] = rows[first]
        return child

    def chain_ends(self, starts: Ints, steps: Ints) -> Ints:
        """For each token, where it ends up by moving from `starts` to `steps` while it can."""
        end = self.rows.copy()
        end[starts] = steps
        while len(starts):
            further = end[end[starts]]
            moved = further != end[starts]
            end[starts] = further
            starts = starts[moved]
        return end

    def promote(self, parents: Ints, children: Ints) -> Ints:
        """Give each child its parent's place, label and dependents, the parent among them.

        A child may itself be one of the parents. Returns the new head of each parent.
        """
        heir = self.chain_ends(parents, children)
        tops = np.setdiff1d(parents, children, assume_unique=True)
        heads = heir[self.head]
        heads[heir[tops]] = heads[tops]
        heads[parents] = heir[parents]
        self.head[:] = heads
        self.dep.codes[heir[tops]] = self.dep.codes[tops]
        return heir[parents]
