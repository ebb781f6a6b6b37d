"""What a colleague's file would change, and the choice of a side in each conflict."""

from functools import partial
from pathlib import Path

import pandas as pd

from workbench.keys import KINDS, SETTINGS
from workbench.review import fields
from workbench.review.journal import Change, Journal, Said
from workbench.review.merging import Conflict, ImportPlan
from workbench.review.wording import describe_field, describe_value, plural
from workbench.ui import widgets
from workbench.ui.dialog import Dialog
from workbench.ui.evidence import EvidencePane
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable, Row, percent
from workbench.ui.widgets import button, label

MINE, THEIRS, NEITHER = "mine", "theirs", "left out"
TOTALS = [
    Column("kind", "Kind", stretch=True),
    Column("new", "New", "Verdicts on items that you have not judged. They are imported."),
    Column("same", "Same", "Verdicts that you have already."),
    Column("conflicting", "Conflicting", "Verdicts that differ from yours."),
    Column("compared", "Judged by both", "Without copies of one decision, and bulk verdicts."),
    Column("observed", "Agreement", "Of those, the share with the same verdict.", percent),
    Column("kappa", "Cohen's κ", "1 is full agreement; 0 is what chance alone would give."),
]
CONFLICTS = [
    Column("side", "Keep"),
    Column("headword", "Headword"),
    Column("item", "Item"),
    Column("field", "What", muted=True),
    Column("ours", "Mine", stretch=True),
    Column("theirs", "Theirs", stretch=True),
]


def totals_of(plan: ImportPlan) -> pd.DataFrame:
    rows = [
        (kind.capitalize(), *counts, *plan.agreement.get(kind, (0, None, None)))
        for kind in KINDS
        if any(counts := plan.counts(kind))
    ]
    frame = pd.DataFrame(rows, columns=[column.name for column in TOTALS])
    return frame.astype({"observed": float, "kappa": float})


def conflicts_of(plan: ImportPlan, journal: Journal) -> pd.DataFrame:
    """A row for each of `plan.conflicting`, then for each of `plan.contradictory`."""
    notes = {o.change.key: o.change.value for o in plan.offers if o.change.field == fields.NOTE}
    rows = [
        (
            *(MINE, c.key, c.field),
            _side(c.field, c.ours, journal.value(c.key, fields.NOTE)),
            _side(c.field, c.theirs, notes.get(c.key)),
        )
        for c in plan.conflicting
    ]
    for offers in plan.contradictory:
        key, name = offers[0].change[:2]
        sides = (_side(name, change) + (f" (row {row})" if row else "") for change, row in offers)
        ours = journal.record(key).get(name)
        rows.append((NEITHER, key, name, _side(name, ours) if ours else "", " or ".join(sides)))
    return pd.DataFrame(
        [(s, k, k.headword, k.item, describe_field(f), *both) for s, k, f, *both in rows],
        columns=["side", "key", "headword", "item", "field", "ours", "theirs"],
        dtype=object,
    )


def _side(name: str, said: Said | Change, note: str | None = None) -> str:
    stamp = " ".join(filter(None, (said.reviewer, (said.time or "")[:10])))
    reason = f"“{describe_value(fields.NOTE, note)}”" if note and name == fields.VERDICT else ""
    return " · ".join(filter(None, (describe_value(name, said.value or ""), reason, stamp)))


class ImportDialog(Dialog):
    def __init__(self, state: State, path: Path) -> None:
        super().__init__(state.window, f"Import {path.name}", "Import")
        self.state = state
        self.plan: ImportPlan | None = None
        self.totals = FrameTable("Verdicts by kind", TOTALS)
        self.conflicts = FrameTable("Conflicts", CONFLICTS)
        self.conflicts.row_selected.connect(self._show_evidence)
        self.evidence = EvidencePane(state)
        # Nothing in the project changes before Import is pressed.
        for editing in (self.evidence.note, *(self.evidence.buttons[key] for key in "PS")):
            editing.hide()
        self.outcome = label("", wrap=True)

        heading = widgets.yielding(label("Conflicts", "heading"))
        controls = widgets.row(heading, stretch=heading)
        for text, key, side in (("Keep mine", "M", MINE), ("Take theirs", "T", THEIRS)):
            widgets.action(self.conflicts, text, key, partial(self.choose, side))
            controls.addWidget(button(f"{text} ({key})", partial(self.choose, side)))
        controls.addWidget(button("Select all", self.conflicts.selectAll, "quiet"))
        listed = widgets.card(controls, self.conflicts, stretch=self.conflicts)
        self.disputes = widgets.Notice(
            widgets.split((listed, 5), (self.evidence, 4), vertical=True)
        )
        self._totals_card = widgets.card(self.totals)
        body = widgets.column(self._totals_card, self.disputes, stretch=self.disputes)
        self.notice = widgets.Notice(widgets.holder(body))
        self.lay_out(self.notice, self.outcome, stretch=self.notice)
        self.resize(1040, 660)

        self.confirm.setEnabled(False)
        self.notice.say("Reading the file…")
        project = state.project

        def work() -> tuple[ImportPlan, pd.DataFrame, pd.DataFrame]:
            plan = project.preview_import(path)
            return plan, totals_of(plan), conflicts_of(plan, project.journal)

        Runner(self).run(work, lambda found: self._show(*found), self._fail)

    def _fail(self, error: Exception) -> None:
        self.notice.fail(error)
        self.notice.heading.setText("This file cannot be imported")

    def _show(self, plan: ImportPlan, totals: pd.DataFrame, conflicts: pd.DataFrame) -> None:
        self.plan = plan
        self.notice.clear()
        self.totals.set_frame(totals)
        header = self.totals.horizontalHeader().sizeHint().height()
        self.totals.setFixedHeight(header + self.totals.verticalHeader().length() + 4)
        self._totals_card.setVisible(len(totals) > 0)
        self.conflicts.set_frame(conflicts)
        if len(conflicts):
            self.conflicts.select_place(0)
            self.conflicts.setFocus()
        elif plan.offers:
            self.disputes.say("No conflicts", "Nothing in the file contradicts your decisions.")
        else:
            self.disputes.say(
                "The file holds no decision", "Rows without a verdict are passed over."
            )
        self._describe_outcome(plan)

    def _show_evidence(self, row: Row | None) -> None:
        project, key = self.state.project, row["key"] if row else None
        shown = key is not None and key.kind != SETTINGS
        self.evidence.show_lines(None, partial(project.examples, key) if key and shown else None)

    def choose(self, side: str) -> None:
        """For the selected conflicts; then on to the next."""
        table, places = self.conflicts, self.conflicts.selected_places()
        if self.plan and len(places):
            positions = table.order[places]
            sides = table.values("side")
            sides.flags.writeable = True
            sides[positions[positions < len(self.plan.conflicting)]] = side
            table.viewport().update()
            table.select_place(min(places[-1] + 1, len(table.order) - 1))
            self._describe_outcome(self.plan)

    def _taken(self, plan: ImportPlan) -> list[Conflict]:
        sides = zip(plan.conflicting, self.conflicts.values("side"), strict=False)
        return [conflict for conflict, side in sides if side == THEIRS]

    def _describe_outcome(self, plan: ImportPlan) -> None:
        taken = len(self._taken(plan))
        text = f"Import adds {plural(plan.counts()[0], 'verdict')}"
        if plan.other_edits:
            text += f" and {plural(plan.other_edits, 'other edit')} (notes, examples, senses)"
        text += (
            f", and replaces {f'{taken:,}' if taken else 'none'} of yours. One Undo takes it back."
        )
        changes = bool(plan.new or taken)
        self.outcome.setText(text if changes else "As it stands, importing would change nothing.")
        self.confirm.setEnabled(changes)

    def accept(self) -> None:
        state, project, plan = self.state, self.state.project, self.plan
        if plan is None:
            return
        taken = self._taken(plan)

        def done(applied: ImportPlan) -> None:
            state.announce(applied.touched)
            state.say(
                f"Imported {plural(applied.counts()[0], 'verdict')} from {plan.name}; "
                f"{len(applied.replaced):,} of yours replaced."
            )

        Runner(state, writes=True).run(lambda: project.apply_import(plan, taken), done)
        super().accept()
