"""Copying rows as text."""

import csv
import io
import re
from collections.abc import Sequence

from PySide6.QtWidgets import QApplication

from workbench.spreadsheet import guard

NUMBER = re.compile(r"[+-]?[\d.,]+%?")


def copy_rows(rows: Sequence[Sequence[str]]) -> None:
    """Put cells on the clipboard, so that a spreadsheet takes none of them for a formula."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(_as_text, rows))
    QApplication.clipboard().setText(text.getvalue())


def _as_text(cells: Sequence[str]) -> list[str]:
    return [cell if NUMBER.fullmatch(cell) else guard(cell) for cell in cells]
