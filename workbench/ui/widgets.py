"""Small parts that every tab is made of. They keep the user's text from being read as HTML."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.errors import explain
from workbench.ui.messages import report

GAP = 8
Action = tuple[str, Callable[[], object]]
_SIZES = {"heading": 1.0, "title": 1.3, "figure": 1.6, "display": 2.2}


def tip(text: str) -> str:
    """Plain text as a tooltip, which wraps and is never taken for HTML."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def font(size: float = 1.0, *, bold: bool = False) -> QFont:
    """The system's font, at a multiple of its size."""
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * size)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text. Roles: muted, problem, banner, heading, title, figure, display."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if role in _SIZES:
        made.setFont(font(_SIZES[role], bold=True))
    return made


def yielding(widget: QLabel) -> QLabel:
    """A label that takes the room which is left, so that long text cannot widen the window."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


def button(text: str, pressed: Callable[[], object], role: str = "", help: str = "") -> QPushButton:
    """Roles: primary, quiet."""
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setToolTip(tip(help))
    made.setAutoDefault(False)
    # A click leaves the keyboard in the table, where the next verdict is given.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: pressed())
    return made


def choice(name: str, options: Mapping[Any, str], chosen: Callable[[Any], object]) -> QComboBox:
    """A drop-down list of values by title. `chosen` hears only of the user's own choices."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.setMaxVisibleItems(20)
    for value, title in options.items():
        made.addItem(title, value)
    made.activated.connect(lambda _: chosen(made.currentData()))
    return made


def action(owner: QWidget, text: str, keys: str, run: Callable[[], object]) -> QAction:
    """A command whose keys work while the keyboard is in `owner`."""
    made = QAction(text, owner)
    made.setShortcuts(QKeySequence.listFromString(keys))
    made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.triggered.connect(lambda: run())
    owner.addAction(made)
    return made


def is_enter(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def delayed(owner: QObject, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """A timer that runs once, so long after the last `start()`."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(run)
    return timer


Part = QWidget | QLayout | None


def row(*parts: Part, stretch: QWidget | None = None) -> QHBoxLayout:
    """Side by side; None is a spring, and `stretch` names the part that takes the spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, stretch)
    return layout


def column(*parts: Part, stretch: QWidget | None = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, stretch)
    return layout


def _fill(
    layout: QHBoxLayout | QVBoxLayout, parts: Iterable[Part], stretch: QWidget | None
) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP - 2)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, int(part is stretch))


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*parts: Part, stretch: QWidget | None = None) -> QFrame:
    """A rounded panel with its parts one under another."""
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = column(*parts, stretch=stretch)
    layout.setContentsMargins(GAP, GAP - 2, GAP, GAP - 2)
    frame.setLayout(layout)
    return frame


def split(*parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Panes with a handle between them, each with its share of the room."""
    splitter = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    splitter.setHandleWidth(GAP)
    splitter.setChildrenCollapsible(False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter


class Flow(QLayout):
    """A row of controls that goes on in the next line where the window is narrow."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def minimumSize(self) -> QSize:
        return QSize(0, self.heightForWidth(1 << 20))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in shown), default=0)
        places, x, y = [], 0, 0
        for item, size in shown:
            if x and x + size.width() > width:
                x, y = 0, y + height + GAP // 2
            places.append((item, QRect(x, y, min(size.width(), width), height)))
            x += size.width() + GAP - 2
        return places


class Notice(QStackedWidget):
    """Shows its content, or else why there is none and what to do."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.heading, self.detail = label("", "heading", wrap=True), label("", "muted", wrap=True)
        for text in (self.heading, self.detail):
            yielding(text).setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._action: Action | None = None
        self._focused = content
        self.button = button("", lambda: self._action and self._action[1]())
        page = column(None, self.heading, self.detail, row(None, self.button, None), None)
        page.setContentsMargins(3 * GAP, 0, 3 * GAP, 0)
        self.addWidget(content)
        self.addWidget(holder(page))

    @property
    def text(self) -> str:
        """What it says now; empty while the content shows."""
        return f"{self.heading.text()} {self.detail.text()}".strip() if self.currentIndex() else ""

    def say(self, heading: str, detail: str = "", action: Action | None = None) -> None:
        self.heading.setText(heading)
        self.detail.setText(detail)
        self._action = action
        self.button.setText(action[0].replace("&", "&&") if action else "")
        self.button.setVisible(action is not None)
        focused = self.window().focusWidget()
        if focused and self.content.isAncestorOf(focused):
            # Or else Qt would move the keyboard to the button, and leave it there.
            self._focused = focused
            self.setFocus()
        self.setCurrentIndex(1)

    def fail(self, error: Exception) -> None:
        """Suits a Runner's `failed`."""
        sentence = explain(error)
        self.say("This cannot be shown", sentence or "Something went wrong in the program.")
        if sentence is None:
            report(error)

    def clear(self) -> None:
        self.setCurrentIndex(0)
        if self.window().focusWidget() is self:
            self._focused.setFocus()

    def hasHeightForWidth(self) -> bool:
        return False
