"""What the pages beside the table have in common: only the visible one works."""

from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from workbench.errors import NotReady
from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.selection.grammar import Relation
from workbench.models.selection.model import Selection
from workbench.project import Project
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.widgets import GAP, Notice

TYPING_PAUSE = 150
LONGEST_WORD = 100


class Subject(NamedTuple):
    """The headword and the relation of the selected row."""

    headword: str
    pos: str
    relation: Relation | None
    settings: Settings
    words: tuple[str, ...]
    """The relation's best collocates."""


def selection_of(project: Project) -> Selection:
    model = project.model(Selection.kind)
    assert isinstance(model, Selection)
    return model


def prose(name: str) -> QPlainTextEdit:
    """Plain text that wraps, scrolls and can be copied."""
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setAccessibleName(name)
    text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
    return text


def word_field(name: str, hint: str, typing: QTimer) -> QLineEdit:
    field = QLineEdit(placeholderText=hint, maxLength=LONGEST_WORD)
    field.setAccessibleName(name)
    field.textEdited.connect(lambda: typing.start())
    return field


class Page(QWidget):
    notice: Notice

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state, self.project = state, state.project
        self.subject: Subject | None = None
        self.key: Key | None = None
        self.runner = Runner(self)
        self._stale = True
        self.setContentsMargins(0, GAP // 2, 0, 0)

    def follow(self, subject: Subject | None, key: Key | None) -> None:
        self._stale |= subject != self.subject
        self.subject, self.key = subject, key
        if self.isVisible():
            self._catch_up()

    def invalidate(self) -> None:
        """The next `follow` fetches again, even for the same subject."""
        self._stale = True

    def fetch(self) -> None:
        """Show the subject."""

    def mark(self) -> None:
        """Show which row is selected."""

    def failed(self, error: Exception) -> None:
        if isinstance(error, NotReady):
            self.notice.say("Not ready yet", "This fills in when the model has been computed.")
        else:
            self.notice.fail(error)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()

    def _catch_up(self) -> None:
        stale, self._stale = self._stale, False
        if stale:
            self.fetch()
        else:
            self.mark()
