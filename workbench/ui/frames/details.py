"""Why the selected frame is or is not proposed, and what fills its slots."""

from collections.abc import Callable, Sequence
from html import escape
from math import isnan

from PySide6.QtWidgets import QFrame, QTextBrowser, QWidget

from workbench.models.frames.profile import Slot
from workbench.ui.table import percent
from workbench.ui.theme import colours
from workbench.ui.widgets import Notice, button, card, column, label, row, yielding


class FrameDetails(QWidget):
    def __init__(self, show_other_verbs: Callable[[], object]) -> None:
        super().__init__()
        self.status = yielding(label("", "heading"))
        self.others = button(
            "Other verbs", show_other_verbs, "quiet", "Every verb that takes this frame"
        )
        self.text = QTextBrowser()
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setAccessibleName("Reasons and typical fillers")
        self.text.document().setDocumentMargin(0)
        self.notice = Notice(self.text)
        heading = row(self.status, self.others, stretch=self.status)
        self.setLayout(column(card(heading, self.notice, stretch=self.notice)))
        self.show_nothing()

    def show_nothing(self) -> None:
        self.status.clear()
        self.others.hide()
        self.notice.say("No frame is selected", "Its reasons and typical words will show here.")

    def show_status(self, proposed: bool, score: float, threshold: float) -> None:
        self.others.show()
        if isnan(score):
            self.status.setText("Not found by this method")
        else:
            verdict = "Proposed" if proposed else "Not proposed"
            self.status.setText(f"{verdict}: score {score:.1f}, threshold {threshold:.1f}")

    def show_profile(self, reasons: str, slots: Sequence[Slot]) -> None:
        muted = f'style="color: {colours().muted}"'
        rows = (
            f"<tr><td {muted} nowrap>{escape(slot.name)}&nbsp;&nbsp;</td><td>"
            + ", ".join(
                f"{escape(word)}&nbsp;<small {muted}>{escape(percent(share))}</small>"
                for word, share in slot.fillers
            )
            + "</td></tr>"
            for slot in slots
        )
        self.text.setHtml(
            f"<div {muted}>{escape(reasons)}</div><table vspace=4>{''.join(rows)}</table>"
        )
        self.notice.clear()
