"""The words that are compared: nouns, verbs, phrasal verbs, adjectives and adverbs."""

import re
import threading
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.counting import find, top
from workbench.keys import POS_TAGS
from workbench.models.table import Table
from workbench.tokens import UNIVERSAL_POS, Ints, Mask

MOST_WORDS = 40_000
MOST_CONTEXT_WORDS = 60_000
# Names are legion, and few get an entry: one needs this many times the lines of another word.
NAME_HANDICAP = 4
LEAST_PHRASAL_COUNT = 5
MOST_NEIGHBOURS = 20_000
# A neighbour needs one more line for each so many tokens in the corpus, up to the least count.
SMALL, LEAST_NEIGHBOUR_COUNT = 50_000, 5

NOUN, VERB, PROPN = (UNIVERSAL_POS.index(tag) for tag in ("NOUN", "VERB", "PROPN"))
CLASSES = tuple(POS_TAGS)
CLASS_CODES = np.array([UNIVERSAL_POS.index(tag) for tag in POS_TAGS.values()], np.uint8)
CLASS_OF = np.full(len(UNIVERSAL_POS), len(CLASSES))
"""For each universal part of speech, its place in CLASSES, or the place after them."""
CLASS_OF[CLASS_CODES] = range(len(CLASSES))
CLASS_OF[PROPN] = CLASS_OF[NOUN]
_SIGNS = re.compile(r"[!-&(-,./:-@\[-`{-~\u2012-\u2027]")


class Word(NamedTuple):
    text: str
    pos: str
    """One of CLASSES."""

    @property
    def earlier_nouns(self) -> int:
        """How many nouns of a compound stand before its head."""
        return self.text.count(" ") if self.pos == "noun" else 0


def choose_words(corpus: Corpus) -> Arrays:
    """A row a word, the commonest first. `particle` is -1 except for a phrasal verb."""
    values = corpus.lemma.values
    spelt = np.array([_is_word(lemma) for lemma in values], bool)
    counts = np.stack([corpus.frequency(pos) for pos in CLASSES])
    names = corpus.frequency("PROPN")
    is_name = (names > counts[CLASS_OF[NOUN]]) & ~np.array([v.islower() for v in values], bool)
    counts[CLASS_OF[NOUN]] += names

    keys, positions = _all_phrasal_uses(corpus)
    pairs, pair_of_use, uses = np.unique(keys, return_inverse=True, return_counts=True)
    verb, particle = np.divmod(pairs, len(values))
    frequent = np.flatnonzero((uses >= LEAST_PHRASAL_COUNT) & spelt[verb] & spelt[particle])
    kind, lemma = np.nonzero(counts * spelt)
    words = {
        "particle": np.concatenate([particle[frequent], np.full(len(lemma), -1)]),
        "count": np.concatenate([uses[frequent], counts[kind, lemma]]),
        "pos": np.concatenate([np.full(len(frequent), VERB, np.uint8), CLASS_CODES[kind]]),
        "lemma": np.concatenate([verb[frequent], lemma]),
    }
    words["is_name"] = is_name[words["lemma"]] & (words["pos"] == NOUN)
    standing = words["count"] / np.where(words["is_name"] & (len(corpus) > SMALL), NAME_HANDICAP, 1)
    chosen = top(standing, MOST_WORDS)
    words = {name: column[chosen] for name, column in words.items()}

    row_of_pair = np.full(len(pairs), -1)
    phrasal = np.flatnonzero(words["particle"] >= 0)
    row_of_pair[frequent[chosen[phrasal]]] = phrasal
    plain_verbs = (words["pos"] == VERB) & (words["particle"] < 0)
    taken = np.bincount(words["lemma"][phrasal], words["count"][phrasal], len(values)).astype(int)
    words["count"][plain_verbs] -= taken[words["lemma"][plain_verbs]]
    row_of_use = row_of_pair[pair_of_use]

    least = min(LEAST_NEIGHBOUR_COUNT, 1 + len(corpus) // SMALL)
    context_words = top(sum(map(corpus.frequency, UNIVERSAL_POS)) * spelt, MOST_CONTEXT_WORDS)
    return {
        **words,
        "pool": np.array([min(MOST_NEIGHBOURS, (standing >= least).sum())]),
        "context_words": context_words[spelt[context_words]],
        "phrasal_position": positions[row_of_use >= 0],
        "phrasal_row": row_of_use[row_of_use >= 0],
    }


WORDS = Table("similarity-words", choose_words)


class Words:
    """Looks words up in the WORDS table. A word's row is -1 if the table lacks it."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        self.corpus = corpus
        self.lemma: Ints = arrays["lemma"]
        self.pos: Ints = arrays["pos"]
        self.particle: Ints = arrays["particle"]
        self.count: Ints = arrays["count"]
        self.is_name: Mask = arrays["is_name"]
        self.context_words: Ints = arrays["context_words"]
        """The lemmas that count as contexts, of any part of speech, the commonest first."""
        self.pool = int(arrays["pool"][0])
        """Only so many of the first words are frequent enough to be proposed."""
        self._phrasal_position: Ints = arrays["phrasal_position"]
        self._phrasal_row: Ints = arrays["phrasal_row"]
        self._lemmas = corpus.frequency("noun").size
        self._numbers: dict[Word, int] = {}
        self._strangers: list[tuple[Word, int]] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self.lemma)

    @cached_property
    def context_rank(self) -> Ints:
        """For each lemma, its place in `context_words`, or -1."""
        rank = np.full(self._lemmas, -1, np.int32)
        rank[self.context_words] = np.arange(len(self.context_words))
        return rank

    def of_tokens(self, part: Part) -> Ints:
        """Each token's row. A use of a frequent phrasal verb is no use of the plain verb."""
        rows: Ints = self._plain[CLASS_OF[part.pos.codes], part.lemma]
        verbs = np.flatnonzero(part.pos.codes == VERB)
        use = find(self._phrasal_position, part.position[verbs])
        rows[verbs[use >= 0]] = self._phrasal_row[use[use >= 0]]
        return rows

    def row(self, word: Word) -> int:
        if word.pos == "verb" and word.text in self._phrasal:
            return self._phrasal[word.text]
        lemma = self.corpus.lemma.code(word.text)
        return int(self._plain[CLASSES.index(word.pos), lemma]) if lemma >= 0 else -1

    def positions(self, word: Word) -> Ints:
        """Where any word is counted, in the table or not; for a compound, its last noun."""
        corpus, (text, pos) = self.corpus, word
        if pos == "verb" and text in self._phrasal:
            return self._phrasal_position[np.flatnonzero(self._phrasal_row == self._phrasal[text])]
        positions = corpus.occurrences(text, pos)
        if pos == "verb":
            return positions[find(self._phrasal_position, positions) < 0]
        lemma = corpus.lemma.code(text)
        if pos == "noun" and lemma >= 0 and corpus.frequency("PROPN")[lemma]:
            return np.sort(np.concatenate([positions, corpus.occurrences(text, "PROPN")]))
        return positions

    def number(self, word: Word) -> int:
        """Its row; or, for a word that the table lacks, a number of its own beyond the rows."""
        if (row := self.row(word)) >= 0:
            return row
        with self._lock:
            if word not in self._numbers:
                self._numbers[word] = len(self) + len(self._strangers)
                self._strangers.append((word, len(self.positions(word))))
            return self._numbers[word]

    def numbers(self, words: Iterable[Word]) -> Ints:
        return np.array([self.number(word) for word in words], np.int64)

    def word(self, number: int) -> Word:
        if number >= len(self):
            return self._strangers[number - len(self)][0]
        values, particle = self.corpus.lemma.values, self.particle[number]
        text = values[self.lemma[number]] + (f" {values[particle]}" if particle >= 0 else "")
        return Word(text, CLASSES[CLASS_OF[self.pos[number]]])

    def frequencies(self, numbers: Ints) -> Ints:
        counts = np.zeros(len(numbers), np.int64)
        known = numbers < len(self)
        counts[known] = self.count[numbers[known]]
        counts[~known] = [self._strangers[n - len(self)][1] for n in numbers[~known].tolist()]
        return counts

    def frequency(self, word: Word) -> int:
        return int(self.frequencies(self.numbers([word]))[0])

    @cached_property
    def _plain(self) -> Ints:
        rows = np.full((len(CLASSES) + 1, self._lemmas), -1, np.int32)
        plain = np.flatnonzero(self.particle < 0)
        rows[CLASS_OF[self.pos[plain]], self.lemma[plain]] = plain
        return rows

    @cached_property
    def _phrasal(self) -> dict[str, int]:
        return {self.word(row).text: row for row in np.flatnonzero(self.particle >= 0).tolist()}


def _is_word(lemma: str) -> bool:
    # Neither code nor numbers. A slash would also be taken for the one in "intravenous/adjective".
    return lemma.isalpha() or (lemma[:1].isalpha() and not _SIGNS.search(lemma))


def _all_phrasal_uses(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each verb with a particle, their two lemmas as one key, and the verb's position."""
    particles = np.flatnonzero(corpus.dep.codes == corpus.dep.code("compound:prt"))
    verbs, first = np.unique(particles + corpus.head[particles], return_index=True)
    counted = (corpus.pos.codes[verbs] == VERB) & ~corpus.repeated[corpus.paragraph_of(verbs)]
    verbs, particles, lemma = verbs[counted], particles[first[counted]], corpus.lemma.codes
    return lemma[verbs].astype(np.int64) * len(corpus.lemma.values) + lemma[particles], verbs
