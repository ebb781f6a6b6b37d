"""Prepositional phrases in parsed text, and the words to their left that could govern them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.tokens import Ints, Mask

MOST_NOUNS = 4
"""A phrase with more nouns than this between it and the verb is no case."""
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
VERB, NOUN, ELSEWHERE = range(3)
"""Where the parser put a phrase."""


class Choices(NamedTuple):
    """A row for each phrase after a verb and each noun between the two."""

    phrase: Ints
    verb: Ints
    noun: Ints
    distance: Ints
    """How many other nouns stand between this one and the phrase."""
    is_first: Mask
    """Whether the phrase comes straight after the verb's object: the textbook's case."""
    parsed: Ints
    """VERB, NOUN or ELSEWHERE."""


class Phrases:
    """Arrays with an item a phrase. They hold rows of the part, and -1 for none."""

    def __init__(self, part: Part) -> None:
        self.part = part
        rows = np.arange(len(part))
        self._follows_head = part.head < rows
        is_gerund = part.tag.among("VBG") & part.has_relation("acl", "advcl")
        is_gerund &= ~part.has_child(part.has_relation("nsubj", "aux"))
        is_marker = part.has_relation("case") & part.pos.among("ADP")
        is_marker |= part.has_relation("mark") & part.tag.among("IN") & is_gerund[part.head]
        is_marker &= ~self._follows_head
        marker = part.child(is_marker)

        self.object = np.flatnonzero((marker >= 0) & (part.has_relation("obl", "nmod") | is_gerund))
        self.preposition = marker[self.object]
        self.is_gerund = is_gerund[self.object]
        after = self.preposition + 1
        continues = part.has_relation("fixed")[after] | is_marker[after]
        self.second_word = np.where(continues, after, -1)
        """Of "out of" and "according to"."""

        head = part.head[self.object]
        on_clause = part.has_relation("obl", "advcl")[self.object] & (self._copula[head] >= 0)
        self.governor = np.where(on_clause, self._copula[head], head)
        """The parser's choice. A copula counts as the verb of its clause."""

        opens_sentence = np.zeros(len(part) + 1, bool)
        opens_sentence[part.starts] = True
        has_left = ~opens_sentence[self.preposition]
        left = self._group_head[self.preposition - 1]
        self.noun_before = np.where(has_left & self.is_nominal[left], left, -1)
        self.verb_before = np.where(has_left & part.pos.among("VERB")[left], left, -1)

    @cached_property
    def is_nominal(self) -> Mask:
        return self.part.pos.among(*NOMINAL) | (
            self.part.pos.among("DET", "ADJ") & self.part.has_relation("obj")
        )

    @cached_property
    def _copula(self) -> Ints:
        return self.part.child(self.part.has_relation("cop") & ~self._follows_head)

    @cached_property
    def _group_head(self) -> Ints:
        """From the last word of "Mary Evans", "casa blanca" or "gave up" to its head."""
        part = self.part
        trails = part.has_relation("flat", "compound", "amod", "nummod") & self._follows_head
        step: Ints = np.where(trails, part.head, np.arange(len(part)))
        return step[step]

    @cached_property
    def _first_conjunct(self) -> Ints:
        part = self.part
        is_later = part.has_relation("conj") & self.is_nominal[part.head] & (self._copula < 0)
        return np.where(is_later, part.head, np.arange(len(part)))

    @cached_property
    def verb_of(self) -> Ints:
        """For each row that is an object or a predicate noun, the verb before it."""
        part = self.part
        completes = part.has_relation("obj", "xcomp")
        completes |= (
            part.has_relation("nsubj") & part.has_child(part.has_relation("expl"))[part.head]
        )
        completes &= self._follows_head & part.pos.among("VERB")[part.head]
        is_bare = ~part.has_child(part.has_relation("case"))
        verb = np.where(completes, part.head, np.where(is_bare, self._copula, -1))
        return np.where(self.is_nominal, verb[self._first_conjunct], -1)

    @cached_property
    def is_subject(self) -> Mask:
        """The rows that head a subject before its verb."""
        return (self.part.has_relation("nsubj") & ~self._follows_head)[self._first_conjunct]

    @cached_property
    def in_subject(self) -> Mask:
        return (self.noun_before >= 0) & self.is_subject[self.noun_before]

    def choices(self) -> Choices:
        """Walk left from each phrase, noun by noun, and keep the walks that reach a verb."""
        count = len(self.object)
        phrase_of = np.full(len(self.part), -1)
        phrase_of[self.object] = np.arange(count)
        verb = np.full(count, -1)
        is_first = np.zeros(count, bool)
        # In "the way in which it works" the phrase belongs to the clause that follows.
        is_relative = self.part.tag.among("WDT", "WP") | self.part.has_feature("PronType=Rel")
        walking = at = np.flatnonzero(~is_relative[self.object])
        steps = []
        for distance in range(MOST_NOUNS):
            noun = self.noun_before[at]
            walking, noun = walking[noun >= 0], noun[noun >= 0]
            steps.append(np.stack([walking, noun, np.full(len(noun), distance)]))
            verb[walking] = self.verb_of[noun]
            if not distance:
                is_first = verb >= 0
            at = phrase_of[self._first_conjunct[noun]]
            goes_on = (verb[walking] < 0) & (at >= 0)
            walking, at = walking[goes_on], at[goes_on]
            verb[walking] = self.verb_before[at]
        found = np.concatenate(steps, axis=1)
        phrase, noun, distances = found[:, verb[found[0]] >= 0]
        governor = self.governor[phrase]
        on_noun = (governor == noun) | (governor == self._first_conjunct[noun])
        parsed = np.select([governor == verb[phrase], on_noun], [VERB, NOUN], ELSEWHERE)
        return Choices(phrase, verb[phrase], noun, distances, is_first[phrase], parsed)


def nouns_before(corpus: Corpus, preposition: int) -> list[int]:
    """The positions of all the nouns that could govern the phrase which starts there."""
    part = corpus.part(corpus.sentence_of(np.array([preposition])))
    phrases = Phrases(part)
    choices = phrases.choices()
    own = part.position[phrases.preposition[choices.phrase]] == preposition
    nouns: list[int] = part.position[choices.noun[own]].tolist()
    return nouns
