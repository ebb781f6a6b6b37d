"""The fields that the journal holds for a key, and the values that have parts."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from workbench.corpus.lines import Line, Mark
from workbench.review.journal import Record

# Of a candidate's key.
VERDICT = "verdict"
BULK = "bulk"
NAME = "name"
SENSE = "sense"
"""The id of the sense that the item belongs to."""
REFERENCE = "reference"
"""The name of the imported dictionary that lists it."""
DRAWN = "drawn"
"""Drawn at random, to be judged for an evaluation."""
STRUCK = "struck:"
"""Followed by a line's id."""

# Of a candidate's key or an entry's.
NOTE = "note"
PIN = "pin:"
"""Followed by a line's id; the value is a `Pin`."""

# Of an entry's key.
DEFINES = "sense:"
"""Followed by the sense's id; the value is a `Sense`."""
DONE = "done"
LISTED = "listed"
"""On the work list."""
MERGED_INTO = "merged into"

YES = "yes"


@dataclass(frozen=True)
class Pin:
    """An example that the user chose. It carries its text, so it outlasts its source."""

    text: str
    marks: tuple[Mark, ...]
    original: str
    title: str
    source: str
    metadata: dict[str, str]
    sense: str = ""
    """The id of its sense, if that is not its item's."""

    @classmethod
    def of(cls, line: Line) -> Self:
        return cls(line.text, line.marks, line.text, line.title, line.source, line.metadata)

    @classmethod
    def decode(cls, value: str) -> Self:
        parts = json.loads(value)
        return cls(**parts | {"marks": tuple(Mark(*mark) for mark in parts["marks"])})


@dataclass(frozen=True)
class Sense:
    order: float
    definition: str = ""
    register: str = ""
    domain: str = ""

    @classmethod
    def decode(cls, value: str) -> Self:
        return cls(**json.loads(value))


def encode(value: Pin | Sense) -> str:
    return json.dumps(asdict(value), ensure_ascii=False, sort_keys=True)


def with_prefix(record: Record, prefix: str) -> dict[str, str]:
    """The values of the fields that start so, by the id that follows."""
    return {
        field.removeprefix(prefix): said.value
        for field, said in record.items()
        if field.startswith(prefix)
    }


def pins(record: Record) -> dict[str, Pin]:
    """By line id."""
    return {line: Pin.decode(value) for line, value in sorted(with_prefix(record, PIN).items())}


def senses(record: Record) -> dict[str, Sense]:
    """By id, in the entry's order."""
    found = {name: Sense.decode(value) for name, value in with_prefix(record, DEFINES).items()}
    return dict(sorted(found.items(), key=lambda pair: (pair[1].order, pair[0])))
