"""The picture of the Frames tab: shares as bars."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from workbench.keys import Key
from workbench.models.frames.profile import Split
from workbench.tokens import Floats
from workbench.ui.plot import Plot
from workbench.ui.review_table import key_of
from workbench.ui.table import percent
from workbench.ui.theme import colours, tint
from workbench.ui.widgets import choice, tip

FEWEST_PLACES = 6
"""Keeps one or two bars from filling the whole height."""
NAMED_FRAMES = 5
BAR = 0.72


class ShareChart(Plot):
    picked = Signal(object)
    """With the Key of a bar that was clicked."""

    def __init__(self, field_chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.field = choice("Split the shares by", {"": "Whole corpus"}, field_chosen)
        self.header.addWidget(self.field)
        self.bars: list[tuple[Key, float]] = []
        """What is drawn, from the top and then from the left, with each share."""
        self.set_axes("", "")
        self.item.invertY()
        self.item.getAxis("left").setStyle(tickLength=0, hideOverlappingLabels=False)

    def offer_fields(self, fields: Sequence[str]) -> None:
        chosen = self.field.currentData()
        while self.field.count() > 1:
            self.field.removeItem(1)
        for field in fields:
            self.field.addItem(f"By {field[:20]}", field)
        self.field.setCurrentIndex(max(self.field.findData(chosen), 0))
        self.field.setVisible(bool(fields))

    def clear(self) -> None:
        super().clear()
        self.bars = []

    def show_shares(self, rows: pd.DataFrame, selected: Key | None) -> None:
        """The first rows and the selected one, each with its 95% interval."""
        self.clear()
        most = max(self.view.height() // (self.fontMetrics().height() + 3) - 1, 3)
        shown = rows.head(most).to_dict("records")
        if selected and selected not in map(key_of, shown):
            found = rows[(rows["headword"] == selected.headword) & (rows["item"] == selected.item)]
            shown[most - len(found) :] = found.to_dict("records")
        for y, row in enumerate(shown):
            key, share = key_of(row), row["share"]
            colour = colours().accent if row["proposed"] else colours().faint
            self._add_bar(
                key, y, 0, share, tint(colour, 1 if key == selected else 0.4), row["label"]
            )
            ends = [row["share_low"], row["share_high"]]
            self.item.plot(ends, [y, y], pen=pg.mkPen(colours().text, width=1.2))
            self.add_text(percent(share), ends[1], y, anchor=(0, 0.5), bold=key == selected)
        # As in a dictionary, a tilde stands for the headword. It leaves room for what differs.
        names = [row["label"] for row in shown]
        if len({row["headword"] for row in shown}) == 1:
            verb = shown[0]["headword"]
            names = [" ".join("~" if w == verb else w for w in name.split()) for name in names]
        self._frame(names, 1.3 * max(row["share_high"] for row in shown))

    def show_split(self, split: Split, rows: pd.DataFrame, selected: Key) -> None:
        """A bar a group: the selected frame first, then the verb's other main frames."""
        self.clear()
        labels = dict(zip(rows["item"], rows["label"], strict=True))
        main = [item for item in rows["item"][rows["proposed"]] if item != selected.item]
        items = [i for i in [selected.item, *main][:NAMED_FRAMES] if i in split.items]
        shares: Floats = (
            split.counts[:, [split.items.index(i) for i in items]] / split.uses[:, None]
        )
        room = self.view.width() * 0.6
        for y, (group, parts) in enumerate(zip(split.groups, shares, strict=True)):
            starts = np.cumsum(parts) - parts
            for n, (item, start, share) in enumerate(zip(items, starts, parts, strict=True)):
                about = f"{labels[item]}\n{group}, {split.uses[y]:,} uses"
                colour = tint(colours().nth(n), 0.3 if n else 1)
                self._add_bar(selected._replace(item=item), y, start, share, colour, about)
                words = labels[item].removeprefix(selected.headword).strip() or "alone"
                if n and self.fontMetrics().horizontalAdvance(words) + 6 < share * room:
                    self.add_text(words, start + share / 2, y)
            own = parts[0] if items[:1] == [selected.item] else 0
            self.add_text(percent(own), 1.2, y, colours().accent, (1, 0.5), bold=True)
        self._frame(split.groups, 1.2)

    def _add_bar(self, key: Key, y: int, start: float, share: float, ink: Any, about: str) -> None:
        outline = pg.mkPen(colours().surface)
        bar = pg.BarGraphItem(x0=[start], y=[y], width=[share], height=BAR, brush=ink, pen=outline)
        bar.setToolTip(tip(f"{about}: {percent(share)}"))
        bar.setCursor(Qt.CursorShape.PointingHandCursor)
        bar.mouseClickEvent = lambda event: self.picked.emit(key)
        self.item.addItem(bar)
        self.bars.append((key, float(share)))

    def _frame(self, names: Sequence[str], widest: float) -> None:
        metrics, left = self.fontMetrics(), self.item.getAxis("left")
        room = max(int(0.5 * self.view.width()), 120)
        names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in names]
        left.setTicks([list(enumerate(names))])
        left.setWidth(max(map(metrics.horizontalAdvance, names), default=0) + 10)
        step = next(
            step for step in (1, 2, 5, 10, 25, 50) if widest * 100 <= 4.9 * step or step == 50
        )
        self.item.getAxis("bottom").setTicks([[(n / 100, f"{n}%") for n in range(0, 101, step)]])
        places = max(len(names), FEWEST_PLACES)
        self.item.setRange(xRange=(0, widest), yRange=(-0.6, places - 0.4), padding=0)
