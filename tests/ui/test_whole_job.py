"""From files to an exported lexicon, through the window and real worker processes."""

import json

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from workbench.keys import KINDS
from workbench.project import Project
from workbench.ui.add_texts import AddTextsDialog
from workbench.ui.exchange.export_dialog import ExportDialog

VERDICT_KEYS = {
    "frames": ("a", "accept"),
    "attachment": ("v", "verb"),
    "selection": ("a", "accept"),
    "similarity": ("s", "synonym"),
    "compounds": ("l", "left"),
}


def drop(window, path):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, *buttons))


def test_text_in_verdicts_by_key_lexicon_out(
    qtbot, new_window, settle, speeches, english, tmp_path
):
    window, folder = new_window(), tmp_path / "lexicon"
    drop(window, speeches / "Republican")
    dialog = window.findChild(AddTextsDialog)
    settle()
    assert "Congress" in dialog.text.toPlainText()
    assert dialog.language.currentText() == "English"
    dialog.folder.setText(str(folder))
    dialog.confirm.click()

    arrivals = []
    window.state.arrived.connect(arrivals.append)
    waiting, builder = window.open_tab("frames"), window.state.builder
    qtbot.waitUntil(lambda: "being analysed" in waiting.notice.text)
    qtbot.waitUntil(lambda: not builder.running, timeout=300_000)
    assert not builder.stopped
    assert {"corpus", *KINDS} <= set(arrivals)

    window.activateWindow()
    settle()
    assert waiting.table.current_key()
    window.view.focus_search()
    qtbot.keyClicks(window.view.search, "Made\r")
    assert window.state.entry[1:3] == ("make", "verb")
    given, rejected = {}, []
    for kind, (letter, verdict) in VERDICT_KEYS.items():
        tab = window.open_tab(kind)
        tab.set_all_headwords(kind in ("attachment", "compounds"))
        settle()
        given[tab.table.current_key()] = verdict
        assert tab.evidence.list.count
        qtbot.keyClick(window.focusWidget(), letter)
        rejected.append(tab.table.current_key())
        qtbot.keyClick(window.focusWidget(), "r")
    expected = given | dict.fromkeys(rejected, "reject")
    assert len(expected) == 10
    with Project.open(folder) as on_disk:
        assert {k: v for kind in KINDS for k, v in on_disk.verdicts(kind).items()} == expected
    window.close()

    window = new_window()
    window.reopen()
    settle()
    assert window.view.tabs.name == "compounds"
    assert window.state.entry.headword == "make"
    window.view.export()
    dialog = window.findChild(ExportDialog)
    dialog.format.setCurrentIndex(dialog.format.findData("json"))
    dialog.export_to(tmp_path / "lexicon.json")
    window.close()

    exported = json.loads((tmp_path / "lexicon.json").read_bytes())
    entries = [e for entry in exported["entries"] for e in (entry, *entry.get("subentries", ()))]
    items = [item for entry in entries for sense in entry["senses"] for item in sense["items"]]
    assert {(item["kind"], item["item"], item["verdict"]) for item in items} == {
        (key.kind, key.item, verdict) for key, verdict in given.items()
    }
    source = " ".join(path.read_text(encoding="utf-8") for path in speeches.glob("*/*.txt"))
    for item in items:
        if item["kind"] != "similarity":
            assert item["count"] > 0
            assert item["examples"][0]["text"] in source
    assert sum(decision["value"] == "reject" for decision in exported["decisions"]) == 5
