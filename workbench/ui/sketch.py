"""For the tabs that choose between two structures: a drawing of words and lines, in pixels."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from workbench.models.choice import SETTLED
from workbench.ui.plot import Plot
from workbench.ui.theme import colours
from workbench.ui.widgets import font

SMALL = 0.9


def signed_score(score: float) -> str:
    """A tick where the user's verdict has settled it."""
    return "✓" if abs(score) == SETTLED else f"{score:+.2f}"


class Sketch(Plot):
    """The origin is at the top left."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.set_axes(None, None)
        self.item.invertY(True)
        self.texts: list[str] = []
        """All that is written in it now."""
        self.item.vb.sigResized.connect(self.redraw)

    def draw(self, width: float, height: float) -> None:
        raise NotImplementedError

    def renew(self, *, has_row: bool) -> None:
        if has_row:
            self.notice.clear()
        else:
            self.notice.say("No row is selected", "Select one to see both of its readings.")
        self.redraw()

    def redraw(self) -> None:
        self.item.clear()
        self.texts = []
        width, height = self.item.vb.width(), self.item.vb.height()
        self.item.setRange(xRange=(0, width), yRange=(0, height), padding=0)
        self.draw(width, height)
        self.view.setAccessibleDescription(". ".join(self.texts))

    @staticmethod
    def measure(size: float = 1.0, *, bold: bool = False) -> QFontMetricsF:
        return QFontMetricsF(font(size, bold=bold))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: str = "",
        *,
        size: float = 1.0,
        bold: bool = False,
        room: float = 1e6,
    ) -> None:
        """Centred on a point, and cut short if it is wider than `room`."""
        self.texts.append(text)
        shown = self.measure(size, bold=bold).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        self.add_text(shown, x, y, colour or colours().text).setFont(font(size, bold=bold))

    def stroke(self, x: ArrayLike, y: ArrayLike, colour: str, strength: float) -> None:
        """The likelier a reading, from 0 to 1, the thicker its line; an unlikely one is dashed."""
        style = Qt.PenStyle.SolidLine if strength >= 0.5 else Qt.PenStyle.DashLine
        pen = pg.mkPen(colour, width=1 + 3 * max(strength - 0.3, 0), style=style)
        self.item.addItem(pg.PlotCurveItem(np.asarray(x), np.asarray(y), pen=pen))
