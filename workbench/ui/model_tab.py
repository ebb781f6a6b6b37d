"""The tab of a model: its candidates, their evidence, and room for its picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from workbench.corpus.headwords import frequency
from workbench.keys import Key
from workbench.models.model import Settings, no_candidates
from workbench.models.registry import model_class
from workbench.review.wording import plural
from workbench.ui.evidence import EvidencePane
from workbench.ui.failures import show_failure
from workbench.ui.review_pane import ReviewPane
from workbench.ui.review_table import COUNT, HEADWORD, LABEL, SCORE, identified
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.table import Column, Row
from workbench.ui.widgets import (
    Action,
    Flow,
    action,
    card,
    choice,
    column,
    delayed,
    holder,
    label,
    row,
    split,
    tip,
)

STUDY_PAUSE = 1500
QUEUE_PAUSE = 1500
"""A long queue is fetched again only when the verdicts pause."""
LONG_QUEUE = 20_000
LONGEST_QUEUE = 50_000
"""Of more open rows than this, only the best are shown, and verdicts do not fetch them again."""
PICTURE_PAUSE = 40
UPDATE_PAUSE = 20
"""After a verdict, the next row and its evidence come first; then new figures, then the picture."""
PATIENCE = 250
THIN_FREQUENCY = 20


def _queue(rows: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """The decided rows and the best open ones, and how many there were in all."""
    found = len(rows)
    if found > LONGEST_QUEUE:
        kept = np.asarray(rows["verdict"]) != ""
        proposed = rows["proposed"].to_numpy(bool)
        best = [np.flatnonzero(~kept & part) for part in (proposed, ~proposed)]
        kept[np.concatenate(best)[:LONGEST_QUEUE]] = True
        rows = rows[kept].reset_index(drop=True)
    return identified(rows), found


class ModelTab(Tab):
    kind: ClassVar[str]
    things: ClassVar[str] = "candidates"
    """What its rows are, for sentences like "No frames for “advise”"."""
    method_titles: ClassVar[Mapping[str, str]] = {}
    strikes: ClassVar[bool] = False
    """Whether a misparsed line can be struck out."""
    reranks: ClassVar[bool] = False
    """Whether the rows below the selection follow the model when it learns."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.rows = self._no_rows()
        """All that the last `query` gave, rows below the threshold too."""
        self.review = ReviewPane(state)
        self.table, self.notice = self.review.table, self.review.notice
        self.evidence = EvidencePane(state, strikes=self.strikes)
        self._fetcher, self._student = Runner(self), Runner(self)
        self._study_soon = delayed(self, STUDY_PAUSE, self._study)
        self._update_soon = self.after_evidence(UPDATE_PAUSE, lambda: self._fetch(afresh=False))
        self._row_soon = self.after_evidence(PICTURE_PAUSE, self._follow_row)
        self._patience = delayed(self, PATIENCE, self._say_working)
        self._afresh, self._left_out = True, 0
        self._wanted: Key | None = None

        scopes = {"one": "This headword", "all": "All headwords"}
        self.scope = choice("Headwords shown", scopes, lambda _: self.invalidate())
        methods = model_class(self.kind).methods
        titles = {name: self.method_titles.get(name, name.capitalize()) for name in methods}
        self.method = choice("Method", titles, lambda name: self.change_settings(method=name))
        self.thin = label("", "muted")
        self._controls = Flow()
        self.add_control(self.scope)
        self.add_control(self.method, "Method")
        self._upper = split((self.review, 1))
        self._lower = split((self.evidence, 1))
        panes = split((self._upper, 5), (self._lower, 3), vertical=True)
        controls = holder(self._controls)
        self.setLayout(column(row(controls, self.thin, stretch=controls), panes, stretch=panes))
        self.setFocusProxy(self.table)

        self.table.key_selected.connect(self.show_evidence)
        self.table.row_selected.connect(self.follow_row_soon)
        self.table.row_activated.connect(self.row_activated)
        self.evidence.note.returnPressed.connect(self.table.setFocus)
        action(self.evidence, "Back to the rows", "Esc", self.table.setFocus)

    # For subclasses to override

    def columns(self) -> Sequence[Column]:
        """Those after the verdict, and after the headword in a queue of all headwords."""
        return (LABEL, COUNT, SCORE)

    def query(self) -> Callable[[], pd.DataFrame]:
        """Read the controls here, and give the function that fetches rows in the background."""
        project, kind, settings = self.project, self.kind, self.settings
        entry = None if self.all_headwords else self.state.entry
        if entry is None:
            return lambda: project.candidates(kind, None, None, settings, everything=True)

        def rows() -> pd.DataFrame:
            if entry.pos in model_class(kind).parts_of_speech:
                return project.candidates(
                    kind, entry.headword, entry.pos, settings, everything=True
                )
            # If the model does not suit the language, no other headword would help.
            if project.ready(kind):
                project.proposals(kind).check(settings)
            return self._no_rows()

        return rows

    def arrange(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Filter, reorder or change the fetched rows. It runs in the window's thread."""
        return rows

    def rows_shown(self, rows: pd.DataFrame) -> None:
        """Draw the picture from the arranged rows, which may be none and lack own columns."""

    def row_selected(self, row: Row | None) -> None:
        """Also called when the current row's figures have been fetched again."""

    def row_activated(self, row: Row) -> None:
        self.evidence.setFocus()

    def show_evidence(self, key: Key | None) -> None:
        self.evidence.show_key(key, self.settings)

    def why_empty(self) -> tuple[str, str, Action | None]:
        entry, kinds = self.state.entry, model_class(self.kind).parts_of_speech
        more = ("Add texts…", self.state.files_wanted.emit)
        if self.all_headwords or entry is None:
            return f"No {self.things} were found", "A larger corpus will give some.", more
        heading = f"No {self.things} for the {entry.pos} “{entry.headword}”"
        queue = ("Show all headwords", lambda: self.set_all_headwords(True))
        if entry.pos in kinds:
            times = plural(self._frequency(entry.headword, entry.pos), "time")
            return heading, f"It occurs {times} in the corpus, and none were found there.", queue
        detail = f"This tab is about {' and '.join(f'{pos}s' for pos in kinds)}."
        for pos in kinds:
            if self._frequency(entry.headword, pos):
                return heading, detail, (f"Go to the {pos}", lambda: self._go_to_pos(pos))  # noqa: B023
        return heading, detail, queue

    # For subclasses to call

    @property
    def settings(self) -> Settings:
        """Those saved in the project."""
        settings = self.project.settings(self.kind)
        return settings if settings.method in model_class(self.kind).methods else Settings()

    def change_settings(self, **changes: Any) -> None:
        """Save them and fetch again. Another method starts from its own threshold."""
        if changes.get("method", self.settings.method) != self.settings.method:
            changes = {"threshold": None} | changes
        self.state.keep_settings(self.kind, replace(self.settings, **changes))

    @property
    def all_headwords(self) -> bool:
        return bool(self.scope.currentData() == "all")

    def set_all_headwords(self, wanted: bool) -> None:
        self.scope.setCurrentIndex(int(wanted))
        self.invalidate()

    def add_control(self, control: QWidget, caption: str = "", help: str = "") -> QWidget:
        """Put a control in the row above the table. Gives what to hide, caption included."""
        if caption:
            control.setAccessibleName(control.accessibleName() or caption)
            control = holder(row(label(f" {caption}", "muted"), control))
        if help:
            control.setToolTip(tip(help))
        self._controls.addWidget(control)
        return control

    def set_picture(self, picture: QWidget, share: int = 42) -> None:
        """Put a widget in a card beside the table, with so many percent of the width."""
        self._upper.addWidget(card(picture))
        self._upper.setSizes([100 * (100 - share), 100 * share])

    def set_lower_picture(self, picture: QWidget, share: int = 34) -> None:
        """A second picture, beside the evidence."""
        self._lower.addWidget(card(picture))
        self._lower.setSizes([100 * (100 - share), 100 * share])

    def follow_row_soon(self) -> None:
        """Have `row_selected` called once the table and the evidence have been painted."""
        self._row_soon.start()

    def rearrange(self) -> None:
        """Run `arrange` again on the rows at hand."""
        self._show(self.rows, afresh=True)

    def reveal(self, target: object) -> None:
        """Select a key's row, now or when the rows have been fetched again."""
        if isinstance(target, Key):
            self._wanted = target
            self.invalidate()

    # Keeping up

    @property
    def busy(self) -> bool:
        return self._stale or self._fetcher.busy

    def selected_key(self) -> Key | None:
        return self.table.current_key()

    def refresh(self) -> None:
        self.method.setCurrentIndex(self.method.findData(self.settings.method))
        self._fetch(afresh=True)

    def on_headword(self) -> None:
        self.set_all_headwords(False)

    def on_decisions(self, keys: set[Key]) -> None:
        if any(key.kind in (self.kind, "compounds") for key in keys):
            self._update_soon.start(QUEUE_PAUSE if len(self.rows) > LONG_QUEUE else UPDATE_PAUSE)
            self._study_soon.start()

    def on_arrival(self, what: str) -> None:
        if what in ("corpus", self.kind) or not len(self.rows):
            self.invalidate()

    def on_settings(self, kind: str) -> None:
        if kind == self.kind:
            self.invalidate()

    def after_evidence(self, milliseconds: int, run: Callable[[], object]) -> QTimer:
        """A timer whose pause counts from when the evidence is there."""
        timer: QTimer = delayed(
            self, milliseconds, lambda: timer.start() if self.evidence.busy else run()
        )
        self.evidence.filled.connect(lambda: timer.isActive() and timer.start())
        return timer

    def _fetch(self, *, afresh: bool) -> None:
        self._update_soon.stop()
        self._afresh |= afresh
        if self._left_out and not self._afresh:
            return
        if not self.isVisible():
            self.invalidate()
        elif self.state.entry is None and not self.all_headwords:
            self._fetcher.cancel()
            self._show_none()
            if self.project.ready("corpus"):
                self.notice.say("Choose a headword", "Pick one on the left, or search above.")
            else:
                self.notice.say(*self.state.why_not_ready())
        else:
            if self._afresh:
                self._patience.start()
            work = self.query()
            self._fetcher.run(
                lambda: _queue(work()), lambda queue: self._fetched(*queue), self._failed
            )

    def _fetched(self, rows: pd.DataFrame, found: int) -> None:
        self._left_out = found - len(rows)
        self._patience.stop()
        afresh, self._afresh = self._afresh, False
        self._show(rows, afresh=afresh)
        wanted, self._wanted = self._wanted, None
        if wanted:
            self.table.select_key(wanted)
        if afresh and self.project.journal.records(self.kind):
            self._study_soon.start()

    def _show(self, rows: pd.DataFrame, *, afresh: bool) -> None:
        self.rows, before = rows, self.table.current_key()
        arranged = self.arrange(rows) if len(rows) else rows
        if afresh or not len(self.table.order):
            if self.all_headwords and HEADWORD not in self.table.columns:
                self.table.forget_selection()
            self.table.set_rows(arranged, [*[HEADWORD] * self.all_headwords, *self.columns()])
            if before and before == self.table.current_key():
                self.show_evidence(before)
        else:
            self.table.update_rows(arranged, rerank=self.reranks)
        if not len(self.table.frame):
            self.notice.say(*self.why_empty())
        self._call_thin()
        if afresh:
            self._follow_row()
        self.rows_shown(arranged)

    def _follow_row(self) -> None:
        self._row_soon.stop()
        self.row_selected(self.table.current_row())

    def _show_none(self) -> None:
        self._patience.stop()
        self.rows, self._left_out = self._no_rows(), 0
        self.table.set_rows(self.rows)
        self.thin.clear()
        self._follow_row()
        self.rows_shown(self.rows)

    def _say_working(self) -> None:
        self._show_none()
        self.notice.say("Working…", "A method's first use, or a long queue, can take a while.")

    def _failed(self, error: Exception) -> None:
        self._show_none()
        show_failure(self.notice, self.state, error)

    def _study(self) -> None:
        project, kind = self.project, self.kind
        if self._student.busy:
            self._study_soon.start()
        elif project.ready(kind):
            self._student.run(
                lambda: project.study(kind),
                lambda learnt: learnt and self._update_soon.start(UPDATE_PAUSE),
            )

    def _call_thin(self) -> None:
        entry = self.state.entry if len(self.rows) and not self.all_headwords else None
        count = self._frequency(entry.headword, entry.pos) if entry else THIN_FREQUENCY
        self.thin.setText(f"Thin evidence: {plural(count, 'use')}" * (count < THIN_FREQUENCY))
        if self._left_out:
            self.thin.setText(f"The best {len(self.rows):,} of {len(self.rows) + self._left_out:,}")

    def _frequency(self, headword: str, pos: str) -> int:
        return frequency(self.project.corpus, headword, pos) if self.project.ready("corpus") else 0

    def _go_to_pos(self, pos: str) -> None:
        if self.state.entry:
            self.state.go_to(self.state.entry.headword, pos)

    def _no_rows(self) -> pd.DataFrame:
        return no_candidates("kind", "verdict")
