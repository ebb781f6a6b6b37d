"""The files that the corpus was read from, and what was left out of them."""

import pandas as pd
from PySide6.QtWidgets import QWidget

from workbench.building.manifest import Source
from workbench.building.request import Request
from workbench.review.wording import plural
from workbench.ui.messages import ask
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable
from workbench.ui.widgets import Notice, action, button, card, choice, column, row

SOURCES = (
    Column("name", "Source", tooltip=lambda row: row["path"], stretch=True),
    Column("status", "Status", muted=True),
    Column("documents", "Documents"),
    Column("words", "Words"),
)
SKIPPED = (Column("file", "File"), Column("reason", "Why it was left out", stretch=True))


def status_of(source: Source, is_copy: bool) -> str:
    if not source.documents:
        return "left out"
    if is_copy:
        return "a copy, counted once"
    if not source.parsed:
        return "to be parsed"
    return "partly left out" if source.skipped else "ready"


class SourcesPane(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.table = FrameTable("Sources")
        self.notice = Notice(self.table)
        views = {"sources": "Sources", "skipped": "Left out"}
        self.view = choice("Files shown", views, lambda _: self.refresh())
        self.problems = button("", self._show_skipped, "quiet")
        self.remove = button("Remove…", self.ask_to_remove, help="Take the selected sources out")
        add = button("Add texts…", state.files_wanted.emit)
        header = row(self.view, self.problems, None, self.remove, add)
        self.setLayout(column(card(header, self.notice, stretch=self.notice)))
        self.table.row_selected.connect(self._offer)
        action(self.table, "Remove…", "Del", self.ask_to_remove)

    def refresh(self) -> None:
        sources = self.state.project.sources
        skipped = [(part.file, part.reason) for source in sources for part in source.skipped]
        showing_sources = self.view.currentData() == "sources"
        self.view.setItemText(0, f"Sources ({len(sources):,})")
        self.view.setItemText(1, f"Left out ({len(skipped):,})")
        self.problems.setText(f"⚠ {len(skipped):,} left out")
        self.problems.setVisible(bool(skipped) and showing_sources)
        if showing_sources:
            first = {source.digest: source for source in reversed(sources)}
            rows = [
                (s.name, s.path, status_of(s, first[s.digest] is not s), s.documents, s.words)
                for s in sources
            ]
            names = ["name", "path", "status", "documents", "words"]
            self.table.set_frame(pd.DataFrame(rows, columns=names), SOURCES)
        else:
            self.table.set_frame(pd.DataFrame(skipped, columns=["file", "reason"]), SKIPPED)
        if len(self.table.order):
            self.notice.clear()
        elif not showing_sources:
            self.notice.say("Nothing was left out", "Every file could be read.")
        elif self.state.builder.running:
            self.notice.say("Reading the files…")
        else:
            self.notice.say(*self.state.why_not_ready())
        self._offer()

    def _show_skipped(self) -> None:
        self.view.setCurrentIndex(1)
        self.refresh()

    def _offer(self) -> None:
        self.remove.setEnabled("path" in (self.table.current_row() or ()))

    def ask_to_remove(self) -> None:
        rows = [self.table.row(place) for place in self.table.selected_places().tolist()]
        if rows and "path" in rows[0]:
            what = f"“{rows[0]['name']}”" if len(rows) == 1 else plural(len(rows), "source")
            request = Request(remove=[row["path"] for row in rows])
            ask(
                f"Remove {what} from the corpus? Your files, decisions and pinned examples are "
                "kept, and the models are computed again.",
                "Remove",
                lambda: self.state.builder.start(request),
                self,
            )
