"""The table of the classes chosen for every slot, with the nouns behind each."""

from collections.abc import Iterator

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import ranges, ranks_in_groups, top
from workbench.models.selection.choice import LEAST_NOUNS, choose_classes
from workbench.models.selection.counts import PAIRS
from workbench.models.selection.extraction import SORTS
from workbench.models.selection.grammar import Item, induced_id
from workbench.models.selection.logdice import log_dice
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.senses import Senses, gather_senses, wordnet_nouns
from workbench.models.table import Table
from workbench.models.taxonomy import wordnet
from workbench.models.vectors import WORD_VECTORS, WordVectors
from workbench.tokens import Floats, Ints

LEAST_TOKENS = 5
MOST_INDUCED = 8
ROWS_AT_ONCE = 20_000


def classify_slots(corpus: Corpus, pair_arrays: Arrays, vector_arrays: Arrays) -> Arrays:
    """Classes are sorted by `class_slot`. Each has some `members`: rows of PAIRS."""
    pairs = Pairs(corpus, pair_arrays)
    enough = (pairs.slot_total >= LEAST_TOKENS) & (np.diff(pairs.slot_starts) >= LEAST_NOUNS)
    slots = pairs.with_classes(np.flatnonzero(enough))
    weight = (corpus.frequency("noun") > 0) * 1e-3
    for batch in batches(pairs, slots):
        _, rows = pairs.noun_rows(batch)
        np.add.at(weight, pairs.word[rows] // SORTS, np.sqrt(pairs.count[rows]))
    sense_arrays = gather_senses(corpus, WordVectors(vector_arrays), weight)
    senses = Senses(sense_arrays)

    found = [_classify(pairs, senses, batch) for batch in batches(pairs, slots)]
    arrays = {name: np.concatenate([batch[name] for batch in found]) for name in found[0]}
    sizes = arrays.pop("sizes")
    nouns, frequency = np.flatnonzero(weight), corpus.frequency("noun")
    return {
        **sense_arrays,
        **arrays,
        "member_starts": np.append(0, np.cumsum(sizes)),
        "usual_share": senses.mass(nouns, frequency[nouns] / max(frequency.sum(), 1)),
    }


CLASSES = Table("selection-classes", classify_slots, needs=(PAIRS, WORD_VECTORS))


def batches(pairs: Pairs, slots: Ints, rows: int = ROWS_AT_ONCE) -> Iterator[Ints]:
    """At least one run of slots, each with about so many rows."""
    ends = np.cumsum(pairs.slot_starts[slots + 1] - pairs.slot_starts[slots])
    yield from np.split(slots, np.flatnonzero(np.diff(ends // rows)) + 1)


def filler_weight(pairs: Pairs, slots: Ints, rows: Ints) -> Floats:
    """The root of the count, so that no one noun decides, less what chance would give."""
    weight: Floats = np.sqrt(pairs.count[rows]) * (1 - 1 / pairs.lift(slots, rows)).clip(0)
    return weight


def _classify(pairs: Pairs, senses: Senses, slots: Ints) -> Arrays:
    places, rows = pairs.noun_rows(slots)
    weight = filler_weight(pairs, slots[places], rows)
    used = (weight > 0) & senses.has(pairs.word[rows] // SORTS)
    places, rows = places[used], rows[used]
    choice = choose_classes(senses, places, pairs.word[rows] // SORTS, weight[used])

    rows, owner = rows[choice.of_noun >= 0], choice.of_noun[choice.of_noun >= 0]
    slot, size = slots[choice.group], len(choice.group)
    word_total = pairs.word_total(slot[owner], rows)
    typical = log_dice(pairs.count[rows], pairs.slot_total[slot[owner]], word_total)
    rank = ranks_in_groups(owner, typical + np.log2(pairs.count[rows]))
    # An induced class is known by its nouns, so it has no more than its key can name.
    order = np.lexsort((rank, owner))
    order = order[((rank < MOST_INDUCED) | (choice.number[owner] < len(wordnet())))[order]]
    rows, owner = rows[order], owner[order]
    return {
        "class_slot": slot,
        "class_number": choice.number.astype(np.int32),
        "class_count": np.bincount(owner, pairs.count[rows], size).astype(np.int32),
        "class_total": np.bincount(owner, word_total[order], size).astype(np.int32),
        "sizes": np.bincount(owner, minlength=size),
        "members": rows.astype(np.int32),
    }


class Classes:
    """Looks up CLASSES. A class that was chosen for a slot is known by its place in the table."""

    def __init__(self, pairs: Pairs, arrays: Arrays) -> None:
        self._pairs, self._arrays = pairs, arrays
        self.senses = Senses(arrays)
        self.slot: Ints = arrays["class_slot"]
        self.number: Ints = arrays["class_number"]
        self.count: Ints = arrays["class_count"]
        self.word_total: Ints = arrays["class_total"]
        self.usual_share: Floats = arrays["usual_share"]
        """For each class's number, its share of all the corpus's nouns."""

    def of(self, slots: Ints) -> Ints:
        return ranges(self.slot.searchsorted(slots), self.slot.searchsorted(slots, "right"))

    def members(self, place: int) -> Ints:
        start, stop = self._arrays["member_starts"][place : place + 2].tolist()
        rows: Ints = self._arrays["members"][start:stop]
        return rows

    def id(self, place: int) -> str:
        if (number := int(self.number[place])) < len(wordnet()):
            return wordnet().class_id(number)
        return induced_id(self._pairs.spell(self._pairs.word[self.members(place)]))

    def rows(self, slot: int, item: Item, *, as_chosen: bool = True) -> Ints:
        """The rows of a slot that an item stands for, the most typical first.

        A chosen class has only the nouns that were taken in its sense. Any other class of
        WordNet has every noun with a sense in it.
        """
        pairs = self._pairs
        if not item.is_wordnet:
            return pairs.rows_named(slot, item.words, item.relation.filler)
        number = wordnet().class_number(item.filler)
        first, stop = self.slot.searchsorted([slot, slot + 1]).tolist()
        if as_chosen and number in (chosen := self.number[first:stop].tolist()):
            return self.members(first + chosen.index(number))
        _, rows = pairs.noun_rows(np.array([slot]))
        places, classes = wordnet().classes(wordnet_nouns(pairs.corpus, pairs.word[rows] // SORTS))
        rows = rows[places[classes == number]]
        commonest: Ints = rows[top(pairs.count[rows], len(rows))]
        return commonest
