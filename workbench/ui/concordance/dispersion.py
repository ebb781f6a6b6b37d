"""Where in the corpus the hits are."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg

from workbench.corpus.concordance import Hits
from workbench.tokens import Floats
from workbench.ui.plot import Plot
from workbench.ui.theme import colours

STRETCHES = 100
MOST_NAMES = 14


class Spread(NamedTuple):
    per_million: Floats
    names: list[str]
    """Of the values of a metadata field; none for equal stretches of the corpus."""


def spread_of(hits: Hits, field: str) -> Spread:
    if not field:
        return Spread(hits.dispersion(min(STRETCHES, len(hits.corpus))), [])
    names, _, per_million = hits.by_metadata(field)
    return Spread(per_million, [name or "(none)" for name in names])


class DispersionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Hits per million tokens")

    def show_spread(self, spread: Spread) -> None:
        self.clear()
        heights, count = spread.per_million, len(spread.per_million)
        bars = {"x": np.arange(count) + 0.5, "height": heights, "width": 0.8}
        self.item.addItem(pg.BarGraphItem(**bars, brush=colours().accent, pen=pg.mkPen(None)))
        if spread.names:
            step = -(-count // MOST_NAMES)
            ticks = [(n + 0.5, spread.names[n][:14]) for n in range(0, count, step)]
        else:
            ticks = [(count * quarter / 4, f"{25 * quarter}%") for quarter in (1, 2, 3)]
        self.item.getAxis("bottom").setTicks([ticks])
        self.item.setRange(xRange=(0, count), yRange=(0, 1.1 * heights.max() or 1), padding=0)
