"""P(c|v) against P(c): how common each class is with the headword, and how common in general."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from workbench.models.selection.profile import Place, Profile
from workbench.models.selection.senses import AMPLE_COVERAGE
from workbench.review import fields
from workbench.review.wording import plural
from workbench.ui.plot import Plot
from workbench.ui.selection.page import Page, selection_of
from workbench.ui.state import State
from workbench.ui.table import percent
from workbench.ui.theme import colours, tint
from workbench.ui.widgets import column, label, yielding

LEAST_LINES = 5
LONGEST_LABEL = 24


class Chart(Page):
    key_chosen = Signal(object)
    """With the Key of a bar that was clicked."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.profile: Profile | None = None
        self._drawn: list[tuple[bool, str]] = []
        self.plot = Plot()
        self.notice = self.plot.notice
        self.note = yielding(label("", "muted", wrap=True))
        self.setLayout(column(self.plot, self.note, stretch=self.plot))
        self.plot.set_axes(None, "")
        self.plot.item.getAxis("left").setStyle(tickLength=0, hideOverlappingLabels=False)
        self.plot.item.invertY()
        self.plot.view.scene().sigMouseClicked.connect(self._choose)

    def fetch(self) -> None:
        project, subject = self.project, self.subject
        if subject is None or (relation := subject.relation) is None:
            self.runner.cancel()
            self._show(None)
            return

        def work() -> Profile:
            model = selection_of(project)
            ranking = model.ranking if subject.settings.method == "resnik" else None
            classes = None if subject.settings.method == "logdice" else model.classes
            place = Place(model.pairs, subject.headword, relation)
            return place.profile(classes, ranking, subject.words)

        self.runner.run(work, self._show, self.failed)

    def _show(self, profile: Profile | None) -> None:
        self.profile = profile
        self.plot.set_title(profile.heading[0].upper() + profile.heading[1:] if profile else "")
        self.note.setText(describe(profile, self.project.language == "en") if profile else "")
        self._draw()

    def mark(self) -> None:
        if self._marked() != self._drawn:
            self._draw()

    def _marked(self) -> list[tuple[bool, str]]:
        """For each bar, whether its row is the selected one, and its name."""
        named = self.project.journal.value
        bars = self.profile.bars if self.profile else []
        return [(bar.key == self.key, named(bar.key, fields.NAME) or bar.label) for bar in bars]

    def _draw(self) -> None:
        self._drawn = self._marked()
        plot, palette = self.plot, colours()
        plot.clear()
        if not self.profile or not (bars := self.profile.bars):
            plot.notice.say("Nothing to draw", "Select a row to see what fills its relation.")
            return
        lines = np.arange(len(bars))
        here, usual = np.array([(bar.here, bar.usual) for bar in bars]).T
        fills = [tint(palette.accent, 1 if bar.key == self.key else 0.45) for bar in bars]
        no_pen = pg.mkPen(None)
        plot.item.addItem(
            pg.BarGraphItem(x0=0, width=here, y=lines - 0.12, height=0.5, brushes=fills, pen=no_pen)
        )
        plot.item.addItem(
            pg.BarGraphItem(
                x0=0, width=usual, y=lines + 0.25, height=0.16, brush=palette.muted, pen=no_pen
            )
        )
        names = []
        for line, bar in enumerate(bars):
            text, chosen = f"{_fine(bar.here)} vs {_fine(bar.usual)}", bar.key == self.key
            plot.add_text(text, max(bar.here, bar.usual), line, anchor=(0, 0.5), bold=chosen)
            name = self._drawn[line][1]
            names.append((line, name if len(name) <= LONGEST_LABEL else name[:LONGEST_LABEL] + "…"))
        plot.item.getAxis("left").setTicks([names, []])
        plot.item.getAxis("left").setWidth(
            max(self.fontMetrics().horizontalAdvance(name) for _, name in names) + 8
        )
        plot.item.setXRange(0, 1.7 * max(*here, *usual), padding=0)
        plot.item.setYRange(-0.55, max(len(bars), LEAST_LINES) - 0.45, padding=0)

    def _choose(self, click: Any) -> None:
        line = round(self.plot.item.vb.mapSceneToView(click.scenePos()).y())
        bars = self.profile.bars if self.profile else []
        if click.button() == Qt.MouseButton.LeftButton and 0 <= line < len(bars):
            self.key_chosen.emit(bars[line].key)


def _fine(share: float) -> str:
    return percent(share) if share >= 0.1 else f"{share:.1%}" if share >= 0.0005 else "<0.1%"


def describe(profile: Profile, is_english: bool) -> str:
    sentences = ["Thick bar: share here. Thin bar: in general."] * bool(profile.bars)
    shares = {"pronouns": profile.pronouns, "names": profile.names}
    others = [f"{percent(share)} {name}" for name, share in shares.items() if share]
    sentences.append(f"{plural(profile.total, 'use')}{': ' * bool(others)}{', '.join(others)}.")
    if profile.coverage is not None and not is_english:
        sentences.append("WordNet has English only, so classes are induced from the corpus.")
    elif profile.coverage is not None and profile.coverage < AMPLE_COVERAGE:
        sentences.append(f"WordNet has {percent(profile.coverage)} of the nouns here.")
    if any("{" in bar.key.item for bar in profile.bars) and is_english:
        sentences.append("A class called “like …” is induced from the corpus.")
    return " ".join(sentences)
