import pytest
from PySide6.QtCore import Qt

from workbench.keys import Key
from workbench.ui.frames.dialogs import AddFrameDialog, CueDialog

TOLD_THAT = Key("frames", "tell", "verb", "NP NP S")


@pytest.fixture
def tab(window, settle):
    window.state.open_key(TOLD_THAT)
    tab = window.open_tab("frames")
    settle()
    return tab


def shown(tab, column):
    return tab.table.values(column)[tab.table.order].tolist()


def test_a_frame_comes_with_its_share_reasons_and_fillers(tab):
    row = tab.table.current_row()
    assert row["label"] == "tell sb that …"
    assert dict(tab.chart.bars)[TOLD_THAT] == row["share"]
    assert tab.details.status.text().startswith("Proposed")
    assert f"Found in {row['count']} of" in tab.details.text.toPlainText()
    assert "subject" in tab.details.text.toPlainText()


def test_the_slider_moves_the_threshold_at_once_and_keeps_it(tab, qtbot, settle):
    before = shown(tab, "item")
    tab.slider.setValue(tab.slider.minimum())
    assert set(shown(tab, "item")) > set(before)
    qtbot.waitUntil(lambda: tab.settings.threshold == -4)
    tab.reset.click()
    settle()
    assert shown(tab, "item") == before


def test_shares_split_by_metadata(tab, settle):
    tab.chart.field.setCurrentIndex(1)
    tab.chart.field.activated.emit(1)
    settle()
    assert [key for key, _ in tab.chart.bars].count(TOLD_THAT) > 1


def test_other_verbs_and_back(tab, qtbot, settle):
    tab.details.others.click()
    settle()
    assert set(shown(tab, "item")) == {"NP NP S"}
    verb = next(verb for verb in shown(tab, "headword") if verb != "tell")
    tab.table.select_key(TOLD_THAT._replace(headword=verb))
    qtbot.keyClick(tab.table, Qt.Key.Key_Return)
    settle()
    assert set(shown(tab, "headword")) == {verb} == {tab.state.entry.headword}


def test_a_mistyped_frame_is_explained(tab, settle):
    tab.show_other_verbs()
    tab.sought.setText("NP <b>")
    tab.sought.returnPressed.emit()
    settle()
    assert "“NP <b>” is not a frame" in tab.notice.text


def test_adding_a_missed_frame(tab, window, settle):
    tab.add.click()
    dialog = window.findChild(AddFrameDialog)
    dialog.prepositions.setText("a, b, c")
    dialog.confirm.click()
    assert "two prepositions" in dialog.problem.text()
    dialog.prepositions.setText("Against ")
    dialog.confirm.click()
    settle()
    key = TOLD_THAT._replace(item="NP PP(against)")
    assert tab.project.verdicts("frames") == {key: "accept"}
    assert tab.table.current_key() == key


def test_editing_brents_cues(tab, window, settle):
    tab.edit_cues()
    dialog = window.findChild(CueDialog)
    rate = dialog.table.item(
        dialog.table.findItems("NP NP S", Qt.MatchFlag.MatchExactly)[0].row(), 2
    )
    rate.setText("often")
    dialog.confirm.click()
    assert "between 0 and 1" in dialog.problem.text()
    rate.setText("0.01")
    dialog.confirm.click()
    tab.change_settings(method="brent")
    tab.alpha.setValue(0.25)
    settle()
    assert tab.rows.set_index("item")["error_rate"]["NP NP S"] == 0.01
    assert tab.threshold == 2
