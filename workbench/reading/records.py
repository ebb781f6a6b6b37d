"""Tables and JSON with a document in each row: one column is the text, the others metadata."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from workbench.reading.document import Skipped
from workbench.reading.streams import OpenFile, Results, UnreadableError
from workbench.reading.tables import Sheet, column_name, describe_long_row, read_sheets
from workbench.reading.wrapping import split_paragraphs

Record = tuple[int, dict[str, str]]
"""The number of a row or line, and its values by column."""

_TEXT_NAMES = frozenset(
    (
        *("text", "texts", "body", "content", "full_text", "fulltext", "full text", "sentence"),
        *("paragraph", "texto", "texte", "testo", "tekst"),
    )
)
_TITLE_NAMES = ("title", "headline", "título", "titre", "titolo", "titel")
_ROWS_TO_JUDGE = 200
_LONGEST_NOTES = 10
_LONGEST_VALUE = 300
"""Metadata labels a document; anything longer is shortened."""


def read_corpus_table(file: OpenFile) -> Results:
    named = {column_name(file.options.text_column or "")} - {""} | _TEXT_NAMES
    tests = [lambda names: _is_plain_header(names) and bool(named & set(names)), _is_plain_header]
    sheets = list(read_sheets(file, tests))
    has_named = any(named & set(sheet.columns) for sheet in sheets)
    for number, sheet in enumerate(sheets, 1):
        if has_named and not named & set(sheet.columns):
            # Beside sheets with a text column, a short one holds notes and a long one is missed.
            if next(islice(sheet.rows, _LONGEST_NOTES, None), None):
                yield file.skipped(f"sheet {number}", 'It has no text column; name one "text".')
            continue
        yield from _documents(file, _table_records(file, sheet), "row")


def read_json_lines(file: OpenFile) -> Results:
    yield from _documents(file, _json_lines(file, file.lines()), "line")


def read_json(file: OpenFile) -> Results:
    """A list of records, alone or inside an object, or a single record."""
    text = file.whole_text().lstrip()
    try:
        content, end = _JSON.raw_decode(text)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"It is not valid JSON at line {error.lineno}; mend it.") from error
    if text[end:].strip():  # JSON Lines after all, with a first line too long to recognise
        yield from _documents(file, _json_lines(file, text.split("\n")), "line")
        return
    if isinstance(content, dict) and not _TEXT_NAMES & set(map(column_name, content)):
        lists = [value for value in content.values() if isinstance(value, list)]
        content = max(lists, key=len, default=content)
    values = content if isinstance(content, list) else [content]
    yield from _documents(file, enumerate(map(_flatten, values), 1), "record")


def looks_like_json_lines(opening: str) -> bool:
    """Whether a whole object on the first line is followed by another."""
    return bool(re.match(r'\s*\{ *"[^\n]*\}[ \t]*\n\s*\{', opening))


def looks_like_table(opening: str) -> bool:
    """Excel gives tab-separated text the ending .txt."""
    headers = (line.split("\t") for line in opening.split("\n", 5)[:5] if "\t" in line.strip())
    names = [column_name(cell) for cell in next(headers, [])]
    return bool(_TEXT_NAMES & set(names)) and _is_plain_header(names)


def _is_plain_header(names: list[str]) -> bool:
    """Whether the cells read like labels, not like sentences or numbers."""
    labels = [name for name in names if name]
    wordy = sum(len(n.split()) > 5 or n[-1] in ".!" or n.isdigit() for n in labels)
    return wordy == 0 or (wordy * 3 < len(labels) - 1 and bool(_TEXT_NAMES & set(labels)))


def _table_records(file: OpenFile, sheet: Sheet) -> Iterator[Record | Skipped]:
    names: list[str] = []
    width = len(sheet.columns)
    for number, cells in sheet.rows:
        if sheet.delimiter and width and any(cells[width:]):
            if sheet.columns[-1] not in _TEXT_NAMES:
                yield file.skipped(f"row {number}", describe_long_row(number, sheet))
                continue
            cells = [*cells[: width - 1], sheet.delimiter.join(cells[width - 1 :])]
        for at in range(len(names), len(cells)):
            name = sheet.columns[at] if at < width else ""
            names.append(name if name and name not in names else f"{name or 'column'} {at + 1}")
        yield number, dict(zip(names, cells, strict=False))


# Numbers stay as they were written, and a tab typed inside a string is no reason to lose it.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: "", strict=False)


def _json_lines(file: OpenFile, lines: Iterable[str]) -> Iterator[Record | Skipped]:
    for number, line in enumerate(lines, 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                yield number, _flatten(_JSON.decode(line))
            except (ValueError, RecursionError):
                yield file.skipped(
                    f"line {number}", "This line is not valid JSON; mend or delete it."
                )


def _flatten(value: object, name: str = "") -> dict[str, str]:
    """Nested objects give names such as "user.city"; those inside "meta" keep their own."""
    if isinstance(value, dict):
        prefix = "" if name in ("", "meta", "metadata") else f"{name}."
        flat: dict[str, str] = {}
        for key, inner in value.items():
            found = _flatten(inner, prefix + column_name(key))
            flat = found | flat if isinstance(inner, dict) else flat | found
        return flat
    name = name or "text"
    if isinstance(value, list):
        separator = "\n\n" if name in _TEXT_NAMES or name == "paragraphs" else ", "
        return {name: separator.join(item for item in value if isinstance(item, str))}
    return {name: value if isinstance(value, str) else "" if value is None else json.dumps(value)}


def _documents(file: OpenFile, records: Iterable[Record | Skipped], unit: str) -> Results:
    records = iter(records)
    top = list(islice(records, _ROWS_TO_JUDGE))
    column = _text_column(file, [record[1] for record in top if not isinstance(record, Skipped)])
    if isinstance(column, Skipped):
        yield column
        return
    for record in chain(top, records):
        if isinstance(record, Skipped):
            yield record
            continue
        number, values = record
        if column not in values and unit != "row":
            reason = f'This record has no "{column}"; add it or delete the record.'
            yield file.skipped(f"{unit} {number}", reason)
            continue
        paragraphs = split_paragraphs(values.pop(column, ""))
        metadata = {key: _label(value) for key, value in values.items()}
        titles = (metadata.pop(key) for key in _TITLE_NAMES if metadata.get(key, "").strip())
        metadata["title"] = next(titles, f"{file.title}, {unit} {number}")
        yield from file.document(paragraphs, metadata)


def _label(value: str) -> str:
    """pandas writes the year 1990 as 1990.0 once its column has a gap."""
    is_whole = value.endswith(".0") and value[:-2].isdigit()
    return value[:-2] if is_whole else value[:_LONGEST_VALUE]


def _text_column(file: OpenFile, records: list[dict[str, str]]) -> str | Skipped:
    """The column that was asked for, or is named as text, or is the only one with prose."""
    words: Counter[str] = Counter()
    for record in records:
        words.update({name: len(value[:2000].split()) for name, value in record.items()})
    filled = [name for name in words if words[name]]
    asked = column_name(file.options.text_column or "")
    if asked in words or not filled:
        return asked or "text"
    most = max(words.values())
    prose = [name for name in filled if words[name] >= max(3 * len(records), most / 4)]
    prose = [name for name in prose if name not in _TITLE_NAMES] or prose
    named = [name for name in filled if name in _TEXT_NAMES]
    # One option serves all the files of a build, so a table without it may use a plain name.
    choices = ["text"] if "text" in named else named if named or asked else prose or filled
    if len(choices) == 1 and (choices[0] in (*named, *prose) or len(filled) == 1):
        return choices[0]
    offered = tuple(sorted(filled, key=lambda name: -words[name]))
    cause = f'It has no column "{asked}"' if asked else "It is unclear which column holds the text"
    reason = f"{cause}; choose one of {', '.join(offered)} with --text-column."
    return Skipped(file.name, reason, offered)
