"""The menus, and the sheet of shortcuts that is made from them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from workbench import __version__
from workbench.keys import ACCEPTING, REJECT, UNSURE
from workbench.ui.messages import TITLE
from workbench.ui.reader import open_reader
from workbench.ui.tabs import TABS
from workbench.ui.theme import THEMES, colours
from workbench.ui.verdicts import WORDINGS

if TYPE_CHECKING:
    from workbench.ui.project_view import ProjectView
    from workbench.ui.window import MainWindow

TABLE_KEYS = {
    "In a table of candidates": [
        (WORDINGS["accept"].letter, "Accept; for attachment and compounds, agree with the model"),
        (WORDINGS[REJECT].letter, "Reject"),
        (WORDINGS[UNSURE].letter, "Unsure"),
        *(
            (
                " ".join(WORDINGS[v].letter for v in verdicts),
                f"{kind}: {', '.join(verdicts)}".capitalize(),
            )
            for kind, verdicts in ACCEPTING.items()
            if len(verdicts) > 1
        ),
        ("1 … 5", "The accepting verdicts, in the order of their buttons"),
        ("Backspace", "Take the verdict back"),
        ("Space", "Next open row"),
        ("Shift+Down, Ctrl+A", "Select several rows; a verdict goes to them all"),
        ("/", "Filter the rows"),
        ("F6", "Go to the evidence"),
        ("Ctrl+C, Ctrl+Shift+C", "Copy the selected rows, or the whole table"),
    ],
    "In the evidence": [
        ("P", "Pin the line as an example, or unpin it"),
        ("S", "Shorten it"),
        ("X", "Strike out a misparsed line"),
        ("Enter", "Read the wider passage"),
        ("Esc", "Back to the table"),
    ],
    "In single tabs": [
        ("+", "Frames: add a frame that was missed"),
        ("W", "Frames: other verbs with this frame"),
        ("F2", "Selection: rename a class"),
        ("P", "Concordance: pin the line as an example"),
    ],
    "On the Entry page": [
        ("Alt+D", "Write the definition"),
        ("Ctrl+T", "Add a sense"),
        ("Alt+1 … 9", "Move the selected rows, or the selected line, to that sense"),
        ("Alt+U", "Show all uses of the headword"),
        ("Enter", "Open the row in its model's tab"),
    ],
}
ABOUT = f"""## {TITLE} {__version__}

Turns a corpus into a reviewed lexicon. Free software under the MIT licence.

It uses Qt through PySide6 (LGPL 3), spaCy (MIT), and the noun hierarchy of WordNet 3.0,
© 2006 Princeton University.
"""


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._of_project: list[QAction] = []
        self._listed: dict[str, list[QAction]] = {}
        self._add_file()
        self._add_edit()
        self._add_corpus()
        self._add_review()
        self._add_view()
        self._add_help()

    def _add_file(self) -> None:
        window = self._window
        self._start("&File")
        self._add("&New project…", "Ctrl+N", lambda: window.add_texts(afresh=True))
        self._add("&Open a project…", "Ctrl+O", window.browse)
        self._add("Open the &sample", "", window.open_sample)
        self._recent = self._menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._menu.addSeparator()
        self._add_for_project("&Export…", "Ctrl+E", lambda view: view.export())
        self._add_for_project("&Import decisions…", "Ctrl+I", lambda view: view.import_decisions())
        self._add_for_project("Import a &dictionary…", "", lambda view: view.import_dictionary())
        self._menu.addSeparator()
        self._add_for_project("&Close the project", "Ctrl+W", lambda _: window.leave_project())
        self._add("&Quit", "Ctrl+Q", window.close).setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit(self) -> None:
        self._start("&Edit")
        self._menu.aboutToShow.connect(self._name_steps)
        self._undo = self._add_for_project("&Undo", "Ctrl+Z", lambda view: view.state.undo())
        self._redo = self._add_for_project(
            "&Redo", "Ctrl+Shift+Z; Ctrl+Y", lambda view: view.state.redo()
        )
        self._menu.addSeparator()
        self._add_for_project("&Find a headword", "Ctrl+F; Ctrl+L", lambda v: v.focus_search())
        self._add_for_project("Write a &note", "Ctrl+M", lambda view: view.focus_note())
        self._menu.addSeparator()
        settings = self._add("&Settings…", "Ctrl+,", self._window.edit_settings)
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add_corpus(self) -> None:
        self._start("&Corpus")
        add = self._add_for_project
        add("&Add texts…", "Ctrl+Shift+A", lambda view: view.state.files_wanted.emit())
        add("&Concordance of this headword", "Ctrl+K", lambda view: view.show_concordance())
        self._menu.addSeparator()
        add("&Resume or repair the analysis", "", lambda view: view.state.builder.resume())
        add("Resume with a &model folder…", "", lambda view: view.ask_for_model())
        add("&Stop the analysis", "", lambda view: view.state.builder.cancel())

    def _add_review(self) -> None:
        self._start("&Review")
        add = self._add_for_project
        add("&Next headword", "Ctrl+Down", lambda view: view.headwords.step(1))
        add("&Previous headword", "Ctrl+Up", lambda view: view.headwords.step(-1))
        add("Next &open headword", "Ctrl+J", lambda view: view.headwords.next_open())
        add("&Back", "Alt+Left", lambda view: view.state.back())
        add("&Forward", "Alt+Right", lambda view: view.state.forward())
        self._menu.addSeparator()
        add("Mark as &done, or open again", "Ctrl+D", lambda view: view.toggle_done())
        add("&Merge into another headword…", "", lambda view: view.merge_headword())
        self._menu.addSeparator()
        add("Put on the &work list, or take off", "Ctrl+Shift+L", lambda v: v.toggle_listed())
        add("&Import a work list…", "", lambda view: view.ask_for_work_list())

    def _add_view(self) -> None:
        self._start("&View")
        for number, name in enumerate(TABS, 1):
            self._add_for_project(
                name.capitalize(), f"Ctrl+{number % 10}", partial(_open_tab, name)
            )
        self._menu.addSeparator()
        self._add_for_project("Next &pane", "F6", lambda view: view.focus_next_pane())
        themes = self._menu.addMenu("&Theme")
        for name, title in THEMES.items():
            themes.addAction(title, partial(self._window.set_theme, name))

    def _add_help(self) -> None:
        self._start("&Help")
        self._add_for_project("About this &tab", "F1", lambda view: view.show_help())
        self._add("&Keyboard shortcuts", "Ctrl+/", self.show_shortcuts)
        self._add("&About", "", lambda: open_reader(self._window, "About", markdown=ABOUT))

    def enable(self, project_is_open: bool) -> None:
        for each in self._of_project:
            each.setEnabled(project_is_open)

    def show_shortcuts(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        groups = TABLE_KEYS | {
            title: [(each.shortcut().toString(native), each.iconText()) for each in actions]
            for title, actions in self._listed.items()
        }
        rows = []
        for title, keys in groups.items():
            rows.append(f'<tr><td colspan="2"><h3>{escape(title)}</h3></td></tr>')
            rows += [
                f'<tr><td style="color:{colours().accent}">{escape(key)}&nbsp;&nbsp;</td>'
                f"<td>{escape(meaning)}</td></tr>"
                for key, meaning in keys
            ]
            rows.append("<tr><td></td></tr>")
        page = f'<table cellpadding="2">{"".join(rows)}</table>'
        open_reader(self._window, "Keyboard shortcuts", html=page)

    def _start(self, title: str) -> None:
        self._menu: QMenu = self._window.menuBar().addMenu(title)

    def _add(self, text: str, keys: str, run: Callable[[], object]) -> QAction:
        made = QAction(text, self._window)
        made.setShortcuts(QKeySequence.listFromString(keys))
        made.triggered.connect(lambda: run())
        self._menu.addAction(made)
        if keys:
            self._listed.setdefault(self._menu.title().replace("&", ""), []).append(made)
        return made

    def _add_for_project(
        self, text: str, keys: str, run: Callable[[ProjectView], object]
    ) -> QAction:
        made = self._add(text, keys, lambda: self._window.view and run(self._window.view))
        self._of_project.append(made)
        return made

    def _name_steps(self) -> None:
        view = self._window.view
        journal = view.state.project.journal if view else None
        for each, verb, step in (
            (self._undo, "Undo", journal and journal.undo_label),
            (self._redo, "Redo", journal and journal.redo_label),
        ):
            each.setIconText(verb)
            each.setText(f"&{verb} {(step or '').replace('&', '&&')}".strip())

    def _list_recent(self) -> None:
        self._recent.clear()
        for place in self._window.preferences.recent:
            opener = partial(self._window.open_project, Path(place.folder))
            self._recent.addAction(place.folder.replace("&", "&&"), opener)


def _open_tab(name: str, view: ProjectView) -> None:
    view.tabs.open(name)
