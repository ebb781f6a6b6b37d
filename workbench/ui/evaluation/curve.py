"""A method's precision against its recall, where a click chooses a threshold."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from workbench.models.measures import Contingency, Curve, Trials, precision_recall
from workbench.ui.plot import Plot
from workbench.ui.theme import colours
from workbench.ui.widgets import action, label, yielding

PROMPT = "Click the curve to use that threshold."


class CurvePlot(Plot):
    threshold_chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__("Precision and recall")
        self.curve: Curve | None = None
        self._point = 0
        self._cursor = pg.ScatterPlotItem(size=9, pen=None)
        self.reading = yielding(label(PROMPT, "muted"))
        if layout := self.layout():
            layout.addWidget(self.reading)
        self.set_axes("Recall", "Precision")
        self.view.scene().sigMouseMoved.connect(self._hover)
        self.view.scene().sigMouseClicked.connect(self._click)
        action(self, "A stricter threshold", "Left", lambda: self.point_at(self._point - 1))
        action(self, "A laxer threshold", "Right", lambda: self.point_at(self._point + 1))
        action(self, "Use this threshold", "Return; Enter", self.choose)

    def say(self, heading: str, detail: str) -> None:
        self.curve = None
        self.reading.clear()
        self.notice.say(heading, detail)

    def show_trials(self, name: str, trials: Trials) -> None:
        self.set_title(f"{name}: precision and recall")
        self.curve = curve = precision_recall(trials)
        if not len(curve.threshold) or not trials.truth.any():
            self.say("No curve", "It needs some items that are right and that the method scores.")
            return
        self.clear()
        self.reading.setText(PROMPT)
        base = float(trials.truth.mean())
        dashes = pg.mkPen(colours().faint, style=Qt.PenStyle.DashLine)
        self.item.plot([0, 1], [base, base], pen=dashes)
        self.add_text("yes to all", 0, base, colours().muted, (0, 0))
        dots = {"symbol": "o", "symbolSize": 4, "symbolPen": None} if len(curve.recall) < 60 else {}
        ink = colours().accent
        self.item.plot(curve.recall, curve.precision, pen=pg.mkPen(ink, width=2), **dots)
        now = Contingency.of(trials.predicted, trials.truth).measures()
        if now["precision"] is not None and now["recall"] is not None:
            at = now["recall"], now["precision"]
            self.item.plot(
                [at[0]], [at[1]], symbol="d", symbolBrush=colours().nth(1), symbolPen=None
            )
            self.add_text("now", *at, colours().nth(1), (0.5, -0.1))
        self._cursor.setData([], [], brush=ink)
        self.item.addItem(self._cursor)
        self.item.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.04)

    def point_at(self, point: int) -> None:
        if self.curve:
            self._point = point = int(np.clip(point, 0, len(self.curve.threshold) - 1))
            threshold, precision, recall = (values[point] for values in self.curve)
            self._cursor.setData([recall], [precision], brush=colours().accent)
            self.reading.setText(
                f"Score from {threshold:.3g}: precision {precision:.0%}, recall {recall:.0%}"
            )

    def choose(self) -> None:
        if self.curve:
            # Just below the point's score, so that "above" and "from" propose the same rows.
            score = float(self.curve.threshold[self._point])
            self.threshold_chosen.emit(score - 1e-6 * max(abs(score), 1))

    def _hover(self, place: Any) -> None:
        if self.curve:
            at = self.item.vb.mapSceneToView(place)
            distance = np.hypot(self.curve.recall - at.x(), self.curve.precision - at.y())
            self.point_at(int(distance.argmin()))

    def _click(self, event: Any) -> None:
        inside = self.item.vb.sceneBoundingRect().contains(event.scenePos())
        if inside and event.button() == Qt.MouseButton.LeftButton:
            self._hover(event.scenePos())
            self.choose()
