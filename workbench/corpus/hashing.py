"""Hashes of sentences and paragraphs that do not depend on how they were cut into tokens.

The hash of characters c0 c1 c2 ... is Σ ci·B^i modulo 2^64, white space left out. So the hash of
a text follows from the hashes and lengths of its parts, whatever the parts are. Decisions store
these hashes: the formula is part of the project format.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.tokens import Ints

BASE = np.uint64(0x9E3779B97F4A7C15)
UNITS_AT_ONCE = 50_000


class Hashed(NamedTuple):
    hashes: NDArray[np.uint64]
    lengths: Ints


def hash_strings(strings: Sequence[str]) -> Hashed:
    # A leading zero-length character gives even an empty string something to sum.
    text = "".join("\0" + string.replace(" ", "").replace("\0", "") for string in strings)
    characters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    starts = np.append(np.flatnonzero(characters == 0), len(characters))
    return combine(Hashed(characters.astype(np.uint64), (characters != 0).view(np.int8)), starts)


def combine(parts: Hashed, starts: Ints, codes: Ints | None = None) -> Hashed:
    """Hash each unit `starts[i]:starts[i + 1]` of the parts, or of the parts that `codes` picks."""
    units = Hashed(np.empty(len(starts) - 1, np.uint64), np.empty(len(starts) - 1, np.int64))
    for first in range(0, len(starts) - 1, UNITS_AT_ONCE):
        edges = starts[first : first + UNITS_AT_ONCE + 1].astype(np.int64)
        span = slice(edges[0], edges[-1])
        rows = span if codes is None else codes[span]
        edges -= edges[0]
        offsets = np.concatenate([[0], np.cumsum(parts.lengths[rows], dtype=np.int64)])
        within = offsets[:-1] - np.repeat(offsets[edges[:-1]], np.diff(edges))
        terms = parts.hashes[rows] * BASE ** within.view(np.uint64)
        units.hashes[first : first + UNITS_AT_ONCE] = np.add.reduceat(terms, edges[:-1])
        units.lengths[first : first + UNITS_AT_ONCE] = np.diff(offsets[edges])
    return units
