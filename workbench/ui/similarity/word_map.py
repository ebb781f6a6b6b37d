"""A map of a headword's neighbours, in groups that are often its senses."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainterPath, QResizeEvent
from PySide6.QtWidgets import QGraphicsPathItem

from workbench.keys import REJECT, Key
from workbench.models.model import Settings
from workbench.models.similarity.items import KIND, inverse, key_of, label_of, pair_of
from workbench.models.similarity.senses import Neighbourhood, neighbourhood
from workbench.review import fields
from workbench.tokens import Floats
from workbench.ui.plot import Label, Plot
from workbench.ui.runner import Runner
from workbench.ui.similarity.comparison import model_of
from workbench.ui.similarity.placing import place
from workbench.ui.state import State
from workbench.ui.theme import colours, tint
from workbench.ui.verdicts import sign
from workbench.ui.widgets import button, delayed, font

SIGNS = {"synonym": "=", "antonym": "≠", "broader": "↑", "narrower": "↓"}


class WordMap(Plot):
    chosen = Signal(object)
    """With the Key of a word that was clicked."""
    opened = Signal(object)
    """The same, for a double click."""

    def __init__(self, state: State) -> None:
        super().__init__(zooms=True)
        self._project, self._runner = state.project, Runner(self)
        self._key: Key | None = None
        self._found: Neighbourhood | None = None
        self._keys: list[Key] = []
        self._reach = np.ones(2)
        self.labels: dict[Key, Label] = {}
        self._centres: dict[Key, Floats] = {}
        self._looks: dict[Key, tuple[str, bool]] = {}
        self._fit_soon = delayed(self, 50, self.fit)
        self.header.addWidget(button("Fit", self.fit, "quiet", "Show the whole map again"))
        self.set_axes(None, None)
        self.item.hideButtons()
        self.view.scene().sigMouseClicked.connect(self._clicked)

    def forget(self) -> None:
        """Have the next `show_key` work the map out again."""
        self._found, self._keys = None, []

    def show_key(self, key: Key | None, settings: Settings) -> None:
        """Show the map of the key's headword, with its word selected."""
        self._key = key
        if key is None:
            self._runner.cancel()
            self._found, self._keys, self.labels = None, [], {}
            self.set_title("")
            self.notice.say("No map yet", "It shows the neighbours of the selected row's headword.")
        elif key in self._keys:
            self._runner.cancel()
            self._draw()
        else:
            project = self._project

            def work() -> Neighbourhood:
                model = model_of(project)
                search = model.search(settings, project.knowledge(KIND))
                return neighbourhood(search, model.default, *pair_of(key))

            self._runner.run(work, self._show, self.notice.fail)

    def _show(self, found: Neighbourhood) -> None:
        is_new = self._found is None or self._found.headword != found.headword
        self._centres = {}
        self._found, self._keys = found, [key_of(found.headword, word) for word in found.words]
        self.set_title(f"Around “{found.headword.text}”")
        if is_new:
            self.fit()
        else:
            self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon.start()

    def fit(self) -> None:
        """Lay the map out for the room that there is, at one unit a pixel."""
        self._reach = np.array([self.notice.width(), self.notice.height()]) / 2
        self._centres = {}
        self._draw()
        self.item.setRange(QRectF(*-self._reach, *2 * self._reach), padding=0)

    def _verdict(self, key: Key) -> str:
        journal, (headword, other) = self._project.journal, pair_of(key)
        reverse = journal.value(key_of(other, headword), fields.VERDICT) or ""
        return journal.value(key, fields.VERDICT) or inverse(reverse)

    def _draw(self) -> None:
        if (found := self._found) is None:
            return
        verdicts = dict(zip(self._keys, map(self._verdict, self._keys), strict=True))
        shown = [n for n, key in enumerate(self._keys) if n < found.core or verdicts[key]]
        shown += [n for n, key in enumerate(self._keys) if key == self._key and n not in shown]
        keys = [self._keys[n] for n in shown]
        if keys != list(self._centres):
            self._draw_groups(found, shown)
        for key in keys:
            look = (verdicts[key], key == self._key)
            if self._looks.get(key) != look:
                if key in self.labels:
                    self.view.scene().removeItem(self.labels[key])
                self._looks[key], self.labels[key] = look, self._label(key, *look)

    def _draw_groups(self, found: Neighbourhood, shown: list[int]) -> None:
        self.clear()
        self.labels, self._looks = {}, {}
        names = [label_of(found.headword, found.words[n]) for n in shown]
        # Each label has room for a sign, so that a verdict moves nothing.
        metrics = QFontMetrics(font())
        widths = [metrics.horizontalAdvance(f"✓ {name} ") for name in (found.headword.text, *names)]
        sizes = np.column_stack([widths, np.full(len(widths), metrics.height() + 1.0)])
        sizes[0] *= 1.4
        wanted = np.vstack([[0, 0], found.points[shown] * (self._reach - [25, 12])])
        centres, sizes = place(wanted, sizes, self._reach - 5)[1:], sizes[1:]
        self._centres = {self._keys[n]: centre for n, centre in zip(shown, centres, strict=True)}
        for group in np.unique(found.groups).tolist():
            members = found.groups[shown] == group
            self._outline(centres[members], sizes[members], colours().nth(group))
        self.add_text(found.headword.text, 0, 0).setFont(font(1.25, bold=True))

    def _label(self, key: Key, verdict: str, is_selected: bool) -> Label:
        name, (x, y) = label_of(*pair_of(key)), self._centres[key]
        text = f"{SIGNS.get(verdict, sign(verdict))} {name}" if verdict else name
        label = self.add_text(text, x, y, colours().of_verdict(verdict) if verdict else "")
        lettering = font()
        lettering.setStrikeOut(verdict == REJECT)
        label.setFont(lettering)
        label.setToolTip(verdict.capitalize())
        label.setCursor(Qt.CursorShape.PointingHandCursor)
        if is_selected:
            label.set_frame(colours().accent)
        return label

    def _outline(self, centres: Floats, sizes: Floats, colour: str) -> None:
        """A group's labels as one island, joined by the shortest bridges."""
        island = QPainterPath()
        island.setFillRule(Qt.FillRule.WindingFill)
        for corner, size in zip(centres - sizes / 2, sizes, strict=True):
            island.addRoundedRect(QRectF(*corner, *size), 7, 7)
        ground, bridges = QGraphicsPathItem(island), QPainterPath()
        ground.setBrush(tint(colour, 0.2))
        ground.setPen(Qt.PenStyle.NoPen)
        distance = np.linalg.norm(centres[:, None] - centres, axis=2)
        joined = np.arange(len(centres)) == 0
        while not joined.all():
            open_pairs = np.where(joined[:, None] & ~joined, distance, np.inf)
            a, b = np.unravel_index(open_pairs.argmin(), distance.shape)
            bridges.moveTo(*centres[a])
            bridges.lineTo(*centres[b])
            joined[b] = True
        lines, cover = QGraphicsPathItem(bridges), QGraphicsPathItem(island)
        lines.setPen(pg.mkPen(tint(colour, 0.6), width=1.5))
        lines.setZValue(-2)
        cover.setBrush(pg.mkBrush(colours().surface))
        cover.setPen(Qt.PenStyle.NoPen)
        cover.setZValue(-1)
        for part in (lines, cover, ground):
            self.item.addItem(part)

    def _clicked(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            for key, label in self.labels.items():
                if label.area().contains(event.scenePos()):
                    (self.opened if event.double() else self.chosen).emit(key)
                    return
