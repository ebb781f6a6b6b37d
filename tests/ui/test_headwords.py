import pytest
from PySide6.QtCore import Qt

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.project import Project
from workbench.review.work_list import read_work_list
from workbench.ui.headword_list import PROGRESS
from workbench.ui.merge_dialog import MergeDialog

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_search_finds_the_lemma_and_history_leads_back(window, qtbot):
    state, search = window.state, window.view.search
    for typed in ("CHILDREN", "gave"):
        window.view.focus_search()
        qtbot.keyClicks(search, f"{typed}\r")
    assert state.entry == Key.entry("give", "verb")
    state.back()
    assert state.entry == Key.entry("child", "noun")
    assert window.view.headwords.table.current_row()["headword"] == "child"
    state.forward()
    qtbot.keyClicks(search, "zzzz\r")
    assert state.entry.headword == "give"
    assert "zzzz" in window.view.status.message.text()


def test_progress_counts_verdicts_among_the_entrys_rows(window, qtbot, settle):
    tab, table = window.open_tab("entry"), window.view.headwords.table
    settle()
    qtbot.keyClicks(tab.table, "ar")
    rows = len(tab.table.frame)
    qtbot.waitUntil(lambda: table.text(table.currentIndex().row(), PROGRESS) == f"2/{rows}")


def test_a_work_list_is_worked_through(window, qtbot, settle, tmp_path):
    (tmp_path / "list.txt").write_text("gave\ntax, noun\nstrong\n")
    window.view.import_work_list(tmp_path / "list.txt")
    settle()
    visited = []
    for _ in range(3):
        qtbot.keyClick(window, "j", CONTROL)
        visited.append(window.state.entry[1:3])
        qtbot.keyClick(window, "d", CONTROL)
    assert visited == [("give", "verb"), ("tax", "noun"), ("strong", "adjective")]
    qtbot.keyClick(window, "j", CONTROL)
    assert "is done" in window.view.status.message.text()


@pytest.mark.parametrize(
    "content",
    [
        b"tax\tnoun\ngive\tverb\n",
        b"\xef\xbb\xbfNote;POS;Headword\r\nx;N;Tax\r\n;v.;give\r\n",
        b"tax (n)\n\ngive\n",
        "tax,noun\ngave\n".encode("utf-16"),
    ],
)
def test_work_lists_as_people_save_them(built_folder, tmp_path, content):
    (tmp_path / "list.csv").write_bytes(content)
    with Project.open(built_folder) as project:
        entries = read_work_list(tmp_path / "list.csv", project.corpus)
        assert entries == [Key.entry("tax", "noun"), Key.entry("give", "verb")]
        (tmp_path / "list.csv").write_text("running text " * 20)
        with pytest.raises(WorkbenchError, match="no work list"):
            read_work_list(tmp_path / "list.csv", project.corpus)


def test_a_merged_headwords_counts_and_decisions_follow(window, qtbot, settle):
    state, headwords = window.state, window.view.headwords
    counts = [headwords.headwords.complete(word)[0].frequency for word in ("kid", "child")]
    state.go_to("kid", "noun")
    state.edit(state.project.edits.decide, {Key("similarity", "kid", "noun", "youth"): "synonym"})
    window.view.merge_headword()
    dialog = window.findChild(MergeDialog)
    dialog.search.setText("child")
    with qtbot.waitSignal(headwords.loaded, timeout=300_000):
        dialog.confirm.click()
    assert state.entry == Key.entry("child", "noun")
    assert headwords.table.current_row()["frequency"] == sum(counts)
    assert list(state.project.verdicts("similarity")) == [
        Key("similarity", "child", "noun", "youth")
    ]
