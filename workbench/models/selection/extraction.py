"""The pairs of words in some sentences that a word sketch counts, and how each is worded."""

from typing import NamedTuple

import numpy as np

from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.keys import POS_TAGS
from workbench.models import relations
from workbench.models.selection.grammar import LINKS, Link, preposition_link, relation_of
from workbench.tokens import UNIVERSAL_POS, Ints, Mask

# A word is a number: SORTS times its lemma's code, plus its sort.
SORT_NAMES = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB, NAME, PRONOUN, OTHER = range(7)
SORTS = 8
MOST_LINKS = 1 << 12
_IS_NOMINAL = np.isin(np.arange(SORTS), (NOUN, NAME, PRONOUN))

# Bits for what is true of one occurrence and, in the table, of most.
PLURAL, PLURAL_HEAD, INDEFINITE, DEFINITE, OWNED, DEPENDENT_FIRST = (1 << bit for bit in range(6))
SHAPES = (PLURAL, PLURAL_HEAD, INDEFINITE, DEFINITE, OWNED, DEPENDENT_FIRST)


class Occurrences(NamedTuple):
    """Each array but `word` has an item an occurrence."""

    word: Ints
    """For each row of the part, its word."""
    head: Ints
    link: Ints
    dependent: Ints
    marker: Ints
    """The row of the preposition or particle, or the head's own."""
    shape: Ints


class Extractor:
    def __init__(self, corpus: Corpus) -> None:
        self.links: list[Link] = list(LINKS)
        """Those met so far; a preposition brings new ones."""
        self._numbers = {link: number for number, link in enumerate(LINKS)}
        self._lemmas = corpus.lemma.values
        self._is_word = np.array([_is_word(lemma) for lemma in self._lemmas], bool)
        self._is_lower = np.array([lemma == lemma.lower() for lemma in self._lemmas], bool)
        sorts = {POS_TAGS[name]: sort for sort, name in enumerate(SORT_NAMES)}
        sorts |= {"PROPN": NAME, "PRON": PRONOUN}
        self._sort = np.array([sorts.get(tag, OTHER) for tag in UNIVERSAL_POS], np.int8)
        self._plain_link = np.full((SORTS, relations.PREPOSITION + 1, SORTS), -1)
        for number, link in enumerate(LINKS):
            head, dependent = SORT_NAMES.index(link.head), SORT_NAMES.index(link.dependent)
            relation = relations.RELATIONS.index(link.name)
            self._plain_link[head, relation, dependent] = number
            if dependent == NOUN and head != NOUN:
                self._plain_link[head, relation, [NAME, PRONOUN]] = number
            elif head == NOUN and dependent == ADJECTIVE:
                self._plain_link[NAME, relation, dependent] = number

    def __call__(self, part: Part) -> Occurrences:
        sort = self._sorts(part)
        head, relation, dependent = relations.triples(part)
        link = self._plain_link[
            sort[head], relation.clip(max=relations.PREPOSITION), sort[dependent]
        ]

        # "Give up hope" says nothing about "give", so a particle is filed like a preposition.
        particle = relations.particles(part)[head]
        link[particle >= 0] = -1
        nominal = _IS_NOMINAL.take(sort[dependent]) & (sort[head] < ADVERB)
        is_phrase = nominal & (relation >= relations.PREPOSITION)
        first, second = np.full((2, len(head)), -1)
        first[is_phrase], second[is_phrase] = _prepositions(part, dependent[is_phrase])
        phrasal = (particle >= 0) & (is_phrase | (nominal & (relation == relations.OBJECT)))
        second[phrasal], first[phrasal] = first[phrasal], particle[phrasal]
        marked = np.flatnonzero(first >= 0)
        link[marked] = self._marked_links(part, sort[head[marked]], first[marked], second[marked])

        kept = (link >= 0) & (part.lemma[head] != part.lemma[dependent])
        marker = np.where(first >= 0, first, head)[kept]
        head, relation, dependent = head[kept], relation[kept], dependent[kept]
        word = part.lemma.astype(np.int64) * SORTS + sort
        # Either order of two conjuncts is the same pair.
        swapped = (relation == relations.AND_OR) & (word[head] > word[dependent])
        head[swapped], dependent[swapped] = dependent[swapped], head[swapped]
        marker[swapped] = head[swapped]
        return Occurrences(
            word, head, link[kept], dependent, marker, _shapes(part, head, dependent)
        )

    def _sorts(self, part: Part) -> Ints:
        sort: Ints = self._sort.take(part.pos.codes)
        # Keys tell a name from a noun by its capital alone.
        sort[(sort == NAME) & self._is_lower.take(part.lemma)] = NOUN
        sort[~self._is_word.take(part.lemma) & (sort != PRONOUN)] = OTHER
        sort[(sort == ADVERB) & part.tag.among("WRB")] = OTHER
        return sort

    def _marked_links(self, part: Part, sort: Ints, first: Ints, second: Ints) -> Ints:
        size = len(self._lemmas) + 1
        later = np.where(second >= 0, part.lemma[second] + 1, 0)
        keys = (sort.astype(np.int64) * size + part.lemma[first]) * size + later
        distinct, which = np.unique(keys, return_inverse=True)
        numbers = []
        for key in distinct.tolist():
            lemmas = [code for code in (key // size % size, key % size - 1) if code >= 0]
            words = " ".join(self._lemmas[code] for code in lemmas)
            numbers.append(self._link_number(SORT_NAMES[key // size**2], words))
        return np.array(numbers, np.int64)[which]

    def _link_number(self, head: str, preposition: str) -> int:
        link = preposition_link(head, preposition)
        if link not in self._numbers:
            relation = relation_of(head, preposition)
            usable = relation and relation.link == link and len(self.links) < MOST_LINKS
            self._numbers[link] = len(self.links) if usable else -1
            self.links += [link] if usable else []
        return self._numbers[link]


def is_plural(part: Part) -> Mask:
    return (part.tag.among("NNS") | part.has_feature("Number=Plur")) & part.pos.among("NOUN")


def _is_word(lemma: str) -> bool:
    """Not a figure, an address or a stray letter, and nothing that reads as a class in an item."""
    if lemma.isalpha():
        return len(lemma) > 1 or not lemma.isascii()
    return lemma[:1].isalpha() and lemma.translate(_INSIDE_WORDS).isalnum()


_INSIDE_WORDS = str.maketrans("", "", "-' ")


def _prepositions(part: Part, nouns: Ints) -> tuple[Ints, Ints]:
    """The rows of the words of "on", "out of" or "because of"; the second may be -1."""
    is_case = part.has_relation("case") & part.pos.among("ADP")
    first, last = part.child(is_case), part.child(is_case, last=True)
    # In "on chairs and tables", the later noun shares the earlier one's preposition.
    nouns = np.where(first[nouns] >= 0, nouns, part.head[nouns])
    first, last = first[nouns], last[nouns]
    fixed = np.where(last >= 0, part.child(part.has_relation("fixed"), last=True)[last], -1)
    in_pair = last == first + 1
    return np.where(in_pair, first, last), np.where(in_pair, last, fixed)


def _shapes(part: Part, head: Ints, dependent: Ints) -> Ints:
    plural = is_plural(part)
    own = plural * np.uint8(PLURAL)
    if part.corpus.language == "en":
        is_determiner = part.has_relation("det")
        own |= part.has_child(is_determiner & part.has_lemma("a", "an")) * np.uint8(INDEFINITE)
        own |= part.has_child(is_determiner & part.has_lemma("the")) * np.uint8(DEFINITE)
        own |= part.has_child(part.tag.among("PRP$")) * np.uint8(OWNED)
    shape: Ints = own[dependent] | plural[head] * np.uint8(PLURAL_HEAD)
    return shape | (dependent < head) * np.uint8(DEPENDENT_FIRST)
