"""Lines to paragraphs: which line breaks did the writer mean?"""

import re
from functools import cached_property
from itertools import pairwise

from workbench.reading.text import clean_paragraphs, normalise

SENTENCE_END = re.compile(r"""[.!?…。！？]["'”»)\]]*$""")
BULLET = re.compile(r"[•◦▪●■‣\uf0b7\uf0a7]|[-*] |\d{1,2}[.)] [A-Z]")
_WIDEST_WRAP = 200
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SOFT_BREAK = re.compile(r"\u00ad[ \t]*(?:\r\n?|\n)[ \t]*")
_LINE_END = re.compile("\r*\n|[\r\v\x85\u2028]")


class LineJoiner:
    """Joins lines, and lets the text's own words say if a hyphen at a line's end belongs."""

    def __init__(self, lines: list[str], typeset: bool) -> None:
        self._lines = lines
        self._typeset = typeset

    @cached_property
    def _words(self) -> set[str]:
        """The words that are not broken, nor the remains of a broken one."""
        unbroken = re.sub(r"(?<!\S)\S+-\n\S+", " ", "\n".join(self._lines).lower())
        return set(_WORD.findall(" ".join(set(unbroken.split()))))

    def join(self, lines: list[str]) -> str:
        joined = [self._before(line, following) for line, following in pairwise(lines)]
        return "".join([*joined, *lines[-1:]])

    def _before(self, line: str, following: str) -> str:
        if line[-1] not in "-—" or line[-2:-1] in " " or line.endswith(" --"):
            return line + " "
        ends, starts = _WORD.findall(line[-40:].lower()), _WORD.match(following.lower())
        if line[-1] != "-" or not line[-2].isalpha() or not starts:
            return line
        left, right = ends[-1] if ends else "", starts[0]
        if f"{left}-{right}" in self._words:
            return line
        if left + right in self._words:
            return line[:-1]
        if right in ("and", "or"):  # "pre- and post-war"
            return line + " "
        compound = "-" in left + right or (left in self._words and right in self._words)
        name = following[0].isupper() and line[-2].islower()
        return line[:-1] if self._typeset and not compound and not name else line


def split_paragraphs(text: str) -> list[str]:
    """Clean paragraphs from plain text, hard-wrapped or with a paragraph a line."""
    if "\u00ad" in text:
        text = _SOFT_BREAK.sub("", text)
    text = text.replace("\u2029", "\n\n")
    odd_ends = any(end in text for end in "\r\v\x85\u2028")
    raw_lines = _LINE_END.split(text) if odd_ends else text.split("\n")
    if "\f" in text:  # A page break may fall inside a paragraph.
        raw_lines = [line for line in raw_lines if line != "\f"]
    lines = [normalise(line) for line in raw_lines]
    inner = [pair for pair in pairwise(lines) if all(pair)]
    if not inner:
        return clean_paragraphs(lines)

    punctuated = sum(map(text.count, ".!?")) * 10 >= len(inner)
    width = _wrap_width(inner, punctuated)
    joiner = LineJoiner(lines, typeset=False)
    groups: list[list[str]] = []
    for number, line in enumerate(lines):
        previous = lines[number - 1] if number else ""
        if not line:
            continue
        if not previous:
            continues = False
        elif SENTENCE_END.search(previous[-6:]):
            indented = raw_lines[number][0] in " \t" and raw_lines[number - 1][0] not in " \t"
            continues = _is_full(previous, line, width) and not (indented or BULLET.match(line))
        else:
            continues = (punctuated and line[0].islower()) or _is_full(previous, line, width)
        if continues:
            groups[-1].append(line)
        else:
            groups.append([line])
    return clean_paragraphs(map(joiner.join, groups))


def _is_full(line: str, following: str, width: int | None) -> bool:
    """Whether the next word would hardly have fitted."""
    return width is not None and len(line) + 1 + len(following.partition(" ")[0]) > 0.8 * width


def _wrap_width(inner: list[tuple[str, str]], punctuated: bool) -> int | None:
    """The width at which lines were wrapped, if most are full and end inside a sentence."""
    width = sorted(len(line) for line, _ in inner)[len(inner) * 3 // 4]
    if not (10 if punctuated else 40) <= width <= _WIDEST_WRAP:
        return None
    wrapped = sum(
        _is_full(line, following, width)
        and not SENTENCE_END.search(line[-6:])
        and not BULLET.match(following)
        and (width >= 30 or len(following) <= 1.5 * width)  # else a heading above its text
        for line, following in inner
    )
    return width if wrapped * 2 >= len(inner) else None
