"""One page for a headword: everything proposed, its senses, and the entry as it will read."""

from functools import partial

import pandas as pd
from PySide6.QtWidgets import QTextBrowser

from workbench.export.html import preview
from workbench.keys import REJECT, UNSURE, Key
from workbench.models.model import no_candidates
from workbench.review import fields
from workbench.ui import widgets
from workbench.ui.entry.senses import SenseEditor
from workbench.ui.entry.sketch import Sketch, sketch_of
from workbench.ui.evidence import EvidencePane
from workbench.ui.failures import show_failure
from workbench.ui.review_pane import ReviewPane
from workbench.ui.review_table import COUNT, LABEL, key_of
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.table import Column
from workbench.ui.widgets import action, button, card, column, label, row, split

DETAIL = Column("detail", "Pattern or members", muted=True)
SENSE = Column("sense", "Sense", "Alt+1…9 moves the selected rows to another sense.")
PREVIEW_PAUSE = 120

HELP = """\
# Entry

All that the models propose for the headword. Judge each line where it stands: **A** accepts,
**R** rejects, **U** is unsure. The corpus lines behind it appear below, the best examples first.
**Enter** opens the line in its model's own tab, which has more, and explains why it is proposed.

**Senses.** Type a definition to start. **Ctrl+T** adds a sense. **Alt+1** to **Alt+9** move the
selected rows to that sense; in the evidence, they pin the selected line there.

**The preview** is the entry as it will be exported: accepted items only, each with its pinned
examples or else the best one, and phrasal verbs as sub-entries.

**All uses** shows the headword's own lines. A line pinned there illustrates the sense itself, and
the note there belongs to the whole entry.
"""


class EntryTab(Tab):
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.entry: Key | None = None
        self._fetcher, self._previewer = Runner(self), Runner(self)
        self._preview_soon = widgets.delayed(self, PREVIEW_PAUSE, self._show_preview)
        self._wanted: Key | None = None
        self.figures = widgets.yielding(label("", "muted"))
        self.review = ReviewPane(state, (LABEL, DETAIL, COUNT, SENSE))
        self.table, self.evidence = self.review.table, EvidencePane(state)
        self.senses = SenseEditor(state)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Preview of the entry")
        self.preview = widgets.Notice(self.page)

        uses = button("All uses", self.show_uses, "quiet", "The headword's own lines. Key: Alt+U")
        left = split((self.review, 2), (self.evidence, 1), vertical=True)
        page = card(self.preview)
        header = row(self.figures, uses, stretch=self.figures)
        right = widgets.holder(column(header, card(self.senses), page, stretch=page))
        self.notice = widgets.Notice(split((left, 8), (right, 5)))
        self.setLayout(column(self.notice))
        self.setFocusProxy(self.table)
        self.evidence.note.setMinimumWidth(110)

        self.table.key_selected.connect(self._show_evidence)
        self.table.clicked.connect(lambda: self._show_evidence(self.table.current_key()))
        self.table.row_activated.connect(lambda chosen: state.open_key(key_of(chosen)))
        self.evidence.note.returnPressed.connect(self.table.setFocus)
        self.senses.move_wanted.connect(self.move_to_sense)
        self.senses.boxes["definition"].returnPressed.connect(self.table.setFocus)
        action(self, "Back to the rows", "Esc", self.table.setFocus)
        action(self, "Show all uses of the headword", "Alt+U", self.show_uses)
        action(self, "Add a sense", "Ctrl+T", self.senses.add)
        action(self, "Edit the definition", "Alt+D", self.senses.boxes["definition"].setFocus)
        for number in range(9):
            move = partial(self.move_to_sense, number)
            action(self, f"Move to sense {number + 1}", f"Alt+{number + 1}", move)

    @property
    def busy(self) -> bool:
        return self._stale or self._fetcher.busy

    def selected_key(self) -> Key | None:
        return self.table.current_key()

    def reveal(self, target: object) -> None:
        if isinstance(target, Key):
            self._wanted = target
            self.invalidate()

    def refresh(self) -> None:
        project, entry = self.project, self.state.entry
        self.senses.show_entry(entry)
        if entry is None:
            self._fetcher.cancel()
            if project.ready("corpus"):
                self.notice.say("Choose a headword", "Pick one on the left, or search above.")
            else:
                self.notice.say(*self.state.why_not_ready())
        else:
            self._fetcher.run(
                lambda: sketch_of(project, entry), partial(self._show, entry), self._fail
            )

    def on_decisions(self, keys: set[Key]) -> None:
        if self.entry is None or self.entry != self.state.entry:
            return
        self.senses.show_entry(self.entry)
        self._preview_soon.start()
        own = {key for key in keys if key[1:3] == self.entry[1:3] and key != self.entry}
        if not own <= set(_keys(self.table.frame)):
            self.invalidate()
        elif len(self.senses.senses) > 1 or SENSE.name in self.table.frame:
            self.table.update_rows(rows := self._with_senses(self.table.frame))
            if (SENSE in self.table.columns) != (SENSE.name in rows):
                self.table.rearrange()

    def _show(self, entry: Key, sketch: Sketch) -> None:
        is_new, self.entry = entry != self.entry, entry
        self.notice.clear()
        self.figures.setText("More is on its way…" if sketch.waiting else sketch.figures)
        self.table.set_rows(self._with_senses(sketch.rows))
        wanted, self._wanted = self._wanted, None
        if wanted:
            self.table.select_key(wanted)
        if sketch.rows.empty:
            self.show_uses()
            thin = ("Nothing is proposed", "The corpus has too few uses of this word to go by.")
            self.review.notice.say(*(self.state.why_not_ready() if sketch.waiting else thin))
        if is_new:
            self.page.clear()
        self._show_preview()

    def _fail(self, error: Exception) -> None:
        self.entry = None
        self.table.set_rows(no_candidates("kind", "verdict"))
        show_failure(self.notice, self.state, error)

    def _with_senses(self, rows: pd.DataFrame) -> pd.DataFrame:
        numbers = {sense: str(number) for number, sense in enumerate(self.senses.senses, 1)}
        if len(numbers) < 2:
            return rows.drop(columns=SENSE.name, errors="ignore")
        records = map(self.project.journal.record, _keys(rows))
        return rows.assign(
            sense=[
                numbers.get(r[fields.SENSE].value, "1")
                if fields.SENSE in r
                else "1" * (fields.VERDICT in r and r[fields.VERDICT].value not in (REJECT, UNSURE))
                for r in records
            ]
        )

    def _show_evidence(self, key: Key | None) -> None:
        if key != self.evidence.key:
            self.evidence.show_key(key or self.entry)

    def show_uses(self) -> None:
        if entry := self.entry:
            project = self.project
            self.evidence.show_lines(entry, lambda: project.examples(entry), "all uses")

    def move_to_sense(self, number: int) -> None:
        """The selected example if the keyboard is in the evidence, or else the selected rows."""
        senses, edits = list(self.senses.senses), self.project.edits
        key, line = self.evidence.key, self.evidence.list.current_line()
        if number >= len(senses):
            self.state.say(f"There is no sense {number + 1}: Ctrl+T adds one.")
        elif key and line and (self.evidence.list.hasFocus() or key == self.entry):
            self.state.edit(edits.move_example, key, line, senses[number])
        else:
            self.state.edit(edits.move, self.table.selected_keys(), senses[number])

    def _show_preview(self) -> None:
        if entry := self.entry:
            project = self.project

            def work() -> str:
                found = project.entries([(entry.headword, entry.pos)])
                return preview(*found) if found else ""

            self._previewer.run(work, self._set_page, self._fail_preview)

    def _set_page(self, html: str) -> None:
        place = self.page.verticalScrollBar().value()
        self.page.setHtml(html)
        self.page.verticalScrollBar().setValue(place)
        if html:
            self.preview.clear()
        else:
            detail = "Accept a line with A, or type a definition, and it appears here."
            self.preview.say("The entry is still empty", detail)

    def _fail_preview(self, error: Exception) -> None:
        show_failure(self.preview, self.state, error)


def _keys(rows: pd.DataFrame) -> list[Key]:
    return [Key(*words) for words in zip(*(rows[name] for name in Key._fields), strict=True)]


TAB = EntryTab
