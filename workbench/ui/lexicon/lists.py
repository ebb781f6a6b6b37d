"""Lists of keys above the evidence for the selected one."""

from datetime import datetime

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QWidget

from workbench.keys import KINDS, Key
from workbench.project import Project
from workbench.review import fields
from workbench.ui import widgets
from workbench.ui.evidence import EvidencePane
from workbench.ui.lexicon.searchable import SearchableTable
from workbench.ui.review_pane import ReviewPane
from workbench.ui.review_table import COUNT, HEADWORD, LABEL, identified, key_of
from workbench.ui.state import State
from workbench.ui.table import Column, Row


def local_time(time: str) -> str:
    """A time that came in from a spreadsheet may have any form."""
    try:
        moment = datetime.fromisoformat(time)
        return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment.tzinfo else time
    except (ValueError, OverflowError, OSError):
        return time


KIND = Column("kind", "Kind", muted=True)
POS = Column("pos", "Part of speech", muted=True)
DECISIONS = [
    *(Column("verdict", "Verdict"), HEADWORD, Column("item", "Item", stretch=True), KIND),
    *(Column("note", "Note", stretch=True), Column("reviewer", "Reviewer")),
    Column("time", "Time", format=local_time, muted=True),
]
MISSING = [HEADWORD, POS, COUNT]
SEARCHED = ("verdict", "headword", "pos", "item", "kind", "note", "reviewer")


def decision_rows(project: Project) -> pd.DataFrame:
    """The newest first."""
    rows = [
        (*key, *record[fields.VERDICT], record[fields.NOTE].value if fields.NOTE in record else "")
        for kind in KINDS
        for key, record in reversed([*project.journal.records(kind).items()])
        if fields.VERDICT in record
    ]
    rows.sort(key=lambda row: row[-2], reverse=True)
    columns = [*Key._fields, "verdict", "reviewer", "time", "note"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def revision_rows(project: Project, report: str) -> pd.DataFrame:
    """With the columns that the review table needs."""
    return identified(project.revision(report).assign(proposed=True, score=np.nan))


class KeyList(QWidget):
    """Rows to read. Enter leads to the tab in which one is judged."""

    def __init__(self, state: State, name: str, columns: list[Column]) -> None:
        super().__init__()
        self.table = SearchableTable(name, columns, SEARCHED)
        self.evidence = EvidencePane(state)
        self.table.row_selected.connect(self._show_evidence)
        self.table.row_activated.connect(lambda row: state.open_key(key_of(row)))
        rows = widgets.card(self.table.search, self.table, stretch=self.table)
        self.setLayout(widgets.column(widgets.split((rows, 5), (self.evidence, 3), vertical=True)))
        self.setFocusProxy(self.table)

    def show_rows(self, rows: pd.DataFrame) -> None:
        selected = self.evidence.key
        self.table.set_frame(rows)
        if selected:
            self.table.select_like(selected._asdict())

    def _show_evidence(self, row: Row | None) -> None:
        self.evidence.show_key(key_of(row) if row else None)


class RevisionList(QWidget):
    """Rows to judge."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.review = ReviewPane(state, [HEADWORD, LABEL, KIND, COUNT])
        self.table = self.review.table
        self.evidence = EvidencePane(state)
        self.table.key_selected.connect(self.evidence.show_key)
        self.table.row_activated.connect(lambda row: state.open_key(key_of(row)))
        panes = widgets.split((self.review, 5), (self.evidence, 3), vertical=True)
        self.setLayout(widgets.column(panes))
        self.setFocusProxy(self.table)

    def show_rows(self, rows: pd.DataFrame) -> None:
        self.table.set_rows(rows)
