import numpy as np
import pytest
from PySide6.QtCore import Qt, QUrl

from workbench.keys import Key
from workbench.ui.similarity.placing import place


@pytest.fixture
def tab(window, settle):
    window.state.go_to("country", "noun")
    tab = window.open_tab("similarity")
    settle()
    return tab


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def test_the_map_selects_shows_verdicts_and_leads_on(tab, qtbot, settle):
    assert "nation" in tab.rows["item"][:3].tolist()
    key, view = tab.table.key(3), tab.map.view

    def spot():
        return view.mapFromScene(tab.map.labels[key].area().center())

    before = spot()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=before)
    assert tab.table.current_key() == key
    qtbot.keyClicks(tab.table, "b")
    settle()
    assert tab.map.labels[key].text() == f"↑ {key.item}"
    assert (spot() - before).manhattanLength() <= 2

    qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=before)
    qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=before)
    settle()
    assert tab.state.entry == Key.entry(key.item, "noun")
    assert tab.rows.set_index("item").loc["country", "inverse"] == "narrower"
    assert tab.map.labels[Key("similarity", key.item, "noun", "country")].text() == "↓ country"
    assert tab.project.verdicts("similarity") == {key: "broader"}


def test_contexts_and_differences_lead_to_lines(tab, qtbot, settle):
    tab.table.select_key(Key("similarity", "country", "noun", "nation"))
    settle()
    tab.shared.table.select_place(1)
    settle()
    context = tab.shared.table.current_row()
    assert len(tab.evidence.list.lines) == context["first"] + context["second"]
    assert context["pattern"] in tab.evidence.summary.text()

    tab.pictures.setCurrentWidget(tab.differences)
    qtbot.keyClicks(tab.differences.other, "Jobs\r")
    settle()
    assert "Rather job" in tab.differences.page.toPlainText()
    tab.differences.page.anchorClicked.emit(QUrl("#0"))
    settle()
    assert "~" in tab.evidence.summary.text()
    assert tab.evidence.key.item == "job"


def test_words_are_added_by_hand(tab, qtbot, settle):
    for typed in ("Homelands", "<b>free/adjective", "countries"):
        qtbot.keyClicks(tab.adder, f"{typed}\r")
        settle()
    items = {key.item: verdict for key, verdict in tab.project.verdicts("similarity").items()}
    assert items == {"homeland": "accept", "<b>free/adjective": "accept"}
    assert tab.map.labels[tab.table.current_key()].text() == "✓ <b>free (adjective)"


def test_a_textbook_measure_in_a_chosen_space(tab, settle):
    assert not tab.space.isVisible()
    choose(tab.method, "irad")
    choose(tab.space, "word")
    settle()
    assert tab.unit.isVisible() and tab.unit.currentText() == "Paragraph"
    assert (tab.rows["score"] < 0).all() and tab.rows["item"].str.contains("/").any()
    assert tab.shared.table.row(1)["relation"] == "in a paragraph with"
    choose(tab.method, "default")
    settle()
    assert tab.rows["score"][0] > 0 and not tab.unit.isVisible()


def test_no_pane_is_blank_without_rows(window, settle):
    window.state.go_to("unicorn", "noun")
    tab = window.open_tab("similarity")
    settle()
    assert all(pane.notice.text for pane in (tab, tab.map, tab.shared, tab.differences))


@pytest.mark.parametrize("seed", range(3))
def test_labels_never_overlap(seed):
    random = np.random.default_rng(seed)
    sizes = np.column_stack([random.uniform(30, 110, 45), np.full(45, 18)])
    centres = place(random.normal(0, 40, (45, 2)), sizes, np.array([200, 90]))
    overlaps = (abs(centres[:, None] - centres) < (sizes[:, None] + sizes) / 2).all(axis=2)
    assert overlaps.sum() == len(centres)
