"""One spelling for what people type in many ways: for text, keys and queries alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

LONGEST_PARAGRAPH = 20_000

_CONTROLS = map(chr, (*range(0x20), *range(0x7F, 0xA0)))
# Soft hyphen, zero-width space, word joiner, byte-order mark, marks of direction, placeholders.
_INVISIBLE = (
    "\u00ad\u200b\u2060\ufeff\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2066\u2067\u2068\u2069\ufffc\ufffe\uffff"
)
_REPLACEMENTS = {
    **{control: "" for control in _CONTROLS if not control.isspace()},
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("\u2018\u2019\u201b\u02bc\uff07", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
}
_ODD = re.compile(f"[{''.join(_REPLACEMENTS)}\ud800-\udfff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# Joiners belong to the spelling of Persian and Indic words and of emoji, but not of Latin words.
_STRAY_JOINERS = re.compile("(?<![\u0590-\U0010ffff])[\u200c\u200d]+")
_LAST_SENTENCE_END = re.compile(r""".*(?:[.!?…]["'”»)\]]* |[。！？])""")


def normalise(text: str) -> str:
    """NFC with straight apostrophes and single spaces; no ligatures or invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    return " ".join(_respell(text).split())


def normalise_fields(line: str) -> list[str]:
    """`normalise` for each of many tab-separated fields, in one pass."""
    fields = _respell(line).split("\t")
    if len((joined := "".join(fields)).split()) > 1 or joined != joined.strip():
        return [field if field.isalpha() else " ".join(field.split()) for field in fields]
    return fields


def _respell(text: str) -> str:
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    text = _ODD.sub(lambda odd: _REPLACEMENTS.get(odd[0], ""), text)
    if "\u200c" in text or "\u200d" in text:
        text = _STRAY_JOINERS.sub("", text)
    return unicodedata.normalize("NFC", text)


def clean_paragraphs(paragraphs: Iterable[str]) -> list[str]:
    """Paragraphs as a `Document` holds them: normalised, never empty, never too long."""
    return [piece for paragraph in paragraphs for piece in _pieces(normalise(paragraph))]


def clean_metadata(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    cleaned = ((normalise(key).lower(), normalise(value)) for key, value in pairs)
    return {key: value for key, value in cleaned if key and value}


def _pieces(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > LONGEST_PARAGRAPH:
        limit = start + LONGEST_PARAGRAPH
        sentences = _LAST_SENTENCE_END.match(paragraph, start, limit)
        end = sentences.end() if sentences else paragraph.rfind(" ", start + 1, limit) + 1 or limit
        yield paragraph[start:end].strip()
        start = end
    if rest := paragraph[start:].strip():
        yield rest
