"""The Corpus tab: its size, sources, parts and word frequencies."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.corpus.statistics import frequency_list, split_by
from workbench.corpus.store import Corpus
from workbench.keys import Key
from workbench.ui.corpus.sources import SourcesPane
from workbench.ui.plot import Plot
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.status_bar import describe_progress, show_progress
from workbench.ui.tab import Tab
from workbench.ui.table import Column, FrameTable, Row, percent
from workbench.ui.theme import colours
from workbench.ui.widgets import (
    GAP,
    Notice,
    button,
    card,
    choice,
    column,
    label,
    row,
    split,
    tip,
    yielding,
)

FIGURES = {
    "Tokens": "Running words and punctuation marks.",
    "Types": "Different word forms, whatever their letter case.",
    "Tokens per type": "How often a word form occurs on average.",
    "Sentences": "As the parser, or your parsed files, divided them.",
    "Documents": "Files, or rows of a table.",
    "Repeated paragraphs": "They are counted once by the models, so that they cannot skew them.",
}
FREQUENCIES = (
    Column("rank", "Rank", muted=True),
    Column("word", "Word", "Enter or a double click opens its concordance.", stretch=True),
    Column("count", "Count"),
    Column("per_million", "Per million", "Occurrences in a million tokens.", "{:,.1f}".format),
)
PARTS = (
    Column("value", "Part", format=lambda value: value or "(none)", stretch=True),
    Column("documents", "Documents"),
    Column("tokens", "Tokens"),
    Column("share", "Share", "Of all the tokens.", percent, bar=True),
)
POINTS = 400


class _Counts(NamedTuple):
    corpus: Corpus
    lists: dict[str, pd.DataFrame]
    fields: list[str]


def _count(corpus: Corpus) -> _Counts:
    lists = {unit: frequency_list(corpus, unit) for unit in ("word", "lemma")}
    return _Counts(corpus, lists, list(corpus.documents.metadata))


class CorpusTab(Tab):
    help = """## The corpus

**Sources** are the files that you added. The project keeps its own copy of their text, so the
files may move. *Left out* names whatever could not be read, and why. Adding or removing sources
never touches your decisions.

**Tokens** are running words and punctuation marks; **types** are different word forms, whatever
their letter case. The more **tokens per type**, the more evidence there is for each word.

**Split by** shows how much text each genre, year or folder gives. A word that is common in one
part alone may belong to that part rather than to the language.

The **frequency list** counts word forms or lemmas. Press Enter on a word for its concordance.

The **rank and frequency** picture has both on logarithmic scales. In natural text the curve runs
near the dashed line, on which the word of rank *n* is *n* times rarer than the first (Zipf's law).
A bulge or a step often means repeated boilerplate.
"""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._counts: _Counts | None = None
        self._counter, self._splitter = Runner(self), Runner(self)
        self.sources = SourcesPane(state)
        self.figures = {name: label("–", "figure") for name in FIGURES}
        self.words = FrameTable("Frequency list", FREQUENCIES)
        self.parts = FrameTable("Parts of the corpus", PARTS)
        self.words_notice, self.parts_notice = Notice(self.words), Notice(self.parts)
        units = {"word": "Word forms", "lemma": "Lemmas"}
        self.unit = choice("What is counted", units, lambda _: self._show_words())
        self.field = choice("Split by", {}, lambda _: self._split())
        self.plot = Plot("Rank and frequency")
        self.plot.item.setLogMode(True, True)
        self.plot.set_axes("rank", "count")
        self.stage, self.bar = label("", "heading"), QProgressBar(textVisible=False)
        hint = label("You can start reviewing as soon as the first model is ready.", "muted")
        self.building = card(row(self.stage, None, hint), self.bar)
        self._lay_out()
        self.setFocusProxy(self.words)
        self.words.row_activated.connect(self._open_concordance)
        state.builder.changed.connect(self._show_build)
        self._show_build()

    def _lay_out(self) -> None:
        figures = row()
        figures.setContentsMargins(GAP, 2, GAP, 2)
        for name, meaning in FIGURES.items():
            self.figures[name].setToolTip(tip(meaning))
            figure = column(self.figures[name], label(name, "muted"))
            figure.setSpacing(0)
            figures.addLayout(figure, 1)
        self.start = button("Start reviewing", lambda: self.state.open_tab("entry"))
        figures.addWidget(self.start)
        parts = _titled("Split by", self.field, self.parts_notice)
        words = _titled("Frequency list", self.unit, self.words_notice)
        upper, lower = split((self.sources, 1), (parts, 1)), split((words, 1), (card(self.plot), 1))
        panes = split((upper, 1), (lower, 1), vertical=True)
        layout = column(self.building, card(figures), panes, stretch=panes)
        layout.setSpacing(GAP)
        self.setLayout(layout)

    @property
    def busy(self) -> bool:
        return self._stale or self._counter.busy

    def on_headword(self) -> None:
        """Nothing here depends on it."""

    def on_decisions(self, keys: set[Key]) -> None:
        """Nor on these."""

    def refresh(self) -> None:
        self.sources.refresh()
        ready = self.project.ready("corpus")
        self.start.setEnabled(ready)
        if not ready:
            self._counter.cancel()
            self._counts = None
            for figure in self.figures.values():
                figure.setText("–")
            self._wait("This comes once the text has been parsed.")
        elif self._counts and self._counts.corpus is self.project.corpus:
            self._draw()
        else:
            corpus = self.project.corpus
            self._wait("Counting…")
            self._counter.run(lambda: _count(corpus), self._show)

    def _wait(self, reason: str) -> None:
        for notice in (self.words_notice, self.parts_notice, self.plot.notice):
            notice.say("", reason)

    def _show(self, counts: _Counts) -> None:
        self._counts, corpus = counts, counts.corpus
        types = len(counts.lists["word"])
        values = (len(corpus), types, round(len(corpus) / types, 1), corpus.sentence_count)
        rest = (corpus.document_count, int(corpus.repeated.sum()))
        for figure, value in zip(self.figures.values(), (*values, *rest), strict=True):
            figure.setText(f"{value:,}")
        chosen = self.field.currentText()
        self.field.clear()
        for field in counts.fields:
            self.field.addItem(field, field)
        self.field.addItem("source file", None)
        self.field.setCurrentIndex(max(self.field.findText(chosen), 0))
        self._split()
        self._show_words()

    def _split(self) -> None:
        if counts := self._counts:
            field = self.field.currentData()
            self._splitter.run(lambda: split_by(counts.corpus, field), self._show_parts)

    def _show_parts(self, parts: pd.DataFrame) -> None:
        self.parts.set_frame(parts)
        self.parts_notice.clear()

    def _show_words(self) -> None:
        if self._counts:
            self.words.set_frame(self._counts.lists[self.unit.currentData()])
            self.words_notice.clear()
            self._draw()

    def _draw(self) -> None:
        counts = self.words.values("count")
        ranks = np.unique(np.geomspace(1, len(counts), POINTS).round().astype(int))
        self.plot.clear()
        expected = counts[0] / ranks
        zipf = {"color": colours().faint, "width": 1.5, "dash": (4, 4)}
        self.plot.item.plot(ranks, expected, pen=zipf)
        self.plot.item.plot(ranks, counts[ranks - 1], pen={"color": colours().accent, "width": 2})

    def _show_build(self) -> None:
        builder = self.state.builder
        self.building.setVisible(builder.running)
        self.stage.setText(describe_progress(builder.progress))
        show_progress(self.bar, builder.progress)

    def _open_concordance(self, row: Row) -> None:
        word = row["word"]
        if not word.isalnum():
            escaped = "".join(sign if sign.isalnum() else f"\\{sign}" for sign in word)
            word = f'[{self.unit.currentData()}="(?i){escaped}"]'
        self.state.open_concordance(word)


def _titled(title: str, control: QWidget, content: QWidget) -> QWidget:
    heading = yielding(label(title, "heading"))
    return card(row(heading, control, stretch=heading), content, stretch=content)


TAB = CorpusTab
