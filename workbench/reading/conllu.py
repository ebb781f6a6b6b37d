"""CoNLL-U, a block of sentences at a time.

No object is made for a token. Lines and fields are offsets into the block's bytes, checks run on
whole columns, and only distinct strings are decoded and normalised.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import compress

import numpy as np

from workbench.counting import ranges
from workbench.reading.spans import Spans
from workbench.reading.streams import OpenFile, Results
from workbench.reading.text import normalise
from workbench.reading.token_runs import (
    DocumentCutter,
    blocks,
)
from workbench.tokens import PARAGRAPH, SENTENCE, UNSET, Ints, Mask, Strings, Tokens

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
_TAB, _NEWLINE, _SPACE, _HASH = b"\t\n #"
# As written, as padded by an editor, and as saved by a spreadsheet.
_BLANK_LINES = (b"\n\n", b"\n \n", b"\n" + b"\t" * MISC + b"\n")
_NO_SPACE = "SpaceAfter=No"
_TOKEN_LINE = re.compile(r"^\d+(?:\t[^\t\n]*){5}\t(?:\d+|_)(?:\t[^\t\n]*){3}$", re.M)
_MARK = re.compile(rb"# ?(newdoc|newpar|meta::)([^=\n]*)=?(.*)")


def looks_like_conllu(opening: str) -> bool:
    lines = [line for line in opening.split("\n", 200)[:200] if line.strip() and line[0] != "#"]
    return sum(bool(_TOKEN_LINE.match(line)) for line in lines) * 2 > len(lines)


def read_conllu(file: OpenFile) -> Results:
    cutter, first_line = DocumentCutter(file.title), 1
    for text in blocks(file, _BLANK_LINES):
        block = _Block(text)
        tokens, starts = block.read()
        for line, fault in sorted(block.faults.values()):
            reason = f"The sentence was left out because {fault}; mend that line."
            yield file.skipped(f"line {first_line + line}", reason)
        yield from cutter.add(tokens, starts)
        first_line += block.line_count
    yield from cutter.finish()


class _Block:
    """Whole sentences. A "line" is a line's number in the block."""

    def __init__(self, text: bytes) -> None:
        # With a line end in front, every field lies between two separators.
        self._spans = Spans(b"\n" + text)
        self._bytes = self._spans.bytes
        self._separators = np.flatnonzero(self._bytes - np.uint8(_TAB) <= _NEWLINE - _TAB)
        line_ends = np.flatnonzero(self._bytes[self._separators] == _NEWLINE)
        self._line_offsets = self._separators[line_ends]
        self._first_separator = line_ends[:-1]
        self._field_counts = np.diff(line_ends)
        self.line_count = len(self._field_counts)

        starts, ends = self._line_offsets[:-1] + 1, self._line_offsets[1:]
        initials = self._bytes[starts]
        blank = starts == ends
        padded = np.flatnonzero(~blank & (initials <= _SPACE))
        blank[padded] = [not self._line(line).strip() for line in padded.tolist()]
        self._sentence = np.cumsum(blank)
        self._token_lines = np.flatnonzero(~blank & (initials != _HASH))
        self._comment_offsets = starts[initials == _HASH]
        self.faults: dict[int, tuple[int, str]] = {}
        """The first faulty line of each bad sentence, and what is wrong with it."""

    def read(self) -> tuple[Tokens, dict[int, dict[str, str]]]:
        """The good sentences, and the metadata of the documents by their first rows."""
        lines = self._token_lines
        self._reject(lines[self._field_counts[lines] <= MISC], self._describe_columns)
        lines = lines[self._is_good(lines)]
        ids = self._numbers(lines, ID)
        others, lines, ids = lines[ids < 0], lines[ids >= 0], ids[ids >= 0]

        opens = np.diff(self._sentence[lines], prepend=-1) > 0
        firsts = np.flatnonzero(opens)
        lengths = np.diff(firsts, append=len(lines))
        position = np.arange(len(lines)) - np.repeat(firsts, lengths) + 1
        length = np.repeat(lengths, lengths)
        multiwords = self._multiwords(others, lines, position, length)
        self._reject(lines[ids != position], "its words are not numbered 1, 2, 3 in order")
        head = self._heads(lines, position, length)

        good = self._is_good(lines)
        lines = lines[good]
        tokens = self._tokens(lines, head[good], opens[good])
        tokens = self._with_contractions(tokens, lines, multiwords[self._is_good(multiwords[:, 0])])
        return tokens, self._read_marks(tokens, lines)

    def _line(self, line: int) -> bytes:
        return self._spans.text[self._line_offsets[line] : self._line_offsets[line + 1]]

    def _bounds(self, lines: Ints, field: int) -> tuple[Ints, Ints]:
        before = self._first_separator.take(lines) + field
        return self._separators.take(before) + 1, self._separators.take(before + 1)

    def _strings(self, lines: Ints, field: int) -> Strings:
        return self._spans.strings(*self._bounds(lines, field))

    def _numbers(self, lines: Ints, field: int) -> Ints:
        return self._spans.numbers(*self._bounds(lines, field))

    def _space_after(self, lines: Ints) -> Mask:
        starts, ends = self._bounds(lines, MISC)
        rows = np.flatnonzero(ends - starts >= len(_NO_SPACE))
        space = np.ones(len(lines), bool)
        miscellany = self._spans.strings(starts[rows], ends[rows])
        space[rows] = miscellany.where(lambda value: _NO_SPACE not in value)
        return space

    def _reject(self, lines: Ints, fault: str | Callable[[int], str]) -> None:
        for line, sentence in zip(lines.tolist(), self._sentence[lines].tolist(), strict=True):
            if sentence not in self.faults:
                self.faults[sentence] = line, fault if isinstance(fault, str) else fault(line)

    def _is_good(self, lines: Ints) -> Mask:
        good = np.ones(self.line_count + 1, bool)
        good[list(self.faults)] = False
        return good.take(self._sentence.take(lines))

    def _describe_columns(self, line: int) -> str:
        if len(self._line(line).split()) > MISC:
            return "a line has spaces where tabs should separate its 10 columns"
        return f"a line has {self._field_counts[line]} of the 10 tab-separated columns"

    def _multiwords(self, others: Ints, lines: Ints, position: Ints, length: Ints) -> Ints:
        """The line and the number of words of each multiword token. Empty nodes are dropped."""
        names = self._strings(others, ID)
        parts = [re.fullmatch(r"(\d{1,7})([-.])(\d{1,7})", name) for name in names.values]
        table = [(int(p[1]), ord(p[2]), int(p[3])) if p else (0, 0, 0) for p in parts]
        first, sign, last = np.array(table)[names.codes].T
        self._reject(others[sign == 0], "a line starts with no word number or range")
        others, first, last = (column[sign == ord("-")] for column in (others, first, last))

        row = np.searchsorted(lines, others)
        fits = (
            (np.append(self._sentence[lines], -1)[row] == self._sentence[others])
            & (np.append(position, 0)[row] == first)
            & (first < last)
            & (last <= np.append(length, 0)[row])
        )
        fits[1:] &= ~fits[:-1] | (row[1:] > (row + last - first)[:-1])
        self._reject(others[~fits], "a multiword range does not match the words below it")
        return np.column_stack([others, last - first + 1])

    def _heads(self, lines: Ints, position: Ints, length: Ints) -> Ints:
        numbers = self._numbers(lines, HEAD)
        sentence = self._sentence[lines]
        parsed = np.bincount(sentence, numbers >= 0)[sentence] > 0
        stray = parsed & ((numbers < 0) | (numbers > length))
        self._reject(lines[stray], "a head is not the number of one of its words")
        attached = (numbers > 0) & ~stray
        head = np.where(attached, numbers - position, 0).astype(np.int32)

        # Steps up the tree double each round; a word that never gets to a root is on a cycle.
        ancestor = np.arange(len(lines)) + head
        for _ in range(int(length.max(initial=0)).bit_length()):
            ancestor = ancestor[ancestor]
        self._reject(lines[np.unique(ancestor[attached[ancestor]])], "its heads form a cycle")
        return head

    def _tokens(self, lines: Ints, head: Ints, opens: Mask) -> Tokens:
        fields = FORM, LEMMA, UPOS, XPOS, DEPREL, FEATS
        word, lemma, pos, tag, dep, feats = (self._strings(lines, field) for field in fields)
        return Tokens(
            *(word, lemma, pos, tag, dep, feats),
            written=Strings.unset(len(lines)),
            head=np.zeros_like(head) if dep.values == [UNSET] else head,
            space=self._space_after(lines),
            begins=opens.astype(np.uint8) * np.uint8(SENTENCE),
        )

    def _with_contractions(self, tokens: Tokens, lines: Ints, multiwords: Ints) -> Tokens:
        range_lines, sizes = multiwords.T
        firsts = np.searchsorted(lines, range_lines)
        inside = ranges(firsts, firsts + sizes)
        forms = self._strings(range_lines, FORM)
        codes = np.zeros(len(lines), np.int32)
        codes[inside] = 1
        codes[firsts] = forms.codes + 2
        tokens.space[inside] = False
        tokens.space[firsts + sizes - 1] = self._space_after(range_lines)
        return replace(tokens, written=Strings([UNSET, "", *forms.values], codes))

    def _read_marks(self, tokens: Tokens, lines: Ints) -> dict[int, dict[str, str]]:
        """Apply `# newpar`, and gather `# newdoc key = value` and `# meta::key = value`."""
        comments = self._comment_offsets
        likely = np.isin(self._bytes[comments + 2], list(b"nme"))
        matches = (_MARK.match(self._spans.text, at) for at in comments[likely].tolist())
        marks = [mark for mark in matches if mark]
        rows = np.searchsorted(self._line_offsets[lines], [mark.start() for mark in marks])
        between_sentences = np.append(tokens.begins, SENTENCE).take(rows).tolist()
        starts: dict[int, dict[str, str]] = {}
        for mark, row in compress(zip(marks, rows.tolist(), strict=True), between_sentences):
            kind, *pair = mark.groups()
            if kind == b"newpar":
                tokens.begins[row : row + 1] = PARAGRAPH
                continue
            key, value = [normalise(part.decode(errors="replace")) for part in pair]
            metadata = starts.setdefault(row, {})
            if key and value:
                metadata[key.lower()] = value
        return starts
