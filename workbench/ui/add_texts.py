"""Choosing texts for a project, with a look at them as they will be read."""

import threading
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import platformdirs
from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.annotation import packs
from workbench.building.intake import MAY_HOLD_TABLES
from workbench.building.language import UNDETERMINED, has_text
from workbench.building.request import Request
from workbench.project import Project
from workbench.reading.document import Document, ReadOptions, Skipped, SourceFile
from workbench.reading.sources import find_files, guess_language, preview
from workbench.review.wording import plural
from workbench.ui.dialog import Dialog
from workbench.ui.file_dialogs import choose_files, choose_folder, dropped_paths
from workbench.ui.messages import TITLE
from workbench.ui.runner import Runner
from workbench.ui.table import Column, FrameTable
from workbench.ui.widgets import (
    Notice,
    button,
    card,
    choice,
    holder,
    label,
    row,
    split,
    yielding,
)

FILES_SAMPLED = 5
# The PDF library allows one thread at a time.
_reading = threading.Lock()


class Survey(NamedTuple):
    files: list[SourceFile]
    language: str | None
    columns: tuple[str, ...]
    """To choose from, if it is unclear which column of a table holds the text."""


def survey(paths: Sequence[Path]) -> Survey:
    files = find_files(paths)
    tables = [file for file in files if MAY_HOLD_TABLES & set(map(str.lower, file.path.suffixes))]
    sampled = [*files[:: 1 + len(files) // FILES_SAMPLED], *tables[:FILES_SAMPLED]]
    read = [_preview(file, ReadOptions()) for file in sampled]
    texts = [Document("", paragraphs=[text]) for text in read if text and isinstance(text, str)]
    votes = Counter(filter(None, map(guess_language, texts)))
    columns = (name for result in read if isinstance(result, Skipped) for name in result.columns)
    return Survey(
        files, max(votes, key=votes.__getitem__, default=None), (*dict.fromkeys(columns),)
    )


def _preview(file: SourceFile, options: ReadOptions) -> str | Skipped:
    with _reading:
        return preview(file, options)


def unused_folder(parent: Path, name: str) -> Path:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(parent / each for each in names if not (parent / each).exists())


class AddTextsDialog(Dialog):
    requested = Signal(object, object)
    """With the project's folder and the Request."""

    def __init__(self, parent: QWidget, project: Project | None, paths: Sequence[Path]) -> None:
        """Without a project, it also asks where to make one."""
        super().__init__(parent, *(("Add texts", "Add") if project else ("New project", "Create")))
        self.paths: list[Path] = []
        self._project = project
        self._model: Path | None = None
        self._files: list[SourceFile] = []
        self._surveyor, self._reader = Runner(self), Runner(self)
        self.table = FrameTable("Files", [Column("name", "File")])
        self.table.row_selected.connect(self._read)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The text as it is read")
        self.files_notice, self.text_notice = Notice(self.table), Notice(self.text)
        self.tally = label("", "muted")
        self.language = choice("Language", packs.LANGUAGES, self._choose_language)
        self.pack = yielding(label("", "muted", wrap=True))
        self.column = choice("Text column", {}, lambda _: self._read())
        self.folder = QLineEdit()
        self.problem = label("", "problem", wrap=True)
        self._language_is_set = bool(project and has_text(project.manifest))
        if project and self._language_is_set:
            self._show_language(project.language or UNDETERMINED)
            self.language.setEnabled(False)
        self._lay_out()
        self.setAcceptDrops(True)
        self._describe_pack()
        self._suggest_folder(platformdirs.user_documents_path() / TITLE)
        self.add(paths)

    def _lay_out(self) -> None:
        adding = row(
            button("Add files…", lambda: choose_files(self, "Texts", self.add)),
            button("Add a folder…", lambda: choose_folder(self, "Texts", lambda p: self.add([p]))),
            button("Clear", self._clear, "quiet"),
            None,
            self.tally,
        )
        heading = label("The text as it will be read", "heading")
        panes = split(
            (card(adding, self.files_notice, stretch=self.files_notice), 2),
            (card(heading, self.text_notice, stretch=self.text_notice), 3),
        )
        self.form = QFormLayout()
        self.form.addRow("&Text column", self.column)
        self.form.setRowVisible(self.column, False)
        model = button(
            "Use a model folder…",
            lambda: choose_folder(self, "A spaCy model's folder", self.use_model),
            "quiet",
            "Parse with a spaCy model that is on this computer, in place of the language pack.",
        )
        self.form.addRow(
            "Language", holder(row(self.language, self.pack, model, stretch=self.pack))
        )
        if self._project is None:
            browse = button("Choose…", lambda: choose_folder(self, "Where", self._choose_parent))
            self.folder.setAccessibleName("Project folder")
            self.form.addRow("Project folder", holder(row(self.folder, browse)))
        self.problem.hide()
        self.lay_out(panes, self.form, self.problem, stretch=panes)
        self.resize(960, 580)

    @property
    def busy(self) -> bool:
        return self._surveyor.busy or self._reader.busy

    def add(self, paths: Sequence[Path]) -> None:
        self.paths = wanted = list(dict.fromkeys([*self.paths, *paths]))
        self.confirm.setEnabled(False)
        self.files_notice.say("Looking through the files…")
        self.text_notice.say("", "The start of the selected file shows here.")
        self._suggest_folder(Path(self.folder.text()).parent)
        self._surveyor.run(lambda: survey(wanted), self._show_survey, self.files_notice.fail)

    def _clear(self) -> None:
        self.paths = []
        self.add([])

    def _show_survey(self, found: Survey) -> None:
        self._files = found.files
        self.tally.setText(plural(len(found.files), "file") if found.files else "")
        if found.language and not self._language_is_set:
            self._show_language(found.language)
        chosen = self.column.currentData()
        self.column.clear()
        self.column.addItem("Choose the column that holds the text", None)
        for name in found.columns:
            self.column.addItem(name, name)
        self.column.setCurrentIndex(max(self.column.findData(chosen), 0))
        self.form.setRowVisible(self.column, bool(found.columns))
        names = [file.name for file in found.files]
        self.table.set_frame(pd.DataFrame({"name": names, "number": range(len(names))}))
        if found.files:
            self.files_notice.clear()
            self.table.select_place(0)
        else:
            heading = "There are no files there" if self.paths else "Drop files or folders here"
            self.files_notice.say(heading, "Sub-folders become labels, such as genre or year.")

    def _read(self) -> None:
        undecided = self.column.count() > 1 and self.column.currentData() is None
        self.confirm.setEnabled(bool(self._files) and not undecided)
        if current := self.table.current_row():
            file, language = self._files[current["number"]], self.language.currentData()
            options = ReadOptions(
                None if language == UNDETERMINED else language, self.column.currentData()
            )
            self._reader.run(lambda: _preview(file, options), self._show_text)

    def _show_text(self, text: str | Skipped) -> None:
        if isinstance(text, str):
            self.text.setPlainText(text)
            self.text_notice.clear()
        elif text.columns:
            self.text_notice.say("Which column holds the text?", "Choose it below.")
        else:
            self.text_notice.say("This file will be left out", text.reason)

    # The language

    def _choose_language(self, code: str) -> None:
        self._language_is_set, self._model = True, None
        self._describe_pack()
        self._read()

    def _show_language(self, code: str) -> None:
        if self.language.findData(code) < 0:
            self.language.addItem(f"Another ({code})", code)
        self.language.setCurrentIndex(self.language.findData(code))
        self._describe_pack()

    def use_model(self, folder: Path) -> None:
        self._model = packs.model_folder(folder)
        self._language_is_set = True
        if self.language.isEnabled():
            self._show_language(packs.model_language(self._model))
        self._describe_pack()
        self._read()

    def _describe_pack(self) -> None:
        code = self.language.currentData()
        if self._model:
            text = f"It will be parsed with the model in {self._model.name}."
        elif code not in packs.LANGUAGES:
            text = "It has no language pack: add parsed text (CoNLL-U), or use a model folder."
        elif packs.installed_pack(code):
            text = "Its language pack is installed."
        else:
            pack = packs.describe_pack(code)
            text = (
                f"For text that is not parsed yet, its language pack will be downloaded once: "
                f"{pack.size / 1e6:.0f} MB, licence {pack.licence}."
            )
        self.pack.setText(text)

    # The project's folder

    def _suggest_folder(self, parent: Path) -> None:
        if not self.folder.isModified():
            name = f"{self.paths[0].stem} lexicon" if self.paths else "My lexicon"
            self.folder.setText(str(unused_folder(parent, name)))

    def _choose_parent(self, parent: Path) -> None:
        self.folder.setText(str(unused_folder(parent, Path(self.folder.text()).name)))

    def accept(self) -> None:
        folder = self._project.folder if self._project else Path(self.folder.text().strip())
        folder = folder.expanduser()
        if self._project is None and (
            not folder.is_absolute() or folder.is_file() or any(folder.glob("[!.]*"))
        ):
            self.problem.setText("The project needs the full path of a new or empty folder.")
            self.problem.show()
            return
        request = Request(
            self.paths,
            language=self.language.currentData() if self.language.isEnabled() else None,
            model=self._model,
            text_column=self.column.currentData(),
        )
        super().accept()
        self.requested.emit(folder, request)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add(dropped_paths(event))
