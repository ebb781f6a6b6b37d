"""The Frames tab."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSlider, QSplitter

from workbench.keys import Key
from workbench.models.frames import profile
from workbench.models.frames.brent import ALPHA
from workbench.models.frames.methods import Method
from workbench.models.frames.model import FrameModel, threshold_of
from workbench.models.model import Settings
from workbench.project import Project
from workbench.ui.frames.chart import ShareChart
from workbench.ui.frames.details import FrameDetails
from workbench.ui.frames.dialogs import AddFrameDialog, CueDialog
from workbench.ui.model_tab import ModelTab
from workbench.ui.review_table import COUNT, LABEL, SCORE, key_of
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, Row, percent, whole
from workbench.ui.widgets import Action, action, button, delayed, holder, row, split

HELP = """
## Frames

A frame is what a verb takes: *advise sb to do sth*. Its notation lists the subject first:
**NP** a noun phrase, **PP(on)** a phrase with *on*, **PRT(up)** a particle, **S** a that-clause,
**WH** a clause with *what* or *whether*, **INF** an infinitive, **ING** an -ing form, **ADJ** an
adjective. A passive counts for its active frame.

- **Share** is the part of the verb's uses that have the frame. The line in the chart is its 95%
  interval.
- **Score** compares the evidence with what misparses and adjuncts alone would give. At 0 they are
  equal, and each point doubles the evidence. It means the same for every verb.
- **Threshold** is the score that a frame must pass. Move it left to see more.
- With **Brent's cues** the score is −log₂ of the chance that a cue fired so often by error alone.

Strike out a misparsed line to correct the counts. **Add frame** records one that was missed.
**Other verbs** lists every verb with the selected frame; Enter goes to that verb.
"""
STEPS = 10
"""Of the slider, to a point of score."""
SLIDER_RANGE = {"default": (-4, 5), "brent": (1, 19)}
SAVE_PAUSE = 400


def _interval(row: Row) -> str:
    if pd.isna(row["share"]):
        return ""
    return f"{row['share']:.1%}; 95% interval {row['share_low']:.1%} to {row['share_high']:.1%}"


COLUMNS = (
    replace(LABEL, title="Frame"),
    Column("item", "Notation", "The subject, then the verb's other slots.", muted=True),
    COUNT,
    Column("share", "Share", "Of the verb's uses.", percent, _interval),
    Column("documents", "Texts", "How many documents have it.", whole),
    Column("passive", "Passive", "The share of its lines that are passive.", percent),
    Column("p", "p", "The chance of so many cues by error alone.", lambda p: f"{p:.1g}"),
    replace(SCORE, format=lambda score: f"{score:.1f}"),
)


class FramesTab(ModelTab):
    kind = "frames"
    things = "frames"
    method_titles = {"default": "From the parse", "brent": "Brent's cues"}  # noqa: RUF012
    strikes = True
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._profiler, self._splitter = Runner(self), Runner(self)
        self._drawn = self.rows
        self._save_soon = delayed(self, SAVE_PAUSE, self._save_threshold)
        self._draw_soon = delayed(self, 0, self._draw)
        self._moved_to: float | None = None
        """The threshold while it differs from the saved one."""

        self.scope.addItem("Verbs with a frame", "frame")
        self.sought = QLineEdit("NP NP INF", placeholderText="NP PP(on)")
        self.sought.setAccessibleName("Frame to look for")
        self.sought.returnPressed.connect(self.invalidate)
        self._sought_box = self.add_control(self.sought, "Frame", "Type its notation, then Enter.")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(STEPS // 2)
        self.slider.setAccessibleName("Threshold")
        self.slider.setFixedWidth(130)
        self.slider.valueChanged.connect(self._move_threshold)
        self.slider.sliderReleased.connect(self._save_soon.start)
        self.reset = button("", self._reset_threshold, "quiet", "Back to the usual threshold")
        self.add_control(holder(row(self.slider, self.reset)), "Threshold", "Left shows more.")
        self.alpha = QDoubleSpinBox(decimals=6, minimum=1e-6, maximum=0.5, singleStep=0.005)
        self.alpha.setKeyboardTracking(False)
        self.alpha.valueChanged.connect(lambda a: self.change_settings(alpha=a, threshold=None))
        self._brent_controls = (
            self.add_control(self.alpha, "α", "A frame is proposed when p is below this."),
            self.add_control(button("Cues…", self.edit_cues)),
        )
        self.add = button("Add frame…", self.add_frame, help="Record a frame that was missed")
        self.add_control(self.add)
        action(self.table, "Add a frame…", "Ins; +", self.add_frame)
        action(self.table, "Other verbs with this frame", "W", self.show_other_verbs)

        self.chart = ShareChart(lambda _: self._draw())
        self.chart.view.sigDeviceRangeChanged.connect(lambda: self._draw_soon.start())
        self.chart.picked.connect(self.table.select_key)
        self.set_picture(self.chart, 29)
        self.table.rows_changed.connect(self.follow_row_soon)
        self.details = FrameDetails(self.show_other_verbs)
        panes = cast(QSplitter, self.evidence.parentWidget())
        panes.addWidget(split((self.evidence, 64), (self.details, 36)))
        panes.setSizes([5000, 3400])

    # The rows

    @property
    def all_headwords(self) -> bool:
        return bool(self.scope.currentData() != "one")

    @property
    def threshold(self) -> float:
        return threshold_of(self.settings) if self._moved_to is None else self._moved_to

    def columns(self) -> Sequence[Column]:
        # The headword's column needs their room.
        spared = ("documents", "passive") if self.all_headwords else ()
        return [column for column in COLUMNS if column.name not in spared]

    def refresh(self) -> None:
        settings = self.settings
        self._sought_box.setVisible(self.scope.currentData() == "frame")
        for control in self._brent_controls:
            control.setVisible(settings.method == "brent")
        with QSignalBlocker(self.slider), QSignalBlocker(self.alpha):
            self.slider.setRange(*(STEPS * end for end in SLIDER_RANGE[settings.method]))
            self.slider.setValue(round(STEPS * self.threshold))
            self.alpha.setValue(settings.alpha or ALPHA)
        self.reset.setText(f"{self.threshold:.1f}")
        if self.project.ready("corpus"):
            self.chart.offer_fields(list(self.project.corpus.documents.metadata))
        super().refresh()

    def query(self) -> Callable[[], pd.DataFrame]:
        if self.scope.currentData() != "frame":
            return super().query()
        project, settings, frame = self.project, self.settings, self.sought.text()

        def verbs() -> pd.DataFrame:
            proposals = project.proposals("frames")
            proposals.check(settings)
            model = cast(FrameModel, proposals.model)
            rows = model.verbs_with(frame, settings, proposals.knowledge())
            return rows.assign(kind="frames", verdict="")

        return verbs

    def arrange(self, rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.assign(proposed=(rows["score"] > self.threshold) & (rows["count"] > 0))
        if self.all_headwords:
            return rows
        # A dictionary gives a verb's commonest frame first.
        return rows.iloc[np.lexsort((-rows["count"].to_numpy(float), ~rows["proposed"].to_numpy()))]

    def why_empty(self) -> tuple[str, str, Action | None]:
        if self.scope.currentData() == "frame":
            return "No verb has this frame", "Try another, such as NP NP PP(to) or NP PRT.", None
        return super().why_empty()

    def row_activated(self, row: Row) -> None:
        if self.all_headwords:
            self.set_all_headwords(False)
            self.state.open_key(key_of(row))
        else:
            super().row_activated(row)

    def show_other_verbs(self) -> None:
        if key := self.table.current_key():
            self.sought.setText(key.item)
            self.scope.setCurrentIndex(self.scope.findData("frame"))
            self.invalidate()

    # The threshold

    def _move_threshold(self, steps: int) -> None:
        self._moved_to = steps / STEPS
        self.reset.setText(f"{self._moved_to:.1f}")
        self.rearrange()
        if not self.slider.isSliderDown():
            self._save_soon.start()

    def _save_threshold(self) -> None:
        moved_to, self._moved_to = self._moved_to, None
        if moved_to is not None and self.settings.method == "brent":
            self.change_settings(alpha=2**-moved_to, threshold=None)
        elif moved_to is not None:
            self.change_settings(threshold=moved_to)

    def _reset_threshold(self) -> None:
        self._moved_to = None
        alpha = None if self.settings.method == "brent" else self.settings.alpha
        self.change_settings(threshold=None, alpha=alpha)

    # The picture and the details

    def rows_shown(self, rows: pd.DataFrame) -> None:
        self._drawn = rows
        self.add.setEnabled(self._verb() is not None)
        self._draw_soon.start()

    def row_selected(self, row: Row | None) -> None:
        self._draw_soon.start()
        if row is None:
            self._profiler.cancel()
            self.details.show_nothing()
            return
        self.details.show_status(row["proposed"], row["score"], self.threshold)
        key, project, settings = key_of(row), self.project, self.settings

        def describe() -> tuple[str, list[profile.Slot]]:
            method, knowledge = _method(project, settings), project.knowledge("frames")
            return profile.reasons(method, key, knowledge), profile.slots_of(method, key, knowledge)

        self._profiler.run(
            describe, lambda found: self.details.show_profile(*found), self.details.notice.fail
        )

    def _draw(self) -> None:
        self._splitter.cancel()
        key, field, rows = self.table.current_key(), self.chart.field.currentData(), self._drawn
        order = self.table.order
        shown = self.table.frame.iloc[order[order >= 0]]
        shown = shown[shown["count"] > 0] if "share" in shown else shown[:0]
        if shown.empty:
            self.chart.clear()
            self.chart.set_title("Shares")
            self.chart.notice.say("No shares to draw", "The chart follows the rows in the table.")
        elif field and key:
            project, settings = self.project, self.settings
            rows = rows[rows["headword"] == key.headword]
            self.chart.set_title(str(cast(Row, self.table.current_row())["label"]))
            self._splitter.run(
                lambda: profile.split_by(
                    _method(project, settings), key.headword, field, project.knowledge("frames")
                ),
                lambda found: self.chart.show_split(found, rows, key),
                self.chart.notice.fail,
            )
        else:
            self.chart.set_title("Shares")
            self.chart.show_shares(shown, key)

    # Dialogs

    def _verb(self) -> str | None:
        key = self.table.current_key() if self.all_headwords else self.state.entry
        return key.headword if key and key.pos == "verb" else None

    def add_frame(self) -> None:
        if (verb := self._verb()) is None:
            return

        def add(frame: str) -> None:
            key = Key("frames", verb, "verb", frame)
            if self.state.edit(self.project.edits.decide, {key: "accept"}):
                self.set_all_headwords(False)
                self.state.open_key(key)

        AddFrameDialog(self.state.window, verb, add).open()

    def edit_cues(self) -> None:
        CueDialog(
            self.state.window, self.settings.cues, lambda cues: self.change_settings(cues=cues)
        ).open()


def _method(project: Project, settings: Settings) -> Method:
    return cast(FrameModel, project.model("frames")).method(settings)


TAB = FramesTab
