import pytest
from PySide6.QtWidgets import QMessageBox

from workbench.keys import Key
from workbench.models.attachment.notation import Case
from workbench.models.choice import SETTLED
from workbench.ui import runner


@pytest.fixture
def tab(window, settle):
    window.state.go_to("make", "verb")
    tab = window.open_tab("attachment")
    settle()
    return tab


def shown(tab, column):
    return tab.table.values(column)[tab.table.order].tolist()


def choose(box, value, settle):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())
    settle()


def test_the_queues_and_filters(tab, qtbot, settle):
    assert shown(tab, "parser")[0] != shown(tab, "prediction")[0]
    assert shown(tab, "count") == sorted(shown(tab, "count"), reverse=True)
    disputed = len(tab.table.order)
    choose(tab.queue, "uncertain", settle)
    strengths = [abs(score) for score in shown(tab, "score")]
    assert strengths == sorted(strengths)
    assert len(strengths) > disputed
    qtbot.keyClicks(tab.filters["preposition"], "Of")
    settle()
    assert {item.split()[1] for item in shown(tab, "item")} == {"of"}
    qtbot.keyClicks(tab.filters["noun"], "wug")
    settle()
    assert "No case has these words" in tab.notice.text


def test_the_picture_has_the_sentence_both_arcs_and_the_counts(tab):
    case, texts = Case.of(tab.table.current_key()), tab.arcs.texts
    line = tab.evidence.list.current_line()
    assert {line.text[mark.start : mark.end] for mark in line.marks} <= set(texts)
    assert {"verb", "noun"} <= {text.split()[0] for text in texts if text.endswith("%")}
    assert f"make + {case.preposition}" in texts
    assert f"λ = {tab.table.current_row()['score']:+.2f}" in texts[-1]


def test_a_verdict_on_a_group_settles_all_its_cases(tab, qtbot, settle):
    choose(tab.grouping, "verb", settle)
    group = Key("attachment", "make", "verb", "* in *")
    assert tab.table.select_key(group)
    qtbot.keyClicks(tab.table, "n")
    settle()
    assert tab.project.verdicts("attachment") == {group: "noun"}
    rows = tab.project.candidates("attachment", "make")
    cases = rows[rows["item"].str.contains(r"[^*] in ")]
    assert set(cases["score"]) == {-SETTLED}


def test_the_threshold_shows_coverage_and_precision(tab, qtbot, settle):
    qtbot.keyClicks(tab.table, "a")
    settle()
    line = tab.histogram.lines[0]
    line.setValue(0)
    line.sigDragged.emit(line)
    assert "100% of" in tab.histogram.coverage.text()
    assert tab.histogram.precision.text() == "Precision 100%, on 1 verdict of yours"
    line.setValue(-2)
    line.sigDragged.emit(line)
    line.sigPositionChangeFinished.emit(line)
    assert tab.histogram.lines[1].value() == tab.settings.threshold == 2
    assert "100% of" not in tab.histogram.coverage.text()


def test_accepting_in_bulk_is_one_step_that_is_no_evidence(tab, qtbot, settle, message_box):
    own = tab.table.current_key()
    qtbot.keyClicks(tab.table, "e")
    tab.histogram.move_to(0)
    tab.accept_beyond()
    box = message_box()
    next(b for b in box.buttons() if box.buttonRole(b) == QMessageBox.ButtonRole.AcceptRole).click()
    settle()
    knowledge = tab.project.knowledge("attachment")
    assert knowledge.bulk == knowledge.verdicts.keys() - {own}
    assert len(knowledge.bulk) > 10
    assert "no verdict" in tab.histogram.precision.text()
    tab.project.journal.undo()
    assert tab.project.verdicts("attachment") == {own: "either"}


def test_closing_waits_for_verdicts_in_bulk(tab, settle, message_box):
    tab.histogram.move_to(0)
    tab.accept_beyond()
    box = message_box()
    next(b for b in box.buttons() if box.buttonRole(b) == QMessageBox.ButtonRole.AcceptRole).click()
    runner.finish_writing()
    saved = len(tab.project.verdicts("attachment"))
    settle()
    assert saved == len(tab.project.verdicts("attachment")) > 10


def test_a_decided_case_that_the_corpus_lacks_is_shown(tab, window, settle):
    key = Case("make", "wug", "with", "dax").key
    window.state.edit(tab.project.edits.decide, {key: "verb"})
    window.state.open_key(key)
    settle()
    assert tab.table.current_key() == key
    assert tab.table.current_row()["count"] == 0
