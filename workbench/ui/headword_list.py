"""The list of headwords beside the tabs, with frequency and review progress."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.corpus.headwords import Headwords, frequency
from workbench.errors import WorkbenchError
from workbench.keys import ENTRY, KINDS, POS_TAGS, Key
from workbench.project import Project
from workbench.review import fields
from workbench.review.knowledge import values_of
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable, Row
from workbench.ui.theme import colours
from workbench.ui.widgets import Notice, card, choice, column, delayed

LISTS = {
    "verb": "Verbs",
    "noun": "Nouns",
    "adjective": "Adjectives",
    "adverb": "Adverbs",
    fields.LISTED: "Work list",
    "started": "Started",
    fields.DONE: "Done",
}
EMPTY_LISTS = {
    fields.LISTED: "Import one, or add headwords to it, in the Review menu.",
    "started": "A headword comes here with its first verdict.",
    fields.DONE: "Ctrl+D marks the current headword as done.",
}
# The commonest verbs make a poor first entry.
AUXILIARIES = ("be", "have", "do")
WORD = Column("headword", "Word", tooltip=lambda row: f"{row['headword']}, {row['pos']}")
FREQUENCY = Column("frequency", "Freq.", "How often it occurs in the corpus.", muted=True)
PROGRESS = Column(
    "progress", "Done", "Rows with a verdict, of those on its Entry page; ✓ if marked as done."
)


class Progress(NamedTuple):
    decided: Counter[Key]
    offered: dict[Key, int]
    """Only for headwords that have been in sight: finding it out asks all five models."""


def review_progress(project: Project, in_sight: list[Key], known: dict[Key, int]) -> Progress:
    pairs = Counter(key[1:3] for kind in KINDS for key in project.verdicts(kind))
    decided = Counter({Key.entry(*pair): count for pair, count in pairs.items()})
    offered = dict(known)
    for entry in in_sight:
        if decided[entry] and entry not in offered and all(map(project.ready, KINDS)):
            offered[entry] = sum(_offered(project, kind, entry) for kind in KINDS)
    return Progress(decided, offered)


def _offered(project: Project, kind: str, entry: Key) -> int:
    with suppress(WorkbenchError):
        return len(project.proposals(kind).summary(entry.headword, entry.pos))
    return 0


class HeadwordTable(FrameTable):
    def __init__(self, project: Project) -> None:
        super().__init__("Headwords", [WORD, FREQUENCY, PROGRESS])
        self._journal = project.journal
        self.progress = Progress(Counter(), {})

    def entry(self, place: int) -> Key:
        return Key.entry(*(self.values(name)[self.order[place]] for name in ("headword", "pos")))

    def place_of(self, entry: Key) -> int | None:
        if not len(self.order):
            return None
        alike = np.flatnonzero((self.values("headword") == entry.headword)[self.order]).tolist()
        return next((place for place in alike if self.entry(place) == entry), None)

    def is_done(self, place: int) -> bool:
        return bool(self._journal.value(self.entry(place), fields.DONE))

    def in_sight(self) -> list[Key]:
        first = max(self.rowAt(0), 0)
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        return [self.entry(place) for place in range(first, min(first + count, len(self.order)))]

    def text(self, place: int, column: Column) -> str:
        if column is not PROGRESS:
            return super().text(place, column)
        entry = self.entry(place)
        decided, offered = self.progress.decided[entry], self.progress.offered.get(entry)
        if self.is_done(place):
            return "✓"
        return f"{decided}/{max(offered, decided)}" if decided and offered else f"{decided or ''}"

    def ink(self, place: int, column: Column) -> str:
        if column is PROGRESS:
            return colours().good if self.is_done(place) else colours().accent
        return super().ink(place, column)

    def sort_values(self, name: str) -> NDArray[Any]:
        if name != PROGRESS.name:
            return super().sort_values(name)
        decided = {entry[1:3]: count for entry, count in self.progress.decided.items()}
        pairs = zip(self.values("headword"), self.values("pos"), strict=True)
        return np.array([decided.get(pair, 0) for pair in pairs])

    def natural_width(self, column: Column) -> int:
        if column is WORD:
            return 0
        least = self.fontMetrics().horizontalAdvance("00/000") + 12 if column is PROGRESS else 0
        return max(super().natural_width(column), least)


class HeadwordList(QWidget):
    loaded = Signal(object)
    """With the corpus's Headwords, or None."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.headwords: Headwords | None = None
        self.table = HeadwordTable(state.project)
        self.notice = Notice(self.table)
        self.lists = choice("List of headwords", LISTS, lambda _: self._fill())
        self.setLayout(column(card(self.lists, self.notice, stretch=self.notice)))
        self.setFocusProxy(self.table)
        self._following = False
        self._outdated: set[Key] = set()
        self._loader, self._indexer, self._counter = Runner(self), Runner(self), Runner(self)
        self._index_soon = delayed(self, 150, self._index)
        self._count_soon = delayed(self, 500, self._count)
        self.table.row_selected.connect(self._picked)
        self.table.model().modelReset.connect(delayed(self, 0, self._mark_current).start)
        self.table.verticalScrollBar().valueChanged.connect(lambda _: self._count_soon.start())
        state.headword_changed.connect(self._follow)
        state.decisions_changed.connect(self._follow_decisions)
        state.arrived.connect(self._follow_build)
        self._follow_build("corpus")

    def show_list(self, name: str) -> None:
        self.lists.setCurrentIndex(self.lists.findData(name))
        self._fill()

    def step(self, places: int) -> None:
        if 0 <= (place := self.table.currentIndex().row() + places) < len(self.table.order):
            self.table.select_place(place)

    def next_open(self) -> None:
        """The next in this list that is not marked as done."""
        count, start = len(self.table.order), self.table.currentIndex().row() + 1
        for place in (number % count for number in range(start, start + count)):
            if not self.table.is_done(place):
                self.table.select_place(place)
                return
        self.state.say("Every headword in this list is done.")

    def _follow_build(self, what: str) -> None:
        project = self.state.project
        self._count_soon.start()
        if what != "corpus":
            return
        self.table.progress.offered.clear()
        if project.ready("corpus"):
            if self.headwords is None:
                self.notice.say("", "Listing the headwords…")
            self._loader.run(lambda: Headwords(project.corpus), self._load, self.notice.fail)
        else:
            self._load(None)

    def _load(self, headwords: Headwords | None) -> None:
        self.headwords = headwords
        self.loaded.emit(headwords)
        self._index_soon.start()
        self._fill()
        if self.state.entry:
            self._follow()
        elif headwords:
            best = np.flatnonzero(headwords.pos == "verb")[: len(AUXILIARIES) + 1].tolist()
            first = next((n for n in best if headwords.lemmas[n] not in AUXILIARIES), 0)
            self.state.go_to(*headwords[first][:2])

    def _index(self) -> None:
        """After the list is shown, and before the first search."""
        if headwords := self.headwords:
            self._indexer.run(lambda: headwords.complete("a"), lambda _: None)

    def _fill(self) -> None:
        name, headwords = self.lists.currentData(), self.headwords
        if headwords is None:
            self.table.set_frame(pd.DataFrame())
            self.notice.say("No headwords yet", "They come with the corpus.")
            return
        if name in POS_TAGS:
            chosen = headwords.pos == name
            lemmas, kinds = headwords.lemmas[chosen], headwords.pos[chosen]
            counts = headwords.frequencies[chosen]
        else:
            entries = list(self._entries(name))
            lemmas, kinds = (np.array([e[part] for e in entries], object) for part in (1, 2))
            counts = np.array([frequency(headwords.corpus, *e[1:3]) for e in entries], int)
        words = pd.DataFrame({"headword": lemmas, "pos": kinds}, dtype=object)
        self.table.set_frame(words.assign(frequency=counts, progress=0))
        self._count_soon.start()
        self._mark_current()
        if len(words):
            self.notice.clear()
        else:
            self.notice.say("This list is empty", EMPTY_LISTS.get(name, ""))

    def _entries(self, name: str) -> list[Key]:
        if name == "started":
            return sorted(self.table.progress.decided)
        return list(values_of(self.state.project.journal.records(ENTRY), name))

    def _picked(self, row: Row | None) -> None:
        if row and not self._following:
            self.state.go_to(row["headword"], row["pos"])

    def _follow(self) -> None:
        entry, shown = self.state.entry, self.lists.currentData()
        if entry and shown in POS_TAGS and shown != entry.pos:
            self.show_list(entry.pos)
        else:
            self._mark_current()

    def _mark_current(self) -> None:
        table, entry = self.table, self.state.entry
        current = table.currentIndex().row()
        if entry is None or (current >= 0 and table.entry(current) == entry):
            return
        self._following = True
        place = table.place_of(entry)
        if place is not None and entry not in table.in_sight():
            table.scrollTo(table.model().index(place, 0), table.ScrollHint.PositionAtCenter)
        table.select_place(-1 if place is None else place)
        self._following = False

    def _follow_decisions(self, keys: set[Key]) -> None:
        self._outdated |= {Key.entry(*pair) for pair in {key[1:3] for key in keys}}
        self._count_soon.start()
        if any(key.kind == ENTRY for key in keys):
            self.table.viewport().update()
            if self.lists.currentData() in (fields.LISTED, fields.DONE):
                self._fill()

    def _count(self) -> None:
        project, sight = self.state.project, self.table.in_sight()
        offered = self.table.progress.offered
        known = {entry: count for entry, count in offered.items() if entry not in self._outdated}
        self._outdated.clear()
        self._counter.run(lambda: review_progress(project, sight, known), self._show_progress)

    def _show_progress(self, progress: Progress) -> None:
        more = progress.decided.keys() != self.table.progress.decided.keys()
        self.table.progress = progress
        if more and self.lists.currentData() == "started":
            self._fill()
        self.table.viewport().update()
