"""The frame of a dialog that asks for something."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from workbench.ui.widgets import GAP, Part, button, column, label, row


class Dialog(QDialog):
    """A title, the parts given to `lay_out`, and two buttons. Show it with `open`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.confirm = button(verb, self.accept, "primary")

    def lay_out(self, *parts: Part, stretch: QWidget | None = None) -> None:
        buttons = row(None, button("Cancel", self.reject), self.confirm)
        layout = column(label(self.windowTitle(), "title"), *parts, buttons, stretch=stretch)
        layout.setContentsMargins(*[2 * GAP] * 4)
        layout.setSpacing(GAP + 2)
        self.setLayout(layout)
        self.confirm.setDefault(True)
