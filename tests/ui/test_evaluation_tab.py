import pytest
from PySide6.QtCore import QPointF, Qt

from workbench.models.model import Settings
from workbench.review.proposals import keys_of


@pytest.fixture
def tab(window, settle):
    tab = window.open_tab("evaluation")
    settle()
    return tab


def test_a_method_is_not_scored_on_what_it_has_learnt(tab, window, settle):
    assert "Nothing to measure" in tab.notice.text
    rows = tab.project.candidates("frames").head(20)
    window.state.edit(tab.project.edits.decide, dict.fromkeys(keys_of("frames", rows), "reject"))
    tab.invalidate()
    settle()
    measures = tab.table.frame.set_index("method")
    assert measures.loc["baseline", "accuracy"] == 1
    assert measures.loc["default", "accuracy"] < 0.2
    assert "no random sample" in tab.caveat.text()


def test_a_click_on_the_curve_sets_the_threshold(tab, qtbot, settle, tmp_path):
    gold = "verb\tframe\tshare\ngive\tNP NP NP\t0.5\ngive\tNP NP\t0.5\nhope\tNP S\t1\n"
    (tmp_path / "gold.tsv").write_text(gold)
    tab.use_gold(tmp_path / "gold.tsv")
    settle()
    curve, plot = tab.plot.curve, tab.plot
    point = plot.item.vb.mapViewToScene(QPointF(0.3, 0.98))
    qtbot.mouseClick(plot.view.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())
    settings = tab.project.settings("frames")
    assert settings == Settings(threshold=pytest.approx(curve.threshold[0], rel=1e-4))


def test_a_random_sample_is_drawn_and_judged_in_place(tab, qtbot, settle):
    tab.draw()
    settle()
    table = tab.sample.review.table
    assert len(table.order) == 50
    for key in "aar":
        qtbot.keyClick(table, key)
    tab.invalidate()
    settle()
    assert tab.trials["default"].truth.tolist() == [True, True, False]
