"""Dialogs that tell or ask one thing. None of them blocks its caller."""

import logging
import sys
from collections.abc import Callable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from workbench import places
from workbench.errors import explain

TITLE = "Lexicon Workbench"


def tell(text: str, parent: QWidget | None = None) -> QMessageBox:
    """Show a sentence, unless the same one is showing already."""
    for box in QApplication.topLevelWidgets():
        if isinstance(box, QMessageBox) and box.isVisible() and box.text() == text:
            return box
    box = _box(text, QMessageBox.Icon.Warning, parent)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.open()
    return box


def ask(text: str, yes: str, then: Callable[[], object], parent: QWidget | None = None) -> None:
    """Call `then` if the user presses the button called `yes`."""
    box = _box(text, QMessageBox.Icon.Question, parent)
    agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    agree.clicked.connect(lambda: then())
    box.open()


def report(error: BaseException) -> None:
    """A failure that the user can cure is told; any other goes the way of an uncaught one."""
    if sentence := explain(error):
        tell(sentence)
    else:
        sys.excepthook(type(error), error, error.__traceback__)


def report_unexpected(details: str) -> None:
    logging.getLogger("workbench").error("Unexpected error\n%s", details)
    log = places.log_file()
    box = tell(
        "Something went wrong in the program. The decisions that you have made are safe.\n\n"
        f"The details are in {log}; please send that file with a report."
    )
    if not box.detailedText():
        box.setDetailedText(details)
        show = box.addButton("Open the log", QMessageBox.ButtonRole.HelpRole)
        show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log)))


def _box(text: str, icon: QMessageBox.Icon, parent: QWidget | None) -> QMessageBox:
    shown = (window for window in QApplication.topLevelWidgets() if window.inherits("QMainWindow"))
    parent = parent or QApplication.activeModalWidget() or next(shown, None)
    box = QMessageBox(icon, TITLE, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
