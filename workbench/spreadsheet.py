"""Writing CSV that a spreadsheet opens in the right encoding, and shows without running it."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

Cell = str | int | float | None

# Text that is already like a guarded cell is guarded again, so that `unguard` is exact.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")


def guard(text: str) -> str:
    """An apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_csv(stream: IO[bytes], rows: Iterable[Iterable[Cell]]) -> None:
    """Pass numbers as numbers: a negative one that is passed as text gets the guard."""
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    text.detach()
