"""Text as columns, a row a token: what readers, the annotator and the corpus hand each other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

UNSET = "_"
"""A value that is not given, as in CoNLL-U."""

# The largest unit that a token begins; 0 inside a sentence.
SENTENCE, PARAGRAPH, DOCUMENT = 1, 2, 3

UNIVERSAL_POS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
UNPACKED_AT_ONCE = 100_000
STRING_COLUMNS = ("word", "lemma", "pos", "tag", "dep", "feats", "written")


@dataclass(frozen=True)
class Strings:
    """A column of strings: row i is `values[codes[i]]`. Values may be unused, or repeat."""

    values: Sequence[str]
    codes: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        seen: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, strings), np.int32)
        return cls(list(seen), codes)

    @classmethod
    def unset(cls, length: int) -> Self:
        return cls([UNSET], np.zeros(length, np.int32))

    @classmethod
    def concatenate(cls, columns: Sequence["Strings"]) -> Self:
        """Join columns, keeping each used value once."""
        offsets: dict[int, int] = {}
        values: list[str] = []
        # Slices of one column share their values, which are then copied only once.
        for column in columns:
            if id(column.values) not in offsets:
                offsets[id(column.values)] = len(values)
                values.extend(column.values)
        codes = np.concatenate([c.codes.astype(np.int32) + offsets[id(c.values)] for c in columns])
        used = np.flatnonzero(np.bincount(codes, minlength=len(values)))
        distinct = cls.of(map(values.__getitem__, used.tolist()))
        recode = np.zeros(len(values), np.int32)
        recode[used] = distinct.codes
        return cls(distinct.values, recode[codes])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: slice | Ints | Mask) -> Self:
        return type(self)(self.values, self.codes[rows])

    def tolist(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def where(self, test: Callable[[str], object]) -> Mask:
        """The rows whose string passes a test, which runs once a value."""
        passes = np.fromiter(map(bool, map(test, self.values)), bool, len(self.values))
        return passes.take(self.codes)

    def among(self, *wanted: str) -> Mask:
        return self.where(set(wanted).__contains__)


@dataclass(frozen=True)
class Tokens:
    """Whole sentences. No string holds a line break, and no word is white space."""

    word: Strings
    lemma: Strings
    pos: Strings
    tag: Strings
    dep: Strings
    feats: Strings
    written: Strings
    """UNSET, except in a contraction: "del" for the word "de", then "" for "el"."""
    head: Ints
    """The head's position minus the token's own; 0 for a root."""
    space: Mask
    """Whether white space follows."""
    begins: Ints
    """SENTENCE, PARAGRAPH, DOCUMENT or 0."""

    @classmethod
    def concatenate(cls, runs: Sequence["Tokens"]) -> Self:
        return cls(
            **{n: Strings.concatenate([getattr(run, n) for run in runs]) for n in STRING_COLUMNS},
            head=np.concatenate([run.head for run in runs]),
            space=np.concatenate([run.space for run in runs]),
            begins=np.concatenate([run.begins for run in runs]),
        )

    def __len__(self) -> int:
        return len(self.head)

    def __getitem__(self, rows: slice | Ints | Mask) -> Self:
        """Some of the sentences; `rows` must not cut one."""
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Plain arrays that numpy can store without pickling."""
        arrays: dict[str, NDArray[Any]] = {
            "head": self.head.astype(np.int32),
            "space": self.space,
            "begins": self.begins.astype(np.uint8),
        }
        for name in STRING_COLUMNS:
            column = Strings.concatenate([getattr(self, name)])
            arrays[name] = column.codes.astype(np.min_scalar_type(len(column.values)))
            arrays[f"{name}_values"] = pack_strings(column.values)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Any) -> Self:
        return cls(
            **{
                name: Strings(unpack_strings(arrays[f"{name}_values"]), arrays[name].astype("i4"))
                for name in STRING_COLUMNS
            },
            head=arrays["head"],
            space=arrays["space"],
            begins=arrays["begins"],
        )


def pack_strings(strings: Sequence[str]) -> NDArray[np.uint8]:
    """Strings without line breaks as one array of bytes."""
    return np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> tuple[str, ...]:
    """A tuple, which the garbage collector looks through once and not every time."""
    content, strings, start = packed.tobytes(), [], 0
    # In steps, since no other thread runs during one, and so the window would freeze.
    while start < len(content):
        stop = content.index(b"\n", min(start + UNPACKED_AT_ONCE, len(content) - 1))
        strings += content[start:stop].decode().split("\n")
        start = stop + 1
    return tuple(strings)


class PackedStrings(Sequence[str]):
    """Single strings out of `pack_strings`, for callers who want too few to unpack them all."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._packed, self._ends = packed, np.append(-1, np.flatnonzero(packed == ord("\n")))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, place: int) -> str:  # type: ignore[override]  # no slices
        place = range(len(self))[place]
        return self._packed[self._ends[place] + 1 : self._ends[place + 1]].tobytes().decode()
