"""Corpus lines: the sentences behind a count, as positions and as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from workbench.corpus.store import Corpus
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
    words = corpus.word.decode(corpus.word.codes[start:stop])
    written = corpus.written.decode(corpus.written.codes[start:stop])
    text = ""
    stretches = []
    stretch = (0, 0)
    for word, form, space in zip(words, written, corpus.space[start:stop].tolist(), strict=True):
        # The later words of a contraction share its stretch.
        if form:
            shown = word if form == UNSET else form
            stretch = (len(text), len(text) + len(shown))
            text += shown
        stretches.append(stretch)
        if space and not text.endswith(" "):
            text += " "
    return text.rstrip(" "), stretches


def render(corpus: Corpus, lines: Lines) -> list[Line]:
    """Each line's sentence with its slots marked. Slice `lines` first: this is a Python loop."""
    documents = corpus.documents
    sentences = corpus.sentence_of(lines.anchors)
    rendered = []
    for slots, sentence, document in zip(
        lines.slots.tolist(),
        sentences.tolist(),
        corpus.document_of(lines.anchors).tolist(),
        strict=True,
    ):
        start, stop = corpus.sentence_starts[sentence : sentence + 2].tolist()
        text, stretches = spell_out(corpus, start, stop)
        marked = {
            stretches[position - start]: label
            for position, label in reversed(list(zip(slots, lines.labels, strict=True)))
            if start <= position < stop
        }
        metadata = {field: values[document] for field, values in documents.metadata.items()}
        rendered.append(
            Line(
                _line_id(corpus, sentence, slots[0]),
                text,
                tuple(Mark(*stretch, label) for stretch, label in sorted(marked.items())),
                documents.titles[document],
                documents.sources[document],
                {field: value for field, value in metadata.items() if value},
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
    return f"{corpus.sentence_hash[sentence]:016x}:{len(''.join(before).replace(' ', ''))}"
