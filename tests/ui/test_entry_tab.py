import pytest
from PySide6.QtCore import Qt

from workbench.keys import Key

GIVING = Key("frames", "give", "verb", "NP NP NP")


@pytest.fixture
def tab(window, settle):
    window.state.go_to("give", "verb")
    tab = window.open_tab("entry")
    settle()
    return tab


def test_the_page_has_every_model_and_previews_what_is_accepted(tab, qtbot, settle):
    assert {"frames", "selection", "similarity"} <= set(tab.table.frame["kind"])
    assert "of 12 documents" in tab.figures.text() and "empty" in tab.preview.text
    tab.table.select_key(GIVING)
    qtbot.keyClick(tab.table, "a")
    settle()
    assert tab.project.verdicts("frames") == {GIVING: "accept"}
    assert "give sb sth" in tab.page.toPlainText()


def test_items_and_examples_move_between_senses(tab, qtbot, settle):
    definition = tab.senses.boxes["definition"]
    qtbot.keyClicks(definition, "to <b>hand</b> over")
    tab.senses.add()
    qtbot.keyClicks(definition, "to allow")
    qtbot.keyClicks(tab.senses.boxes["register"], "zz")
    tab.table.select_key(GIVING)
    qtbot.keyClick(tab.table, "a")
    tab.table.select_key(GIVING)
    tab.table.setFocus()
    qtbot.keyClick(tab.table, "2", Qt.KeyboardModifier.AltModifier)
    tab.show_uses()
    settle()
    tab.move_to_sense(1)
    settle()
    first, second = tab.project.entries([("give", "verb")])[0].senses
    assert (first.definition, first.items, first.examples) == ("to <b>hand</b> over", [], [])
    assert (second.definition, second.register) == ("to allow", "zz")
    assert [item.key for item in second.items] == [GIVING] and len(second.examples) == 1
    assert "to <b>hand</b> over" in tab.page.toPlainText()


def test_a_definition_being_typed_stays_with_its_headword(tab, window, qtbot, settle):
    qtbot.keyClicks(tab.senses.boxes["definition"], "to hand over")
    window.state.go_to("tax", "noun")
    settle()
    assert not tab.senses.boxes["definition"].text()
    assert [(e.headword, e.senses[0].definition) for e in tab.project.entries()] == [
        ("give", "to hand over")
    ]
