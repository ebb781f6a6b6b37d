"""Candidates as rows: the collocates, the chosen classes, or Resnik's ranking of some slots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from workbench.counting import ranks_in_groups
from workbench.models.selection.class_names import class_name
from workbench.models.selection.classes import Classes
from workbench.models.selection.counts import SPREAD
from workbench.models.selection.extraction import NAME, PRONOUN, SORTS
from workbench.models.selection.grammar import Item
from workbench.models.selection.logdice import log_dice
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.ranking import Ranked, Ranking
from workbench.models.selection.wording import row_phrase
from workbench.tokens import Floats, Ints, Mask

CLASS, WORD = "class", "word"
NOUNS_SHOWN = 6
MOST_COLLOCATES = 15
MOST_RANKED = 10
LEAST_LIFT = 2
LEAST_BITS = 10
"""A pair's count times the logarithm of its lift: less arises by chance."""
LARGE_SLOT = 200
"""In a slot this large, a pair that was seen twice is not proposed."""
LEAST_SLOT_SHARE, LEAST_RANKED_SHARE = 0.01, 0.05
MANY_DOCUMENTS = 20
"""In a corpus of so many, a pair that only one document has is not proposed."""
# They go with any word, and a parser hangs them on whichever is nearest.
EMPTY_WORDS = {
    "adverb": """
        not also then so too just only even still now here there however thus therefore as more
        most less least much never ever already yet perhaps else no about instead either both
    """,
    "adjective": "other own such same many much more most several few",
    "verb": "be",
}


class Slots:
    """Some slots, with what each row of theirs repeats."""

    def __init__(self, pairs: Pairs, numbers: Ints) -> None:
        self.numbers = numbers
        self.word = pairs.headword(numbers)
        distinct, which = pairs.relations(numbers)
        self.relations = [distinct[place] for place in which.tolist()]
        self.headwords = pairs.spell(self.word)
        self.total = pairs.slot_total[numbers]

    def frame(
        self, places: Ints, fillers: Sequence[str], kind: str, count: Ints, **columns: Any
    ) -> pd.DataFrame:
        """Rows for the slots at these places; `columns` has score, proposed, label and members."""
        used, which = np.unique(places, return_inverse=True)
        named = [(self.headwords[place], self.relations[place]) for place in used.tolist()]

        def spread(per_slot: list[str]) -> Any:
            return np.array(per_slot, object)[which]

        prefix = spread([f"{relation.name}: " for _, relation in named])
        texts = {
            "headword": spread([headword for headword, _ in named]),
            "pos": spread([relation.pos for _, relation in named]),
            "item": prefix + np.array(fillers, object),
            "label": columns["label"],
            "relation": spread([relation.heading(headword) for headword, relation in named]),
            "type": [kind] * len(places),
            "members": columns["members"],
        }
        frame = pd.DataFrame(texts, dtype=object)
        frame.insert(3, "count", count.astype(np.int64))
        frame.insert(4, "score", np.asarray(columns["score"], float))
        frame.insert(5, "proposed", np.asarray(columns["proposed"], bool))
        frame.insert(9, "share", count / self.total[places].clip(1))
        return frame


def collocates(
    pairs: Pairs, slots: Slots, selective: bool, threshold: float | None, most_rows: int
) -> pd.DataFrame:
    """Words by logDice. Of those not proposed, the rarest go if there are more than `most_rows`."""
    places, rows = pairs.rows(slots.numbers)
    wanted = pairs.word[rows] % SORTS != PRONOUN
    common = _commonest(pairs.count[rows], most_rows)
    if threshold is None:
        wanted &= common | (pairs.count[rows] >= 2)
    places, rows, common = places[wanted], rows[wanted], common[wanted]
    count = pairs.count[rows]
    score = log_dice(count, slots.total[places], pairs.word_total(slots.numbers[places], rows))
    if threshold is None:
        able = np.flatnonzero(count >= 2)
        if selective:
            able = able[_is_telling(pairs, slots, places[able], rows[able])]
        proposed = np.zeros(len(rows), bool)
        proposed[able] = ranks_in_groups(places[able], score[able]) < MOST_COLLOCATES
    else:
        proposed = score >= threshold
    kept = np.flatnonzero(proposed | common)
    places, rows = places[kept], rows[kept]
    headwords, words = slots.word.tolist(), pairs.word[rows]
    labels = [
        row_phrase(pairs, slots.relations[place], headwords[place], row)
        for place, row in zip(places.tolist(), rows.tolist(), strict=True)
    ]
    return slots.frame(
        *(places, pairs.spell(words), WORD, count[kept]),
        score=score[kept],
        proposed=proposed[kept],
        label=labels,
        members=[""] * len(rows),
    )


def chosen_classes(
    pairs: Pairs, classes: Classes, slots: Slots, threshold: float | None
) -> pd.DataFrame:
    """A class is scored as if its nouns were one word, so that it compares with collocates."""
    chosen = classes.of(slots.numbers)
    places, count = slots.numbers.searchsorted(classes.slot[chosen]), classes.count[chosen]
    score = log_dice(count, slots.total[places], classes.word_total[chosen])
    ids = [classes.id(place) for place in chosen.tolist()]
    nouns = [listed(pairs, classes.members(place)) for place in chosen.tolist()]
    return slots.frame(
        *(places, ids, CLASS, count),
        score=score,
        proposed=is_major(slots)[places] if threshold is None else score >= threshold,
        label=[class_label(*named) for named in zip(ids, nouns, strict=True)],
        members=nouns,
    )


def further_class(pairs: Pairs, slot: int, item: Item, rows: Ints) -> pd.DataFrame:
    """The row of a class that was not chosen, though the user has decided on it."""
    slots, count = Slots(pairs, np.array([slot])), pairs.count[rows].sum(keepdims=True)
    total = pairs.word_total(np.full(len(rows), slot), rows).sum(keepdims=True)
    nouns = listed(pairs, rows)
    return slots.frame(
        *(np.zeros(1, int), [item.filler], CLASS, count),
        score=log_dice(count, slots.total, total),
        proposed=[False],
        label=[class_label(item.filler, nouns)],
        members=[nouns],
    )


def ranked_classes(
    pairs: Pairs, ranking: Ranking, slots: Slots, threshold: float | None, most_rows: int
) -> pd.DataFrame:
    """Resnik's classes by A(v,c), with S(v) as `strength`."""
    ranked = ranking.rank(slots.numbers)
    score: Floats = ranked.association
    if threshold is None:
        major = is_major(slots, LEAST_RANKED_SHARE)[slots.numbers.searchsorted(ranked.slot)]
        proposed = major & (score > 0) & (ranked.tokens >= 2)
        proposed[proposed] = ranks_in_groups(ranked.slot[proposed], score[proposed]) < MOST_RANKED
    else:
        proposed = score >= threshold
    kept = proposed | _commonest(ranked.tokens, most_rows)
    ranked = Ranked._make(column[kept] for column in ranked)
    ids = [ranking.ids[index] for index in ranked.index.tolist()]
    return slots.frame(
        *(slots.numbers.searchsorted(ranked.slot), ids, CLASS, ranked.tokens),
        score=ranked.association,
        proposed=proposed[kept],
        label=[class_label(class_id, "") for class_id in ids],
        members=leading_nouns(pairs, ranked),
    ).assign(strength=ranked.strength)


def leading_nouns(pairs: Pairs, ranked: Ranked) -> list[str]:
    leaders = np.array(pairs.spell(pairs.word[ranked.leaders.ravel()]), object)
    leaders = leaders.reshape(ranked.leaders.shape)
    leaders[:, 1:] = np.where(ranked.leaders[:, 1:] >= 0, ", " + leaders[:, 1:], "")
    return list(leaders.sum(1))


def listed(pairs: Pairs, rows: Ints) -> str:
    nouns = ", ".join(pairs.spell(pairs.word[rows[:NOUNS_SHOWN]]))
    return f"{nouns} …" if len(rows) > NOUNS_SHOWN else nouns


def class_label(class_id: str, nouns: str) -> str:
    """In square brackets, as pattern dictionaries write a class."""
    if class_id.startswith("{"):
        return f"[like {', '.join((nouns or class_id[1:-1]).split(', ')[:2])}]"
    return f"[{class_name(class_id)}]"


def _is_telling(pairs: Pairs, slots: Slots, places: Ints, rows: Ints) -> Mask:
    corpus, count, word = pairs.corpus, pairs.count[rows], pairs.word[rows]
    lift = pairs.lift(slots.numbers[places], rows)
    telling: Mask = (lift >= LEAST_LIFT) & (count * np.log2(lift) >= LEAST_BITS)
    telling &= is_major(slots)[places] & (word % SORTS != NAME)
    telling &= (count > 2) | (slots.total[places] < LARGE_SLOT)
    if corpus.document_count >= MANY_DOCUMENTS:
        telling &= pairs.flags[rows] & SPREAD > 0
    if corpus.language == "en":
        empty = [
            pairs.word_of(each, pos) for pos in EMPTY_WORDS for each in EMPTY_WORDS[pos].split()
        ]
        telling &= ~np.isin(word, empty)
    return telling


def is_major(slots: Slots, share: float = LEAST_SLOT_SHARE) -> Mask:
    """Whether each slot has a fair share of its headword's pairs."""
    _, headword = np.unique(slots.word, return_inverse=True)
    major: Mask = slots.total >= share * np.bincount(headword, slots.total)[headword]
    return major


def _commonest(count: Ints, most: int) -> Mask:
    """At most so many rows, and all or none of those with the same count."""
    if len(count) <= most:
        return np.ones(len(count), bool)
    common: Mask = count > np.partition(count, -most - 1)[-most - 1]
    return common
