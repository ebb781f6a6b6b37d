"""The Similarity tab: a word's neighbours, their map, and why they are alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import Any, ClassVar

from PySide6.QtWidgets import QLineEdit, QSpinBox, QSplitter, QTabWidget

from workbench.corpus.lines import Lines
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.similarity.items import accepts, pair_of
from workbench.models.similarity.lsi import DEFAULT_K, LARGEST_K
from workbench.models.similarity.model import Similarity
from workbench.models.similarity.spaces import DEFAULT_UNITS, SPACES, UNITS, Space
from workbench.review import fields
from workbench.ui.model_tab import ModelTab
from workbench.ui.review_table import key_of
from workbench.ui.similarity.comparison import Differences, SharedContexts, typed_key
from workbench.ui.similarity.word_map import WordMap
from workbench.ui.state import State
from workbench.ui.table import Column, Row, plain, whole
from workbench.ui.widgets import choice, split

SPACE_TITLES = ("Grammatical relations", "Modifiers", "Words nearby", "Documents")
WINDOWS = {str(width): f"{width} words each side" for width in (2, 3, 5, 10, 25)}
HELP = """\
# Similar words

The table lists the words that your corpus uses most like the headword. Give each a verdict:
**S** synonym, **O** antonym, **B** broader than the headword, **N** narrower, **A** just accept,
**R** reject. The inverse appears under the other word by itself. Each verdict re-ranks the rows
below it, and what you accept under all headwords teaches the ranking for new ones. Type a missing
word in **Add a word**; *fever/noun* adds one of another part of speech.

- **Map.** The nearest words lie nearest the middle, and each outlined group is often one sense.
  Click a word to select it, and double-click to go there. Drag to pan, and scroll to zoom.
- **Differences.** The collocates of both words, relation by relation. Click one for its lines.
- **In common.** The contexts that make the two words alike. Select one for its lines.

**Score** is about 1 for a word's close neighbours and about 0 for unrelated words; your verdicts
move it. The other methods are the textbook's, and do not learn. For the three distances (KL,
information radius, L1) the score is the distance negated, so higher is always more alike.
Relations and modifiers find words of the same kind; nearby words and documents find the topic.
"""


class SimilarityTab(ModelTab):
    kind = "similarity"
    things = "similar words"
    reranks = True
    help = HELP
    method_titles: ClassVar[Mapping[str, str]] = {
        "binary-cosine": "Cosine of sets",
        "cosine": "Cosine of counts",
        "kl": "KL divergence",
        "irad": "Information radius",
        "l1": "L1 distance",
        "lsi": "Latent semantic indexing",
    }

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._compare_soon = self.after_evidence(20, self._compare)
        self._add_controls()
        self.map = WordMap(state)
        self.differences = Differences(state, self._show_context)
        self.shared = SharedContexts(state, self._show_context)
        self.pictures = QTabWidget(documentMode=True)
        self.pictures.addTab(self.map, "Map")
        self.pictures.addTab(self.differences, "Differences")
        self.set_picture(self.pictures, 54)
        panes = self.evidence.parentWidget()
        assert isinstance(panes, QSplitter)
        panes.addWidget(split((self.shared, 1), (self.evidence, 2)))
        panes.setSizes([6000, 3200])
        self.map.chosen.connect(self.table.select_key)
        self.map.opened.connect(self._go_to_other)
        self.show_evidence(None)
        self.row_selected(None)

    def _add_controls(self) -> None:
        titles = dict(zip(SPACES, SPACE_TITLES, strict=True))
        self.space = choice("Space", titles, lambda s: self.change_settings(space=s, unit=None))
        self.unit = choice("Unit", {}, lambda unit: self.change_settings(unit=unit))
        self.k = QSpinBox(minimum=1, maximum=LARGEST_K)
        # Each k is a computation of its own, so there are no arrows to run through them.
        self.k.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.k.editingFinished.connect(self._choose_k)
        self._space = self.add_control(self.space, "Space", "What counts as a word's context")
        self._unit = self.add_control(self.unit, "Unit", "What words occur together in")
        self._k = self.add_control(self.k, "Dimensions", "How many singular values are kept")
        self.adder = QLineEdit(placeholderText="Add a word")
        self.adder.setAccessibleName("Add a similar word")
        self.adder.returnPressed.connect(self._add_word)
        self._adder = self.add_control(self.adder, help="Type a word and press Enter to accept it")

    def columns(self) -> Sequence[Column]:
        return (
            Column("label", "Similar word", stretch=True),
            Column("inverse", "Inverse", "What follows from your verdict under the other word."),
            Column("count", "Uses", "How often the corpus has the similar word.", whole),
            Column("score", "Score", "Higher is more alike.", tooltip=_explain_score),
        )

    def change_settings(self, **changes: Any) -> None:
        if changes.get("method") == "default":
            changes |= {"space": None, "unit": None}
        super().change_settings(**changes)

    @property
    def settings(self) -> Settings:
        settings = super().settings
        try:
            Similarity.space(settings)
        except WorkbenchError:
            return replace(settings, space=None, unit=None)
        return settings

    def refresh(self) -> None:
        settings = self.settings
        space = Similarity.space(settings)
        self.space.setCurrentIndex(self.space.findData(space.name))
        self._offer_units(space)
        self.k.setValue(settings.k or DEFAULT_K)
        self._space.setVisible(settings.method != "default")
        self._unit.setVisible(space.name in DEFAULT_UNITS)
        self._k.setVisible(settings.method == "lsi")
        self._adder.setVisible(self.state.entry is not None and not self.all_headwords)
        self.map.forget()
        super().refresh()

    def _offer_units(self, space: Space) -> None:
        self.unit.clear()
        units = (WINDOWS if space.name == "word" else {}) | {u: u.capitalize() for u in UNITS}
        for unit, title in units.items():
            self.unit.addItem(title, unit)
        self.unit.setCurrentIndex(self.unit.findData(space.unit))

    def _choose_k(self) -> None:
        if self.k.value() != (self.settings.k or DEFAULT_K):
            self.change_settings(k=self.k.value())

    def _add_word(self) -> None:
        if self.state.entry and (key := typed_key(self.state, self.state.entry, self.adder.text())):
            verdict = self.project.journal.value(key, fields.VERDICT) or ""
            if accepts(verdict) or self.state.edit(self.project.edits.decide, {key: "accept"}):
                self.adder.clear()
                self.reveal(key)
                self.table.setFocus()

    def row_selected(self, row: Row | None) -> None:
        self.map.show_key(key_of(row) if row else None, self.settings)

    def show_evidence(self, key: Key | None) -> None:
        super().show_evidence(key)
        self._compare_soon.start()

    def _compare(self) -> None:
        key = self.table.current_key()
        self.shared.show_key(key, self.settings)
        self.differences.show_key(key)

    def _show_context(self, key: Key, find: Callable[[], Lines] | None, caption: str) -> None:
        if find is None:
            self.evidence.show_key(key, self.settings)
        else:
            self.evidence.show_lines(key, find, caption)

    def row_activated(self, row: Row) -> None:
        self._go_to_other(key_of(row))

    def _go_to_other(self, key: Key) -> None:
        self.state.go_to(*pair_of(key)[1])


def _explain_score(row: Row) -> str:
    corpus, shift = row.get("similarity", float("nan")), row["score"]
    if isnan(corpus):
        return "The corpus gives no evidence."
    moved = f" Your verdicts move it by {shift - corpus:+.2f}." if shift != corpus else ""
    return f"The corpus gives {plain(corpus)}.{moved}"


TAB = SimilarityTab
