"""Keys, fields and values of the journal in a reader's words."""

from workbench.keys import ENTRY, Key
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.fields import Pin, Sense

_FIELD_NAMES = {
    fields.PIN: "example",
    fields.DEFINES: "sense",
    fields.STRUCK: "struck line",
    fields.NAME: "wording",
    fields.SENSE: "choice of sense",
    fields.MERGED_INTO: "merge",
    fields.LISTED: "work list",
}


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or f'{noun}s'}"


def describe_key(key: Key) -> str:
    headword = f"{key.headword} ({key.pos})"
    return headword if key.kind == ENTRY else f"{key.kind}, {headword}, {key.item}"


def describe_field(name: str) -> str:
    return _FIELD_NAMES.get("".join(name.partition(":")[:2]), name)


def describe_value(name: str, value: str) -> str:
    """On one line, and without control characters."""
    if name.startswith(fields.PIN):
        value = Pin.decode(value).text
    elif name.startswith(fields.DEFINES):
        sense = Sense.decode(value)
        labels = [f"[{label}]" for label in (sense.register, sense.domain) if label]
        value = " ".join([f"{sense.order:g}.", *labels, sense.definition])
    return normalise(value)
