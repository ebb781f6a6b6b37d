"""What the readers of ready-made tokens share: clean columns, and documents cut from blocks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise
from typing import TypeVar

import numpy as np

from workbench.reading.document import Document
from workbench.reading.streams import PREVIEW_BYTES, OpenFile
from workbench.reading.text import normalise
from workbench.tokens import DOCUMENT, SENTENCE, UNSET, Ints, Strings, Tokens

LONGEST_SENTENCE = 2_000
LONGEST_DOCUMENT = 2_000_000
"""Past this many tokens a document goes on as a new part, so that memory stays bounded."""
BLOCK_CHARACTERS = 2 << 20
_LARGEST_BLOCK = 8 << 20

Value = TypeVar("Value", bound=Hashable)


def blocks(file: OpenFile, boundaries: tuple[str, ...]) -> Iterator[str]:
    """Text in blocks that end with a line end, and between sentences wherever that is marked."""
    lines, size = file.lines(), PREVIEW_BYTES if file.preview else BLOCK_CHARACTERS
    text = lines.read(size)
    while text:
        following = lines.read(size)
        ends = [at + len(mark) for mark in boundaries if (at := text.rfind(mark)) >= 0]
        if following and not ends and len(text) < _LARGEST_BLOCK:
            text += following
            continue
        end = max(ends, default=text.rfind("\n") + 1 or text.rfind(" ") + 1) if following else 0
        end = end or len(text)
        yield text[:end].removesuffix("\n") + "\n"
        text = "" if file.preview else text[end:] + following


def intern(values: Iterable[Value]) -> tuple[list[Value], Ints]:
    """The distinct values, and each value's place among them."""
    places: dict[Value, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, values), np.int32)
    return list(places), codes


def clean_column(strings: Iterable[str]) -> Strings:
    values, codes = intern(strings)
    return Strings([normalise(value) or UNSET for value in values], codes)


def cut_long_sentences(tokens: Tokens) -> Tokens:
    """A token whose head falls in another piece becomes a root."""
    starts = np.flatnonzero(tokens.begins)
    lengths = np.diff(starts, append=len(tokens))
    if lengths.max(initial=0) <= LONGEST_SENTENCE:
        return tokens
    rows = np.arange(len(tokens))
    cuts = ((rows - np.repeat(starts, lengths)) % LONGEST_SENTENCE == 0) & (tokens.begins == 0)
    begins = np.where(cuts, SENTENCE, tokens.begins).astype(np.uint8)
    piece = np.cumsum(begins > 0)
    orphans = piece[rows + tokens.head] != piece
    dep = Strings(
        [*tokens.dep.values, "root"], np.where(orphans, len(tokens.dep.values), tokens.dep.codes)
    )
    return replace(tokens, begins=begins, head=np.where(orphans, 0, tokens.head), dep=dep)


class DocumentCutter:
    """Gathers blocks of tokens into documents, which may span blocks."""

    def __init__(self, title: str) -> None:
        self._file_title = title
        self._metadata: dict[str, str] = {}
        self._runs: list[Tokens] = []
        self._part = 1

    def add(self, tokens: Tokens, starts: Mapping[int, dict[str, str]]) -> Iterator[Document]:
        """`starts` has the metadata of each document that starts here, by its first row."""
        tokens = cut_long_sentences(tokens)
        for start, end in pairwise([*sorted({0, *starts}), len(tokens)]):
            if start in starts:
                yield from self.finish()
                self._metadata, self._part = starts[start], 1
            elif sum(map(len, self._runs)) >= LONGEST_DOCUMENT:
                yield from self.finish()
                self._part += 1
            if start < end:
                self._runs.append(tokens[start:end])

    def finish(self) -> Iterator[Document]:
        runs, self._runs = self._runs, []
        if runs:
            tokens = runs[0] if len(runs) == 1 else Tokens.concatenate(runs)
            tokens.begins[0] = DOCUMENT
            metadata = dict(self._metadata)
            title = metadata.pop("title", None) or metadata.pop("id", self._file_title)
            part = f" (part {self._part})" if self._part > 1 else ""
            yield Document(title + part, metadata, tokens=tokens)
