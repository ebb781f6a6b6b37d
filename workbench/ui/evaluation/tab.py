"""How good each method is, on the user's decisions or on a gold file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
from PySide6.QtWidgets import QDoubleSpinBox

from workbench.errors import NotReady
from workbench.keys import KINDS, Key
from workbench.models.measures import Contingency, Trials
from workbench.models.model import Settings
from workbench.models.registry import model_class
from workbench.review.evaluation import commoner_answer, decision_trials
from workbench.review.wording import plural
from workbench.ui import widgets
from workbench.ui.evaluation.curve import CurvePlot
from workbench.ui.evaluation.sample import SIZE, SamplePane, drawn_keys
from workbench.ui.file_dialogs import choose_file
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.table import Column, FrameTable, Row
from workbench.ui.widgets import button, card, choice, column, label, row, split

BASELINE = "baseline"
FEW = 30
SOURCES = {"decisions": "your decisions", "sample": "a random sample", "gold": "a gold file…"}
MEANINGS = {
    "precision": "Of what the method says yes to, the share that is right.",
    "recall": "Of what is right, the share that the method says yes to.",
    "f": "Precision and recall in one figure.",
    "fallout": "Of what is wrong, the share that the method says yes to. Lower is better.",
    "accuracy": "The share of all items that the method answers rightly.",
    "error": "The share of all items that the method answers wrongly.",
}
COLUMNS = [
    Column("title", "Method", stretch=True),
    *(Column(name, name.capitalize(), meaning) for name, meaning in MEANINGS.items()),
]

HELP = f"""\
# Evaluation

How often each method agrees with you, or with a gold file. "Yes" means that it proposes an item;
for attachment, that it chooses the verb; for compounds, that it brackets to the left.

{chr(10).join(f"- **{name.capitalize()}.** {meaning}" for name, meaning in MEANINGS.items())}

The baseline gives the commoner answer to everything, so a useful method must beat it. A method
that learns from you is asked about each decision as if you had never made it. Verdicts given in
bulk, and "unsure" or "either", are left out.

The rows that you reviewed are mostly the best ones, so they flatter a method. For figures that
hold for everything, judge **a random sample**.

The curve shows every threshold: strict ones on the left, lax ones on the right. Click it, or use
the arrow keys and Enter, to give the model's tab that method and threshold.
"""


class _Measures(FrameTable):
    def text(self, place: int, column: Column) -> str:
        return super().text(place, column) or ("undefined" if self.row(place)["ready"] else "…")

    def is_numeric(self, column: Column) -> bool:
        return column.name in MEANINGS


class EvaluationTab(Tab):
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.trials: dict[str, Trials] = {}
        self.gold: dict[str, Path] = {}
        self._waiting: list[str] = []
        self._runner = Runner(self)
        self._after_a_pause = widgets.delayed(self, 600, self.invalidate)
        self.kind = choice("Model", {k: k.capitalize() for k in KINDS}, lambda _: self.invalidate())
        self.source = choice("Measured against", SOURCES, self._choose_source)
        self.weight = QDoubleSpinBox(minimum=0, maximum=1, singleStep=0.1, value=0.5, decimals=1)
        self.weight.setAccessibleName("Weight of precision in F")
        self.weight.valueChanged.connect(lambda: self._tabulate())
        self.caveat = widgets.yielding(label("", "muted", wrap=True))
        self.table = _Measures("Measures of each method", COLUMNS)
        self.notice = widgets.Notice(self.table)
        self.plot = CurvePlot()
        self.sample = SamplePane(state)
        controls = row(
            *(self.kind, label("against", "muted"), self.source),
            button(f"Draw {SIZE} at random", self.draw, help="Candidates to judge, below"),
            *(None, label("Weight of precision in F", "muted"), self.weight),
        )
        figures = card(self.notice, self.caveat, stretch=self.notice)
        panes = split(
            (split((figures, 3), (card(self.plot), 2)), 1), (self.sample, 1), vertical=True
        )
        self.setLayout(column(controls, panes, stretch=panes))
        self.setFocusProxy(self.table)
        self.table.row_selected.connect(self._show_curve)
        self.plot.threshold_chosen.connect(self._use_threshold)

    def on_headword(self) -> None:
        """The figures are about all headwords."""

    def on_decisions(self, keys: set[Key]) -> None:
        self.sample.show_kind(self.kind.currentData())
        self._after_a_pause.start()

    def draw(self) -> None:
        self.source.setCurrentIndex(self.source.findData("sample"))
        self.sample.draw(self.kind.currentData())
        self.invalidate()

    def use_gold(self, path: Path) -> None:
        self.gold[self.kind.currentData()] = path
        self.source.setCurrentIndex(self.source.findData("gold"))
        self.invalidate()

    def _choose_source(self, source: str) -> None:
        if source == "gold":
            choose_file(self, "Choose a gold file", self.use_gold)
        self.invalidate()

    def refresh(self) -> None:
        kind, source = self.kind.currentData(), self.source.currentData()
        self.sample.setVisible(source == "sample")
        self.sample.show_kind(kind)
        self.trials, self._waiting = {}, list(model_class(kind).methods)
        if source == "gold" and kind not in self.gold:
            model = model_class(kind)
            detail = f"It has the columns {', '.join((*model.score_columns, *model.gold_columns))}."
            self._say(
                "Choose a gold file", detail, ("Choose…", lambda: self._choose_source("gold"))
            )
        else:
            self._try_next()

    def _settings(self, method: str) -> Settings:
        saved = self.project.settings(self.kind.currentData())
        return saved if saved.method == method else Settings(method, cues=saved.cues)

    def _question(self, method: str) -> Callable[[], Trials | None]:
        """What runs in the background. It gives None if the method does not suit the corpus."""
        project, kind, source = self.project, self.kind.currentData(), self.source.currentData()
        settings, gold = self._settings(method), self.gold.get(kind)

        def work() -> Trials | None:
            model, knowledge = project.model(kind), project.knowledge(kind)
            if model.obstacle(settings):
                return None
            if source == "gold" and gold:
                project.study(kind)
                rows = project.read_rows(gold, (*model.score_columns, *model.gold_columns))
                return model.trials(rows, settings, project.knowledge(kind))
            only = drawn_keys(project, kind) if source == "sample" else None
            return decision_trials(model, settings, knowledge, only)

        return work

    def _try_next(self) -> None:
        """One method at a time, since some must first count the corpus in their own way."""
        if self._waiting and self.isVisible():
            method = self._waiting[0]
            self._runner.run(self._question(method), partial(self._take, method), self._fail)
        elif self._waiting:
            self.invalidate()

    def _take(self, method: str, trials: Trials | None) -> None:
        self._waiting.remove(method)
        if trials is not None and not len(trials.truth):
            where = "below" if self.source.currentData() == "sample" else "in its own tab"
            self._say("Nothing to measure yet", f"Judge some of this model's rows {where}.")
            return
        if trials is not None:
            self.trials[method] = trials
            self.trials.setdefault(BASELINE, commoner_answer(trials))
        if not self.trials and not self._waiting:
            self._say("No method applies to this corpus", "The model's own tab says why.")
            return
        self._tabulate()
        self._try_next()

    def _tabulate(self) -> None:
        if not self.trials:
            return
        baseline, rows = self.trials[BASELINE], []
        for method in [BASELINE, *(m for m in self.trials if m != BASELINE), *self._waiting]:
            title = f"Always {'yes' if baseline.predicted[0] else 'no'}"
            cells: Row = {"method": method, "ready": method in self.trials}
            if trials := self.trials.get(method):
                cells |= Contingency.of(*trials[1:]).measures(self.weight.value())
            rows.append(cells | {"title": title if method == BASELINE else method.capitalize()})
        place = self.table.currentIndex().row()
        self.table.set_frame(pd.DataFrame(rows))
        self.notice.clear()
        self.table.select_place(place if 0 <= place < len(rows) else 1)
        self.caveat.setText(self._caveat(len(baseline.truth)))

    def _caveat(self, count: int) -> str:
        thin = " That is too few for firm figures." * (count < FEW)
        if self.source.currentData() == "gold":
            return (
                f"From {plural(count, 'item')} of {self.gold[self.kind.currentData()].name}.{thin}"
            )
        if self.source.currentData() == "sample":
            return f"From {plural(count, 'decision')} on candidates drawn at random.{thin}"
        return (
            f"From {plural(count, 'decision')}, each hidden from the method while it is scored."
            f"{thin} Reviewed rows are no random sample: draw one for figures that hold for all."
        )

    def _show_curve(self, chosen: Row | None) -> None:
        if chosen and chosen["method"] == BASELINE:
            self.plot.say("The baseline has no curve", "It gives everything the same answer.")
        elif chosen and chosen["ready"]:
            self.plot.show_trials(chosen["title"], self.trials[chosen["method"]])
        elif chosen:
            self.plot.say("Working…", "A method's first use can take a while.")

    def _use_threshold(self, threshold: float) -> None:
        if chosen := self.table.current_row():
            kind, settings = self.kind.currentData(), self._settings(chosen["method"])
            self.state.keep_settings(kind, replace(settings, threshold=threshold))
            self.state.say(
                f"The {kind.capitalize()} tab now uses “{chosen['method']}” "
                f"with the threshold {threshold:.3g}."
            )

    def _say(self, heading: str, detail: str, cure: widgets.Action | None = None) -> None:
        self._runner.cancel()
        self.trials, self._waiting = {}, []
        self.notice.say(heading, detail, cure)
        self.caveat.clear()
        self.plot.set_title("Precision and recall")
        self.plot.say("", "The curve comes with the figures.")

    def _fail(self, error: Exception) -> None:
        self._say(*self.state.why_not_ready())
        if not isinstance(error, NotReady):
            self.notice.fail(error)


TAB = EvaluationTab
