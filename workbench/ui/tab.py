"""What every tab has in common: only the visible one works."""

from typing import ClassVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.keys import Key
from workbench.ui.state import State
from workbench.ui.theme import look
from workbench.ui.widgets import delayed


class Tab(QWidget):
    """The `on_` methods are called while it is visible. A hidden tab refreshes when shown."""

    help: ClassVar[str] = ""
    """Markdown: what the tab shows and what each score means, in a lexicographer's words."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.project = state.project
        self._stale = True
        self._soon = delayed(self, 0, self._refresh_if_due)
        state.headword_changed.connect(self._hear_headword)
        state.decisions_changed.connect(self._hear_decisions)
        state.arrived.connect(self._hear_arrival)
        state.settings_changed.connect(self._hear_settings)
        look.changed.connect(self.invalidate)

    def refresh(self) -> None:
        """Bring everything up to date. Slow work belongs in a Runner."""

    def reveal(self, target: object) -> None:
        """Show what `State.open_tab` was given: a key, or a query."""

    def selected_key(self) -> Key | None:
        """What to `reveal` when the project is next opened."""
        return None

    def on_headword(self) -> None:
        self.invalidate()

    def on_decisions(self, keys: set[Key]) -> None:
        self.invalidate()

    def on_arrival(self, what: str) -> None:
        self.invalidate()

    def on_settings(self, kind: str) -> None:
        self.invalidate()

    def invalidate(self) -> None:
        """Refresh once, however often this is called: soon if visible, or else when shown."""
        self._stale = True
        self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()

    def _refresh_if_due(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self.refresh()

    def _is_listening(self) -> bool:
        self._stale |= not self.isVisible()
        return self.isVisible()

    def _hear_headword(self) -> None:
        if self._is_listening():
            self.on_headword()

    def _hear_decisions(self, keys: set[Key]) -> None:
        if self._is_listening():
            self.on_decisions(keys)

    def _hear_arrival(self, what: str) -> None:
        if self._is_listening():
            self.on_arrival(what)

    def _hear_settings(self, kind: str) -> None:
        if self._is_listening():
            self.on_settings(kind)
