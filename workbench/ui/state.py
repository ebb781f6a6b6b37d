"""What all the tabs share: the project, the current headword, and news of changes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from workbench.errors import WorkbenchError, explain
from workbench.keys import ENTRY, SETTINGS, Key
from workbench.models.model import Settings
from workbench.project import Project
from workbench.review.edits import merges
from workbench.ui.builder import Builder
from workbench.ui.messages import report
from workbench.ui.preferences import Preferences
from workbench.ui.runner import Runner
from workbench.ui.widgets import Action

WATCH_MILLISECONDS = 1000


class State(QObject):
    headword_changed = Signal()
    decisions_changed = Signal(object)
    """With the set of keys that were touched, by this window or by another process."""
    arrived = Signal(str)
    """A build has changed "corpus", a kind, or "sources"; the last also as it starts and ends."""
    settings_changed = Signal(str)
    """With the kind."""
    flushing = Signal()
    """Whatever is being typed must be saved now."""
    tab_wanted = Signal(str, object)
    files_wanted = Signal()
    """The user wants to add texts."""
    said = Signal(str)
    revisited = Signal(object)
    """With the keys that an undo or a redo touched, so that the user can be shown them."""

    def __init__(self, project: Project, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.project, self.preferences = project, preferences
        self.window = window
        """The parent for dialogs."""
        self.builder = Builder(project, self.preferences, self)
        self.builder.arrived.connect(self.arrived)
        self.builder.toggled.connect(lambda: self.arrived.emit("sources"))
        self.entry: Key | None = None
        """The current headword, as an entry's key."""
        self.earlier: list[Key] = []
        self.later: list[Key] = []
        self.unsaved_notes: dict[Key, str] = {}
        self._merges = merges(project.journal)
        self._watcher = Runner(self)
        self._watch = QTimer(self, interval=WATCH_MILLISECONDS)
        self._watch.timeout.connect(self.look_for_changes)
        self._watch.start()

    def go_to(self, headword: str, pos: str) -> None:
        entry = Key.entry(self._merges.get((headword, pos), headword), pos)
        if entry != self.entry:
            self.later.clear()
            self._move(entry, self.earlier)

    def back(self) -> None:
        if self.earlier:
            self._move(self.earlier.pop(), self.later)

    def forward(self) -> None:
        if self.later:
            self._move(self.later.pop(), self.earlier)

    def _move(self, entry: Key, trail: list[Key]) -> None:
        self.flushing.emit()
        if self.entry:
            trail.append(self.entry)
        self.entry = entry
        self.headword_changed.emit()

    def open_key(self, key: Key) -> None:
        """Go to a key's headword and tab, and select its row."""
        self.go_to(key.headword, key.pos)
        self.open_tab(key.kind, key)

    def open_concordance(self, query: str) -> None:
        self.open_tab("concordance", query)

    def open_tab(self, name: str, target: object = None) -> None:
        """A target goes to the tab's `reveal`."""
        self.tab_wanted.emit(name, target)

    def say(self, text: str) -> None:
        """A passing word in the status bar."""
        self.said.emit(text)

    def edit(self, change: Callable[..., object], *arguments: Any, **options: Any) -> bool:
        """Call one of `project.edits`, and tell every tab; or tell the user why it failed.

        If `change` gives no set of keys, the keys among its arguments count as touched.
        """
        try:
            touched = change(*arguments, **options)
        except (WorkbenchError, OSError) as error:
            report(error)
            return False
        if not isinstance(touched, set):
            touched = {argument for argument in arguments if isinstance(argument, Key)}
        self.announce(touched)
        return True

    def announce(self, touched: set[Key]) -> None:
        """Tell every tab of changes to the journal, such as those of an import in a thread."""
        for key in [key for key in touched if key.kind == SETTINGS]:
            self.settings_changed.emit(key.item)
        if decided := {key for key in touched if key.kind != SETTINGS}:
            self.decisions_changed.emit(decided)
        if any(key.kind == ENTRY for key in touched):
            self._follow_merges()

    def save_notes(self) -> bool:
        for key, text in list(self.unsaved_notes.items()):
            if not self.edit(self.project.edits.note, key, text):
                return False
            self.unsaved_notes.pop(key, None)
        return True

    def keep_settings(self, kind: str, settings: Settings) -> None:
        if self.edit(self.project.keep_settings, kind, settings):
            self.settings_changed.emit(kind)

    def undo(self) -> None:
        self.flushing.emit()
        self._repeat(self.project.journal.undo_label, self.project.journal.undo, "Undone")

    def redo(self) -> None:
        self._repeat(self.project.journal.redo_label, self.project.journal.redo, "Redone")

    def _repeat(self, label: str | None, step: Callable[[], set[Key]], verb: str) -> None:
        def take_step() -> set[Key]:
            touched = step()
            self.revisited.emit(touched)
            self.say(f"{verb}: {label}")
            return touched

        if label:
            self.edit(take_step)

    def look_for_changes(self) -> None:
        """Take in what another window or the command line has done."""
        if not self._watcher.busy:
            # Another writer may hold the journal for a while.
            self._watcher.run(self.project.journal.refresh, self._take_in, self._say_trouble)

    def _take_in(self, touched: set[Key]) -> None:
        self.announce(touched)
        try:
            self.builder.look_for_changes()
        except (WorkbenchError, OSError) as error:
            self._say_trouble(error)

    def _say_trouble(self, error: Exception) -> None:
        """No dialog: it would come back every second."""
        self.say(explain(error) or f"The project cannot be read: {error}")

    def _follow_merges(self) -> None:
        if (now := merges(self.project.journal)) != self._merges:
            self._merges = now
            self.builder.take_in()
            self.builder.catch_up(insist=True)
            if self.entry:
                self.go_to(self.entry.headword, self.entry.pos)

    def why_not_ready(self) -> tuple[str, str, Action | None]:
        """What a Notice should say when the project raises NotReady."""
        if self.builder.running:
            detail = "This tab fills by itself as soon as its part is ready."
            return "The corpus is being analysed", detail, None
        if self.builder.resumable:
            detail = "It goes on from where it stopped."
            return "The analysis is not finished", detail, ("Resume", self.builder.resume)
        detail = "Add files or folders, or drop them on this window."
        return "This project has no text yet", detail, ("Add texts…", self.files_wanted.emit)

    def close(self) -> None:
        self._watch.stop()
        self.builder.shut_down()
