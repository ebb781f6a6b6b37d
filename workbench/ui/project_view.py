"""An open project: the search bar, the headwords, the tabs and the status bar."""

from importlib import import_module
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from workbench.building.request import Report, Request
from workbench.corpus.headwords import Headword, frequency
from workbench.keys import KINDS, POS_TAGS, Key
from workbench.project import Project
from workbench.review import fields
from workbench.review.wording import plural
from workbench.review.work_list import read_work_list
from workbench.ui import runner
from workbench.ui.evidence import EvidencePane
from workbench.ui.file_dialogs import choose_file, choose_folder
from workbench.ui.headword_list import HeadwordList
from workbench.ui.headword_search import HeadwordSearch
from workbench.ui.merge_dialog import MergeDialog
from workbench.ui.note import NoteField
from workbench.ui.preferences import Place
from workbench.ui.reader import open_reader
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.status_bar import StatusBar
from workbench.ui.tabs import TABS, Tabs, tab_class
from workbench.ui.widgets import (
    GAP,
    action,
    button,
    column,
    delayed,
    label,
    row,
    split,
    yielding,
)

SIDEBAR_CHARACTERS = 14
WARM_UP_PAUSE = 200


class ProjectView(QWidget):
    def __init__(self, state: State, place: Place) -> None:
        super().__init__()
        self.state = state
        if place.headword and place.pos in POS_TAGS:
            state.go_to(place.headword, place.pos)
        first = place.tab if place.tab in TABS else "entry"
        self.tabs = Tabs(state, first if state.project.ready("corpus") else "corpus")
        self.headwords = HeadwordList(state)
        self.search = HeadwordSearch("Find a headword (Ctrl+F)")
        self.status = StatusBar(state)
        self.title, self.facts = label("", "title"), yielding(label("", "muted"))
        self.back = button("←", state.back, "quiet", "Back (Alt+Left)")
        self.forward = button("→", state.forward, "quiet", "Forward (Alt+Right)")
        self.back.setAccessibleName("Back")
        self.forward.setAccessibleName("Forward")
        self.done = button("Mark as done", self.toggle_done, help="This entry is finished (Ctrl+D)")
        self.done.setCheckable(True)
        self._lay_out()
        self._importer, self._warmer = Runner(self), Runner(self)

        self.headwords.loaded.connect(self.search.use)
        self.headwords.table.row_activated.connect(self.focus_tab)
        self.search.chosen.connect(self._go_to)
        self.search.not_found.connect(self._say_not_found)
        action(self.search, "Back to the tab", "Esc", self.focus_tab)
        for signal in (state.headword_changed, state.decisions_changed, state.arrived):
            signal.connect(self._show_headword)
        state.builder.finished.connect(self._say_built)
        self._show_headword()
        if place.item.partition(":")[0] in KINDS and state.entry:
            kind, _, item = place.item.partition(":")
            self.tabs.tab(self.tabs.name).reveal(state.entry._replace(kind=kind, item=item))
        self.warming = delayed(self, WARM_UP_PAUSE, self._warm_up)
        self.warming.start()

    def _lay_out(self) -> None:
        width = SIDEBAR_CHARACTERS * self.fontMetrics().height()
        self.search.setFixedWidth(width)
        self.title.setMaximumWidth(2 * width)
        top = row(self.search, self.back, self.forward, self.title, self.facts, stretch=self.facts)
        top.addWidget(self.done)
        top.addWidget(button("Help", self.show_help, help="What this tab shows (F1)"))
        top.addWidget(button("Export…", self.export, "primary", "Export the lexicon (Ctrl+E)"))
        panes = split((self.headwords, 1), (self.tabs, 1))
        panes.setStretchFactor(1, 1)
        panes.setSizes([width, width])
        layout = column(top, panes, self.status, stretch=panes)
        layout.setContentsMargins(GAP + 2, GAP // 2, GAP + 2, 2)
        self.setLayout(layout)

    def _warm_up(self) -> None:
        """Import the other tabs and the models, so that no click waits for them."""
        project = self.state.project
        if runner.idle():
            self._warmer.run(lambda: _load_parts(project), self.state.builder.start_with)
        else:
            self.warming.start()

    def place(self) -> Place:
        entry, key = self.state.entry, self.tabs.tab(self.tabs.name).selected_key()
        words = (entry.headword, entry.pos) if entry else ("", "")
        item = f"{key.kind}:{key.item}" if key and key[1:3] == words else ""
        return Place(str(self.state.project.folder), self.tabs.name, *words, item)

    # The current headword

    def _go_to(self, word: Headword) -> None:
        self.state.go_to(word.lemma, word.pos)
        if self.tabs.name in ("corpus", "evaluation"):
            self.tabs.open("entry")
        self.focus_tab()

    def _say_not_found(self, typed: str) -> None:
        self.state.say(f"No noun, verb, adjective or adverb in the corpus starts with “{typed}”.")

    def _show_headword(self) -> None:
        state, entry = self.state, self.state.entry
        self.back.setEnabled(bool(state.earlier))
        self.forward.setEnabled(bool(state.later))
        self.done.setEnabled(entry is not None)
        self.done.setChecked(done := self._is(fields.DONE))
        self.done.setText("✓ Done" if done else "Mark as done")
        self.title.setText(entry.headword if entry else "")
        facts = [entry.pos] if entry else []
        if entry and state.project.ready("corpus"):
            count = frequency(state.project.corpus, entry.headword, entry.pos)
            facts.append(plural(count, "use") if count else "not in the corpus")
        facts += ["on the work list"] * self._is(fields.LISTED)
        self.facts.setText(" · ".join(facts))

    def _is(self, field: str) -> bool:
        return bool(self.state.entry and self.state.project.journal.value(self.state.entry, field))

    def toggle_done(self) -> None:
        if entry := self.state.entry:
            self.state.edit(self.state.project.edits.mark_done, entry, not self._is(fields.DONE))
        self._show_headword()

    def toggle_listed(self) -> None:
        if entry := self.state.entry:
            listed = not self._is(fields.LISTED)
            self.state.edit(self.state.project.edits.put_on_work_list, [entry], listed)

    def merge_headword(self) -> None:
        if entry := self.state.entry:
            MergeDialog(self.state, entry, self.headwords.headwords).open()

    def show_concordance(self) -> None:
        from workbench.ui.concordance.tab import query_for

        if entry := self.state.entry:
            self.state.open_concordance(query_for(entry))

    # The work list

    def ask_for_work_list(self) -> None:
        choose_file(self, "A work list, with a headword a line", self.import_work_list)

    def import_work_list(self, path: Path) -> None:
        project = self.state.project
        self._importer.run(lambda: read_work_list(path, project.corpus), self._list)

    def _list(self, entries: list[Key]) -> None:
        if self.state.edit(self.state.project.edits.put_on_work_list, entries):
            self.headwords.show_list(fields.LISTED)
            self.state.say(f"Put {plural(len(entries), 'headword')} on the work list.")

    # The keyboard

    def focus_tab(self) -> None:
        self.tabs.tab(self.tabs.name).setFocus()

    def focus_search(self) -> None:
        self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focus_note(self) -> None:
        for note in self.tabs.findChildren(NoteField):
            if note.isVisible() and note.isEnabled():
                note.setFocus()

    def focus_next_pane(self) -> None:
        """The headwords, the tab's table, its evidence, and round again."""
        focused = QApplication.focusWidget() or self
        panes = [pane for pane in self.tabs.findChildren(EvidencePane) if pane.list.isVisible()]
        if not self.tabs.isAncestorOf(focused):
            self.focus_tab()
        elif panes and not panes[0].isAncestorOf(focused):
            panes[0].setFocus()
        else:
            self.headwords.setFocus()

    # The rest

    def show_help(self) -> None:
        name = self.tabs.name
        open_reader(self, f"Help: {name.capitalize()}", markdown=self.tabs.tab(name).help)

    def export(self) -> None:
        from workbench.ui.exchange.dialogs import open_export_dialog

        self.state.flushing.emit()
        open_export_dialog(self.state)

    def import_decisions(self) -> None:
        from workbench.ui.exchange.dialogs import open_import_dialog

        self.state.flushing.emit()
        open_import_dialog(self.state)

    def import_dictionary(self) -> None:
        from workbench.ui.exchange.dialogs import open_reference_dialog

        open_reference_dialog(self.state)

    def ask_for_model(self) -> None:
        """For a build that stopped because the language pack could not be fetched."""
        start = self.state.builder.start
        choose_folder(self, "A spaCy model's folder", lambda path: start(Request(model=path)))

    def _say_built(self, report: Report) -> None:
        parts = ["The analysis is finished."]
        if report.known:
            parts.append(f"The project had {plural(report.known, 'file')} already.")
        if report.skipped:
            parts.append(f"Left out: {len(report.skipped):,}; the Corpus tab says why.")
        self.state.say(" ".join(parts))


def _load_parts(project: Project) -> set[str]:
    """Gives the kinds that are ready."""
    for name in TABS:
        tab_class(name)
    for name in ("add_texts", "exchange.dialogs"):
        import_module(f"workbench.ui.{name}")
    return set(filter(project.ready, KINDS))
