"""The three ways in and out, as the window's menu calls them."""

from pathlib import Path

from workbench.keys import Key
from workbench.review.reference import listed_keys, set_reference
from workbench.review.wording import plural
from workbench.ui.exchange.export_dialog import ExportDialog
from workbench.ui.exchange.import_dialog import ImportDialog
from workbench.ui.file_dialogs import choose_file
from workbench.ui.messages import report
from workbench.ui.runner import Runner
from workbench.ui.state import State


def open_export_dialog(state: State) -> ExportDialog:
    dialog = ExportDialog(state)
    dialog.open()
    return dialog


def open_import_dialog(state: State) -> None:
    title = "Import decisions: a JSON export, or a table with verdicts"
    choose_file(state.window, title, lambda path: ImportDialog(state, path).open())


def open_reference_dialog(state: State) -> None:
    title = "Import a dictionary to revise: a JSON export, or a table of headwords"
    choose_file(state.window, title, lambda path: import_reference(state, path))


def import_reference(state: State, path: Path) -> None:
    project = state.project

    def work() -> tuple[int, set[Key]]:
        keys = listed_keys(project, path)
        return len(keys), set_reference(project.journal, path.name, keys)

    def show(outcome: tuple[int, set[Key]]) -> None:
        state.announce(outcome[1])
        state.open_tab("lexicon", "unlisted")
        state.say(f"{path.name} lists {plural(outcome[0], 'item')}.")

    def fail(error: Exception) -> None:
        state.say("")
        report(error)

    state.say(f"Reading {path.name}…")
    Runner(state, writes=True).run(work, show, fail)
