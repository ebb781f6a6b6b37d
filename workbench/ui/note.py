"""A note on a key, which is saved without being asked."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit

from workbench.keys import Key
from workbench.review import fields
from workbench.ui.state import State
from workbench.ui.widgets import delayed

PAUSE_MILLISECONDS = 2000


class NoteField(QLineEdit):
    """What could not be saved waits in `State.unsaved_notes`, and is tried again."""

    def __init__(self, state: State, prompt: str = "Note (Ctrl+M)") -> None:
        super().__init__(placeholderText=prompt)
        self.state = state
        self.key: Key | None = None
        self.setAccessibleName("Note")
        self.setMaxLength(1_000_000)
        self.setEnabled(False)
        self._pause = delayed(self, PAUSE_MILLISECONDS, self.save)
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self.save)
        state.flushing.connect(self.save)
        state.decisions_changed.connect(self._show)

    def show_key(self, key: Key | None) -> None:
        self.save()
        self.key = key
        self.setEnabled(key is not None)
        self._show()

    def save(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._pause.stop()
            self.state.save_notes()

    def hideEvent(self, event: QHideEvent) -> None:
        self.save()
        super().hideEvent(event)

    def _typed(self, text: str) -> None:
        if self.key:
            self.state.unsaved_notes[self.key] = text
            self.setModified(True)
            self._pause.start()

    def _show(self) -> None:
        text = ""
        if self.key:
            saved = self.state.project.journal.value(self.key, fields.NOTE)
            text = self.state.unsaved_notes.get(self.key, saved or "")
        if text != self.text():
            self.setText(text)
