"""The Selection tab: a headword's classes and collocates, relation by relation."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QTabWidget

from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.selection.grammar import item_of
from workbench.models.selection.listing import WORD
from workbench.models.selection.profile import MOST_BARS
from workbench.project import Project
from workbench.ui.model_tab import ModelTab
from workbench.ui.review_table import COUNT, GROUP, key_of
from workbench.ui.selection.chart import Chart
from workbench.ui.selection.page import Page, Subject, selection_of
from workbench.ui.selection.pair import PairPage
from workbench.ui.selection.tree import RESNIK, ClassTree
from workbench.ui.selection.unknown import NounClass
from workbench.ui.selection.verbs import Verbs
from workbench.ui.state import State
from workbench.ui.table import Column, Row, percent
from workbench.ui.widgets import action, button, choice

HELP = """\
# Selection

What a headword goes with, relation by relation: first **classes** of nouns, in square brackets and
each with the nouns behind it, then single **collocates**. Either can be accepted, and F2 renames
one. A class called “like …” was induced from your corpus, where WordNet has too few of its nouns.

- **logDice** says how typical a pair is, up to 14. One point more means twice as typical, and
  scores from corpora of different sizes compare. A class is scored as if its nouns were one word.
- **Association** (Resnik's method) is a class's part of all that the headword prefers. Below 0,
  the headword avoids it.

Beside the table:

- **Chart**: each class's share in this relation, beside its share in general.
- **Tree**: Resnik's ranking of every class. The arrow keys walk up and down; A accepts.
- **Pair**: type any pair, seen or not, for its plausibility from 0 to 10 and the reasons.
- **Noun**: the likely class of a noun, even one that WordNet lacks, from the words it goes with.
- **Verbs**: all verbs by **strength**, which says how choosy a verb is about its object. A choosy
  verb can often drop it: “Mike ate”.
"""
EVERY_RELATION = ""


class SelectionTab(ModelTab):
    kind = "selection"
    things = "collocates"
    method_titles: ClassVar = {
        "default": "Classes and collocates",
        "resnik": "Resnik's classes",
        "logdice": "logDice alone",
    }
    strikes = True
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.relation = choice("Relation", {}, lambda _: self.rearrange())
        self._relation_control = self.add_control(self.relation, "Relation")
        self.renamer = button(
            "Rename…", self.rename, "", "Give the row a name of your own. Key: F2"
        )
        self.add_control(self.renamer)
        action(self.table, "Rename…", "F2", self.rename)

        self.chart, self.tree, self.pair = Chart(state), ClassTree(state), PairPage(state)
        self.noun, self.verbs = NounClass(state), Verbs(state)
        self._pages: dict[str, Page] = {
            **{"Chart": self.chart, "Tree": self.tree, "Pair": self.pair},
            **{"Noun": self.noun, "Verbs": self.verbs},
        }
        self.pictures = QTabWidget(documentMode=True)
        for title, page in self._pages.items():
            self.pictures.addTab(page, title)
        self.set_picture(self.pictures, 40)
        self.chart.key_chosen.connect(self.table.select_key)
        self.tree.class_selected.connect(lambda key: self.evidence.show_key(key, RESNIK))
        self.tree.accepting.connect(self._accept)
        self.pair.accepting.connect(self._accept)

    def columns(self) -> Sequence[Column]:
        is_resnik = self.settings.method == "resnik"
        return (
            Column("label", "Class or collocate", tooltip=_describe, stretch=True),
            *[Column("members", "Nouns", "The nouns behind a class.", stretch=True, muted=True)]
            * (self.settings.method != "logdice"),
            COUNT,
            Column("score", "Association", "Its part of the whole preference.", "{:z.3f}".format)
            if is_resnik
            else Column("score", "logDice", "How typical the pair is, up to 14.", "{:.1f}".format),
        )

    def query(self) -> Callable[[], pd.DataFrame]:
        entry = None if self.all_headwords else self.state.entry
        if entry is None:
            return partial(_queue, self.project, self.settings)
        return partial(_by_relation, self.project, entry, self.settings)

    def arrange(self, rows: pd.DataFrame) -> pd.DataFrame:
        self._offer_relations(rows)
        wanted = self.relation.currentData()
        return rows[rows[GROUP] == wanted] if wanted else rows

    def _offer_relations(self, rows: pd.DataFrame) -> None:
        """The chosen relation is kept from one headword to the next, if that has it too."""
        kept = self.relation.currentData(Qt.ItemDataRole.UserRole + 1)
        self.relation.clear()
        self.relation.addItem("All", EVERY_RELATION)
        if GROUP in rows:
            shown = rows[rows["proposed"].to_numpy(bool) | (rows["verdict"] != "").to_numpy()]
            firsts = (shown if len(shown) else rows).drop_duplicates(GROUP)
            for heading, item in zip(firsts[GROUP], firsts["item"], strict=True):
                self.relation.addItem(heading, heading)
                place, name = self.relation.count() - 1, item.partition(":")[0]
                self.relation.setItemData(place, name, Qt.ItemDataRole.UserRole + 1)
                if name == kept:
                    self.relation.setCurrentIndex(place)

    def reveal(self, target: object) -> None:
        self.relation.setCurrentIndex(0)
        super().reveal(target)

    def refresh(self) -> None:
        for page in self._pages.values():
            page.invalidate()
        super().refresh()

    def on_decisions(self, keys: set[Key]) -> None:
        self.pair.invalidate()
        super().on_decisions(keys)

    def rows_shown(self, rows: pd.DataFrame) -> None:
        self._relation_control.setVisible(GROUP in rows and len(rows) > 0)
        self.row_selected(self.table.current_row())

    def row_selected(self, row: Row | None) -> None:
        key, entry = key_of(row) if row else None, self.state.entry
        item = item_of(key.pos, key.item) if key else None
        subject = None
        if about := key or entry:
            relation = item.relation if item else None
            words = self._collocates(row) if row else ()
            subject = Subject(about.headword, about.pos, relation, self.settings, words)
        self.renamer.setEnabled(key is not None)
        for page in self._pages.values():
            page.follow(subject, key)

    def _collocates(self, row: Row) -> tuple[str, ...]:
        """The first few in the row's relation; in a queue of all headwords, the row's own."""
        values, items = self.table.values, [row["item"]]
        if GROUP in self.table.frame:
            alike = (values(GROUP) == row[GROUP]) & (values("type") == WORD)
            items = values("item")[np.flatnonzero(alike)[:MOST_BARS]].tolist()
        return tuple(item.partition(": ")[2] for item in items)

    def _accept(self, key: Key) -> None:
        if self.state.edit(self.project.edits.decide, {key: "accept"}):
            self.state.say(f"Accepted for “{key.headword}”: {key.item}")
            if self.state.entry == Key.entry(key.headword, key.pos):
                self.reveal(key)

    def rename(self) -> None:
        if row := self.table.current_row():
            dialog = QInputDialog(self)
            dialog.setWindowTitle("Rename")
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setLabelText("Its name in the lexicon. Empty it to go back to the usual one.")
            dialog.setTextValue(row["label"].strip("[]"))
            rename = partial(self.state.edit, self.project.edits.rename, key_of(row))
            dialog.textValueSelected.connect(rename)
            dialog.open()


def _queue(project: Project, settings: Settings) -> pd.DataFrame:
    """By score alone, the queue would open with rare words that never occur apart."""
    rows = project.candidates(SelectionTab.kind, None, None, settings)
    score = rows["score"].fillna(0).to_numpy(float)
    count = rows["count"].to_numpy(float).clip(1)
    merit = score * count if settings.method == "resnik" else score + np.log2(count)
    # The strongest pairs of adverbs and adjectives are set phrases, such as "of course".
    order = np.lexsort((-merit, ~rows["pos"].isin(("verb", "noun")).to_numpy()))
    return rows.iloc[order].reset_index(drop=True)


def _by_relation(project: Project, entry: Key, settings: Settings) -> pd.DataFrame:
    """The candidates under their relations: the largest classes, then words, then the rest."""
    kind, headword, pos = SelectionTab.kind, entry.headword, entry.pos
    rows = project.candidates(kind, headword, pos, settings, everything=True)
    # A decided key that the method does not list comes without a relation.
    for row in rows.index[rows["relation"].isna()]:
        item = item_of(pos, rows.at[row, "item"])
        rows.at[row, "relation"] = item.relation.heading(headword) if item else "other"
    sketch = selection_of(project).sketch(settings, project.knowledge(kind))
    which, headings = pd.factorize(rows["relation"])
    known = {heading: place for place, heading in enumerate(sketch.headings(headword, pos))}
    places = np.array([known.get(heading, len(known)) for heading in headings], int)[which]
    shown = rows["proposed"].to_numpy(bool) | (rows["verdict"] != "").to_numpy()
    titles = np.array([heading[0].upper() + heading[1:] for heading in headings], object)
    is_word = rows["type"].to_numpy() == WORD
    size = rows["count"].to_numpy() * ~is_word * (settings.method == "default")
    order = np.lexsort((-size, is_word, ~shown, places))
    return rows.assign(**{GROUP: titles[which]}).iloc[order].reset_index(drop=True)


def _describe(row: Row) -> str:
    share = "" if pd.isna(row["share"]) else f"\n{percent(row['share'])} of “{row['relation']}”"
    return f"{row['label']}\n{row['item']}{share}"


TAB = SelectionTab
