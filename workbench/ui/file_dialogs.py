"""Asking for files and folders without blocking the caller."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.errors import WorkbenchError
from workbench.ui.messages import report


def choose_files(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> None:
    _open(_dialog(parent, title, QFileDialog.FileMode.ExistingFiles), then)


def choose_file(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _open(_dialog(parent, title, QFileDialog.FileMode.ExistingFile), lambda paths: then(paths[0]))


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _open(_dialog(parent, title, QFileDialog.FileMode.Directory), lambda paths: then(paths[0]))


def choose_target(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], then: Callable[[Path], object]
) -> None:
    """A file to write. `kinds` gives the name of each ending: {"png": "PNG picture"}."""
    endings = {f"{kind} (*.{ending})": ending for ending, kind in kinds.items()}
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.selectFile(name)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    _open(dialog, lambda paths: then(paths[0]))


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def _dialog(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def _open(dialog: QFileDialog, then: Callable[[list[Path]], object]) -> None:
    def use_choice() -> None:
        try:
            then([Path(name) for name in dialog.selectedFiles()])
        except (WorkbenchError, OSError) as error:
            report(error)

    dialog.accepted.connect(use_choice)
    dialog.open()
