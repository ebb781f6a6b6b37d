"""Searching the corpus, and reading the hits in context."""

import re
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QComboBox, QLineEdit

from workbench.corpus.concordance import Hits
from workbench.corpus.lines import Lines, render
from workbench.corpus.query import QueryError
from workbench.corpus.store import Corpus
from workbench.errors import NotReady
from workbench.files import replacing
from workbench.keys import POS_TAGS, Key
from workbench.review.wording import plural
from workbench.spreadsheet import write_csv
from workbench.ui import widgets
from workbench.ui.concordance.dispersion import DispersionPlot, Spread, spread_of
from workbench.ui.concordance.table import MOST_COPIED, HitTable
from workbench.ui.file_dialogs import choose_target
from workbench.ui.passage import open_passage
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.widgets import action, button, card, choice, column, label, row

ORDERS = {
    "title": "Corpus order",
    "left": "Sort left",
    "match": "Sort match",
    "right": "Sort right",
}
SAMPLES = {0: "All hits", 100: "Sample of 100", 250: "Sample of 250", 1000: "Sample of 1,000"}
MOST_VALUES = 1_000

HELP = """\
# Concordance

Every place where a word, a phrase or a pattern occurs. A match never crosses a sentence.

| Type | To find |
|---|---|
| `rely on` | these words as forms or lemmas, in any letter case |
| `advis*` | every word that starts so |
| `[lemma="pump" & pos="NOUN"]` | a token by its word, lemma, pos, tag or dep |
| `[word="colou?rs?"]` | a value is a regular expression, and case counts |
| `"rely"%c [word!="on"]` | `%c` ignores case; `!=` is "is not" |
| `[lemma="give"] []{0,3} "up"` | `[]` is any token; `?`, `*`, `+` and `{2,4}` repeat one |

A sample is the same every time, so a colleague can read the same lines. **Enter** shows the wider
passage, and **P** pins a line as an example for the current headword. The chart shows whether the
hits are spread evenly or bunched in a few texts.
"""


class _Result(NamedTuple):
    query: str
    found: Hits
    passing: int
    shown: Hits


class ConcordanceTab(Tab):
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.result: _Result | None = None
        self._followed: Key | None = None
        self._searcher, self._plotter = Runner(self), Runner(self)
        self.query = QLineEdit(placeholderText='Words, or a pattern such as [lemma="give"] [] "up"')
        self.query.setAccessibleName("Query")
        self.query.returnPressed.connect(self.search)
        self.problem = label("", "problem", wrap=True)
        self.problem.hide()
        self.order = choice("Order", ORDERS, lambda _: self.search())
        self.sample = choice("Sample", SAMPLES, lambda _: self.search())
        self.field = choice("Filter by metadata", {}, lambda _: self._choose_field())
        self.value = choice("Value of the metadata", {}, lambda _: self.search())
        self.value.setMaximumWidth(220)
        self.value.hide()
        self.tally = widgets.yielding(label("", "muted"))
        self.table = HitTable()
        self.notice = widgets.Notice(self.table)
        self.plot = DispersionPlot()
        self.axis = choice("Spread over", {}, lambda _: self._draw())
        self.plot.header.addWidget(self.axis)

        searching = row(self.query, button("Search", self.search, "primary"), stretch=self.query)
        controls = row(
            self.order, self.sample, self.field, self.value, self.tally, stretch=self.tally
        )
        for text, keys, run in (
            ("Pin", "P", self.pin),
            ("Passage…", "", self.open_passage),
            ("Export…", "", self.ask_to_export),
        ):
            action(self.table, text, keys, run).setAutoRepeat(False)
            controls.addWidget(button(text, run, "quiet"))
        lines = card(controls, self.notice, stretch=self.notice)
        panes = widgets.split((lines, 3), (card(self.plot), 1), vertical=True)
        self.setLayout(column(searching, self.problem, panes, stretch=panes))
        self.setFocusProxy(self.query)
        action(self.table, "Edit the query", "/", self.query.setFocus)
        action(self.query, "Go to the lines", "Down", self.table.setFocus)
        self.table.row_activated.connect(lambda _: self.open_passage())
        self.table.sort_wanted.connect(self._sort)
        self.table.too_many_to_copy.connect(
            lambda: state.say(f"More than {MOST_COPIED:,} lines are too many to copy: export them.")
        )

    @property
    def busy(self) -> bool:
        return self._searcher.busy

    def reveal(self, target: object) -> None:
        if isinstance(target, str):
            self._followed = self.state.entry
            self.query.setText(target)
            self.invalidate()

    def on_decisions(self, keys: set[Key]) -> None:
        """No decision changes the hits."""

    def refresh(self) -> None:
        if (entry := self.state.entry) and entry != self._followed:
            self._followed = entry
            self.query.setText(query_for(entry))
        self.search()

    def search(self) -> None:
        project, last = self.project, self.result
        query, order, size = self.query.text(), self.order.currentData(), self.sample.currentData()
        field, value = self.field.currentData(), self.value.currentData()

        def work() -> _Result:
            known = last and last.query == query and last.found.corpus is project.corpus
            found = last.found if last and known else project.search(query)
            usable = field in found.corpus.documents.metadata
            passing = found.within(field, value) if usable else found
            shown = passing.sample(size) if size else passing
            shown = shown if order == "title" else shown.sorted_by(order)
            return _Result(query, found, len(passing), shown)

        self.problem.hide()
        if query.strip():
            self._searcher.run(work, self._show, self._fail)
        elif project.ready("corpus"):
            self._say("Search the corpus", "Type a word or a phrase above. F1 explains patterns.")
        else:
            self._say(*self.state.why_not_ready())

    def _show(self, result: _Result) -> None:
        self._offer_fields(result.found.corpus)
        if not result.passing:
            self._say("No hits", _why_none(result))
            return
        self.result = result
        self.table.set_hits(result.shown)
        self.notice.clear()
        text = plural(result.passing, "hit")
        if result.passing < len(result.found):
            text += f" of {len(result.found):,}"
        else:
            text += f" · {1e6 * result.passing / len(result.found.corpus):,.1f} per million"
        self.tally.setText(f"  {text}")
        self._draw()

    def _say(self, heading: str, detail: str, cure: widgets.Action | None = None) -> None:
        self._searcher.cancel()
        self._plotter.cancel()
        self.result = None
        self.tally.clear()
        self.notice.say(heading, detail, cure)
        self.plot.notice.say("", "Once there are hits, this shows where they are.")

    def _fail(self, error: Exception) -> None:
        if isinstance(error, QueryError):
            self.problem.setText(str(error))
            self.problem.show()
            self._say("The query cannot be read", "Mend the selected place. F1 explains patterns.")
            # Qt counts in UTF-16.
            place = len(self.query.text()[: error.place].encode("utf-16-le")) // 2
            self.query.setCursorPosition(place)
            self.query.cursorWordForward(True)
        elif isinstance(error, NotReady):
            self._say(*self.state.why_not_ready())
        else:
            self.notice.fail(error)

    def _draw(self) -> None:
        if result := self.result:
            field = self.axis.currentData()

            def work() -> Spread:
                return spread_of(result.found, field)

            self._plotter.run(work, self.plot.show_spread)

    def _sort(self, side: str) -> None:
        self.order.setCurrentIndex(self.order.findData(side))
        self.search()

    def _offer_fields(self, corpus: Corpus) -> None:
        if self.result and self.result.found.corpus is corpus:
            return
        metadata = corpus.documents.metadata
        fields = [name for name in metadata if 1 < len(set(metadata[name])) <= MOST_VALUES]
        _refill(self.field, {"": "All texts"} | {name: f"Only {name}:" for name in fields})
        _refill(self.axis, {"": "along the corpus"} | {name: f"by {name}" for name in fields})
        self.field.setVisible(bool(fields))
        self.axis.setVisible(bool(fields))
        self._offer_values(corpus)

    def _offer_values(self, corpus: Corpus) -> None:
        values = sorted(set(corpus.documents.metadata.get(self.field.currentData(), ())))
        _refill(self.value, {value: value or "(none)" for value in values})
        self.value.setVisible(bool(values))

    def _choose_field(self) -> None:
        self._offer_values(self.project.corpus)
        self.search()

    def _selected_line(self) -> Lines | None:
        place = self.table.currentIndex().row()
        if self.result is None or place < 0:
            return None
        span = np.arange(self.result.shown.starts[place], self.result.shown.ends[place])
        return Lines(span[None], ("match",) * len(span))

    def open_passage(self) -> None:
        if self.result and (line := self._selected_line()):
            open_passage(self, self.result.shown.corpus, line)

    def pin(self) -> None:
        entry = self.state.entry
        if entry is None:
            self.state.say("Choose the headword that this is an example for.")
        elif self.result and (lines := self._selected_line()):
            [line] = render(self.result.shown.corpus, lines)
            if self.state.edit(self.project.edits.pin, entry, line):
                self.state.say(f"Pinned as an example for “{entry.headword}”.")

    def ask_to_export(self) -> None:
        if self.result:
            choose_target(
                self, "Export the lines", "concordance", {"csv": "CSV table"}, self.export
            )

    def export(self, path: Path) -> None:
        if self.result is None:
            return
        hits = self.result.shown

        def work() -> None:
            with replacing(path) as scratch, scratch.open("wb") as stream:
                write_csv(stream, chain([Hits.header], hits.rows()))

        self.state.say("Exporting…")
        written = f"Wrote {plural(len(hits), 'line')} to {path.name}."
        Runner(self.state, writes=True).run(work, lambda _: self.state.say(written))


def query_for(entry: Key) -> str:
    lemma = re.sub(r'[][\\"(){}|.*+?^$]', r"\\\g<0>", entry.headword)
    if " " in lemma:
        return entry.headword
    return f'[lemma="{lemma}" & pos="{POS_TAGS[entry.pos]}"]'


def _why_none(result: _Result) -> str:
    if len(result.found):
        return f"The other texts have {plural(len(result.found), 'hit')}."
    if "[" in result.query:
        return 'In a pattern, letter case counts, and pos takes tags such as "NOUN" and "VERB".'
    return "Check the spelling, or end a word with * to find all that start so."


def _refill(box: QComboBox, options: dict[str, str]) -> None:
    chosen = box.currentData()
    box.clear()
    for value, title in options.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))


TAB = ConcordanceTab
