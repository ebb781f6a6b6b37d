"""Keyword-in-context lines. Their text is made a page at a time, as it scrolls into view."""

from functools import lru_cache

import numpy as np
import pandas as pd
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from workbench.corpus.concordance import Hits
from workbench.tokens import Ints
from workbench.ui.clipboard import copy_rows
from workbench.ui.table import LEFT, PADDING, RIGHT, Column, FrameTable
from workbench.ui.theme import colours
from workbench.ui.widgets import font

PAGE = 60
MOST_COPIED = 50_000
COLUMNS = (
    Column("left", "Left", "Click to sort by the words before the match.", stretch=True),
    Column("match", "Match", "Click to sort by the match."),
    Column("right", "Right", "Click to sort by the words after the match.", stretch=True),
    Column("title", "Document", "Click for the order of the corpus.", muted=True),
)


class HitTable(FrameTable):
    sort_wanted = Signal(str)
    too_many_to_copy = Signal()

    def __init__(self) -> None:
        super().__init__("Concordance lines", COLUMNS)
        self.hits: Hits | None = None
        self._page = lru_cache(maxsize=50)(self._read_page)
        self.horizontalHeader().sectionClicked.disconnect()
        self.horizontalHeader().sectionClicked.connect(
            lambda section: self.sort_wanted.emit(COLUMNS[section].name)
        )

    def set_hits(self, hits: Hits) -> None:
        self.hits = hits
        self._page.cache_clear()
        self.set_frame(pd.DataFrame({column.name: hits.starts for column in COLUMNS}, copy=False))
        self.scrollToTop()
        self.select_place(0)

    def _read_page(self, number: int) -> list[tuple[str, ...]]:
        return list(self.hits[number * PAGE : (number + 1) * PAGE].rows()) if self.hits else []

    def text(self, place: int, column: Column) -> str:
        return self._page(place // PAGE)[place % PAGE][Hits.header.index(column.name)]

    def explain(self, place: int, column: Column) -> str:
        left, match, right, title, source = self._page(place // PAGE)[place % PAGE]
        return f"{title}\n{source}" if column.name == "title" else f"{left} {match} {right}"

    def is_numeric(self, column: Column) -> bool:
        """Left context stands flush right, as numbers do."""
        return column.name == "left"

    def natural_width(self, column: Column) -> int:
        if column.name == "match":
            return round(1.15 * super().natural_width(column))
        return 0 if column.stretch else 22 * self.fontMetrics().averageCharWidth() + 2 * PADDING

    def paint_cell(self, painter: QPainter, area: QRect, place: int, column: Column) -> None:
        painter.save()
        is_match, is_left = column.name == "match", column.name == "left"
        painter.setFont(font(bold=is_match))
        painter.setPen(QColor(colours().accent if is_match else self.ink(place, column)))
        cut = Qt.TextElideMode.ElideLeft if is_left else Qt.TextElideMode.ElideRight
        text = painter.fontMetrics().elidedText(self.text(place, column), cut, area.width())
        side = Qt.AlignmentFlag.AlignCenter if is_match else RIGHT if is_left else LEFT
        painter.drawText(area, side | Qt.TextFlag.TextSingleLine, text)
        painter.restore()

    def copy(self, places: Ints) -> None:
        if len(places) > MOST_COPIED:
            self.too_many_to_copy.emit()
        elif self.hits:
            copy_rows([Hits.header, *self.hits[np.asarray(places)].rows()])
