"""Choosing what to export and in which format, beside a preview of the result."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QStackedWidget, QTextBrowser

from workbench.export import html, table
from workbench.export.entry import Headword, dictionary_order
from workbench.export.exporting import lexicon_of
from workbench.export.formats import FORMATS
from workbench.export.scope import (
    commonest_headwords,
    draft_headwords,
    entry_headwords,
    flagged_headwords,
    typed_headwords,
)
from workbench.keys import KINDS
from workbench.project import Project
from workbench.review import fields
from workbench.review.wording import plural
from workbench.ui import widgets
from workbench.ui.dialog import Dialog
from workbench.ui.failures import show_failure
from workbench.ui.file_dialogs import choose_target
from workbench.ui.messages import report
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable
from workbench.ui.widgets import column, label

ENTRIES_SHOWN = 5
COMMONEST = 500
KIND_TITLES = {
    "frames": "Frames",
    "attachment": "Prepositions",
    "selection": "Classes and collocates",
    "similarity": "Related words",
    "compounds": "Compounds",
}
SCOPES = {
    "all": "All",
    "current": "The current headword",
    fields.LISTED: "The work list",
    fields.DONE: "Those marked as done",
    "commonest": f"The {COMMONEST} commonest",
    "typed": "These words:",
}


class Choices(NamedTuple):
    format: str
    scope: str
    current: Headword | None
    typed: str
    kinds: list[str]
    draft: bool

    def headwords(self, project: Project) -> set[Headword] | None:
        match self.scope:
            case "all":
                return None
            case "current":
                return {self.current} if self.current else set()
            case "commonest":
                return set(commonest_headwords(project, COMMONEST))
            case "typed":
                return typed_headwords(project, self.typed)
        return flagged_headwords(project.journal, self.scope)


class Preview(NamedTuple):
    format: str
    entries: int
    content: str | pd.DataFrame


def preview_of(project: Project, choices: Choices) -> Preview:
    """Only the first few entries are composed."""
    wanted = choices.headwords(project)
    covered = entry_headwords(project.journal, choices.kinds, wanted)
    if choices.draft:
        covered |= draft_headwords(project) if wanted is None else wanted
    first = sorted(covered, key=dictionary_order)[:ENTRIES_SHOWN]
    lexicon = lexicon_of(project, choices.format, first, choices.kinds, choices.draft)
    content: str | pd.DataFrame
    if choices.format == "html":
        content = html.preview(*lexicon.entries)
    elif choices.format in ("csv", "xlsx"):
        content = pd.DataFrame(list(table.rows(lexicon)), columns=table.COLUMNS)
    else:
        content = FORMATS[choices.format].text(lexicon)
    return Preview(choices.format, len(covered), content)


class ExportDialog(Dialog):
    def __init__(self, state: State) -> None:
        super().__init__(state.window, "Export the lexicon", "Export…")
        self.state = state
        self._runner = Runner(self)
        pause = widgets.delayed(self, 200, self.show_preview)
        titles = {name: f"{each.title} ({each.ending})" for name, each in FORMATS.items()}
        self.format = widgets.choice("Format", titles, lambda _: self.show_preview())
        self.purpose = label("", "muted", wrap=True)
        self.scope = widgets.choice("Headwords", SCOPES, lambda _: self.show_preview())
        self.words = QLineEdit(placeholderText="advise, pump, strong")
        self.words.setAccessibleName("Headwords, with commas between them")
        self.words.textChanged.connect(lambda: pause.start())
        self.kinds = {kind: QCheckBox(KIND_TITLES[kind]) for kind in KINDS}
        self.draft = QCheckBox("Draft: add unreviewed proposals")
        self.draft.setToolTip("They are marked “unreviewed”. What you rejected stays out.")
        for box in (*self.kinds.values(), self.draft):
            box.setChecked(box is not self.draft)
            box.toggled.connect(self.show_preview)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Preview")
        self.source = QPlainTextEdit(readOnly=True)
        self.source.setAccessibleName("Preview of the file")
        self.source.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.source.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.grid = FrameTable("Preview of the table", [Column(c, c) for c in table.COLUMNS])
        self.views = QStackedWidget()
        for view in (self.page, self.source, self.grid):
            self.views.addWidget(view)
        self.notice = widgets.Notice(self.views)
        self.summary = widgets.yielding(label("", "muted"))

        options = widgets.holder(
            column(
                *(label("Format", "heading"), self.format, self.purpose),
                *(label("Headwords", "heading"), self.scope, self.words),
                *(label("Include", "heading"), *self.kinds.values(), self.draft, None),
            )
        )
        options.setFixedWidth(self.draft.sizeHint().width() + 4 * widgets.GAP)
        heading = widgets.row(label("Preview", "heading"), self.summary, stretch=self.summary)
        shown = widgets.card(heading, self.notice, stretch=self.notice)
        body = widgets.holder(widgets.row(options, shown, stretch=shown))
        self.lay_out(body, stretch=body)
        self.resize(980, 600)
        state.arrived.connect(self.show_preview)
        self.show_preview()

    @property
    def choices(self) -> Choices:
        entry = self.state.entry
        return Choices(
            self.format.currentData(),
            self.scope.currentData(),
            (entry.headword, entry.pos) if entry else None,
            self.words.text(),
            [kind for kind, box in self.kinds.items() if box.isChecked()],
            self.draft.isChecked(),
        )

    def show_preview(self) -> None:
        project, choices = self.state.project, self.choices
        self.purpose.setText(FORMATS[choices.format].purpose)
        self.words.setVisible(choices.scope == "typed")
        self._runner.run(lambda: preview_of(project, choices), self._show, self._fail)

    def _show(self, preview: Preview) -> None:
        # Rejections and notes make no entry, but JSON holds them.
        self.confirm.setEnabled(preview.entries > 0 or preview.format == "json")
        first = f"the first {ENTRIES_SHOWN} of " * (preview.entries > ENTRIES_SHOWN)
        about = "up to " * self.draft.isChecked()
        self.summary.setText(f"{first}{about}{plural(preview.entries, 'entry', 'entries')}")
        if not preview.entries:
            cure = "Accept some items first, choose other headwords, or tick Draft."
            self.notice.say("There is no entry to export", cure)
            return
        self.notice.clear()
        if not isinstance(preview.content, str):
            self.views.setCurrentWidget(self.grid)
            self.grid.set_frame(preview.content)
        elif preview.format == "html":
            self.views.setCurrentWidget(self.page)
            self.page.setHtml(preview.content)
        else:
            self.views.setCurrentWidget(self.source)
            self.source.setPlainText(preview.content)

    def _fail(self, error: Exception) -> None:
        self.confirm.setEnabled(False)
        self.summary.clear()
        show_failure(self.notice, self.state, error)

    def accept(self) -> None:
        chosen = FORMATS[self.choices.format]
        name = f"{self.state.project.folder.name}{chosen.ending}"
        endings = {chosen.ending.rpartition(".")[2]: chosen.title}
        choose_target(self, "Export the lexicon", name, endings, self.export_to)

    def export_to(self, path: Path) -> None:
        """The dialog closes, and the work goes on behind the window."""
        state, project, choices = self.state, self.state.project, self.choices

        def work() -> int:
            return project.export(
                path,
                choices.format,
                headwords=choices.headwords(project),
                kinds=choices.kinds,
                draft=choices.draft,
            )

        def done(count: int) -> None:
            state.say(f"Exported {plural(count, 'entry', 'entries')} to {path}.")

        def fail(error: Exception) -> None:
            state.say("Nothing was exported.")
            report(error)

        state.say(f"Exporting to {path.name}…")
        Runner(state, writes=True).run(work, done, fail)
        super().accept()
