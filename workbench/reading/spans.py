"""Stretches of a block of bytes as columns of numbers or strings, with no object for each row."""

import numpy as np
from numpy.typing import NDArray

from workbench.counting import ranges
from workbench.reading.text import normalise_fields
from workbench.tokens import UNSET, Ints, Strings

_MOST_DIGITS = 7
_LONGEST_HASHED = 256
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Spans:
    """UTF-8 text, in which row i of a column is `text[starts[i]:ends[i]]`."""

    def __init__(self, text: bytes) -> None:
        self.text = text + b" " * 8
        self.bytes = np.frombuffer(self.text, np.uint8)
        # The eight bytes from each offset, as one number.
        self._octets: NDArray[np.uint64] = np.ndarray(len(text) + 1, "<u8", self.text, strides=(1,))

    def numbers(self, starts: Ints, ends: Ints) -> Ints:
        """Whole numbers, with -1 for anything else."""
        sizes = ends - starts
        numbers = np.zeros(len(starts), np.int32)
        valid = (sizes > 0) & (sizes <= _MOST_DIGITS)
        for place in range(min(int(sizes.max(initial=0)), _MOST_DIGITS)):
            digits, inside = self.bytes.take(starts + place) - np.uint8(ord("0")), sizes > place
            numbers = np.where(inside, numbers * 10 + digits, numbers)
            valid &= (digits <= 9) | ~inside
        return np.where(valid, numbers, -1)

    def strings(self, starts: Ints, ends: Ints) -> Strings:
        """Normalised strings, UNSET where nothing is left. Equal spans are decoded only once."""
        if not len(starts):
            return Strings.unset(0)
        examples, codes = _group(self._hashes(starts, ends - starts))
        starts, sizes = starts[examples], (ends - starts)[examples] + 1
        joined = self.bytes.take(ranges(starts, starts + sizes))
        joined[np.cumsum(sizes) - 1] = ord("\t")
        values = normalise_fields(joined[:-1].tobytes().decode(errors="replace"))
        return Strings([value or UNSET for value in values] if "" in values else values, codes)

    def _hashes(self, starts: Ints, sizes: Ints) -> NDArray[np.uint64]:
        """64 bits a span: two of 20,000 distinct spans agree in one block out of 10**11."""
        hashes = self._mixed(sizes.astype(np.uint64) * _MULTIPLIER, starts, sizes)
        rows = np.flatnonzero(sizes > 8)
        for done in range(8, min(int(sizes.max()), _LONGEST_HASHED), 8):
            left = sizes[rows] - done
            hashes[rows] = self._mixed(hashes[rows], starts[rows] + done, left)
            rows = rows[left > 8]
        # Whatever is longer counts as distinct.
        hashes[rows] = rows
        return hashes

    def _mixed(self, hashes: NDArray[np.uint64], starts: Ints, sizes: Ints) -> NDArray[np.uint64]:
        mixed = self._octets[starts] & _FIRST_BYTES.take(sizes, mode="clip")
        mixed ^= hashes
        for _ in range(2):
            mixed *= _MULTIPLIER
            mixed ^= mixed >> np.uint64(32)
        return mixed


def _group(hashes: NDArray[np.uint64]) -> tuple[Ints, Ints]:
    """One row for each distinct hash, and each row's place among those.

    A hash table filled by whole columns: rows that lose their slot to another hash try again.
    """
    rows = np.arange(len(hashes))
    example, waiting = rows.copy(), rows
    while len(waiting):
        keys = hashes.take(waiting)
        bits = len(waiting).bit_length()
        slots = (keys * _MULTIPLIER >> np.uint64(64 - bits)).astype(np.intp)
        table = np.empty(1 << bits, np.intp)
        table[slots] = waiting
        example[waiting] = winners = table.take(slots)
        waiting = waiting[hashes.take(winners) != keys]
    examples = np.flatnonzero(example == rows)
    rows[examples] = np.arange(len(examples))
    return examples, rows.take(example).astype(np.int32)
