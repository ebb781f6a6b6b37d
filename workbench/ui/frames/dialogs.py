"""Adding a frame, and editing Brent's cues."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from workbench.errors import WorkbenchError
from workbench.models.frames.cues import cue_rows, default_cues, parse_cues
from workbench.models.frames.notation import Frame, parse_frame
from workbench.reading.text import normalise
from workbench.ui.dialog import Dialog
from workbench.ui.widgets import button, choice, label, row

OBJECTS = {0: "None", 1: "One", 2: "Two, as in “give sb sth”"}
ENDINGS = {
    "": "Nothing",
    "S": "A that-clause",
    "WH": "A clause with what, how, whether …",
    "INF": "An infinitive",
    "ING": "An -ing form",
    "ADJ": "An adjective",
}
CUE_HELP = (
    "A cue is a pattern of the words straight after a verb. (a | b) is a choice, and a semicolon "
    "starts another pattern. A row whose name is no frame lists a class of words. CAP (a "
    "capitalised word), PUNC and VERB (a plain verb form) are built in. An empty error rate is "
    "estimated from the corpus."
)


class _Checked(Dialog):
    """Stays open, and says what is wrong, until `apply` succeeds."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self.problem = label("", "problem", wrap=True)

    def apply(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.apply()
        except WorkbenchError as error:
            self.problem.setText(str(error))
        else:
            super().accept()


class AddFrameDialog(_Checked):
    def __init__(self, parent: QWidget, verb: str, add: Callable[[str], object]) -> None:
        super().__init__(parent, f"Add a frame to “{verb}”", "Add and accept")
        self._verb, self._add = verb, add
        self.objects = choice("Objects", OBJECTS, lambda _: self._preview())
        self.ending = choice("Followed by", ENDINGS, lambda _: self._preview())
        self.particle = QLineEdit(placeholderText="up, out, away …")
        self.prepositions = QLineEdit(placeholderText="on; or two: from, to")
        self.preview, self.notation = label("", "title"), label("", "muted")
        form = QFormLayout()
        form.addRow("&Objects", self.objects)
        form.addRow("&Particle", self.particle)
        form.addRow("P&repositions", self.prepositions)
        form.addRow("&Followed by", self.ending)
        for field in (self.particle, self.prepositions):
            field.textChanged.connect(self._preview)
        self.lay_out(self.preview, self.notation, form, self.problem)
        self._preview()

    def frame(self) -> Frame:
        typed = normalise(self.prepositions.text()).lower().replace(";", ",")
        words = tuple(word.strip() for word in typed.split(",") if word.strip())
        particle = normalise(self.particle.text()).lower()
        return Frame(particle, self.objects.currentData(), words, self.ending.currentData())

    def _preview(self) -> None:
        self.preview.setText(self.frame().label(self._verb))
        self.notation.setText(str(self.frame()))
        self.problem.clear()

    def apply(self) -> None:
        if len(self.frame().prepositions) > 2:
            raise WorkbenchError("A frame has two prepositions at most: add it as several frames.")
        self._add(str(parse_frame(str(self.frame()))))


class CueDialog(_Checked):
    def __init__(self, parent: QWidget, cues: str | None, keep: Callable[[str | None], object]):
        super().__init__(parent, "Brent's cues", "Use these cues")
        self._keep = keep
        self.table = QTableWidget(0, 3)
        self.table.setAccessibleName("Cues and word classes")
        self.table.setHorizontalHeaderLabels(["Frame or class", "Pattern or words", "Error rate"])
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnWidth(0, 130)
        self.table.verticalHeader().hide()
        tools = row(
            button("Add a row", self._add_row),
            button("Remove the row", lambda: self.table.removeRow(self.table.currentRow())),
            button("Restore the defaults", lambda: self._show(default_cues())),
            None,
        )
        self.lay_out(label(CUE_HELP, "muted", wrap=True), self.table, tools, self.problem)
        self._show(cues or default_cues())
        self.resize(860, 560)

    def _show(self, cues: str) -> None:
        rows = cue_rows(cues)
        self.table.setRowCount(len(rows))
        for place, cells in enumerate(rows):
            for number, cell in enumerate(cells):
                self.table.setItem(place, number, QTableWidgetItem(cell))

    def _add_row(self) -> None:
        self.table.insertRow(last := self.table.rowCount())
        self.table.setCurrentCell(last, 0)
        self.table.edit(self.table.currentIndex())

    def apply(self) -> None:
        # Leaving the cell commits what is being typed in it.
        self.table.setCurrentCell(-1, -1)
        rows = (
            [self.table.item(place, number) for number in range(3)]
            for place in range(self.table.rowCount())
        )
        cues = "\n".join(
            "\t".join(normalise(cell.text()) if cell else "" for cell in cells) for cells in rows
        )
        parse_cues(cues)
        self._keep(None if cue_rows(cues) == cue_rows(default_cues()) else cues)
