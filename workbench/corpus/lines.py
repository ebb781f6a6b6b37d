"""Corpus lines: the sentences behind a count, as positions and as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from workbench.corpus.store import Corpus
from workbench.counting import ranges
from workbench.tokens import UNSET, Ints, Mask

_GAPS = np.array(["", " "], object)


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


class _Spelling(NamedTuple):
    """Tokens as one text, and for each token its stretch of it."""

    text: str
    starts: Ints
    ends: Ints
    words: list[str]


def spell_out(corpus: Corpus, start: int, stop: int) -> tuple[str, list[tuple[int, int]]]:
    """The text of a run of tokens, and the stretch of it that each token has."""
    text, starts, ends, _ = _spell(corpus, np.arange(start, stop))
    return text.rstrip(" "), list(zip(starts.tolist(), ends.tolist(), strict=True))


def _spell(corpus: Corpus, tokens: Ints) -> _Spelling:
    words = corpus.word.decode(corpus.word.codes.take(tokens))
    forms, written = words.copy(), corpus.written.codes.take(tokens)
    for place in np.flatnonzero(written != corpus.written.code(UNSET)).tolist():
        forms[place] = corpus.written.value(written[place])
    lengths = np.fromiter(map(len, forms), np.int64, len(forms))
    # The later words of a contraction have no form, and share its stretch and its space.
    opens = (lengths > 0) | (np.diff(tokens, prepend=-1) != 1)
    first = np.maximum.accumulate(np.arange(len(forms)) * opens)
    spaced = np.bincount(first, corpus.space.take(tokens), len(forms)) * lengths > 0
    pieces = [""] * (2 * len(forms))
    pieces[::2], pieces[1::2] = forms, _GAPS.take(spaced.view(np.uint8)).tolist()
    ends = np.cumsum(lengths + spaced) - spaced
    return _Spelling("".join(pieces), (ends - lengths)[first], ends[first], words)


def render(corpus: Corpus, lines: Lines) -> list[Line]:
    """Each line's sentence with its slots marked."""
    documents = corpus.documents
    sentences = corpus.sentence_of(lines.anchors)
    starts = corpus.sentence_starts[sentences].astype(np.int64)
    sizes = corpus.sentence_starts[sentences + 1] - starts
    spelt = _spell(corpus, ranges(starts, starts + sizes))

    firsts, places = np.cumsum(sizes) - sizes, lines.slots - starts[:, None]
    inside = (places >= 0) & (places < sizes[:, None])
    tokens = firsts[:, None] + places * inside
    text_starts, text_ends = spelt.starts[firsts], spelt.ends[firsts + sizes - 1]
    mark_starts, mark_ends = (
        ((edges[tokens] - text_starts[:, None]) * inside).tolist()
        for edges in (spelt.starts, spelt.ends)
    )
    return [
        Line(
            _id(sentence_hash, spelt.words[first:anchor]),
            spelt.text[start:end],
            _marks(own_starts, own_ends, lines.labels),
            documents.titles[document],
            documents.sources[document],
            {name: v for name, values in documents.metadata.items() if (v := values[document])},
        )
        for sentence_hash, first, anchor, start, end, document, own_starts, own_ends in zip(
            corpus.sentence_hash[sentences].tolist(),
            firsts.tolist(),
            tokens[:, 0].tolist(),
            text_starts.tolist(),
            text_ends.tolist(),
            corpus.document_of(lines.anchors).tolist(),
            mark_starts,
            mark_ends,
            strict=True,
        )
    ]


def _marks(starts: list[int], ends: list[int], labels: tuple[str, ...]) -> tuple[Mark, ...]:
    """An empty slot ends at 0. Of slots in one contraction, the first gives the label."""
    marks: dict[int, Mark] = {}
    for mark in zip(starts, ends, labels, strict=True):
        if mark[1] and mark[0] not in marks:
            marks[mark[0]] = Mark._make(mark)
    return tuple(sorted(marks.values()))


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
