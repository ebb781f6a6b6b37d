"""A list of corpus sentences with their slots marked, rendered a page at a time."""

from dataclasses import replace
from html import escape

import numpy as np
from PySide6.QtCore import QAbstractListModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QTextDocument
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.corpus.lines import Line, Lines, Mark, find_lines, render
from workbench.corpus.store import Corpus
from workbench.review import fields
from workbench.review.journal import Record
from workbench.ui.clipboard import copy_rows
from workbench.ui.passage import describe_source, marked_html
from workbench.ui.table import NO_PARENT, Index
from workbench.ui.theme import colours, look
from workbench.ui.widgets import action, font, tip

PAGE = 12
STAR_WIDTH = 26
SOURCE_SHARE = 0.17
# Of a longer "sentence", such as a table or a list, only the part around its slots is shown.
CHARACTERS_AROUND = 300


class _Rows(QAbstractListModel):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._view.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        line = self._view.shown[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(describe_source(line))
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return line.text if wanted else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._view.rendered < len(self._view.lines)

    def fetchMore(self, parent: Index) -> None:
        self._view.show_more()


class _Sentences(QStyledItemDelegate):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(STAR_WIDTH, int(self._view.document(index.row()).size().height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, area, palette = self._view, option.rect, colours()
        line, document = view.shown[index.row()], view.document(index.row())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(palette.selection if view.hasFocus() else palette.hover))
        pinned = line.id in view.pins
        painter.setPen(QColor(palette.doubt if pinned else palette.faint))
        painter.drawText(area.adjusted(7, 3, 0, 0), Qt.AlignmentFlag.AlignTop, "☆★"[pinned])
        painter.setFont(font(0.88))
        painter.setPen(QColor(palette.muted))
        source = area.adjusted(STAR_WIDTH + int(document.textWidth()) + 8, 5, -6, 0)
        title, metrics = line.title or line.source, painter.fontMetrics()
        side = Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
        if not source.contains(metrics.boundingRect(source, side, title)):
            title = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, source.width())
        painter.drawText(source, side, title)
        painter.translate(area.left() + STAR_WIDTH, area.top())
        document.drawContents(painter)
        painter.restore()


class LineList(QListView):
    line_selected = Signal()
    star_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.corpus: Corpus | None = None
        self.lines = Lines.none()
        self.shown: list[Line] = []
        self.rendered = 0
        """How many of `lines` have been taken into `shown`."""
        self.pins: dict[str, fields.Pin] = {}
        self.struck: set[str] = set()
        self._numbers: dict[str, int] = {}
        self._leading: set[str] = set()
        self._documents: dict[int, QTextDocument] = {}
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setItemDelegate(_Sentences(self))
        self.setAccessibleName("Corpus lines")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, "Copy", "Ctrl+C", self.copy)
        look.changed.connect(self._redraw)

    @property
    def count(self) -> int:
        return len(self.shown)

    def set_lines(
        self, corpus: Corpus | None, lines: Lines, first: list[Line], record: Record
    ) -> None:
        """`first` is the start of `lines`, rendered. Pinned lines go before them."""
        self._rows.beginResetModel()
        self.corpus, self.lines, self.rendered, self._numbers = corpus, lines, 0, {}
        self.set_record(record)
        at_hand = {line.id: line for line in first}
        self.shown = [at_hand.get(name) or _as_line(name, pin) for name, pin in self.pins.items()]
        self._leading = set(self.pins)
        self.shown += self._unseen(first)
        self._rows.endResetModel()
        self.setCurrentIndex(self._rows.index(0))
        self.scrollToTop()

    def clear(self) -> None:
        self.set_lines(None, Lines.none(), [], {})

    def set_record(self, record: Record) -> None:
        pins, struck = fields.pins(record), set(fields.with_prefix(record, fields.STRUCK))
        if (pins, struck) != (self.pins, self.struck) or not self.rendered:
            self.pins, self.struck = pins, struck
            self._redraw()

    def show_more(self) -> None:
        if self.corpus:
            page = self.lines[self.rendered : self.rendered + PAGE]
            if more := self._unseen(render(self.corpus, page)):
                self._rows.beginInsertRows(NO_PARENT, self.count, self.count + len(more) - 1)
                self.shown += more
                self._rows.endInsertRows()

    def _unseen(self, page: list[Line]) -> list[Line]:
        for number, line in enumerate(page, self.rendered):
            self._numbers.setdefault(line.id, number)
        self.rendered += len(page)
        return [line for line in page if line.id not in self._leading]

    def current_line(self) -> Line | None:
        place = self.currentIndex().row()
        return self.shown[place] if 0 <= place < self.count else None

    def current_place(self) -> Lines:
        """Where the current line is in the corpus; empty for a pin whose text has gone."""
        line = self.current_line()
        if line is None or self.corpus is None:
            return Lines.none()
        if line.id in self._numbers:
            return self.lines[np.array([self._numbers[line.id]])]
        return Lines(find_lines(self.corpus, [line.id])[:1, None], ("word",))

    def document(self, place: int) -> QTextDocument:
        if place not in self._documents:
            document = self._documents[place] = QTextDocument()
            document.setDocumentMargin(3)
            document.setHtml(self._html(self.shown[place]))
        document = self._documents[place]
        width = int(self.viewport().width() * (1 - SOURCE_SHARE)) - STAR_WIDTH
        if document.textWidth() != width:
            document.setTextWidth(width)
        return document

    def _html(self, line: Line) -> str:
        style, remark = f"color:{colours().text}", ""
        if (pin := self.pins.get(line.id)) and pin.text != pin.original:
            line, remark = replace(line, text=pin.text, marks=pin.marks), "shortened"
        if line.id in self.struck:
            style, remark = f"color:{colours().muted};text-decoration:line-through", "struck out"
        html = marked_html(*_around_marks(line), self.lines.labels)
        after = f' <i style="color:{colours().muted}">({escape(remark)})</i>' if remark else ""
        return f'<span style="{style}">{html}</span>{after}'

    def _redraw(self) -> None:
        self._documents.clear()
        self.scheduleDelayedItemsLayout()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.line_selected.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        on_star = point.x() < STAR_WIDTH and self.indexAt(point).isValid()
        if on_star and event.button() == Qt.MouseButton.LeftButton:
            self.star_clicked.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def copy(self) -> None:
        places = sorted(index.row() for index in self.selectedIndexes())
        copy_rows([(self.shown[place].text, self.shown[place].title) for place in places])


def _as_line(name: str, pin: fields.Pin) -> Line:
    marks = pin.marks if pin.text == pin.original else ()
    return Line(name, pin.original, marks, pin.title, pin.source, pin.metadata)


def _around_marks(line: Line) -> tuple[str, list[Mark]]:
    first, last = (line.marks[0].start, line.marks[-1].end) if line.marks else (0, 0)
    start, stop = max(first - CHARACTERS_AROUND, 0), last + CHARACTERS_AROUND
    text = "…" * (start > 0) + line.text[start:stop] + "…" * (stop < len(line.text))
    shift = (start > 0) - start
    return text, [Mark(mark.start + shift, mark.end + shift, mark.label) for mark in line.marks]
