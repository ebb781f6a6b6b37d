"""The review table, the evidence pane and the note, in a plain model tab."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTextBrowser

from workbench.errors import DISK_FULL, WorkbenchError
from workbench.keys import Key
from workbench.project import Project
from workbench.review import fields
from workbench.review.proposals import keys_of
from workbench.ui.review_table import ReviewTable
from workbench.ui.shorten_dialog import ShortenDialog


@pytest.fixture
def tab(window, settle):
    window.state.go_to("make", "verb")
    tab = window.open_tab("frames")
    settle()
    return tab


def shown_keys(table):
    return [table.key(place) for place in np.flatnonzero(table.order >= 0)]


def made_up(items, kind="similarity", **columns):
    fixed = {"kind": kind, "headword": "car", "pos": "noun", "verdict": "", "proposed": True}
    rest = {"item": items, "label": items, "count": 1, "score": 1.0}
    return pd.DataFrame(fixed | rest | columns)


@pytest.fixture
def table(window, qtbot):
    table = ReviewTable(window.state)
    qtbot.addWidget(table)
    return table


def test_a_verdict_is_on_disk_before_the_next_row_shows(tab, qtbot, folder):
    first, second = shown_keys(tab.table)[:2]
    seen = []

    def look(key):
        with Project.open(folder) as other:
            seen.append((key, other.verdicts("frames")))

    tab.table.key_selected.connect(look)
    qtbot.keyClick(tab.table, "a")
    assert seen == [(second, {first: "accept"})]


def test_undo_goes_back_to_the_row_and_redo_repeats(tab, window, qtbot):
    first = tab.table.current_key()
    qtbot.keyClick(tab.table, "r")
    qtbot.keyClick(tab.table, "z", Qt.KeyboardModifier.ControlModifier)
    assert window.state.project.verdicts("frames") == {}
    assert tab.table.current_key() == first
    qtbot.keyClick(tab.table, "y", Qt.KeyboardModifier.ControlModifier)
    assert tab.table.current_row()["verdict"] == "reject"


def test_a_verdict_on_several_rows_is_one_step(tab, window, qtbot):
    for _ in range(2):
        qtbot.keyClick(tab.table, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(tab.table, "u")
    assert window.state.project.verdicts("frames") == dict.fromkeys(
        shown_keys(tab.table)[:3], "unsure"
    )
    window.state.undo()
    assert window.state.project.verdicts("frames") == {}


def test_a_held_key_and_another_kinds_key_judge_nothing(tab, window, qtbot):
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, "a", True)
    QApplication.sendEvent(tab.table, held)
    qtbot.keyClick(tab.table, "v")
    assert window.state.project.verdicts("frames") == {}


def test_a_verdict_that_cannot_be_saved_stays_on_its_row(tab, qtbot, monkeypatch, message_box):
    def fail(*_, **__):
        raise WorkbenchError(DISK_FULL)

    monkeypatch.setattr(tab.project.journal, "apply", fail)
    key = tab.table.current_key()
    qtbot.keyClick(tab.table, "a")
    assert message_box().text() == DISK_FULL
    assert (tab.table.current_key(), tab.table.current_row()["verdict"]) == (key, "")


def test_filters_by_verdict_text_and_threshold(table, qtbot):
    table.set_rows(made_up(["van", "bus", "Lorry", "idea"], proposed=[True, True, True, False]))
    qtbot.keyClicks(table, "sr")
    for verdict, text, below, items in (
        ("all", "", False, ["van", "bus", "Lorry"]),
        ("accepted", "", False, ["van"]),
        ("reject", "", False, ["bus"]),
        ("open", "", True, ["Lorry", "idea"]),
        ("all", "lor", True, ["Lorry"]),
    ):
        table.verdict_filter, table.text_filter, table.show_below = verdict, text, below
        table.rearrange()
        assert [key.item for key in shown_keys(table)] == items
    assert table.select_key(Key("similarity", "car", "noun", "bus"))
    assert table.current_key().item == "bus"


@pytest.mark.parametrize("rerank", [False, True])
def test_rows_down_to_the_cursor_never_move(table, rerank):
    random = np.random.default_rng(0)
    words = [f"word{number}" for number in range(30)]
    for _ in range(25):
        table.set_rows(made_up(list(random.choice(words, 20, replace=False))))
        table.select_place(cursor := int(random.integers(20)))
        before = shown_keys(table)
        new = list(random.choice(words, random.integers(1, 30), replace=False))
        table.update_rows(made_up(new), rerank=rerank)
        after = shown_keys(table)
        assert after[: cursor + 1] == before[: cursor + 1]
        assert table.current_key() == before[cursor]
        assert sorted(key.item for key in after) == sorted(
            {*new, *(key.item for key in before[: cursor + 1])}
        )
        staying = [key for key in before[cursor + 1 :] if key.item in new]
        assert rerank or after[cursor + 1 :][: len(staying)] == staying


@pytest.mark.parametrize("long_table", [1, 100])
def test_three_clicks_sort_up_down_and_back(table, settle, monkeypatch, long_table):
    monkeypatch.setattr("workbench.ui.table.LONG_TABLE", long_table)
    table.set_rows(made_up(["van", "Bus", "étude", "auto"]))
    for items in ("auto Bus étude van", "van étude Bus auto", "van Bus étude auto"):
        table.horizontalHeader().sectionClicked.emit(1)
        settle()
        assert [key.item for key in shown_keys(table)] == items.split()
        assert table.currentIndex().row() == 0


def test_a_long_queue_keeps_the_best_and_the_decided_and_says_so(tab, settle, monkeypatch):
    monkeypatch.setattr("workbench.ui.model_tab.LONGEST_QUEUE", 10)
    *_, worst = keys_of("frames", tab.project.candidates("frames", everything=True))
    tab.state.edit(tab.project.edits.decide, {worst: "unsure"})
    tab.set_all_headwords(True)
    settle()
    assert tab.thin.text().startswith("The best 11 of")
    assert tab.table.select_key(worst)


def test_headings_are_stepped_over_and_each_row_has_its_own_keys(table, window, qtbot):
    rows = [made_up(["van"], heading="Words"), made_up(["a b car"], "compounds", heading="Others")]
    table.set_rows(pd.concat(rows, ignore_index=True))
    assert list(table.order < 0) == [True, False, True, False]
    qtbot.keyClick(table, Qt.Key.Key_Down)
    assert table.current_key().kind == "compounds"
    qtbot.keyClicks(table, "gn")
    journal = window.state.project.journal
    assert [journal.value(key, fields.VERDICT) for key in shown_keys(table)] == [
        "narrower",
        "right",
    ]


def test_a_decided_key_that_the_corpus_lacks_says_so(tab, window, settle):
    key = Key("frames", "make", "verb", "NP PP(amid)")
    window.state.edit(tab.project.edits.decide, {key: "accept"})
    window.state.open_key(key)
    settle()
    assert tab.table.current_key() == key
    tab.table.copy(tab.table.selected_places())
    assert "not in the corpus" in QApplication.clipboard().text()
    assert "No corpus line" in tab.evidence.notice.text


def test_the_users_text_stays_text(table):
    table.set_rows(made_up(["=1+1", "<s>cat</s>"]))
    table.copy_all()
    assert "\t'=1+1\t" in QApplication.clipboard().text()
    tooltip = table.model().index(1, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;s&gt;cat" in tooltip


def test_a_note_survives_changing_row_changing_tab_and_quitting(tab, window, qtbot, folder):
    keys = shown_keys(tab.table)[:3]
    leaving = (lambda: tab.table.select_place(1), lambda: window.open_tab("corpus"), window.close)
    for place, leave in enumerate(leaving):
        window.open_tab("frames").table.select_place(place)
        qtbot.keyClicks(tab.evidence.note, f"note {place}")
        leave()
    with Project.open(folder) as project:
        notes = [project.journal.value(key, fields.NOTE) for key in keys]
    assert notes == ["note 0", "note 1", "note 2"]


def test_a_note_that_cannot_be_saved_holds_the_window_open(tab, window, qtbot, monkeypatch):
    def fail(*_):
        raise WorkbenchError(DISK_FULL)

    key, project = tab.table.current_key(), tab.project
    with monkeypatch.context() as patch:
        patch.setattr(project.edits, "note", fail)
        qtbot.keyClicks(tab.evidence.note, "precious")
        assert not window.close()
    assert window.close()
    with Project.open(project.folder) as reopened:
        assert reopened.journal.value(key, fields.NOTE) == "precious"


def test_lines_are_pinned_shortened_and_read_in_their_passage(tab, window, qtbot, settle):
    lines, key = tab.evidence.list, tab.table.current_key()
    assert lines.count < len(lines.lines)
    qtbot.keyClick(tab.table, Qt.Key.Key_Return)
    qtbot.keyClick(lines, Qt.Key.Key_Down)
    line = lines.current_line()
    qtbot.keyClick(lines, "p")
    assert list(fields.pins(tab.project.journal.record(key))) == [line.id]

    tab.evidence.shorten()
    dialog = window.findChild(ShortenDialog)
    dialog.text.setPlainText("We make it.")
    qtbot.keyClick(dialog.text, Qt.Key.Key_Return)
    pin = fields.pins(tab.project.journal.record(key))[line.id]
    assert (pin.text, pin.original) == ("We make it.", line.text)

    tab.show_evidence(key)
    settle()
    assert [each.id for each in lines.shown].count(line.id) == 1
    assert lines.document(0).toPlainText().endswith(" it. (shortened)")
    tab.evidence.open_passage()
    passage = tab.evidence.findChild(QTextBrowser).toPlainText()
    assert line.text in passage
    assert len(passage) > 2 * len(line.text)


def test_an_empty_tab_says_why_and_leads_on(tab, window, settle):
    window.state.go_to("work", "noun")
    settle()
    assert "No " in tab.notice.text
    tab.notice.button.click()
    settle()
    assert tab.table.current_key()[1:3] == ("work", "verb")


def test_a_hidden_tab_works_only_when_shown(tab, window, settle):
    window.open_tab("corpus")
    window.state.go_to("give", "verb")
    settle()
    assert tab.table.current_key().headword == "make"
    window.open_tab("frames")
    settle()
    assert tab.table.current_key().headword == "give"
