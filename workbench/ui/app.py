"""Starting the window."""

import gc
import logging
import sys
import threading
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from workbench import __version__, places
from workbench.building.request import Request
from workbench.errors import explain
from workbench.ui.messages import TITLE, report_unexpected, tell
from workbench.ui.window import MainWindow

LOG_BYTES = 1_000_000
# Each call into Qt may have to win the interpreter back from a background thread.
SWITCH_SECONDS = 0.0002
COLLECT_MILLISECONDS = 500


def run(folder: Path | None, request: Request | None = None) -> int:
    """With a request, the project is created and built in the window. Gives the exit status."""
    application = QApplication(sys.argv[:1])
    _window = start(folder, request)
    return application.exec()


def start(folder: Path | None, request: Request | None = None) -> MainWindow:
    QApplication.setApplicationName(TITLE)
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName(places.NAME)
    keep_log()
    sys.excepthook = handle_uncaught
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    window = MainWindow()
    collect_garbage_here(window)
    if folder:
        window.open_project(folder, request)
    else:
        window.reopen()
    window.show()
    return window


def handle_uncaught(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    details = "".join(traceback.format_exception(kind, error, trace))
    if isinstance(error, KeyboardInterrupt):
        QApplication.closeAllWindows()
    elif threading.current_thread() is not threading.main_thread():
        logging.getLogger("workbench").error("%s", details)
    else:
        # The error may have come while painting, when no dialog can be opened.
        sentence = explain(error)
        QTimer.singleShot(0, lambda: tell(sentence) if sentence else report_unexpected(details))


def collect_garbage_here(owner: QObject) -> None:
    """Python collects in whichever thread it is in, but Qt's objects must die in the window's."""

    def collect() -> None:
        due = [n for n, count in enumerate(gc.get_count()) if count > gc.get_threshold()[n]]
        if due:
            gc.collect(max(due))

    gc.disable()
    timer = QTimer(owner, interval=COLLECT_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()


def keep_log() -> None:
    with suppress(OSError):
        places.log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            places.log_file(), maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(message)s"))
        logging.getLogger("workbench").addHandler(handler)
