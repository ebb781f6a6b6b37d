"""Looking things up in the table of pairs."""

from collections.abc import Iterable

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import expand, find, ranges
from workbench.models.selection.counts import FROM_DEPENDENT, RELATION_CODES
from workbench.models.selection.extraction import NAME, NOUN, SORT_NAMES, SORTS, VERB
from workbench.models.selection.grammar import AND_OR, Relation, relation_of
from workbench.tokens import Floats, Ints, Mask, unpack_strings

UNSEEN_PAIRS = 5000


class Pairs:
    """Words, slots and rows are numbers, and -1 where the corpus has none."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        self.corpus, self.arrays = corpus, arrays
        self.word: Ints = arrays["word"]
        self.count: Ints = arrays["count"]
        self.flags: Ints = arrays["flags"]
        self.slot_key: Ints = arrays["slot_key"]
        self.slot_starts: Ints = arrays["slot_starts"]
        self.slot_total: Ints = arrays["slot_total"]
        self._names = unpack_strings(arrays["relations"])
        self._codes = {name: code for code, name in enumerate(self._names)}

    @property
    def total(self) -> int:
        """f(*,*,*), and some more: a word is not common just because a tiny text is full of it."""
        return len(self.arrays["position"]) + UNSEEN_PAIRS

    def word_of(self, lemma: str, pos: str) -> int:
        code = self.corpus.lemma.code(lemma)
        if code < 0:
            return -1
        is_name = pos == "noun" and lemma != lemma.lower()
        return code * SORTS + (NAME if is_name else SORT_NAMES.index(pos))

    def frequency(self, word: int) -> int:
        lemma, sort = divmod(word, SORTS)
        tag = "PROPN" if sort == NAME else SORT_NAMES[sort % len(SORT_NAMES)]
        return int(self.corpus.frequency(tag)[lemma]) if word >= 0 else 0

    def spell(self, words: Ints) -> list[str]:
        return self.corpus.lemma.decode(words // SORTS)

    def form(self, word: int, plural: bool = False) -> str:
        if plural and (code := int(self.arrays["plural"][word // SORTS])) >= 0:
            return self.corpus.word.value(code).lower()
        return self.corpus.lemma.value(word // SORTS)

    def as_written(self, row: int) -> str:
        """A row's two words in the forms and the order of one of its occurrences."""
        first = self.arrays["first"][row]
        head = int(self.arrays["position"][first])
        positions = sorted((head, head + int(self.arrays["to_dependent"][first])))
        return " ".join(self.corpus.word.decode(self.corpus.word.codes[positions])).lower()

    def slots_of(self, word: int) -> Ints:
        edges = self.slot_key.searchsorted([word * RELATION_CODES, (word + 1) * RELATION_CODES])
        return np.arange(*edges)

    def slot(self, word: int, relation: str) -> int:
        if word < 0 or relation not in self._codes:
            return -1
        key = word * RELATION_CODES + self._codes[relation]
        slot = int(self.slot_key.searchsorted(key))
        return slot if slot < len(self.slot_key) and self.slot_key[slot] == key else -1

    def slots(self, words: Ints, relation: str) -> Ints:
        keys = words.astype(np.int64) * RELATION_CODES + self._codes.get(relation, 0)
        return np.where(relation in self._codes, find(self.slot_key, keys), -1)

    def verb_objects(self) -> Ints:
        """The object slot of every verb."""
        slots = self.slots(np.flatnonzero(self.corpus.frequency("verb")) * SORTS + VERB, "object")
        return slots[slots >= 0]

    def headword(self, slots: Ints) -> Ints:
        return self.slot_key[slots] // RELATION_CODES

    def relation_key(self, slots: Ints) -> Ints:
        """A number for the relation together with the headword's part of speech."""
        return self.slot_key[slots] % (SORTS * RELATION_CODES)

    def relation_with_key(self, key: int) -> Relation:
        sort, code = divmod(key, RELATION_CODES)
        relation = relation_of(SORT_NAMES[NOUN if sort == NAME else sort], self._names[code])
        assert relation is not None
        return relation

    def relations(self, slots: Ints) -> tuple[list[Relation], Ints]:
        """The distinct relations of some slots, and which of them each slot has."""
        keys, which = np.unique(self.relation_key(slots), return_inverse=True)
        return [self.relation_with_key(key) for key in keys.tolist()], which

    def with_classes(self, slots: Ints) -> Ints:
        relations, which = self.relations(slots)
        selecting = np.array([relation.has_classes for relation in relations], bool)
        return slots.compress(selecting[which])

    def rows(self, slots: Ints) -> tuple[Ints, Ints]:
        """The rows of some slots: the slot's place in `slots`, and the row."""
        starts = self.slot_starts[slots]
        stops = np.where(slots >= 0, self.slot_starts[slots + 1], starts)
        return expand(starts, stops)

    def noun_rows(self, slots: Ints) -> tuple[Ints, Ints]:
        """The same, without names and pronouns."""
        places, rows = self.rows(slots)
        is_noun = self.word[rows] % SORTS == NOUN
        return places[is_noun], rows[is_noun]

    def row(self, slot: int, word: int) -> int:
        if slot < 0:
            return -1
        start, stop = self.slot_starts[slot : slot + 2].tolist()
        row = start + int(self.word[start:stop].searchsorted(np.int32(word)))
        return row if row < stop and self.word[row] == word else -1

    def rows_named(self, slot: int, lemmas: Iterable[str], pos: str) -> Ints:
        rows = [self.row(slot, self.word_of(lemma, pos)) for lemma in lemmas]
        return np.array([row for row in rows if row >= 0], np.int64)

    def from_dependent(self, rows: Ints) -> Mask:
        return self.flags[rows] & FROM_DEPENDENT > 0

    def word_total(self, slots: Ints, rows: Ints) -> Ints:
        """f(*,*,w): how often each row's word stands at its end of any relation."""
        word = self.word[rows]
        as_head, as_dependent = self.arrays["as_head"][word], self.arrays["as_dependent"][word]
        joined = self.slot_key[slots] % RELATION_CODES == self._codes[AND_OR]
        directed = np.where(self.from_dependent(rows), as_head, as_dependent)
        return np.where(joined, np.maximum(as_head, as_dependent), directed)

    def lift(self, slots: Ints, rows: Ints) -> Floats:
        """How many times as common each row's word is in its slot as anywhere."""
        share = self.count[rows] / self.slot_total[slots]
        return share * self.total / self.word_total(slots, rows)

    def counted(self, rows: Ints, struck: Ints | None) -> int:
        """How often these rows occur, less the lines that the user has struck."""
        if struck is None:
            return int(self.count[rows].sum())
        return int(np.isin(self.occurrences(rows)[:, 0], struck, invert=True).sum())

    def occurrences(self, rows: Ints) -> Ints:
        """The positions of headword, preposition (or -1) and filler, a row an occurrence."""
        first, count = self.arrays["first"][rows], self.count[rows]
        which = (
            slice(first[0], first[0] + count[0]) if len(rows) == 1 else ranges(first, first + count)
        )
        head, to_marker = self.arrays["position"][which], self.arrays["to_marker"][which]
        dependent = head + self.arrays["to_dependent"][which]
        marker, mirrored = np.where(to_marker, head + to_marker, -1), self.from_dependent(rows)
        if mirrored.any():
            swap = mirrored.repeat(count)
            head, dependent = np.where(swap, dependent, head), np.where(swap, head, dependent)
        order = (head.astype(np.int64) << 32 | dependent).argsort()
        ordered: Ints = np.array([head, marker, dependent]).take(order, axis=1).T
        return ordered
