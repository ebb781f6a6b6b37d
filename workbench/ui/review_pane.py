"""The review table with its filters above it and its verdict buttons below."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLineEdit, QWidget

from workbench.keys import VERDICTS, Key
from workbench.ui.review_table import COUNT, LABEL, SCORE, VERDICT_FILTERS, ReviewTable
from workbench.ui.state import State
from workbench.ui.table import LEFT, Column
from workbench.ui.theme import colours, tint
from workbench.ui.verdicts import WORDINGS
from workbench.ui.widgets import (
    Flow,
    Notice,
    action,
    card,
    choice,
    column,
    delayed,
    font,
    holder,
    label,
    row,
    tip,
)


class VerdictButton(QAbstractButton):
    """A verdict's name after a picture of its key."""

    def __init__(self, verdict: str, table: ReviewTable) -> None:
        super().__init__()
        self._verdict = verdict
        self._letter, meaning = WORDINGS[verdict]
        self.setText(verdict.capitalize())
        self.setToolTip(tip(f"{meaning}. Key: {self._letter}"))
        self.setFont(font(0.95))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: table.decide(verdict))

    def sizeHint(self) -> QSize:
        side = self.fontMetrics().height() + 6
        return QSize(side + self.fontMetrics().horizontalAdvance(self.text()) + 4, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = colours().of_verdict(self._verdict) if self.isEnabled() else colours().faint
        side = self.fontMetrics().height()
        cap = QRectF(1.5, (self.height() - side) // 2 + 0.5, side - 1, side - 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(tint(colour, 0.3 if self.isDown() else 0.12))
                painter.drawRoundedRect(self.rect(), 5, 5)
            painter.setPen(tint(colour, 0.6))
            painter.setBrush(tint(colour, 0.12))
            painter.drawRoundedRect(cap, 4, 4)
            painter.setPen(QColor(colour))
            painter.drawText(self.rect().adjusted(side + 5, 0, 0, 0), LEFT, self.text())
            painter.setFont(font(0.8, bold=True))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self._letter)


class VerdictBar(QWidget):
    """A button for each verdict that the current row can have."""

    def __init__(self, table: ReviewTable) -> None:
        super().__init__()
        flow = Flow()
        self.buttons = {verdict: VerdictButton(verdict, table) for verdict in WORDINGS}
        for each in self.buttons.values():
            flow.addWidget(each)
            each.hide()
        self.setLayout(flow)
        table.key_selected.connect(self._offer)

    def _offer(self, key: Key | None) -> None:
        self.setEnabled(key is not None)
        if key:
            for verdict, each in self.buttons.items():
                each.setVisible(verdict in VERDICTS[key.kind])


class ReviewPane(QWidget):
    def __init__(self, state: State, columns: Sequence[Column] = (LABEL, COUNT, SCORE)) -> None:
        super().__init__()
        self.table = ReviewTable(state, columns)
        self.notice = Notice(self.table)
        self.search = QLineEdit(placeholderText="Filter rows", clearButtonEnabled=True)
        self.search.setAccessibleName("Filter rows by text")
        pause = delayed(self, 120, self._filter)
        self.search.textChanged.connect(lambda: pause.start())
        self.search.returnPressed.connect(self.table.setFocus)
        self.verdicts = choice("Filter rows by verdict", VERDICT_FILTERS, lambda _: self._filter())
        self.below = QCheckBox("Below threshold")
        self.below.setToolTip(tip("Also show what the model found but does not propose."))
        self.below.clicked.connect(self._filter)
        self.tally = label("", "muted")
        bar = VerdictBar(self.table)
        filters = row(self.search, self.verdicts, self.below, stretch=self.search)
        footer = holder(row(bar, self.tally, stretch=bar))
        self.setLayout(column(card(filters, self.notice, footer, stretch=self.notice)))
        self.setFocusProxy(self.table)
        self.table.rows_changed.connect(self._describe)
        action(self.table, "Filter rows", "/", self.search.setFocus)
        action(self.search, "Back to the rows", "Esc", self.table.setFocus)

    def _filter(self) -> None:
        table = self.table
        wanted = (self.verdicts.currentData(), self.search.text(), self.below.isChecked())
        if wanted != (table.verdict_filter, table.text_filter, table.show_below):
            table.verdict_filter, table.text_filter, table.show_below = wanted
            table.rearrange()

    def _show_everything(self) -> None:
        table = self.table
        table.verdict_filter, table.text_filter = "all", ""
        table.show_below = table.show_below or not table.passing().any()
        table.rearrange()

    def _describe(self) -> None:
        table = self.table
        self.verdicts.setCurrentIndex(self.verdicts.findData(table.verdict_filter))
        self.below.setChecked(table.show_below)
        if not self.search.hasFocus():
            self.search.setText(table.text_filter)
        below = table.below_threshold()
        self.below.setText(f"Below threshold ({below:,})")
        self.below.setVisible(below > 0)
        shown = table.order[table.order >= 0]
        decided = int((table.values("verdict")[shown] != "").sum()) if len(shown) else 0
        self.tally.setText(f"{decided:,} of {len(shown):,}" if len(shown) else "")
        self.tally.setToolTip("Rows with a verdict, of the rows shown")
        if len(shown):
            self.notice.clear()
        elif len(table.frame) == below > 0 and not table.show_below:
            detail = "The evidence is too thin to propose any of what was found."
            self.notice.say("Nothing is proposed", detail, ("Show it", self._show_everything))
        elif len(table.frame):
            self.notice.say("No row passes the filters", "", ("Show all", self._show_everything))
