import pytest

from workbench.models.compounds.model import Pair
from workbench.ui.compounds.trees import describe


@pytest.fixture
def tab(window, settle):
    tab = window.open_tab("compounds")
    tab.set_all_headwords(True)
    settle()
    return tab


def test_both_trees_come_with_each_pairs_evidence(tab):
    first, second, third = tab.model.written(tab.table.current_key())
    texts = tab.trees.texts
    assert {f"{first} {second}", f"{second} {third}", f"{first} {third}"} <= set(texts)
    assert {"left", "right"} <= {text.split()[0] for text in texts if text.endswith("%")}
    assert describe(Pair(0)) == describe(Pair(cosine=float("nan"))) == "no evidence"


def test_a_language_without_compounds_is_named_whatever_the_headword(tab, settle, monkeypatch):
    monkeypatch.setattr(tab.model, "obstacle", lambda _: "Bracketing does not apply.")
    tab.state.go_to("give", "verb")
    settle()
    assert "does not apply" in tab.notice.text


def test_accuracy_is_plotted_from_verdicts_or_a_gold_file(tab, qtbot, settle, tmp_path):
    assert "gold file" in tab.accuracy.notice.text
    qtbot.keyClicks(tab.table, "llllgg")
    tab.change_settings(method="lsi-adjacency")
    settle()
    assert len(tab.accuracy.item.listDataItems()) == 3
    assert "always left: 67% of 6 compounds" in tab.accuracy.captions[-1].text()
    assert sum(text.startswith("cosine") for text in tab.trees.texts) == 2

    gold = tmp_path / "gold.csv"
    gold.write_text("word1,word2,word3,answer\n" + "health,care,costs,right\n" * 5)
    tab.plot_gold(gold)
    settle()
    assert "always left: 0% of 5 compounds" in tab.accuracy.captions[-1].text()
    gold.write_text("word1,word2\nhealth,care\n")
    tab.plot_gold(gold)
    settle()
    assert "word3" in tab.accuracy.notice.text
