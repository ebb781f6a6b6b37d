"""A sortable table for a DataFrame. It sorts and filters a numpy row order, never the rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
)

from workbench.corpus.headwords import fold
from workbench.tokens import Floats, Ints, Mask
from workbench.ui.clipboard import copy_rows
from workbench.ui.runner import Runner
from workbench.ui.theme import colours, tint
from workbench.ui.widgets import action, font, is_enter, tip

Row = dict[str, Any]
Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
PADDING = 6
ROWS_MEASURED = 40
LONG_TABLE = 10_000
LETTERS_SORTED = 40
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FLUSH_LEFT, _FLUSH_RIGHT = (int(side) | int(Qt.TextFlag.TextSingleLine) for side in (LEFT, RIGHT))
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


def plain(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else ""
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    return f"{value:,.2f}" if isinstance(value, float | np.floating) else str(value)


def whole(value: float) -> str:
    return f"{value:,.0f}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


@dataclass(frozen=True)
class Column:
    name: str
    """The DataFrame's column. If the frame lacks it, it is not shown."""
    title: str
    help: str = ""
    format: Callable[[Any], str] = plain
    """It never sees None or NaN."""
    tooltip: Callable[[Row], str] | None = None
    """Plain text about one cell, from its whole row."""
    stretch: bool = False
    bar: bool = False
    """Draw the value, from 0 to 1, as a bar behind the text."""
    muted: bool = False


class FrameModel(QAbstractTableModel):
    def __init__(self, table: "FrameTable") -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._table.order)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._table.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in _TEXT_ROLES:
            return self._table.text(index.row(), self._table.columns[index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._table.explain(index.row(), self._table.columns[index.column()]))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self._table.columns):
            return None
        column = self._table.columns[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if self._table.is_numeric(column) else LEFT
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(column.help)
        return column.title if role == Qt.ItemDataRole.DisplayRole else None


class FrameTable(QTableView):
    """A place is a row as shown; `order[place]` is its position in `frame`.

    A negative position stands for a heading, whose words are the `text` of the first column.
    """

    row_selected = Signal(object)
    """With the current Row, or None."""
    row_activated = Signal(object)
    """By Enter or a double click."""

    def __init__(self, name: str, columns: Sequence[Column] = ()) -> None:
        super().__init__()
        self.frame = pd.DataFrame()
        self.order: Ints = np.empty(0, np.intp)
        self.columns: list[Column] = []
        self._wanted = list(columns)
        self._arrays: dict[str, NDArray[Any]] = {}
        self._sorting: tuple[str, bool] | None = None
        self._sorter = Runner(self)
        self._ranks: dict[str, Floats] = {}
        """Worked out in the background, for the next arrangement."""
        self._widths: list[int] = []
        self._elided = lru_cache(maxsize=2000)(self._elide)
        self._model = FrameModel(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(2 * PADDING)
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self._sort_by_section)
        self.doubleClicked.connect(self._activate)
        action(self, "Copy", "Ctrl+C", lambda: self.copy(self.selected_places()))
        action(self, "Copy the whole table", "Ctrl+Shift+C", self.copy_all)

    def set_frame(self, frame: pd.DataFrame, columns: Sequence[Column] | None = None) -> None:
        self._take(frame, columns)
        self.show_order(self._arranged())

    def _take(self, frame: pd.DataFrame, columns: Sequence[Column] | None) -> None:
        """The caller must `show_order` next."""
        self._wanted = self._wanted if columns is None else list(columns)
        self.frame, self._arrays, self._ranks = frame, {}, {}

    def values(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            self._arrays[name] = np.asarray(self.frame[name])
        return self._arrays[name]

    def show_order(self, order: Ints) -> None:
        self._model.beginResetModel()
        self.order = order
        self.columns = [column for column in self._wanted if column.name in self.frame]
        self._model.endResetModel()
        names = [column.name for column in self.columns]
        header = self.horizontalHeader()
        header.setSortIndicatorShown(bool(self._sorting and self._sorting[0] in names))
        if self._sorting and self._sorting[0] in names:
            way = Qt.SortOrder.DescendingOrder if self._sorting[1] else Qt.SortOrder.AscendingOrder
            header.setSortIndicator(names.index(self._sorting[0]), way)
        self._widths = [self.natural_width(column) for column in self.columns]
        self._fit_columns()

    def extend_order(self, order: Ints) -> None:
        """Other rows in the same places, which leaves the selection and the scroll bar alone."""
        old, new = len(self.order), len(order)
        if new > old:
            self._model.beginInsertRows(NO_PARENT, old, new - 1)
            self.order = order
            self._model.endInsertRows()
        elif new < old:
            self.order = np.concatenate([order, np.zeros(old - new, np.intp)])
            self._model.beginRemoveRows(NO_PARENT, new, old - 1)
            self.order = order
            self._model.endRemoveRows()
        self.order = order
        self.viewport().update()

    def rearrange(self) -> None:
        self.show_order(self._arranged())

    def passing(self) -> Mask:
        """Which rows of the frame are shown."""
        return np.ones(len(self.frame), bool)

    def sort_values(self, name: str) -> NDArray[Any]:
        return self.values(name)

    def _arranged(self) -> Ints:
        order = np.flatnonzero(self.passing())
        if self._sorting and self._sorting[0] in self.frame:
            name, falling = self._sorting
            if name not in self._ranks:
                self._ranks[name] = _ranks(self.sort_values(name))
            ranks = self._ranks.pop(name)[order]
            order = order[np.argsort(-ranks if falling else ranks, kind="stable")]
        return order

    def _sort_by_section(self, section: int) -> None:
        """A third click goes back to the order in which the rows came."""
        column = self.columns[section]
        first = (column.name, self.is_numeric(column))
        second = (column.name, not first[1])
        self._sorting = {first: second, second: None}.get(self._sorting or ("", False), first)
        if len(self.frame) < LONG_TABLE:
            self.rearrange()
            return
        frame, values = self.frame, self.sort_values(column.name)

        def sort(ranks: Floats) -> None:
            self._ranks = {column.name: ranks} if frame is self.frame else {}
            self.rearrange()

        self._sorter.run(lambda: _ranks(values), sort)

    # Rows

    def row(self, place: int) -> Row:
        return {name: self.values(name)[self.order[place]] for name in self.frame.columns}

    def current_row(self) -> Row | None:
        place = self.currentIndex().row()
        return self.row(place) if place >= 0 and self.order[place] >= 0 else None

    def selected_places(self) -> Ints:
        chosen = np.zeros(len(self.order), bool)
        for span in self._selected_spans():
            chosen[span.start : span.stop] = True
        return np.flatnonzero(chosen & (self.order >= 0))

    def _selected_spans(self) -> list[range]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [range(span.top(), span.bottom() + 1) for span in spans]

    def select_place(self, place: int) -> None:
        flags = self.selectionModel().SelectionFlag
        index = self._model.index(int(place), 0)
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            self.announce_row()

    def announce_row(self) -> None:
        self.row_selected.emit(self.current_row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home.value: 0, Qt.Key.Key_End.value: len(self.order) - 1}
        if is_enter(event):
            self._activate()
        elif event.key() in ends and not event.modifiers():
            self.select_place(ends[event.key()])
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would ask Python for every row."""

    def _activate(self) -> None:
        if row := self.current_row():
            self.row_activated.emit(row)

    # Cells

    def is_numeric(self, column: Column) -> bool:
        name = column.name
        return (name in self._arrays or name in self.frame) and self.values(
            name
        ).dtype.kind in "iuf"

    def text(self, place: int, column: Column) -> str:
        value = self.values(column.name)[self.order[place]]
        return "" if value is None or value is pd.NA or value != value else column.format(value)

    def explain(self, place: int, column: Column) -> str:
        if column.tooltip:
            return column.tooltip(self.row(place))
        return column.help if self.is_numeric(column) else self.text(place, column)

    def ink(self, place: int, column: Column) -> str:
        return colours().muted if column.muted else colours().text

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting would ask Python a dozen questions about each cell."""
        first, height = self.rowAt(event.rect().top()), self.verticalHeader().defaultSectionSize()
        if first < 0:
            return
        last = min(first + event.rect().height() // height + 1, len(self.order) - 1)
        selected = self._selected_spans()
        ground = QColor(colours().selection if self.hasFocus() else colours().hover)
        # Rules lead the eye from a row's words to its figures.
        is_wide, rule = self.width() > 20 * height, tint(colours().line, 0.4)
        cells = [
            (column, self.columnViewportPosition(n) + PADDING, self.columnWidth(n) - 2 * PADDING)
            for n, column in enumerate(self.columns)
        ]
        with QPainter(self.viewport()) as painter:
            for place in range(first, last + 1):
                line = QRect(0, self.rowViewportPosition(place), self.viewport().width(), height)
                if self.order[place] < 0:
                    self.paint_heading(painter, line.adjusted(PADDING, 0, 0, 0), place)
                    continue
                if any(place in span for span in selected):
                    painter.fillRect(line, ground)
                elif is_wide:
                    painter.fillRect(0, line.bottom(), line.width(), 1, rule)
                for column, left, width in cells:
                    self.paint_cell(painter, QRect(left, line.top(), width, height), place, column)

    def paint_heading(self, painter: QPainter, area: QRect, place: int) -> None:
        painter.save()
        painter.setFont(font(bold=True))
        painter.setPen(colours().accent)
        painter.drawText(area, LEFT, self.text(place, self.columns[0]))
        painter.restore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def paint_cell(self, painter: QPainter, area: QRect, place: int, column: Column) -> None:
        text = self.text(place, column)
        if not text:
            return
        if column.bar:
            share = min(max(float(self.values(column.name)[self.order[place]]), 0), 1)
            bar = area.adjusted(0, 4, -round(area.width() * (1 - share)), -4)
            painter.fillRect(bar, tint(colours().accent, 0.25))
        painter.setPen(self.ink(place, column))
        side = _FLUSH_RIGHT if self.is_numeric(column) else _FLUSH_LEFT
        painter.drawText(area, side, self._elided(text, area.width()))

    def _elide(self, text: str, width: int) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)

    def natural_width(self, column: Column) -> int:
        metrics = self.fontMetrics()
        places = np.flatnonzero(self.order[:ROWS_MEASURED] >= 0).tolist()
        texts = {f"{column.title}  ", *(self.text(place, column) for place in places)}
        widest = min(max(map(metrics.horizontalAdvance, texts)), 40 * metrics.averageCharWidth())
        return max(widest, 4 * metrics.height() * column.bar) + 2 * PADDING + 3

    def _fit_columns(self) -> None:
        """Spare room goes to the stretching columns. If room is short, long words give way."""
        widths, room = np.array(self._widths, float), self.viewport().width()
        if not len(widths):
            return
        if widths.sum() <= room:
            shares = np.array([column.stretch for column in self.columns], float)
            shares[0] += not shares.any()
            widths += (room - widths.sum()) * shares / shares.sum()
        words = np.array([not self.is_numeric(column) for column in self.columns])
        muted = np.array([column.muted for column in self.columns])
        for giving in (words & muted, words):
            slack = np.maximum(widths - 6 * self.fontMetrics().height(), 0) * giving
            widths -= slack * np.clip((widths.sum() - room) / max(slack.sum(), 1), 0, 1)
        for section, width in enumerate(widths):
            self.setColumnWidth(section, int(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_columns()

    def copy_all(self) -> None:
        self.copy(np.flatnonzero(self.order >= 0))

    def copy(self, places: Ints) -> None:
        rows = [[self.text(place, column) for column in self.columns] for place in places.tolist()]
        copy_rows([[column.title for column in self.columns], *rows])


def _ranks(values: NDArray[Any]) -> Floats:
    """Numbers that sort as the values do; words sort without regard to case and accents."""
    if values.dtype.kind in "biuf":
        return values.astype(float)
    words = np.array([fold(str(value))[:LETTERS_SORTED] for value in values], str)
    return np.unique(words, return_inverse=True)[1].astype(float)
