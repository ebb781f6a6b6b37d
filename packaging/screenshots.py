"""Follow the tutorial on a new copy of the sample, and save its pictures in docs/pictures.

QT_QPA_PLATFORM=offscreen python packaging/screenshots.py
"""

import gc
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from workbench import places
from workbench.project import Project
from workbench.ui import runner
from workbench.ui.window import MainWindow

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
QUIET_SECONDS = 0.5


def settle() -> None:
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < QUIET_SECONDS:
        QApplication.processEvents()
        time.sleep(0.01)
        if not runner.idle():
            quiet_since = time.monotonic()


def focused() -> QWidget:
    widget = QApplication.focusWidget()
    assert widget, "nothing has the keyboard"
    return widget


def press(*keys: str) -> None:
    for key in keys:
        combination = QKeySequence(key)[0]  # type: ignore[index]
        target = QApplication.activePopupWidget() or focused()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        settle()


def write(text: str) -> None:
    QTest.keyClicks(focused(), text)
    settle()


def save(widget: QWidget | None, name: str) -> None:
    assert widget, f"no {name} to show"
    widget.grab().save(str(PICTURES / f"{name}.png"))


def follow_tutorial(window: MainWindow) -> None:
    press("Ctrl+F")
    write("protected")
    press("Return", "Ctrl+3", "A", "A")
    save(window, "frames")
    press("F6", "Down", "P", "Esc", "A", "Ctrl+5", "A", "R")
    save(window, "selection")
    press("Ctrl+6", "S")
    save(window, "similarity")
    press("Ctrl+2", "Alt+D")
    write("to keep somebody or something safe from harm")
    press("Return")
    save(window, "entry")
    press("Ctrl+8", "Ctrl+A")
    write('[lemma="protect"] []{1,3} "against"')
    press("Return")
    save(window, "concordance")
    press("Ctrl+2", "Ctrl+D", "Ctrl+E")
    save(QApplication.activeModalWidget(), "export")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as scratch,
        patch.object(places, "settings_file", lambda: Path(scratch, "settings.json")),
    ):
        with Project.create(Path(scratch, "Sample")) as project:
            project.build(sample=True)
        # Qt's objects must not be collected in a background thread.
        gc.disable()
        application = QApplication([])
        application.setFont(QFont("Noto Sans", 10))
        window = MainWindow()
        window.set_theme("light")
        window.resize(1280, 760)
        window.show()
        window.activateWindow()
        window.open_project(project.folder)
        settle()
        follow_tutorial(window)
        application.closeAllWindows()


if __name__ == "__main__":
    main()
