import json

from PySide6.QtCore import Qt

from workbench.export.formats import FORMATS
from workbench.keys import Key
from workbench.ui.exchange.dialogs import import_reference, open_export_dialog
from workbench.ui.exchange.import_dialog import ImportDialog

GIVE = Key("frames", "give", "verb", "NP NP NP")
TAKE = Key("frames", "take", "verb", "NP NP")
MAKE = Key("frames", "make", "verb", "NP NP")


def decide(state, verdicts):
    state.edit(state.project.edits.decide, verdicts)


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def test_the_export_dialog_previews_and_writes_what_was_chosen(window, settle, tmp_path):
    state = window.state
    dialog = open_export_dialog(state)
    settle()
    assert "no entry" in dialog.notice.text
    assert not dialog.confirm.isEnabled()
    decide(state, {GIVE: "accept", TAKE: "accept"})
    state.edit(state.project.edits.note, GIVE, "<b>bold</b>")
    for name in FORMATS:
        choose(dialog.format, name)
        settle()
        assert dialog.summary.text() == "2 entries"
        view = dialog.views.currentWidget()
        shown = str(view.values("note")) if view is dialog.grid else view.toPlainText()
        assert "<b>bold</b>" in shown or (view is dialog.source and "&lt;b&gt;bold" in shown)
    choose(dialog.format, "json")
    dialog.words.setText("gave")
    choose(dialog.scope, "typed")
    dialog.export_to(path := tmp_path / "a.json")
    settle()
    assert [entry["headword"] for entry in json.loads(path.read_bytes())["entries"]] == ["give"]


def test_conflicts_are_settled_one_by_one_beside_their_evidence(window, settle, qtbot, tmp_path):
    state = window.state
    decide(state, before := {GIVE: "accept", TAKE: "accept"})
    rows = [(*Key._fields, "verdict"), *((*key, "reject") for key in (GIVE, TAKE, MAKE))]
    (path := tmp_path / "bo.csv").write_text("\n".join(map(",".join, rows)))
    dialog = ImportDialog(state, path)
    dialog.open()
    settle()
    assert dialog.totals.frame.iloc[0].tolist()[:5] == ["Frames", 1, 0, 2, 2]
    assert len(dialog.evidence.list.lines) == len(state.project.evidence(GIVE))
    assert state.project.verdicts("frames") == before
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    qtbot.keyClick(dialog.conflicts, Qt.Key.Key_T)
    dialog.confirm.click()
    settle()
    assert state.project.verdicts("frames") == {GIVE: "reject", TAKE: "accept", MAKE: "reject"}
    state.undo()
    assert state.project.verdicts("frames") == before


def test_a_malformed_file_is_explained(window, settle, tmp_path):
    (path := tmp_path / "bo.csv").write_text("kind,headword,pos,item,verdict\nframes,a,verb,NP,hm")
    dialog = ImportDialog(window.state, path)
    dialog.open()
    settle()
    assert "row 2" in dialog.notice.text
    assert not dialog.confirm.isEnabled()


def test_the_lexicon_tab_shows_entries_decisions_and_reports(window, settle, qtbot, tmp_path):
    state, tab = window.state, window.open_tab("lexicon")
    settle()
    assert "still empty" in tab.notice.text
    decide(state, {GIVE: "accept", TAKE: "reject"})
    settle()
    page = tab.dictionary.page.toPlainText()
    assert page.startswith("give verb")
    assert "NP NP NP" in page
    choose(tab.view, "decisions")
    settle()
    assert set(tab.decisions.table.values("verdict")) == {"accept", "reject"}
    choose(tab.view, "unattested")
    settle()
    assert "no dictionary" in tab.notice.text

    (path := tmp_path / "old.csv").write_text("headword,frame\nmake,NP PP(athwart)")
    import_reference(state, path)
    settle()
    table = tab.revision.table
    assert (tab.view.currentData(), table.current_key()) == ("unlisted", MAKE)
    qtbot.keyClick(table, Qt.Key.Key_A)
    assert state.project.verdicts("frames")[MAKE] == "accept"
    for view, filled in {"missing": True, "unattested": True, "new": False}.items():
        choose(tab.view, view)
        settle()
        assert (tab.notice.text == "") == filled
