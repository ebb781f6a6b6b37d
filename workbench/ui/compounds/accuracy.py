"""The accuracy of both LSI methods against k, beside that of always choosing left."""

from collections.abc import Mapping
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.models.compounds.lsi import FOLDS, Sweep
from workbench.review.wording import plural
from workbench.tokens import Mask
from workbench.ui.plot import Plot
from workbench.ui.theme import colours
from workbench.ui.widgets import label, tip, yielding

STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine)
MARKS = ("——", "– –")


class AccuracyPlot(Plot):
    def __init__(self) -> None:
        super().__init__("LSI accuracy by k")
        self.set_axes("", "")
        self.captions = [yielding(label()) for _ in range(3)]
        for caption in self.captions:
            if layout := self.layout():
                layout.addWidget(caption)
        self.clear()

    def clear(self) -> None:
        super().clear()
        for caption in self.captions:
            caption.clear()
            caption.hide()

    def show_sweeps(self, sweeps: Mapping[str, Sweep], is_left: Mask) -> None:
        self.clear()
        texts = []
        for number, (method, sweep) in enumerate(sweeps.items()):
            pen = pg.mkPen(colours().nth(number), width=2, style=STYLES[number])
            self.item.plot(sweep.k, 100 * sweep.accuracy, pen=pen, name=escape(method))
            name = method.removeprefix("lsi-")
            texts.append(
                f"{MARKS[number]} {name}: k = {sweep.best_k}, {sweep.held_out:.0%} held out"
            )
        baseline = float(np.mean(is_left))
        pen = pg.mkPen(colours().muted, width=2, style=Qt.PenStyle.DotLine)
        self.item.plot(sweep.k[[0, -1]], [100 * baseline] * 2, pen=pen)
        self.item.enableAutoRange()
        texts.append(f"····· always left: {baseline:.0%} of {plural(len(is_left), 'compound')}")
        for caption, text in zip(self.captions, texts, strict=True):
            caption.setText(text)
            caption.show()
        for caption in self.captions[:-1]:
            caption.setToolTip(
                tip(
                    "The top of a curve flatters the method. “Held out” is fair: the compounds "
                    f"are split in {FOLDS} parts, and each is scored at the best k of the others."
                )
            )
