"""The reviewed entries, to be read as a dictionary."""

import pandas as pd
from PySide6.QtWidgets import QTextBrowser, QWidget

from workbench.export.entry import dictionary_order
from workbench.export.html import preview
from workbench.export.scope import entry_headwords
from workbench.keys import KINDS
from workbench.project import Project
from workbench.ui import widgets
from workbench.ui.failures import show_failure
from workbench.ui.lexicon.searchable import SearchableTable
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, Row

ENTRIES_ON_A_PAGE = 12
COLUMNS = [Column("headword", "Entry", stretch=True), Column("pos", "", muted=True)]


def entry_rows(project: Project) -> pd.DataFrame:
    headwords = sorted(entry_headwords(project.journal, KINDS), key=dictionary_order)
    return pd.DataFrame(headwords, columns=["headword", "pos"], dtype=object)


class Dictionary(QWidget):
    """The page begins with the entry that is selected in the list."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.table = SearchableTable("Entries", COLUMNS, ["headword"])
        self.table.row_selected.connect(self._turn_to)
        self.table.row_activated.connect(self._open)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Dictionary")
        self.page.document().setDocumentMargin(12)
        self.notice = widgets.Notice(self.page)
        self._runner = Runner(self)
        entries = widgets.card(self.table.search, self.table, stretch=self.table)
        self.setLayout(widgets.column(widgets.split((entries, 2), (widgets.card(self.notice), 7))))
        self.setFocusProxy(self.table)

    def show_rows(self, rows: pd.DataFrame) -> None:
        self.table.set_frame(rows)
        if entry := self.state.entry:
            self.table.select_like({"headword": entry.headword, "pos": entry.pos})

    def _turn_to(self, row: Row | None) -> None:
        if row is None:
            self._runner.cancel()
            self.notice.say("No entry has these letters")
            return
        table, project = self.table, self.state.project
        positions = table.order[table.currentIndex().row() :][:ENTRIES_ON_A_PAGE]
        shown = [(table.values("headword")[p], table.values("pos")[p]) for p in positions]

        def work() -> str:
            entries = project.entries(shown)
            return preview(*sorted(entries, key=lambda e: shown.index((e.headword, e.pos))))

        self._runner.run(work, self._show, self._fail)

    def _show(self, page: str) -> None:
        self.notice.clear()
        self.page.setHtml(page)

    def _fail(self, error: Exception) -> None:
        show_failure(self.notice, self.state, error)

    def _open(self, row: Row) -> None:
        self.state.go_to(row["headword"], row["pos"])
        self.state.open_tab("entry")
