"""Judging a random sample of candidates, without seeing what the model thinks of them."""

import pandas as pd
from PySide6.QtWidgets import QWidget

from workbench.keys import Key
from workbench.models.model import no_candidates
from workbench.project import Project
from workbench.review import fields
from workbench.review.evaluation import draw_sample
from workbench.review.knowledge import values_of
from workbench.review.proposals import keys_of
from workbench.ui.evidence import EvidencePane
from workbench.ui.review_pane import ReviewPane
from workbench.ui.review_table import HEADWORD, LABEL
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.widgets import column, split

SIZE = 50


def drawn_keys(project: Project, kind: str) -> set[Key]:
    return set(values_of(project.journal.records(kind), fields.DRAWN))


class SamplePane(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.review, self.evidence = ReviewPane(state, (HEADWORD, LABEL)), EvidencePane(state)
        self._runner, self._drawer = Runner(self), Runner(self)
        self._shown: set[Key] | None = None
        self.setLayout(column(split((self.review, 1), (self.evidence, 1))))
        self.review.table.key_selected.connect(self.evidence.show_key)
        self.evidence.note.hide()

    def show_kind(self, kind: str) -> None:
        project, keys = self.state.project, drawn_keys(self.state.project, kind)
        if keys and keys != self._shown:
            self._shown = keys
            self._runner.run(
                lambda: _rows(project, kind, keys), self.review.table.set_rows, self._fail
            )
        elif not keys:
            self._shown = None
            self._runner.cancel()
            self.review.table.set_rows(no_candidates("kind", "verdict"))
            detail = "Judge candidates drawn by chance, and the figures hold for all of them."
            draw = (f"Draw {SIZE} at random", lambda: self.draw(kind))
            self.review.notice.say("No sample yet", detail, draw)

    def draw(self, kind: str) -> None:
        project = self.state.project

        def work() -> list[Key]:
            drawn = drawn_keys(project, kind)
            return draw_sample(project.model(kind), project.knowledge(kind), SIZE, drawn)

        def keep(keys: list[Key]) -> None:
            self.state.edit(project.edits.draw, keys)
            self.state.say(f"Drew {len(keys)} candidates to judge.")
            self.review.table.setFocus()

        self.state.say("Drawing a sample…")
        self._drawer.run(work, keep)

    def _fail(self, error: Exception) -> None:
        self._shown = None
        self.review.notice.fail(error)


def _rows(project: Project, kind: str, keys: set[Key]) -> pd.DataFrame:
    labels: dict[Key, str] = {}
    for headword, pos in {key[1:3] for key in keys}:
        rows = project.candidates(kind, headword, pos, everything=True)
        labels |= zip(keys_of(kind, rows), rows["label"], strict=True)
    rows = pd.DataFrame(sorted(keys), columns=Key._fields)
    shown = [labels.get(key, key.item) for key in sorted(keys)]
    return rows.assign(label=shown, verdict="", count=1, score=0.0, proposed=True)
