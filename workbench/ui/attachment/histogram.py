"""The histogram of λ, with a threshold to each side that can be dragged."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from workbench.models.attachment.cases import SLOTS
from workbench.review.wording import plural
from workbench.tokens import Floats, Mask
from workbench.ui.plot import Plot
from workbench.ui.theme import colours
from workbench.ui.widgets import button, label, tip, yielding

REACH, STEP = 8.0, 0.5
EDGES = np.arange(-REACH, REACH + STEP, STEP)


class Histogram(Plot):
    released = Signal(float)

    def __init__(self, accept: Callable[[], object]) -> None:
        super().__init__("Scores")
        self.set_axes("", None)
        self.item.getAxis("bottom").setTicks(
            [[(-REACH, "noun"), (-4, "−4"), (0, "λ = 0"), (4, "+4"), (REACH, "verb")]]
        )
        self.threshold = 0.0
        self._strengths: Floats = np.empty(0)
        self._judged: Floats = np.empty(0)
        self._right = np.empty(0, bool)
        self._heights = np.zeros(len(EDGES) - 1)
        self.accept = button(
            "Accept beyond…",
            accept,
            help="Give every open case beyond the lines the model's verdict, as one step that can "
            "be undone. Such verdicts never count as evidence of accuracy.",
        )
        self.header.addWidget(self.accept)
        self.coverage, self.precision = yielding(label()), yielding(label("", "muted"))
        self.precision.setToolTip(
            tip(
                "How many of your own verdicts beyond the lines the model would have got right "
                "without them. If you review doubtful cases only, this is on the low side."
            )
        )
        if layout := self.layout():
            layout.addWidget(self.coverage)
            layout.addWidget(self.precision)
        self._bars = pg.BarGraphItem(x0=EDGES[:-1], width=0.88 * STEP, height=0, pen=pg.mkPen(None))
        self.item.addItem(self._bars)
        self.lines = [
            pg.InfiniteLine(0, movable=True, bounds=bounds) for bounds in ((-REACH, 0), (0, REACH))
        ]
        for line in self.lines:
            line.addMarker("<|>", 0.85, 9)
            line.sigDragged.connect(lambda line: self.move_to(abs(round(line.value(), 1))))
            line.sigPositionChangeFinished.connect(lambda: self.released.emit(self.threshold))
            self.item.addItem(line)

    def show_scores(self, scores: Floats, judged: Floats, right: Mask) -> None:
        """`judged` are the scores of decided cases, and `right` whether the model agreed."""
        self._strengths, self._judged, self._right = np.sort(abs(scores)), abs(judged), right
        self._heights = np.histogram(scores.clip(-REACH, REACH), EDGES)[0]
        # The outer bars gather all that lies beyond them, and may run off the top.
        top = max(min(self._heights.max(), 2 * self._heights[1:-1].max()), 1)
        self.item.setRange(xRange=(-REACH - 1, REACH + 1), yRange=(0, 1.05 * top), padding=0)
        if len(scores):
            self.notice.clear()
        else:
            self.notice.say("No open case to count")
        self.move_to(self.threshold)

    def move_to(self, threshold: float) -> None:
        self.threshold, palette = threshold, colours()
        for line, sign in zip(self.lines, (-1, 1), strict=True):
            line.setValue(sign * threshold)
            line.setPen(palette.text, width=2)
            line.setHoverPen(palette.accent, width=3)
        middles = EDGES[:-1] + STEP / 2
        sides = [palette.nth(SLOTS.index("verb" if x > 0 else "noun")) for x in middles]
        brushes = np.where(abs(middles) >= threshold, sides, palette.faint).tolist()
        self._bars.setOpts(height=self._heights, brushes=brushes)

        total = len(self._strengths)
        beyond = total - int(self._strengths.searchsorted(threshold))
        self.accept.setEnabled(beyond > 0)
        covered = f"{beyond / max(total, 1):.0%} of {plural(total, 'case')}"
        self.coverage.setText(f"Beyond ±{threshold:.1f}: {covered}" if total else "")
        right = self._right[self._judged >= threshold]
        self.precision.setText(
            f"Precision {right.mean():.0%}, on {plural(len(right), 'verdict')} of yours"
            if len(right)
            else "Precision: no verdict of yours there yet" * (total > 0)
        )
