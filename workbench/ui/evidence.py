"""The one pane that shows the corpus lines behind a candidate."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.corpus.lines import Line, Lines, render
from workbench.corpus.store import Corpus
from workbench.errors import NotReady
from workbench.keys import Key
from workbench.models.model import Settings
from workbench.project import DEFAULTS
from workbench.review import fields
from workbench.review.wording import plural
from workbench.ui.line_list import PAGE, LineList
from workbench.ui.note import NoteField
from workbench.ui.passage import open_passage
from workbench.ui.runner import Runner
from workbench.ui.shorten_dialog import ShortenDialog
from workbench.ui.state import State
from workbench.ui.widgets import Notice, action, button, card, column, label, row, yielding

THIN = 5


class EvidencePane(QWidget):
    filled = Signal()

    def __init__(self, state: State, *, strikes: bool = False) -> None:
        """`strikes` lets the user strike out a misparsed line."""
        super().__init__()
        self.state = state
        self.key: Key | None = None
        self.list = LineList()
        self.notice = Notice(self.list)
        self.note = NoteField(state)
        self.summary = yielding(label("", "muted"))
        self._runner = Runner(self)
        self._caption = ""
        commands = [
            ("Pin", "P", self.toggle_pin, "Use this line as an example in the entry, or stop"),
            ("Shorten…", "S", self.shorten, "Pin it in your own wording; the original is kept"),
            ("Strike out", "X", self.toggle_strike, "Leave a misparsed line out of the counts"),
            ("Passage…", "Return; Enter", self.open_passage, "Read the text around this line"),
        ]
        header = row(label("Evidence", "heading"), self.summary, stretch=self.summary)
        self.buttons = {}
        for text, keys, run, meaning in commands:
            if strikes or keys != "X":
                action(self.list, text, keys, run).setAutoRepeat(False)
                help = f"{meaning}. Key, in the lines: {keys.split('; ')[-1]}"
                self.buttons[keys[0]] = button(text, run, "quiet", help)
                header.addWidget(self.buttons[keys[0]])
        header.addWidget(self.note, 1)
        self.note.setMaximumWidth(420)
        self.setLayout(column(card(header, self.notice, stretch=self.notice)))
        self.setFocusProxy(self.list)
        self.list.doubleClicked.connect(self.open_passage)
        self.list.star_clicked.connect(self.toggle_pin)
        self.list.line_selected.connect(self._offer)
        state.decisions_changed.connect(self._follow_decisions)
        self.show_key(None)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def show_key(self, key: Key | None, settings: Settings = DEFAULTS) -> None:
        """The lines that were counted for a key, or an entry's own: pinned ones, then the best."""
        project = self.state.project
        self.show_lines(key, (lambda: project.examples(key, settings)) if key else None)

    def show_lines(
        self, key: Key | None, find: Callable[[], Lines] | None, caption: str = ""
    ) -> None:
        """Any lines; `find` runs in the background. Pins and the note belong to `key`."""
        self.key, self._caption = key, caption
        self.note.show_key(key)
        self._offer()
        if find is None:
            self._runner.cancel()
            self._say("No row is selected", "Select a row to see the corpus lines behind it.")
            return
        project = self.state.project

        def work() -> tuple[Corpus, Lines, list[Line]]:
            corpus, lines = project.corpus, find()
            return corpus, lines, render(corpus, lines[:PAGE])

        self._runner.run(work, lambda found: self._show(*found), self._fail)

    def _show(self, corpus: Corpus, lines: Lines, first: list[Line]) -> None:
        record = self.state.project.journal.record(self.key) if self.key else {}
        self.list.set_lines(corpus, lines, first, record)
        self.filled.emit()
        if not self.list.count:
            self._say("No corpus line", "The corpus has no sentence with this in it.")
            return
        self.notice.clear()
        self._summarise()

    def _summarise(self) -> None:
        count, struck = len(self.list.lines), len(self.list.struck)
        parts = [self._caption, plural(count, "line"), "thin evidence" * (count < THIN)]
        parts.append(f"{struck:,} struck out" if struck else "")
        self.summary.setText(" · ".join(filter(None, parts)))
        self._offer()

    def _say(self, heading: str, detail: str) -> None:
        self.list.clear()
        self.summary.clear()
        self.notice.say(heading, detail)
        self._offer()

    def _fail(self, error: Exception) -> None:
        self._say("No lines yet", "They come once the corpus has been analysed.")
        if not isinstance(error, NotReady):
            self.notice.fail(error)

    def _follow_decisions(self, keys: set[Key]) -> None:
        if self.key in keys and self.key and self.list.count and not self.busy:
            self.list.set_record(self.state.project.journal.record(self.key))
            self._summarise()

    def _offer(self) -> None:
        line = self.list.current_line()
        for letter, each in self.buttons.items():
            each.setEnabled(line is not None and (letter == "R" or self.key is not None))
        self.buttons["P"].setText("Unpin" if line and line.id in self.list.pins else "Pin")
        if "X" in self.buttons:
            struck = line and line.id in self.list.struck
            self.buttons["X"].setText("Count again" if struck else "Strike out")

    def _chosen(self) -> tuple[Key, Line] | None:
        """None while the list still shows the lines of the key before."""
        line = self.list.current_line()
        return (self.key, line) if self.key and line and not self.busy else None

    def toggle_pin(self) -> None:
        if chosen := self._chosen():
            key, line = chosen
            edits = self.state.project.edits
            if line.id in self.list.pins:
                self.state.edit(edits.unpin, key, line.id)
            else:
                self.state.edit(edits.pin, key, line)

    def toggle_strike(self) -> None:
        if chosen := self._chosen():
            key, line = chosen
            struck = self.state.project.journal.value(key, fields.STRUCK + line.id)
            self.state.edit(self.state.project.edits.strike, key, line.id, not struck)

    def shorten(self) -> None:
        if chosen := self._chosen():
            ShortenDialog(self.state, *chosen).open()

    def open_passage(self) -> None:
        if self.list.corpus and self.list.current_line():
            if len(lines := self.list.current_place()):
                open_passage(self, self.list.corpus, lines)
            else:
                self.state.say("The corpus no longer has this sentence.")
