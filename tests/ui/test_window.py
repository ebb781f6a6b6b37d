"""Opening, building, closing, and what happens when something is damaged."""

import json
import logging
import shutil
import sys
import threading

import psutil
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QTextBrowser

from workbench import places
from workbench.building.request import Request
from workbench.keys import Key
from workbench.project import Project
from workbench.review import fields
from workbench.ui import app, theme
from workbench.ui.runner import Runner
from workbench.ui.start_page import StartPage
from workbench.ui.tabs import TABS

KEY = Key("frames", "make", "verb", "NP NP")
BUILD = 300_000


def press(box, text):
    next(button for button in box.buttons() if button.text() == text).click()


def test_every_tab_fits_a_small_screen_in_both_themes_and_has_help(window, settle):
    for name in TABS:
        tab = window.open_tab(name)
        settle()
        assert len(tab.help) > 100, name
    window.set_theme("dark")
    settle()
    assert window.grab().toImage().pixelColor(2, 400).name() == theme.DARK.window
    window.set_theme("light")
    assert (window.width(), window.height()) == (1280, 720)


def test_a_text_field_leaves_ctrl_e_to_the_menu(window):
    def passed_on(key):
        event = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
        return window.eventFilter(window, event)

    assert passed_on(Qt.Key.Key_E)
    assert not passed_on(Qt.Key.Key_A)


def test_the_keyboard_starts_in_the_table(window):
    assert window.focusWidget() is window.view.tabs.tab("entry").table


def test_it_reopens_where_it_was_left(window, new_window, settle):
    window.state.go_to("give", "verb")
    table = window.open_tab("frames").table
    settle()
    table.select_place(1)
    key = table.current_key()
    window.close()
    again = new_window()
    again.reopen()
    settle()
    assert again.view.tabs.tab(again.view.tabs.name).table.current_key() == key


@pytest.mark.parametrize(
    "content",
    [b"\x00\xff{", b"[]", b'{"theme": 3, "jobs": "x", "geometry": "\\ud800?", "recent": [[], 7]}'],
)
def test_damaged_settings_do_not_stop_the_start(new_window, content):
    places.settings_file().write_bytes(content)
    window = new_window()
    window.reopen()
    assert isinstance(window.centralWidget(), StartPage)
    window.close()
    assert json.loads(places.settings_file().read_bytes())["theme"] == "system"


def test_the_reviewers_name_goes_with_a_verdict(window):
    dialog = window.edit_settings()
    dialog.reviewer.setText(" Ann  Lee ")
    dialog.accept()
    project = window.state.project
    window.state.edit(project.edits.decide, {KEY: "accept"})
    assert project.journal.record(KEY)[fields.VERDICT].reviewer == "Ann Lee"


def test_a_folder_that_is_no_project_leaves_the_open_one(window, tmp_path, message_box, folder):
    window.open_project(tmp_path)
    assert "is not a project" in message_box().text()
    assert window.state.project.folder == folder


def test_damaged_decisions_are_restored_only_after_asking(new_window, folder, message_box):
    with Project.open(folder) as project:
        project.edits.decide({KEY: "accept"})
    (folder / "decisions.sqlite").write_bytes(damage := b"not a database" * 100)
    window = new_window()
    window.open_project(folder)
    box = message_box()
    assert "backup" in box.text()
    assert (folder / "decisions.sqlite").read_bytes() == damage
    press(box, "Restore")
    assert window.state.project.verdicts("frames") == {KEY: "accept"}


def test_another_programs_verdict_shows_up(window, folder, qtbot, settle):
    table = window.open_tab("frames").table
    settle()
    with Project.open(folder) as other:
        other.edits.decide({table.current_key(): "reject"})
    qtbot.waitUntil(lambda: table.current_row()["verdict"] == "reject")


def test_a_deleted_cache_is_rebuilt_unasked(new_window, folder, qtbot, settle):
    for table in folder.glob("cache/*/frame*"):
        shutil.rmtree(table)
    window = new_window(folder)
    tab = window.open_tab("frames")
    qtbot.waitUntil(lambda: tab.table.current_key() is not None, timeout=BUILD)


def test_closing_ends_every_worker_and_the_build_can_be_resumed(
    new_window, speeches, tmp_path, qtbot, english
):
    window = new_window()
    window.open_project(tmp_path / "new", Request([speeches]))
    builder = window.state.builder
    qtbot.waitUntil(lambda: builder.progress.stage == "Parsing", timeout=BUILD)
    leader = psutil.Process(builder._build.process.pid)
    workers = [leader, *leader.children(recursive=True)]
    assert len(workers) > 1
    window.close()

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    qtbot.waitUntil(lambda: not any(map(is_alive, workers)), timeout=30_000)
    window = new_window(tmp_path / "new")
    status, builder = window.view.status, window.state.builder
    qtbot.waitUntil(status.resume.isVisible, timeout=30_000)
    assert not builder.running
    status.resume.click()
    assert builder.running
    status.cancel.click()
    assert not builder.running
    assert status.resume.isVisible()


def test_the_text_column_is_asked_for(new_window, tmp_path, settle, qtbot):
    sentence = "The committee has agreed to the plan, and it will meet again in the spring."
    rows = [f'"{sentence} {n}","{n} {sentence.upper()}"' for n in range(5)]
    (tmp_path / "letters.csv").write_text("\n".join(["question,answer", *rows]))
    (tmp_path / "empty.txt").touch()
    dialog = new_window().add_texts([tmp_path / "letters.csv", tmp_path / "empty.txt"])
    settle()
    assert "will be left out" in dialog.text_notice.text
    assert not dialog.confirm.isEnabled()
    dialog.table.select_place(1)
    qtbot.keyClick(dialog.column, "a")
    settle()
    assert dialog.text.toPlainText().startswith("0 THE COMMITTEE")
    dialog.folder.setText(str(tmp_path))
    dialog.confirm.click()
    assert "new or empty folder" in dialog.problem.text()


def test_the_corpus_tab_counts_draws_and_removes(window, settle, tmp_path, message_box, qtbot):
    tab, project = window.open_tab("corpus"), window.state.project
    settle()
    assert tab.figures["Tokens"].text() == f"{project.info()['tokens']:,}"
    assert list(tab.parts.values("value")) == ["Democratic", "Republican"]
    for name in ("zipf.png", "zipf.svg"):
        tab.plot.save(tmp_path / name)
        picture = QImage(str(tmp_path / name))
        pixels = {picture.pixel(x, picture.height() // 2) for x in range(picture.width())}
        assert len(pixels) > 2

    tab.sources.table.select_place(0)
    tab.sources.remove.click()
    press(message_box(), "Remove")
    qtbot.waitUntil(lambda: tab.figures["Documents"].text() == "11", timeout=BUILD)
    assert len(tab.sources.table.order) == 11


def test_an_unexpected_error_gives_a_dialog_and_a_log(window, message_box, monkeypatch):
    logger = logging.getLogger("workbench")
    monkeypatch.setattr(logger, "handlers", [])
    monkeypatch.setattr(sys, "excepthook", app.handle_uncaught)
    app.keep_log()
    Runner(window).run(lambda: 1 / 0, print)
    assert str(places.log_file()) in message_box().text()
    assert "ZeroDivisionError" in places.log_file().read_text()
    logger.handlers[0].close()


def test_the_newest_request_wins(new_window, settle):
    runner, gate, results = Runner(new_window()), threading.Event(), []
    for number in range(5):
        runner.run(lambda number=number: gate.wait() and number, results.append)
    gate.set()
    settle()
    assert results == [4]


def test_the_sheet_of_shortcuts_has_the_menus_and_the_verdicts(new_window):
    window = new_window()
    window.menus.show_shortcuts()
    sheet = window.findChild(QTextBrowser).toPlainText()
    assert all(text in sheet for text in ("Ctrl+J", "Next open headword", "synonym"))
