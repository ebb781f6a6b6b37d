"""Vertical files of CWB and Sketch Engine: a token a line, with structure in tags between them."""

import html
import re
from collections import Counter

import numpy as np

from workbench.reading.streams import OpenFile, Results
from workbench.reading.tagged import guess_columns, sentence_starts, split_columns, tagged_tokens
from workbench.reading.text import clean_metadata, normalise
from workbench.reading.token_runs import DocumentCutter, blocks
from workbench.tokens import PARAGRAPH, SENTENCE, Ints, Strings

_TAG = re.compile(r"\s*<(/?)([A-Za-z?!][\w.:-]*+)(?!.*</)[^\t]*>\s*")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);")
_NAMED_FIELDS = re.compile(r"<!-- *#vrt positional-attributes: *(.*?) *-->")
_FIELD_NAMES = {"word": "word", "lemma": "lemma", "upos": "pos", "pos": "tag", "tag": "tag"}
_DOCUMENT_TAGS = ("doc", "text", "document", "article")
_UNITS = {
    "s": SENTENCE,
    "sentence": SENTENCE,
    "p": PARAGRAPH,
    "paragraph": PARAGRAPH,
    "head": PARAGRAPH,
}


def looks_like_vertical(opening: str) -> bool:
    lines = [line for line in opening.split("\n", 500)[:500] if line.strip()]
    rows = [line.strip().split("\t") for line in lines if not _TAG.fullmatch(line)]
    # Between tags and before further columns, "New York" is one token.
    spaces = 3 if len(rows) < len(lines) else 0
    one_token = sum(
        len(word) < 40 and "</" not in word and word.count(" ") <= spaces * bool(others)
        for word, *others in rows
    )
    if len(rows) < 2 or one_token < 0.95 * len(rows):
        return False
    width, regular = Counter(map(len, rows)).most_common(1)[0]
    if regular < 0.8 * len(rows):
        return False
    if len(rows) < len(lines):
        return width > 1 or bool(re.search(r"^\s*<(s|p|doc|text)[ >]", opening, re.M))
    return (
        width > 1
        and any(row[0] in ".!?," for row in rows if row[0])
        and " " not in "".join(rows[1])
    )


def read_vertical(file: OpenFile) -> Results:
    cutter, fields = DocumentCutter(file.title), _named_fields(file.opening)
    outermost = re.search(rf"^\s*<({'|'.join(_DOCUMENT_TAGS)})[ >]", file.opening, re.M)
    boundaries = (b"</s>\n", b"</sentence>\n", b"</p>\n", b"\n\n")
    has_glue, carried = False, 0
    for block in blocks(file, boundaries):
        lines = Strings.of(block.decode(errors="replace").split("\n")[:-1])
        distinct, codes = lines.values, lines.codes
        tags = [_TAG.fullmatch(line) if "<" in line else None for line in distinct]
        rows = [[] if tag else _fields(line) for line, tag in zip(distinct, tags, strict=True)]
        is_token = np.array([bool(row and normalise(row[0])) for row in rows])[codes]
        token_codes = codes[is_token]
        marks = _Marks(len(token_codes), carried, outermost[1] if outermost else "doc")
        positions = np.cumsum(is_token)[~is_token]
        for code, position in zip(codes[~is_token].tolist(), positions.tolist(), strict=True):
            if not rows[code]:
                marks.add(tags[code], position)
        carried, has_glue = int(marks.begins[-1]), has_glue or not marks.space.all()
        if not len(token_codes):
            continue
        fields = fields or guess_columns([rows[code] for code in token_codes[:5000].tolist()])
        columns = split_columns(rows, fields, token_codes)
        begins = marks.sentences_or(sentence_starts(columns["word"]) * SENTENCE)
        tokens = tagged_tokens(columns, begins, marks.space[1:] if has_glue else None)
        yield from cutter.add(tokens, marks.documents)
    yield from cutter.finish()


def _fields(line: str) -> list[str]:
    if "&" in line:
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    return line.strip().split("\t") if line.strip() else []


def _named_fields(opening: str) -> dict[str, int]:
    """The order of the columns, where a comment states it as the VRT tools do."""
    named = _NAMED_FIELDS.search(opening)
    names = enumerate(named[1].split() if named else [])
    fields = {_FIELD_NAMES[name]: at for at, name in names if name in _FIELD_NAMES}
    return fields if "word" in fields else {}


class _Marks:
    """What the tags of one block say about each position before, between and after its tokens."""

    def __init__(self, length: int, first: int, document_tag: str) -> None:
        self.begins = np.zeros(length + 1, np.uint8)
        self.begins[0] = first
        self.space = np.ones(length + 1, bool)
        self.documents: dict[int, dict[str, str]] = {}
        self._document_tag = document_tag
        self._has_sentences = False

    def add(self, tag: re.Match[str] | None, position: int) -> None:
        """`tag` is None for an empty line, which ends a sentence."""
        closes, name = (tag[1], tag[2].lower()) if tag else ("/", "s")
        if name == "g":
            self.space[position] = False
        elif name in _UNITS:
            self.begins[position] = max(self.begins[position], _UNITS[name])
            inner = 0 < position < len(self.begins) - 1
            self._has_sentences |= _UNITS[name] == SENTENCE and (bool(tag) or inner)
        elif tag and not closes and name in _DOCUMENT_TAGS:
            if name == self._document_tag or position in self.documents:
                pairs = ((key, html.unescape(a or b)) for key, a, b in _ATTRIBUTE.findall(tag[0]))
                outer = {} if name == self._document_tag else self.documents[position]
                self.documents[position] = clean_metadata(pairs) | outer
            self.begins[position] = PARAGRAPH

    def sentences_or(self, guessed: Ints) -> Ints:
        return self.begins[:-1] if self._has_sentences else np.maximum(self.begins[:-1], guessed)
