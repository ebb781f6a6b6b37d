"""A method's candidates for a headword, with what the user has struck and decided."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from workbench.counting import ranks_in_groups
from workbench.keys import Key
from workbench.models.model import Knowledge, Settings
from workbench.models.selection import listing
from workbench.models.selection.classes import Classes
from workbench.models.selection.extraction import NAME, SORT_NAMES, SORTS
from workbench.models.selection.grammar import Item, Relation, item_of
from workbench.models.selection.listing import CLASS, WORD, Slots
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.ranking import Ranking
from workbench.tokens import Ints

KEY_COLUMNS = ["headword", "pos", "item"]
MOST_ROWS, MOST_ROWS_OF_ALL = 5000, 1_500_000
"""Beyond these, the rarest of the rows that are not proposed are left out."""
MOST_RANKED_PAIRS = 300_000
"""With more pairs than this, Resnik's ranking of all headwords is of verbs' objects alone."""
SUMMARY_ROWS = {CLASS: 3, WORD: 8}
SUMMARY_PREPOSITIONS = 3


@dataclass(frozen=True)
class Sketch:
    pairs: Pairs
    classes: Classes
    ranking: Ranking | None
    """Given for Resnik's method alone."""
    settings: Settings
    knowledge: Knowledge

    def slots(self, headword: str | None, pos: str | None) -> Ints:
        pairs = self.pairs
        if headword is not None:
            words = [pairs.word_of(headword, name) for name in SORT_NAMES if pos in (None, name)]
            return np.concatenate([pairs.slots_of(word) for word in sorted(words)])
        slots: Ints = np.arange(len(pairs.slot_key))
        if self.ranking and len(pairs.word) > MOST_RANKED_PAIRS:
            slots = pairs.verb_objects()
        sort = pairs.headword(slots) % SORTS
        wanted: Ints = slots[sort == SORT_NAMES.index(pos) if pos else sort != NAME]
        return wanted

    def candidates(self, headword: str | None, pos: str | None) -> pd.DataFrame:
        most = MOST_ROWS_OF_ALL if headword is None else MOST_ROWS
        return self._rows(self.slots(headword, pos), most)

    def summary(self, headword: str, pos: str) -> pd.DataFrame:
        """The word sketch: relation by relation, the largest classes and the best collocates."""
        rows = self._rows(self.slots(headword, pos), 0)
        rows = rows[rows["proposed"]]
        filled, by_order = set(rows["relation"]), defaultdict[int, list[str]](list)
        for heading, relation in self.headings(headword, pos).items():
            by_order[relation.order] += [heading] * (heading in filled)
        headings = [each for alike in by_order.values() for each in alike[:SUMMARY_PREPOSITIONS]]
        place = pd.Index(headings).get_indexer(rows["relation"])
        is_word = rows["type"].to_numpy() == WORD
        group = 2 * place + is_word
        shown = np.where(is_word, SUMMARY_ROWS[WORD], SUMMARY_ROWS[CLASS]) * (place >= 0)
        rank = ranks_in_groups(group, np.where(is_word, rows["score"], rows["count"]))
        order = np.lexsort((rank, group))
        return rows.iloc[order[(rank < shown)[order]]].reset_index(drop=True)

    def headings(self, headword: str, pos: str) -> dict[str, Relation]:
        """The headword's relations in a sketch's order; of prepositions, the commonest first."""
        slots = Slots(self.pairs, self.slots(headword, pos))
        order = np.lexsort((-slots.total, [relation.order for relation in slots.relations]))
        relations = [slots.relations[place] for place in order.tolist()]
        return {relation.heading(headword): relation for relation in relations}

    def rows_for(self, keys: Sequence[Key]) -> pd.DataFrame:
        """A row a key; NaN in it if the method has no such candidate."""
        pairs = self.pairs
        items = [(key, item_of(key.pos, key.item)) for key in keys]
        found = [(key, item) for key, item in items if item]
        slots = np.unique([self._slot(key, item) for key, item in found] or [-1])
        further = [(key, item) for key, item in found if item.is_class]
        rows = self._rows(slots[slots >= 0], len(pairs.word) * 100, further)
        wanted = pd.DataFrame([key[1:] for key in keys], columns=KEY_COLUMNS, dtype=object)
        return wanted.merge(rows, "left", on=KEY_COLUMNS)

    def _slot(self, key: Key, item: Item) -> int:
        return self.pairs.slot(self.pairs.word_of(key.headword, key.pos), item.relation.name)

    def _rows(
        self, numbers: Ints, most: int, further: Sequence[tuple[Key, Item]] = ()
    ) -> pd.DataFrame:
        pairs, threshold = self.pairs, self.settings.threshold
        if self.ranking:
            slots = Slots(pairs, numbers)
            # The commonest words have hundreds of stray prepositions, each with its ranking.
            if (pairs.slot_starts[numbers + 1] - pairs.slot_starts[numbers]).sum() > most:
                numbers = numbers[listing.is_major(slots)]
            slots = Slots(pairs, pairs.with_classes(numbers))
            rows = listing.ranked_classes(pairs, self.ranking, slots, threshold, most)
        else:
            slots, is_default = Slots(pairs, numbers), self.settings.method == "default"
            rows = listing.collocates(pairs, slots, is_default, threshold, most)
            if is_default:
                classes = listing.chosen_classes(pairs, self.classes, slots, threshold)
                further = [*further, *_decided_classes(self.knowledge, set(slots.headwords))]
                rows = pd.concat([*self._with_further(classes, slots, further), rows])
        rows = rows.sort_values("score", ascending=False, kind="stable", ignore_index=True)
        return self._less_struck(rows, set(slots.headwords))

    def _with_further(
        self, chosen: pd.DataFrame, slots: Slots, further: Sequence[tuple[Key, Item]]
    ) -> list[pd.DataFrame]:
        frames = [chosen]
        listed = set(zip(*(chosen[name] for name in KEY_COLUMNS), strict=True)) if further else ()
        for key, item in dict(further).items():
            if key[1:] not in listed and (slot := self._slot(key, item)) in slots.numbers:
                rows = self.classes.rows(slot, item)
                frames.append(listing.further_class(self.pairs, slot, item, rows))
                if item.is_induced and key in self.knowledge.verdicts:
                    _withdraw_alike(chosen, key, item)
        return frames

    def _less_struck(self, rows: pd.DataFrame, headwords: set[str]) -> pd.DataFrame:
        struck = {key: at for key, at in self.knowledge.struck.items() if key.headword in headwords}
        for row in np.flatnonzero(rows["item"].isin({key.item for key in struck})).tolist():
            key = Key("selection", *rows.loc[row, KEY_COLUMNS])
            if key in struck and (item := item_of(key.pos, key.item)):
                slot = self._slot(key, item)
                counted = self.classes.rows(slot, item, as_chosen=self.ranking is None)
                count = self.pairs.counted(counted, struck[key])
                rows.loc[row, ["count", "share"]] = count, count / self.pairs.slot_total[slot]
        return rows


def _withdraw_alike(chosen: pd.DataFrame, key: Key, decided: Item) -> None:
    """More text shifts an induced class by a noun or two. That is no reason to ask again."""
    of_headword = (chosen["headword"] == key.headword) & (chosen["pos"] == key.pos)
    for row, text in chosen.loc[of_headword, "item"].items():
        item = item_of(key.pos, text)
        if item and item.is_induced and item.relation == decided.relation:
            shared = set(item.words) & set(decided.words)
            chosen.loc[row, "proposed"] &= 2 * len(shared) <= len(item.words)


def _decided_classes(knowledge: Knowledge, headwords: set[str]) -> list[tuple[Key, Item]]:
    return [(key, item) for key, item in decided_classes(knowledge) if key.headword in headwords]


@lru_cache(maxsize=2)
def decided_classes(knowledge: Knowledge) -> list[tuple[Key, Item]]:
    # Most verdicts are on words, and parsing them all would be felt after every key press.
    keys = (key for key in knowledge.verdicts if ".n." in key.item or "{" in key.item)
    items = ((key, item_of(key.pos, key.item)) for key in keys)
    return [(key, item) for key, item in items if item and item.is_class]
