"""Rewording a corpus line for use as an example."""

from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from workbench.corpus.lines import Line
from workbench.keys import Key
from workbench.review import fields
from workbench.ui.dialog import Dialog
from workbench.ui.state import State
from workbench.ui.widgets import button, is_enter, label, row


class _Sentence(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter is left to the dialog."""
        if is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class ShortenDialog(Dialog):
    def __init__(self, state: State, key: Key, line: Line) -> None:
        super().__init__(state.window, "Shorten the example", "Pin")
        self._state, self._key, self._line = state, key, line
        pin = fields.pins(state.project.journal.record(key)).get(line.id)
        self.text = _Sentence(pin.text if pin else line.text, tabChangesFocus=True)
        self.text.setAccessibleName("The example")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        reset = button("Back to the original", lambda: self.text.setPlainText(line.text), "quiet")
        promise = label("Its original and its source are kept.", "muted")
        self.lay_out(self.text, row(promise, None, reset), stretch=self.text)
        self.resize(620, 240)

    def accept(self) -> None:
        shorten = self._state.project.edits.shorten
        if self._state.edit(shorten, self._key, self._line, self.text.toPlainText()):
            super().accept()
