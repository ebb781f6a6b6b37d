"""The Compounds tab: does a compound of three nouns branch left or right?"""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, cast

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QSpinBox

from workbench.keys import Key
from workbench.models.compounds.lsi import DEFAULT_K, FOLDS, SMALLEST_K, Sweep
from workbench.models.compounds.model import Compounds
from workbench.models.compounds.notation import KIND
from workbench.models.similarity.lsi import LARGEST_K
from workbench.tokens import Mask
from workbench.ui.compounds.accuracy import AccuracyPlot
from workbench.ui.compounds.trees import NO_EVIDENCE, Bracketing, Trees
from workbench.ui.file_dialogs import choose_file
from workbench.ui.model_tab import ModelTab
from workbench.ui.review_table import COUNT, key_of
from workbench.ui.runner import Runner
from workbench.ui.sketch import signed_score
from workbench.ui.state import State
from workbench.ui.table import Column, Row
from workbench.ui.widgets import button, choice, delayed

PLOT_PAUSE = 600
UNITS = {"document": "Documents", "paragraph": "Paragraphs"}

HELP = """
*[[door bell] manufacturer]* branches left, and *[woman [aid worker]]* right. Press **L** for left,
**G** for right, **E** if either will do, or **R** if it is no compound. **A** agrees with the
model. The lexicon gets the bracketed compound under its last noun.

- The **score** is above 0 for left and below 0 for right. Under each tree stand the pairs that
  speak for it, and how often each is a compound by itself.
- **Adjacency** compares the first two nouns with the last two; **dependency** compares them with
  the first and the last. **LSI** does the same by how close the nouns' documents are, in *k*
  dimensions. It is weak on general text.
- The **default** weighs all three pairs, WordNet's entries and each noun's habit, and learns from
  your verdicts.
- **LSI accuracy by k** is measured on your verdicts, or on a gold file with the columns *word1*,
  *word2*, *word3* and *answer*.
"""


class CompoundsTab(ModelTab):
    kind = KIND
    things = "compounds of three nouns"
    method_titles: ClassVar = {"lsi-adjacency": "LSI adjacency", "lsi-dependency": "LSI dependency"}
    strikes = True
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._gold: Path | None = None
        self._plotting = False
        """LSI is slow to compute, so the plot waits until it is asked for or LSI is in use."""
        self._plotter, self._explainer = Runner(self), Runner(self)
        self._plot_soon = delayed(self, PLOT_PAUSE, self._plot)
        self.k = QSpinBox(minimum=SMALLEST_K, maximum=LARGEST_K)
        self.k.setKeyboardTracking(False)
        self.k.valueChanged.connect(lambda k: self.change_settings(k=k))
        self.unit = choice("LSI's unit", UNITS, lambda unit: self.change_settings(unit=unit))
        self._lsi_controls = (
            self.add_control(self.k, "k", "How many dimensions LSI keeps."),
            self.add_control(self.unit, "Counted in", "What LSI takes for a document."),
        )
        self.trees, self.accuracy = Trees(), AccuracyPlot()
        self.source = button("", self._switch_source, "quiet")
        self.accuracy.header.addWidget(self.source)
        self.trees.show_compound(None)
        self.set_picture(self.trees)
        self.set_lower_picture(self.accuracy)

    @property
    def model(self) -> Compounds:
        return cast(Compounds, self.project.model(KIND))

    def columns(self) -> Sequence[Column]:
        return (
            Column("label", "Compound", "Bracketed as the model would.", stretch=True),
            COUNT,
            Column("side", "Model", "The model's choice. Press A to agree with it."),
            Column("score", "Score", "Above 0 for left, below 0 for right.", signed_score),
        )

    def arrange(self, rows: pd.DataFrame) -> pd.DataFrame:
        side = np.where(rows["score"].isna() & (rows["count"] > 0), NO_EVIDENCE, rows["prediction"])
        return rows.assign(side=side)

    def refresh(self) -> None:
        settings = self.settings
        uses_lsi = settings.method.startswith("lsi")
        self.k.blockSignals(True)
        self.k.setValue(settings.k or DEFAULT_K)
        self.k.blockSignals(False)
        self.unit.setCurrentIndex(max(self.unit.findData(settings.unit), 0))
        for control in self._lsi_controls:
            control.setVisible(uses_lsi)
        self._plotting |= uses_lsi
        super().refresh()
        self._plot()

    def on_decisions(self, keys: set[Key]) -> None:
        super().on_decisions(keys)
        if self._gold is None:
            self._plot_soon.start()

    def row_selected(self, row: Row | None) -> None:
        if row is None or pd.isna(row.get("prediction")):
            self._explainer.cancel()
            self.trees.show_compound(None)
            return
        model, key, settings = self.model, key_of(row), self.settings
        figures = row["score"], row["prediction"], settings.method == "default"
        self._explainer.run(
            lambda: Bracketing(model.written(key), *figures, model.pairs(key, settings)),
            self.trees.show_compound,
        )

    def plot_gold(self, path: Path | None) -> None:
        """None goes back to the user's verdicts."""
        self._gold, self._plotting = path, True
        self._plot()

    def _switch_source(self) -> None:
        if self._gold:
            self.plot_gold(None)
        else:
            choose_file(self, "Choose a gold file of compounds", self.plot_gold)

    def _plot(self) -> None:
        self.source.setText("My verdicts" if self._gold else "Gold file…")
        self._plotter.cancel()
        plot, project, gold, settings = self.accuracy, self.project, self._gold, self.settings
        if not project.ready(KIND):
            plot.clear()
            plot.notice.say("Nothing to plot yet")
            return
        model = self.model
        votes = {key: vote for key, vote in model.votes(project.knowledge(KIND)).items() if vote}

        def work() -> tuple[dict[str, Sweep], Mask]:
            keys, is_left = list(votes), np.array([*votes.values()]) > 0
            if gold:
                rows = project.read_rows(gold, (*model.score_columns, *model.gold_columns))
                keys, is_left = model.keys_of(rows, running=True), model.truth(rows)
            return model.sweeps(keys, is_left, settings), is_left

        def failed(error: Exception) -> None:
            plot.clear()
            plot.notice.fail(error)

        if gold is None and len(votes) < FOLDS:
            plot.clear()
            plot.notice.say("", f"Bracket {FOLDS} compounds or more, or open a gold file.")
        elif not self._plotting:
            plot.notice.say("", "", ("Plot it for my verdicts", lambda: self.plot_gold(None)))
        else:
            if plot.notice.text or not plot.item.items:
                plot.notice.say("Working…", "LSI's first use takes a while.")
            self._plotter.run(work, lambda found: plot.show_sweeps(*found), failed)


TAB = CompoundsTab
