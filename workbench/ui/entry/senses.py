"""Dividing an entry into senses, each with a definition and usage labels."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QTabBar, QWidget

from workbench.keys import ENTRY, Key
from workbench.review import fields
from workbench.review.fields import Sense
from workbench.ui.note import PAUSE_MILLISECONDS
from workbench.ui.state import State
from workbench.ui.widgets import button, column, delayed, label, row

PROMPTS = {"definition": "Definition", "register": "Register", "domain": "Domain"}
REGISTERS = ("formal", "informal", "slang", "literary", "technical", "dated", "offensive")


class SenseEditor(QWidget):
    """An undivided entry shows one sense, which comes into being when it is first typed in."""

    move_wanted = Signal(int)

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.entry: Key | None = None
        self._shown = ""
        self.bar = QTabBar(expanding=False, drawBase=False)
        self.bar.setAccessibleName("Senses")
        self.bar.currentChanged.connect(self._choose)
        self._pause = delayed(self, PAUSE_MILLISECONDS, self.save)
        self.boxes = {name: QLineEdit(placeholderText=text) for name, text in PROMPTS.items()}
        for name, box in self.boxes.items():
            box.setAccessibleName(PROMPTS[name])
            box.textEdited.connect(lambda: self._pause.start())
            box.editingFinished.connect(self.save)
        self.removal = button("Remove", self.remove, "quiet", "Its items go to the first sense")
        self.mover = button(
            "Move here",
            lambda: self.move_wanted.emit(self.bar.currentIndex()),
            help="Put the selected rows, or the selected example, in this sense. Keys: Alt+1…9",
        )
        adding = button("Add", self.add, "quiet", "Add a sense. Keys: Ctrl+T")
        definition, register, domain = self.boxes.values()
        header = row(label("Senses", "heading"), self.bar, adding, self.removal, stretch=self.bar)
        self.setLayout(column(header, definition, row(register, domain, self.mover)))
        state.flushing.connect(self.save)

    @property
    def senses(self) -> dict[str, Sense]:
        return fields.senses(self.state.project.journal.record(self.entry)) if self.entry else {}

    def show_entry(self, entry: Key | None) -> None:
        if entry != self.entry:
            self.save()
            self.entry = entry
            self._forget_typing()
            self._fill("")
            self._offer_labels()
        else:
            self._fill(self._shown)

    def add(self) -> None:
        self.save()
        if self.entry and (self.senses or self._new_sense()) and (sense_id := self._new_sense()):
            self._fill(sense_id)
            self.boxes["definition"].setFocus()

    def remove(self) -> None:
        self.save()
        if self.entry and self._shown:
            self.state.edit(self.state.project.edits.remove_sense, self.entry, self._shown)

    def save(self) -> None:
        typed = {name: box.text().strip() for name, box in self.boxes.items() if box.isModified()}
        if self.entry is None or not typed:
            return
        self._pause.stop()
        self._shown = sense_id = self._shown or self._new_sense()
        sense = replace(self.senses.get(sense_id, Sense(0)), **typed)  # type: ignore[arg-type]
        if sense_id and self.state.edit(
            self.state.project.edits.set_sense, self.entry, sense_id, sense
        ):
            self._forget_typing()

    def _forget_typing(self) -> None:
        for box in self.boxes.values():
            box.setModified(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.save()
        super().hideEvent(event)

    def _new_sense(self) -> str:
        """Its id, or "" if it could not be saved."""
        made = self.state.edit(self.state.project.edits.add_sense, self.entry)
        return list(self.senses)[-1] if made else ""

    def _choose(self, number: int) -> None:
        self.save()
        self._forget_typing()
        self._fill("".join(list(self.senses)[number : number + 1]))

    def _fill(self, sense_id: str) -> None:
        senses = self.senses
        sense_id = sense_id if sense_id in senses else next(iter(senses), "")
        self._shown = sense_id
        self.bar.blockSignals(True)
        while self.bar.count() > max(len(senses), 1):
            self.bar.removeTab(self.bar.count() - 1)
        while self.bar.count() < max(len(senses), 1):
            self.bar.addTab(str(self.bar.count() + 1))
        self.bar.setCurrentIndex(list(senses).index(sense_id) if sense_id else 0)
        self.bar.blockSignals(False)
        self.removal.setEnabled(bool(senses))
        self.mover.setEnabled(len(senses) > 1)
        for name, box in self.boxes.items():
            saved = getattr(senses.get(sense_id, Sense(0)), name)
            if not box.isModified() and box.text().strip() != saved:
                box.setText(saved)
                box.setCursorPosition(0)

    def _offer_labels(self) -> None:
        """Labels used in other entries complete as they are typed, which keeps them consistent."""
        records = self.state.project.journal.records(ENTRY).values()
        used = [
            sense for record in list(records)[-500:] for sense in fields.senses(record).values()
        ]
        for name, usual in (("register", REGISTERS), ("domain", ())):
            box = self.boxes[name]
            labels = sorted({*usual, *(getattr(sense, name) for sense in used)} - {""})
            completer = QCompleter(labels, box)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            box.setCompleter(completer)
