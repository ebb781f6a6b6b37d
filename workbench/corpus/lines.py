"""Corpus lines: the sentences behind a count, as positions and as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from workbench.corpus.store import Corpus
from workbench.counting import ranges
from workbench.tokens import UNSET, Ints, Mask


@dataclass(frozen=True)
class Lines:
    """A row a line, a column a slot: the corpus position of the slot's word, or -1.

    The first slot is never -1. It anchors the line, and the line's id is made from it.
    """

    slots: Ints
    labels: tuple[str, ...]
    """What each slot is, in the user's words: "verb", "object" ..."""

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty((0, 1), np.int32), ("word",))

    @property
    def anchors(self) -> Ints:
        return self.slots[:, 0]

    def __len__(self) -> int:
        return len(self.slots)

    def __getitem__(self, rows: slice | Ints | Mask) -> Self:
        return type(self)(self.slots[rows], self.labels)


class Mark(NamedTuple):
    """A marked stretch of a text, in code points."""

    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Line:
    id: str
    text: str
    marks: tuple[Mark, ...]
    """In text order; they never overlap."""
    title: str
    source: str
    metadata: dict[str, str]


def spell_out(corpus: Corpus, start: int, stop: int) -> tuple[str, list[tuple[int, int]]]:
    """The text of a run of tokens, and the stretch of it that each token has."""
    return _spell(*_columns(corpus, slice(start, stop)))


def _columns(corpus: Corpus, tokens: slice | Ints) -> tuple[list[str], list[str], list[bool]]:
    words, written = (c.decode(c.codes[tokens]) for c in (corpus.word, corpus.written))
    return words, written, corpus.space[tokens].tolist()


def _spell(
    words: list[str], written: list[str], spaces: list[bool]
) -> tuple[str, list[tuple[int, int]]]:
    text = ""
    stretches = []
    stretch = (0, 0)
    for word, form, space in zip(words, written, spaces, strict=True):
        # The later words of a contraction share its stretch.
        if form:
            start = len(text)
            text += word if form == UNSET else form
            stretch = (start, len(text))
        stretches.append(stretch)
        if space and text[-1:] != " ":
            text += " "
    return text.rstrip(" "), stretches


def render(corpus: Corpus, lines: Lines) -> list[Line]:
    """Each line's sentence with its slots marked. Slice `lines` first: this is a Python loop."""
    documents = corpus.documents
    sentences = corpus.sentence_of(lines.anchors)
    starts = corpus.sentence_starts[sentences].astype(np.int64)
    sizes = corpus.sentence_starts[sentences + 1] - starts
    words, written, spaces = _columns(corpus, ranges(starts, starts + sizes))
    rendered, end = [], 0
    for slots, size, sentence_hash, document in zip(
        (lines.slots - starts[:, None]).tolist(),
        sizes.tolist(),
        corpus.sentence_hash[sentences].tolist(),
        corpus.document_of(lines.anchors).tolist(),
        strict=True,
    ):
        start, end = end, end + size
        text, stretches = _spell(words[start:end], written[start:end], spaces[start:end])
        marked: dict[tuple[int, int], str] = {
            stretches[place]: label
            for place, label in zip(slots[::-1], lines.labels[::-1], strict=True)
            if 0 <= place < size
        }
        rendered.append(
            Line(
                _id(sentence_hash, words[start : start + slots[0]]),
                text,
                tuple(Mark(*stretch, label) for stretch, label in sorted(marked.items())),
                documents.titles[document],
                documents.sources[document],
                {name: v for name, values in documents.metadata.items() if (v := values[document])},
            )
        )
    return rendered


def line_id(corpus: Corpus, anchor: int) -> str:
    """The hash of the sentence, and how many of its characters, spaces aside, precede the word."""
    return _line_id(corpus, int(corpus.sentence_of(np.array([anchor]))[0]), anchor)


def find_lines(corpus: Corpus, ids: Iterable[str]) -> Ints:
    """The anchors that have these ids now, in order."""
    return np.array(sorted(p for wanted in set(ids) for p in _find_line(corpus, wanted)), np.int64)


def _find_line(corpus: Corpus, wanted: str) -> list[int]:
    if wanted not in corpus.found_lines:
        digits = re.match("[0-9a-f]{16}", wanted)
        sentence_hash = np.uint64(int(digits[0], 16) if digits else 0)
        corpus.found_lines[wanted] = [
            position
            for sentence in np.flatnonzero(corpus.sentence_hash == sentence_hash).tolist()
            for position in range(*corpus.sentence_starts[sentence : sentence + 2])
            if _line_id(corpus, sentence, position) == wanted
        ]
    return corpus.found_lines[wanted]


def _line_id(corpus: Corpus, sentence: int, anchor: int) -> str:
    before = corpus.word.decode(corpus.word.codes[corpus.sentence_starts[sentence] : anchor])
    return _id(corpus.sentence_hash[sentence], before)


def _id(sentence_hash: int, before: list[str]) -> str:
    return f"{sentence_hash:016x}:{len(''.join(before).replace(' ', ''))}"
