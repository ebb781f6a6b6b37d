"""What the readers of ready-made tokens share: clean columns, and documents cut from blocks."""

import codecs
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workbench.reading.document import Document
from workbench.reading.streams import PREVIEW_BYTES, OpenFile
from workbench.reading.text import normalise
from workbench.tokens import DOCUMENT, SENTENCE, UNSET, Strings, Tokens

LONGEST_SENTENCE = 2_000
LONGEST_DOCUMENT = 2_000_000
"""Past this many tokens a document goes on as a new part, so that memory stays bounded."""
BLOCK_BYTES = 2 << 20
_LARGEST_BLOCK = 8 << 20


def blocks(file: OpenFile, boundaries: tuple[bytes, ...]) -> Iterator[bytes]:
    """UTF-8 in blocks that end with a line end, and between sentences wherever that is marked."""
    parts = file.utf8_parts(PREVIEW_BYTES if file.preview else BLOCK_BYTES)
    text = next(parts, b"")
    while text:
        following = next(parts, b"")
        end = _after_last(text, boundaries) if following else len(text)
        if not end and len(text) >= _LARGEST_BLOCK:
            end = _after_last(text, (b"\n", b" ")) or len(text)
        if block := text[:end]:
            if b"\xef" in block:  # Files that were joined keep their byte-order marks.
                block = block.replace(codecs.BOM_UTF8, b"")
            yield block if block.endswith(b"\n") else block + b"\n"
            if file.preview:
                return
        text = text[end:] + following


def _after_last(text: bytes, marks: tuple[bytes, ...]) -> int:
    """The end of the last occurrence of the first mark that occurs at all, or 0."""
    return next((at + len(mark) for mark in marks if (at := text.rfind(mark)) >= 0), 0)


def clean_column(strings: Iterable[str]) -> Strings:
    column = Strings.of(strings)
    return Strings([normalise(value) or UNSET for value in column.values], column.codes)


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
