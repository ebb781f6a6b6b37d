"""All verbs by the strength of their preference, beside how often each drops its object."""

import numpy as np
import pandas as pd

from workbench.models.selection.strength import STRENGTHS, strength_frame
from workbench.ui.selection.page import Page, selection_of
from workbench.ui.selection.tree import RESNIK
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable, percent, whole
from workbench.ui.widgets import Notice, column

COLUMNS = (
    Column("verb", "Verb", "Enter or a double click goes to it.", stretch=True),
    Column("objects", "Objects", "How many of its objects are nouns that WordNet has.", whole),
    Column(
        *("corrected", "Strength"),
        "How choosy it is about its object, in bits, corrected for the number of objects seen.",
        tooltip=lambda row: (
            f"Resnik's S is {row['strength']:.2f} bits. As many objects drawn at random "
            f"would give {row['strength'] - row['corrected']:.2f}, which is taken off."
        ),
    ),
    Column(
        *("dropped", "No object", "How often it has no object in a plain active clause.", percent),
        tooltip=lambda row: f"Of {row['clauses']:,} plain active clauses",
        bar=True,
    ),
)


class Verbs(Page):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = FrameTable("Verbs by strength", COLUMNS)
        self.notice = Notice(self.table)
        self.setLayout(column(self.notice))
        self.table.row_activated.connect(lambda row: state.go_to(row["verb"], "verb"))
        self._has_verbs = False

    def invalidate(self) -> None:
        super().invalidate()
        self._has_verbs = False

    def fetch(self) -> None:
        project = self.project
        if self._has_verbs:
            self.mark()
            return

        def work() -> pd.DataFrame:
            model = selection_of(project)
            project.proposals(model.kind).check(RESNIK)
            return strength_frame(model.pairs, model.load(STRENGTHS))

        if not len(self.table.frame):
            self.notice.say("Working…")
        self.runner.run(work, self._show, self.failed)

    def _show(self, verbs: pd.DataFrame) -> None:
        self._has_verbs = True
        self.table.set_frame(verbs)
        self.notice.clear()
        if not len(verbs):
            self.notice.say("No verb has enough objects", "A larger corpus will give some.")
        self.mark()

    def mark(self) -> None:
        table = self.table
        if self.subject and self.subject.pos == "verb" and len(table.frame):
            for place in np.flatnonzero(table.values("verb")[table.order] == self.subject.headword):
                table.select_place(int(place))
