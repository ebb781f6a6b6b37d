"""Tables on standard output, and progress on standard error."""

import csv
import math
import sys
import time
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

from workbench.building.request import Progress

if TYPE_CHECKING:
    import pandas as pd

ROWS_MEASURED = 1_000
LOG_SECONDS = 10


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: str = "") -> None:
    """Aligned on a terminal, with the column `right` flush right; TSV in a pipe."""
    if not sys.stdout.isatty():
        csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows(chain([header], rows))
        return
    lines = ([_printable(cell) for cell in row] for row in chain([header], rows))
    first = list(islice(lines, ROWS_MEASURED))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    for line in chain(first, lines):
        cells = zip(header, line, widths, strict=True)
        print(
            "  ".join(c.rjust(w) if name == right else c.ljust(w) for name, c, w in cells).rstrip()
        )


def print_frame(frame: "pd.DataFrame") -> None:
    digits = 6 if sys.stdout.isatty() else 10
    columns = [_cells(frame.iloc[:, column], digits) for column in range(frame.shape[1])]
    print_table(list(frame.columns), zip(*columns, strict=True))


def _cells(column: "pd.Series", digits: int) -> list[object]:
    """Columns of one type, as nearly all are, need no Python call a cell."""
    values: list[object] = column.tolist()
    types = set(map(type, values))
    if types <= {str, int}:
        return values
    if types == {float} and not column.hasnans:
        return list(map(f"%.{digits}g".__mod__, values))
    return [_cell(value, digits) for value in values]


def _cell(value: object, digits: int) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.{digits}g}"
    return value if isinstance(value, str | int) else "" if value is None else str(value)


def _printable(cell: object) -> str:
    """A control character in someone's text must not steer the terminal."""
    text = str(cell)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(message: str) -> None:
    print(_printable(message), file=sys.stderr)


class ProgressLine:
    """Rewrites one line on a terminal; elsewhere prints a line now and then."""

    def __init__(self) -> None:
        self._stage, self._printed_at, self._width = "", 0.0, 0

    def __call__(self, progress: Progress) -> None:
        text = progress.stage
        if progress.share:
            text += f" {progress.share:.0%}"
        if progress.seconds_left:
            seconds = math.ceil(progress.seconds_left)
            text += f", {seconds} s left" if seconds < 100 else f", {seconds / 60:.0f} min left"
        if sys.stderr.isatty():
            # A pack's size and licence stay on the screen.
            stays = self._stage.startswith("Fetching") and progress.stage != self._stage
            print("\n" if stays else "\r", text.ljust(self._width), sep="", end="", file=sys.stderr)
            self._width = len(text)
        elif progress.stage != self._stage or time.monotonic() - self._printed_at > LOG_SECONDS:
            print(text, file=sys.stderr)
            self._printed_at = time.monotonic()
        self._stage = progress.stage
        sys.stderr.flush()

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr)
