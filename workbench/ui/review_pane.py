"""The review table with its filters above it and its verdict buttons below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from workbench.keys import VERDICTS, Key
from workbench.ui.review_table import COUNT, LABEL, SCORE, VERDICT_FILTERS, ReviewTable
from workbench.ui.state import State
from workbench.ui.table import Column
from workbench.ui.verdicts import WORDINGS
from workbench.ui.widgets import (
    Flow,
    Notice,
    action,
    button,
    card,
    choice,
    column,
    delayed,
    holder,
    label,
    row,
    tip,
)


class VerdictBar(QWidget):
    """A button for each verdict that the current row can have, with its key."""

    def __init__(self, table: ReviewTable) -> None:
        super().__init__()
        flow = Flow()
        self.buttons = {
            verdict: button(
                f"{verdict.capitalize()} ({letter})",
                partial(table.decide, verdict),
                "verdict",
                f"{meaning}. Key: {letter}",
            )
            for verdict, (letter, meaning) in WORDINGS.items()
        }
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
