"""Decisions as our JSON holds them: one for each field of each key, with reviewer and time."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec

from workbench.errors import WorkbenchError
from workbench.keys import ENTRY, POS_TAGS, SETTINGS, VERDICTS, Key
from workbench.models.model import Settings
from workbench.reading.document import ReadOptions
from workbench.reading.streams import UnreadableError, open_file
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.fields import Pin, Sense
from workbench.review.journal import Change, Record
from workbench.review.stored_keys import check_stored

FORMAT = "lexicon-workbench"
VERSION = 1
STRUCTURED = (fields.PIN, fields.DEFINES)


class Decision(msgspec.Struct, gc=False):
    kind: str
    headword: str
    pos: str
    item: str
    field: str
    value: str | dict[str, Any]
    reviewer: str = ""
    time: str = ""


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Contents(msgspec.Struct):
    decisions: list[msgspec.Raw]
    language: str | None = None


def decisions_of(records: Mapping[Key, Record]) -> list[Decision]:
    """Sorted, so that two exports can be compared line by line."""
    return [
        Decision(*key, name, json.loads(v) if name.startswith(STRUCTURED) else v, reviewer, time)
        for key in sorted(records, key=itemgetter(1, 2, 0, 3))
        for name, (v, reviewer, time) in sorted(records[key].items())
    ]


@lru_cache(maxsize=1000)
def stored_time(typed: str) -> str:
    """In UTC, as the journal writes it. Without a time zone it can only be kept as typed."""
    try:
        moment = datetime.fromisoformat(typed)
        return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment.tzinfo else typed
    except (ValueError, OverflowError):
        return typed


def is_json(path: Path) -> bool:
    if not path.is_file():
        raise WorkbenchError(f"There is no file at “{path}”: check the path.")
    with path.open("rb") as file:
        # Past any byte-order mark, in any of Unicode's encodings.
        opening = file.read(256).lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")
    return opening.startswith(b"{") or path.suffix.lower() == ".json"


def read_decisions(path: Path, language: str | None) -> list[Change]:
    """Everything in an export, checked. `language` is the project's, if it has one."""
    contents = _contents(path)
    if language and contents.language not in (None, "und", language):
        raise WorkbenchError(
            f"“{path}” is a lexicon of the language “{contents.language}”, and this project's is "
            f"“{language}”: import it into a project of its own language."
        )
    changes = []
    decode = msgspec.json.Decoder(Decision).decode
    for number, raw in enumerate(contents.decisions, 1):
        try:
            changes.append(_change(decode(raw)))
        except (WorkbenchError, ValueError, TypeError, RecursionError) as error:
            raise WorkbenchError(
                f"Nothing was imported, because decision {number} in “{path}” is damaged "
                f"({str(error).rstrip('.')}): mend it, or export the file again."
            ) from error
    return changes


def _contents(path: Path) -> _Contents:
    try:
        with open_file(path, path.name, ReadOptions()) as file:
            text = file.text()
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT:
            raise msgspec.ValidationError("another format")
        if label.version > VERSION:
            raise WorkbenchError(
                f"“{path}” was written by a newer Lexicon Workbench: update the program to read it."
            )
        return msgspec.json.decode(text, type=_Contents)
    except msgspec.ValidationError as error:
        raise WorkbenchError(
            f"“{path}” is not a JSON export of Lexicon Workbench: choose one, or a table."
        ) from error
    except (msgspec.DecodeError, UnreadableError, RecursionError) as error:
        raise WorkbenchError(
            f"“{path}” is cut short or damaged ({str(error).rstrip('.')}): export it again."
        ) from error


def _change(decision: Decision) -> Change:
    key = Key(decision.kind, decision.headword, decision.pos, decision.item)
    name, value = decision.field, decision.value
    if key.kind == SETTINGS and isinstance(value, str):
        msgspec.json.decode(value, type=Settings)
        return Change(key, name, value, decision.reviewer, stored_time(decision.time))
    if key.pos not in POS_TAGS or not normalise(key.headword):
        raise ValueError("it lacks a headword or a part of speech")
    if (key.kind == ENTRY) != (key.item == ""):
        raise ValueError("its item does not fit its kind")
    if key.kind != ENTRY:
        check_stored(key)
    if name.startswith(STRUCTURED):
        value = _structured(name, value)
    if not (isinstance(value, str) and value and name):
        raise ValueError("its field or its value is empty, or is not text")
    if name == fields.VERDICT and value not in VERDICTS.get(key.kind, ()):
        raise ValueError(f"“{value}” is no verdict for {key.kind}")
    if name == fields.MERGED_INTO and (key.kind != ENTRY or value != normalise(value)):
        raise ValueError("it is no merge of one headword into another")
    return Change(key, name, value, decision.reviewer, stored_time(decision.time))


def _structured(name: str, value: str | dict[str, Any]) -> str:
    text = json.dumps(value, ensure_ascii=False, sort_keys=True)
    if name.startswith(fields.DEFINES):
        msgspec.convert(value, Sense)
        Sense.decode(text)
    else:
        msgspec.convert(value, Pin)
        pin = Pin.decode(text)
        if not all(0 <= start <= end <= len(pin.text) for start, end, _ in pin.marks):
            raise ValueError("a marked word lies outside its example")
    return text
