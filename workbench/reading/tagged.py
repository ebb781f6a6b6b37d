"""Words with tags but no parse: word_TAG text, and the columns of any such format."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from workbench.reading.streams import OpenFile, Results
from workbench.reading.text import normalise
from workbench.reading.token_runs import (
    DocumentCutter,
    blocks,
    clean_column,
)
from workbench.tokens import PARAGRAPH, SENTENCE, UNIVERSAL_POS, UNSET, Ints, Mask, Strings, Tokens

_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]}”»…]+|''|n't|'(s|m|d|re|ve|ll)", re.I)
_CLINGS_RIGHT = re.compile(r"[(\[{“«„¿¡$£]|``")
_FINAL = re.compile(r"[.!?。！？]|[!?]+")
_CLOSING = re.compile(r"[)\]”»]|''")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def guess_columns(rows: Sequence[Sequence[str]]) -> dict[str, int]:
    """Which fields after the word hold the lemma, the universal tag and the file's own tag."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) >= width]
    rows = [row for row in rows if row[0][:1].isalpha()] or rows
    found = {"word": 0}
    likeness: dict[int, int] = {}
    for field in range(1, width):
        pairs = [(row[0], row[field]) for row in rows if row[field] not in ("", UNSET)]
        values = {value for _, value in pairs}
        alike = sum(
            word[:1].lower() == value[:1].lower() and not value.isupper() for word, value in pairs
        )
        if len(pairs) * 2 < len(rows) or all(value.isdigit() for value in values):
            continue
        if alike * 2 >= len(pairs):
            # A lemma differs from its word in more than letter case, and in no added ending.
            changed = any(word.lower() != value.lower() for word, value in pairs)
            plain = sum(bool(_LEMPOS.search(value)) for value in values) * 2 < len(values)
            likeness[field] = 2 * changed + plain
        elif values <= set(UNIVERSAL_POS):
            found.setdefault("pos", field)
        elif len(values) < max(100, len(rows) / 4):
            found.setdefault("tag", field)
    if likeness:
        found["lemma"] = max(likeness, key=likeness.__getitem__)
    return found


def split_columns(
    rows: Sequence[Sequence[str]], fields: Mapping[str, int], codes: Ints
) -> dict[str, Strings]:
    """Columns from the distinct rows of a block and each token's place among them."""
    return {
        name: clean_column(row[field] if field < len(row) else UNSET for row in rows)[codes]
        for name, field in fields.items()
    }


def sentence_starts(words: Strings) -> Mask:
    """For files that mark no sentences: after a final stop and whatever closes with it."""
    final, closing = words.where(_FINAL.fullmatch), words.where(_CLOSING.fullmatch)
    quotes = words.among('"')
    closing |= quotes & (np.cumsum(quotes) % 2 == 0)
    last_word = np.maximum.accumulate(np.where(closing, 0, np.arange(len(words))))
    return np.append(True, final[last_word][:-1] & ~(final | closing)[1:])


def tagged_tokens(
    columns: Mapping[str, Strings], begins: Ints, space: Mask | None = None
) -> Tokens:
    """Tokens from a word column and any of lemma, pos and tag. Spacing is guessed if not given."""
    word = columns["word"]
    word = Strings([_BRACKETS.get(value, value) for value in word.values], word.codes)
    unset = Strings.unset(len(word))
    pos, tag = columns.get("pos", unset), columns.get("tag", unset)
    if not pos.among(UNSET, *UNIVERSAL_POS).all():
        pos, tag = unset, pos if tag.among(UNSET).all() else tag
    if space is None:
        clings = np.append(word.where(_CLINGS_LEFT.fullmatch)[1:] & (begins[1:] == 0), False)
        space = ~(clings | word.where(_CLINGS_RIGHT.fullmatch))
    begins = begins.astype(np.uint8)
    begins[0] = max(begins[0], SENTENCE)
    lemma = _lemmas(columns["lemma"], word) if "lemma" in columns else unset
    head = np.zeros(len(word), np.int32)
    return Tokens(word, lemma, pos, tag, unset, unset, unset, head, space, begins)


def _lemmas(lemma: Strings, word: Strings) -> Strings:
    """Without Sketch Engine's "-n" and "-v", and with the word where a tagger gave up."""
    if lemma.among(UNSET).all():
        return lemma
    values = lemma.values
    if lemma.where(_LEMPOS.search).mean() > 0.5:
        values = [_LEMPOS.sub("", value) for value in values]
    unknown = lemma.among(UNSET, "<unknown>", "@card@", "@ord@", "[number]")
    return Strings(
        [*values, *word.values], np.where(unknown, word.codes + len(values), lemma.codes)
    )


def tag_separator(opening: str) -> str | None:
    """The underscore or the slash, if nearly every word has one with a tag behind it."""
    items = opening.split(None, 500)[:500]
    for separator in "_/":
        parts = [item.split(separator) for item in items if separator in item[1:-1]]
        if len(parts) >= max(2, 0.9 * len(items)):
            tags = [part[1] for part in parts]
            capitals = sum(
                0 < len(t) < 20 and not t[0].islower() and not t[0].isdigit() for t in tags
            )
            # The Brown corpus has its tags in lower case.
            short = sum(0 < len(tag) <= 4 and not tag.isdigit() for tag in tags)
            in_lines = len(items) > opening.strip().count("\n") + 1
            if capitals >= 0.8 * len(tags) or (in_lines and short >= max(4, 0.8 * len(tags))):
                return separator
    return None


def read_tagged(file: OpenFile) -> Results:
    """word_TAG or word/TAG, with or without a lemma as a third part."""
    separator = tag_separator(file.opening) or "_"
    items = file.opening.split()
    cuts = Counter(item.count(separator) for item in items).most_common(1)[0][0]
    fields = guess_columns([item.rsplit(separator, cuts) for item in items])
    cutter = DocumentCutter(file.title)
    for block in blocks(file, (b"\n",)):
        text = block.decode(errors="replace")
        lines = [normalise(line).split() for line in text.split("\n")]
        tokens = Strings.of(item for line in lines for item in line)
        if distinct := tokens.values:
            rows = [item.replace("\\/", "\0").rsplit(separator, cuts) for item in distinct]
            rows = [[part.replace("\0", "/") for part in row] for row in rows]
            columns = split_columns(rows, fields, tokens.codes)
            begins = _begins(columns["word"], np.array([len(line) for line in lines]))
            yield from cutter.add(tagged_tokens(columns, begins), {})
    yield from cutter.finish()


def _begins(words: Strings, line_lengths: Ints) -> Ints:
    """A line is a sentence, unless the lines are wrapped or hold whole paragraphs."""
    offsets = np.cumsum(line_lengths) - line_lengths
    lines, stops = offsets[line_lengths > 0], sentence_starts(words)
    at_stops = stops[lines].sum()
    wrapped = at_stops * 2 <= len(lines) and at_stops * 2 <= stops.sum()
    begins = np.zeros(len(words), np.uint8)
    if wrapped or stops.sum() >= 1.5 * len(lines):
        begins[stops] = SENTENCE
    if not wrapped:
        begins[lines] = SENTENCE
    paragraphs = offsets[line_lengths == 0]
    begins[paragraphs[paragraphs < len(words)]] = PARAGRAPH
    return begins
