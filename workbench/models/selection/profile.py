"""What fills one relation of a headword, beside what is usual: the figures behind the pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.counting import find, top
from workbench.keys import Key
from workbench.models.selection.classes import Classes
from workbench.models.selection.extraction import NAME, PRONOUN, SORTS
from workbench.models.selection.grammar import Item, Relation
from workbench.models.selection.listing import class_label, leading_nouns, listed
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.ranking import Ranking
from workbench.models.selection.senses import wordnet_nouns
from workbench.models.taxonomy import wordnet

MOST_BARS = 8


class Bar(NamedTuple):
    key: Key
    label: str
    here: float
    """P(c|v), or a word's share of the relation."""
    usual: float
    """P(c), or the word's share of all relations."""


class Profile(NamedTuple):
    heading: str
    bars: list[Bar]
    total: int
    pronouns: float
    names: float
    coverage: float | None
    """The share of the nouns here that WordNet has; None where classes are not looked for."""


class Place:
    """One relation of one headword."""

    def __init__(self, pairs: Pairs, headword: str, relation: Relation) -> None:
        self.pairs, self.headword, self.relation = pairs, headword, relation
        self.slot = pairs.slot(pairs.word_of(headword, relation.pos), relation.name)
        self._slots = np.array([self.slot] * (self.slot >= 0), int)

    def key(self, filler: str) -> Key:
        return Key("selection", self.headword, self.relation.pos, str(Item(self.relation, filler)))

    def profile(
        self, classes: Classes | None, ranking: Ranking | None, words: Sequence[str]
    ) -> Profile:
        """Bars for the classes, Resnik's if `ranking` is given; failing those, for `words`."""
        pairs = self.pairs
        _, rows = pairs.rows(self._slots)
        by_sort = np.bincount(pairs.word[rows] % SORTS, pairs.count[rows], SORTS)
        total = int(by_sort.sum())
        _, rows = pairs.noun_rows(self._slots)
        nouns, coverage, bars = int(pairs.count[rows].sum()), None, []
        if self.relation.has_classes and nouns and classes:
            is_known = wordnet_nouns(pairs.corpus, pairs.word[rows] // SORTS) >= 0
            coverage = float(pairs.count[rows[is_known]].sum() / nouns)
            bars = self._ranked_bars(ranking) if ranking else self._chosen_bars(classes, nouns)
        pronouns, names = (by_sort[[PRONOUN, NAME]] / max(total, 1)).tolist()
        heading, shown = self.relation.heading(self.headword), bars or self._word_bars(words)
        return Profile(heading, shown, total, pronouns, names, coverage)

    def tree(self, ranking: Ranking) -> pd.DataFrame:
        """Resnik's classes, the best first. `parent` is the index of the row above, or -1."""
        ranked = ranking.rank(self._slots)
        numbers = ranking.numbers[ranked.index]
        ids = [ranking.ids[index] for index in ranked.index.tolist()]
        columns = {
            "id": ids,
            "label": [class_label(class_id, "") for class_id in ids],
            "parent": find(numbers, wordnet().first_parent[numbers]),
            "association": ranked.association,
            "here": ranked.p_c_given_v,
            "usual": ranked.p_c,
            "strength": ranked.strength,
            "members": leading_nouns(self.pairs, ranked),
        }
        return pd.DataFrame(columns).sort_values("association", ascending=False, kind="stable")

    def _chosen_bars(self, classes: Classes, nouns: int) -> list[Bar]:
        bars = [
            Bar(
                self.key(classes.id(place)),
                class_label(classes.id(place), listed(self.pairs, classes.members(place))),
                float(classes.count[place] / nouns),
                float(classes.usual_share[classes.number[place]]),
            )
            for place in classes.of(self._slots).tolist()
        ]
        return sorted(bars, key=lambda bar: -bar.here)

    def _ranked_bars(self, ranking: Ranking) -> list[Bar]:
        ranked, bars = ranking.rank(self._slots), []
        for place in top(np.nan_to_num(ranked.association), MOST_BARS).tolist():
            class_id = ranking.ids[ranked.index[place]]
            shares = float(ranked.p_c_given_v[place]), float(ranked.p_c[place])
            bars.append(Bar(self.key(class_id), class_label(class_id, ""), *shares))
        return bars

    def _word_bars(self, words: Sequence[str]) -> list[Bar]:
        pairs = self.pairs
        rows = pairs.rows_named(self.slot, words[:MOST_BARS], self.relation.filler)
        slots = np.full(len(rows), self.slot)
        here = pairs.count[rows] / pairs.slot_total[slots]
        shares = zip(
            pairs.spell(pairs.word[rows]), here, here / pairs.lift(slots, rows), strict=True
        )
        return [Bar(self.key(word), word, float(own), float(usual)) for word, own, usual in shares]
