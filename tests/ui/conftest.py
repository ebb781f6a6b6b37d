import gc
import multiprocessing
import threading

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from workbench import places
from workbench.ui import runner
from workbench.ui.window import MainWindow

PATIENCE = 120_000


@pytest.fixture
def settle(qtbot):
    """Call it to wait until every pending refresh has run and its result has been shown."""

    def is_quiet():
        QApplication.processEvents()
        windows = QApplication.topLevelWidgets()
        timers = [timer for window in windows for timer in window.findChildren(QTimer)]
        soon = (t for t in timers if t.isSingleShot() and t.isActive() and t.interval() <= 150)
        return runner.idle() and not any(soon)

    return lambda: qtbot.waitUntil(is_quiet, timeout=PATIENCE)


@pytest.fixture
def new_window(qtbot, tmp_path, monkeypatch):
    """Makes shown windows with settings of their own. Nothing may outlive them."""
    monkeypatch.setattr(places, "settings_file", lambda: tmp_path / "settings.json")
    monkeypatch.setattr(places, "log_file", lambda: tmp_path / "workbench.log")
    threads, processes = set(threading.enumerate()), set(multiprocessing.active_children())
    windows = []

    def make(folder=None):
        windows.append(window := MainWindow())
        window.resize(1280, 720)
        if folder:
            window.open_project(folder)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    # As in the program, Qt's objects must not be collected in a background thread.
    gc.disable()
    yield make
    for window in windows:
        if window.view:
            window.state.unsaved_notes.clear()
        window.close()
        window.deleteLater()
    qtbot.waitUntil(runner.idle, timeout=PATIENCE)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    assert set(threading.enumerate()) <= threads
    assert set(multiprocessing.active_children()) <= processes


@pytest.fixture
def window(new_window, folder, settle):
    """A window on a copy of the speeches' project."""
    window = new_window(folder)
    settle()
    return window


@pytest.fixture
def message_box(qtbot):
    """Call it to wait for a message box, and get it."""

    def shown():
        windows = QApplication.topLevelWidgets()
        return [box for box in windows if isinstance(box, QMessageBox) and box.isVisible()]

    def wait():
        qtbot.waitUntil(lambda: bool(shown()), timeout=PATIENCE)
        return shown()[0]

    return wait
