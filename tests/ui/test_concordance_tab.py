import csv
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.ui import runner
from workbench.ui.concordance import tab as concordance


@pytest.fixture
def tab(window, settle):
    window.state.go_to("tax", "noun")
    tab = window.open_tab("concordance")
    settle()
    return tab


def test_it_follows_the_headword_and_filters_sorts_copies_and_exports(tab, settle, tmp_path):
    assert len(tab.table.order) == len(tab.project.search('[lemma="tax" & pos="NOUN"]')) > 50
    tab.field.setCurrentIndex(1)
    tab.field.activated.emit(1)
    tab.table.sort_wanted.emit("right")
    settle()
    rows = list(tab.result.shown.rows())
    assert rows and all(f"/{tab.value.currentData()}/" in row[4] for row in rows)
    following = [row[2].split()[0].lower()[0] for row in rows]
    assert following == sorted(following)
    tab.table.copy_all()
    assert len(QApplication.clipboard().text().splitlines()) == len(rows) + 1
    tab.export(tmp_path / "lines.csv")
    settle()
    with (tmp_path / "lines.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["match"] for row in csv.DictReader(file)] == [row[1] for row in rows]


def test_closing_waits_for_every_export(tab, settle, tmp_path, monkeypatch):
    go_on, write_csv = threading.Event(), concordance.write_csv
    monkeypatch.setattr(concordance, "write_csv", lambda *what: go_on.wait() and write_csv(*what))
    paths = [tmp_path / f"{number}.csv" for number in range(4)]
    for path in paths:
        tab.export(path)
    go_on.set()
    runner.finish_writing()
    written = [path.exists() for path in paths]
    settle()
    assert all(written)


def test_a_wrong_query_is_selected_at_the_place(tab, qtbot, settle):
    tab.query.setText('"tax" [lema="cut"]')
    qtbot.keyClick(tab.query, Qt.Key.Key_Return)
    settle()
    assert tab.query.selectedText() == "lema" and "character 8" in tab.problem.text()


def test_a_line_can_be_pinned_for_the_headword(tab, qtbot):
    tab.table.setFocus()
    qtbot.keyClick(tab.table, "p")
    [example] = tab.project.entries()[0].senses[0].examples
    assert example.pinned and "tax" in example.text.lower()
