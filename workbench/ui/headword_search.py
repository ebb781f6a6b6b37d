"""A search box that completes headwords as the user types."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from workbench.corpus.headwords import Headword, Headwords
from workbench.ui.widgets import delayed, is_enter

SUGGESTIONS = 12


class HeadwordSearch(QLineEdit):
    chosen = Signal(object)
    """With a Headword."""
    not_found = Signal(str)

    def __init__(self, prompt: str, pos: str | None = None) -> None:
        """With `pos`, it finds only headwords of that part of speech."""
        super().__init__(placeholderText=prompt, clearButtonEnabled=True)
        self.setAccessibleName(prompt)
        self.headwords: Headwords | None = None
        self.found: list[Headword] = []
        self._pos = pos
        self._names = QStringListModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(SUGGESTIONS)
        self._completer.setWidget(self)
        popup = self._completer.popup()
        assert popup
        self.popup = popup
        popup.setParent(self, Qt.WindowType.Popup)
        popup.setProperty("role", "popup")
        popup.clicked.connect(self._choose)
        popup.installEventFilter(self)
        self._show_soon = delayed(self, 60, self._show_found)
        self.textEdited.connect(self._suggest)

    def use(self, headwords: Headwords | None) -> None:
        self.headwords = headwords
        if self.hasFocus() and self.text():
            self._suggest()

    def _suggest(self) -> None:
        found = self.headwords.complete(self.text(), 4 * SUGGESTIONS) if self.headwords else []
        self.found = [word for word in found if self._pos in (None, word.pos)][:SUGGESTIONS]
        self._names.setStringList([f"{w.lemma}  ·  {w.pos}, {w.frequency:,}" for w in self.found])
        if self.popup.isVisible():
            self._show_found()
        else:
            # A list that is closed the moment it opens takes the keyboard with it.
            self._show_soon.start()

    def _show_found(self) -> None:
        if self.found and self.window().focusWidget() is self:
            self._completer.complete()
            self.popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
        else:
            self.popup.hide()

    def _choose(self, index: QModelIndex) -> None:
        self._show_soon.stop()
        self.popup.hide()
        if self.found:
            word, self.found = self.found[max(index.row(), 0)], []
            self.clear()
            self.chosen.emit(word)
        elif self.text().strip():
            self.not_found.emit(self.text().strip())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and is_enter(event):
            self._choose(self.popup.currentIndex())
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._suggest()
            self._choose(QModelIndex())
        else:
            super().keyPressEvent(event)
