"""Tables as spreadsheets and typists save them: CSV, TSV and XLSX, with every cell a string."""

import csv
import datetime
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.reading.archives import is_zip, open_zip
from workbench.reading.document import ReadOptions
from workbench.reading.failures import describe_failure
from workbench.reading.streams import OpenFile, UnreadableError, open_file
from workbench.reading.text import normalise

Row = tuple[int, list[str]]
"""The number that a spreadsheet shows, and the cells."""
HeaderTest = Callable[[list[str]], bool]

_DELIMITERS = "\t,;|"
_TOP_LINES = 200
"""The header is looked for among these."""


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[str]]
    """Each as long as `columns`."""
    numbers: list[int]
    headers: list[str] = field(default_factory=list, compare=False)
    """`columns` as they were typed."""


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    """Lower-cased and stripped; none if no row passes for a header."""
    rows: Iterator[Row]
    """Those below the header that are not empty, at least as long as `columns`."""
    delimiter: str
    """Empty in a workbook."""
    headers: list[str]
    """`columns` as they were typed."""


def read_table(
    path: Path, required: Sequence[str], will_do: Callable[[set[str]], bool] | None = None
) -> Table:
    """The rows below the first one with the required columns; in a workbook, on every sheet.

    `will_do` may accept other columns in their place.
    """
    wanted = {column_name(name) for name in required}
    seen: list[list[str]] = []

    def is_header(names: list[str]) -> bool:
        seen.append(names)
        return wanted <= set(names) or (will_do is not None and will_do(set(names)))

    try:
        with open_file(path, path.name, ReadOptions()) as file:
            tables = [_gather(s, wanted) for s in read_sheets(file, [is_header]) if s.columns]
    except Exception as error:
        reason = describe_failure(error)
        raise WorkbenchError(f"Cannot read {path}: {reason[0].lower()}{reason[1:]}") from error
    if not tables:
        nearest = max(seen, key=lambda names: len(wanted.intersection(names)), default=[])
        missing = [f'"{name}"' for name in required if column_name(name) not in nearest]
        cause = f"has no column named {' or '.join(missing)}" if seen and missing else "is empty"
        raise WorkbenchError(
            f"{path} {cause}; give it a header row with the columns {', '.join(required)}."
        )
    return tables[0] if len(tables) == 1 else _stack(tables)


def column_name(cell: str) -> str:
    return normalise(cell).lower()


def read_sheets(file: OpenFile, tests: Sequence[HeaderTest]) -> Iterator[Sheet]:
    """Each sheet under its header: a row that passes the first test that any row passes."""
    if is_zip(file.head):
        for rows in _workbook_sheets(file):
            top = list(islice(rows, _TOP_LINES))
            _, header = _find_header({"": top}, tests)
            yield _sheet(chain(top, rows), header, "")
    else:
        lines = file.lines()
        top_lines = list(islice(lines, _TOP_LINES))
        readings = {each: list(_delimited_rows(top_lines, each)) for each in _DELIMITERS}
        delimiter, header = _find_header(readings, tests)
        yield _sheet(_delimited_rows(chain(top_lines, lines), delimiter), header, delimiter)


def _gather(sheet: Sheet, wanted: set[str]) -> Table:
    table, width = Table(sheet.columns, [], [], sheet.headers), len(sheet.columns)
    if twice := sorted(name for name in wanted if sheet.columns.count(name) > 1):
        raise UnreadableError(f'It has two columns named "{twice[0]}"; rename or delete one.')
    for number, cells in sheet.rows:
        if sheet.delimiter and any(cells[width:]):
            raise UnreadableError(describe_long_row(number, sheet))
        table.rows.append([cell.strip() for cell in cells[:width]])
        table.numbers.append(number)
    return table


def describe_long_row(number: int, sheet: Sheet) -> str:
    separator = "a tab" if sheet.delimiter == "\t" else f'"{sheet.delimiter}"'
    return (
        f"Row {number} has more cells than the header; "
        f"put double quotes around a cell that holds {separator}."
    )


def _stack(tables: list[Table]) -> Table:
    columns = dict(pair for t in tables for pair in zip(t.columns, t.headers, strict=True))
    records = (dict(zip(t.columns, row, strict=True)) for t in tables for row in t.rows)
    rows = [[record.get(name, "") for name in columns] for record in records]
    numbers = [number for table in tables for number in table.numbers]
    return Table(list(columns), rows, numbers, list(columns.values()))


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _find_header(
    readings: dict[str, list[Row]], tests: Sequence[HeaderTest]
) -> tuple[str, Row | None]:
    """The delimiter and the header under which the rows fit best."""
    for is_header in tests:
        found = []
        for delimiter, rows in readings.items():
            widest = 0
            for at, (_, cells) in enumerate(rows):
                # Title rows are narrower than the header; once a row is as wide, it is too late.
                width = _filled(cells)
                eligible = width > widest or (width > 0 and is_header is tests[0])
                if eligible and is_header([column_name(cell) for cell in cells]):
                    below = [row for _, row in rows[at + 1 :] if row]
                    fitting = sum(not any(row[len(cells) :]) for row in below)
                    split = width == 1 or sum(len(row) > 1 for row in below) * 2 >= len(below)
                    fits = split and fitting >= 0.6 * len(below)
                    found.append(((fits, width, fitting), delimiter, rows[at]))
                widest = max(widest, width)
        if found:
            return max(found, key=lambda candidate: candidate[0])[1:]
    return max(readings, key=lambda each: _regularity(readings[each])), None


def _regularity(rows: list[Row]) -> int:
    """How many columns there are, if nearly all rows agree."""
    widths = sorted(len(cells) for _, cells in rows if cells) or [0]
    return widths[-1] if widths[len(widths) // 10] == widths[-1] else 0


def _sheet(rows: Iterable[Row], header: Row | None, delimiter: str) -> Sheet:
    start, names = header or (0, [])
    columns = [column_name(name) for name in names]

    def below() -> Iterator[Row]:
        for number, cells in rows:
            # Files that were pasted together repeat the header.
            if number > start and cells != names and any(map(str.strip, cells)):
                if cells == ["```"]:  # the end of a table that was copied from a message
                    continue
                yield number, cells + [""] * (len(columns) - len(cells))

    return Sheet(columns, below(), delimiter, [name.strip() for name in names])


def _delimited_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Quotation marks quote a cell, as in Python's `csv`, or else they are part of the text."""
    csv.field_size_limit(2**31 - 1)
    source = iter(lines)
    put_back: list[str] = []
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := put_back.pop() if put_back else next(source, ""):
            taken.append(line)
            yield line

    number = width = 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True):
                if len(taken) == 1 and any(cell.startswith(' "') for cell in cells):
                    break  # A typist's space before an opening mark hides it from `csv`.
                # Two stray marks would make one row of all the full rows between them.
                if len(taken) > 1 < width and all(t.count(delimiter) + 1 == width for t in taken):
                    merged = max(cell.count("\n") for cell in cells) == len(taken) - 1
                    if merged and (delimiter == "\t" or len(cells) != width):
                        break
                number, width = number + 1, len(cells) or width
                taken.clear()
                yield number, cells
        except csv.Error:
            pass
        if not taken:
            return
        number += 1
        yield number, _split_plainly(taken[0].removesuffix("\n"), delimiter)
        put_back.extend(reversed(taken[1:]))
        taken.clear()


def _split_plainly(line: str, delimiter: str) -> list[str]:
    """A line whose quotation marks break the rules; those that fit a whole cell still quote it."""
    cell = re.compile(rf' *"((?:[^"]|"")*+)" *(?:[{delimiter}]|$)|([^{delimiter}]*)[{delimiter}]?')
    found = [match for match in cell.finditer(line) if match[0]]
    return [match[2] if match[1] is None else match[1].replace('""', '"') for match in found]


def _workbook_sheets(file: OpenFile) -> Iterator[Iterator[Row]]:
    import openpyxl

    stream = file.seekable
    with open_zip(stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise UnreadableError("It is no XLSX workbook; save it as XLSX or CSV.")
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = sheet.iter_rows(values_only=True)
            yield enumerate(([_cell_text(value) for value in row] for row in rows), 1)


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():  # Excel writes a carriage return as _x000D_.
            return value.replace("_x000D_", "")
        case bool():  # It also takes the words "true" and "false" for truth values.
            return str(value).lower()
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat().removesuffix("T00:00:00")
    return str(value)
