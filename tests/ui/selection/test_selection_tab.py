import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from workbench.keys import Key


@pytest.fixture
def tab(window, settle):
    window.state.go_to("protect", "verb")
    tab = window.open_tab("selection")
    settle()
    return tab


def turn_to(tab, page, settle):
    tab.pictures.setCurrentWidget(page)
    settle()


def test_relations_lead_with_classes_and_can_be_chosen(tab, settle):
    assert tab.table.text(0, tab.table.columns[0]) == "Objects of protect"
    assert tab.table.current_row()["type"] == "class"
    assert tab.chart.profile.bars[0].key == tab.table.current_key()
    assert "pronouns" in tab.chart.note.text()

    assert tab.table.frame["relation"].nunique() > 1
    tab.relation.setCurrentIndex(tab.relation.findText("Objects of protect"))
    tab.relation.activated.emit(tab.relation.currentIndex())
    tab.state.go_to("make", "verb")
    settle()
    assert set(tab.table.frame["relation"]) == {"objects of make"}
    assert tab.chart.profile.heading == "objects of make"


def test_a_class_is_renamed_and_accepted(tab, qtbot, settle):
    key = tab.table.current_key()
    tab.rename()
    dialog = tab.findChild(QInputDialog)
    dialog.setTextValue("<b>work</b>")
    dialog.accept()
    settle()
    assert tab.table.current_row()["label"] == "<b>work</b>"
    qtbot.keyClick(tab.table, "a")
    assert tab.project.verdicts("selection") == {key: "accept"}


def test_the_tree_is_walked_and_a_class_accepted_from_it(tab, qtbot, settle):
    turn_to(tab, tab.tree, settle)
    assert tab.tree.current_key() == tab.table.current_key()
    qtbot.keyClick(tab.tree.tree, Qt.Key.Key_Left)
    above = tab.tree.current_key()
    settle()
    assert above != tab.table.current_key()
    assert tab.evidence.key == above
    tab.tree.accept.click()
    settle()
    assert tab.project.verdicts("selection") == {above: "accept"}
    assert tab.table.current_key() == above

    turn_to(tab, tab.verbs, settle)
    assert tab.verbs.table.current_row()["verb"] == "protect"
    assert tab.verbs.table.frame["corrected"].is_monotonic_decreasing


def test_any_pair_is_explained_and_can_be_added(tab, qtbot, settle):
    turn_to(tab, tab.pair, settle)
    qtbot.keyClicks(tab.pair.word, "schools")
    settle()
    assert tab.pair.verdict.text().startswith("protect school: ")
    assert "in the corpus" in tab.pair.reasons.toPlainText()
    tab.pair.accept.click()
    settle()
    assert tab.table.current_key() == Key("selection", "protect", "verb", "object: school")
    assert "You accepted it." in tab.pair.reasons.toPlainText()


def test_a_noun_gets_a_likely_class_and_every_page_says_why_it_is_empty(tab, settle):
    tab.state.go_to("worker", "noun")
    turn_to(tab, tab.noun, settle)
    assert "it is likely to be:\n\n[" in tab.noun.answer.toPlainText()
    tab.state.go_to("zzyzx", "noun")
    for page in (tab.noun, tab.chart, tab.tree, tab.pair):
        turn_to(tab, page, settle)
        assert page.notice.text


def test_the_queue_of_all_headwords_names_each_relation(tab, settle):
    tab.set_all_headwords(True)
    settle()
    assert {"headword", "members"} <= {column.name for column in tab.table.columns}
    assert tab.chart.profile.heading == tab.table.current_row()["relation"]
