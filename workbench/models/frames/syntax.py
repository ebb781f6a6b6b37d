"""What the frame rules ask about each token, from UD features or from Penn tags."""

from functools import cached_property

import numpy as np

from workbench.corpus.part import Part
from workbench.models.frames.grammar import closed_class
from workbench.tokens import Ints, Mask, Strings

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM")


def holds(mask: Mask, rows: Ints) -> Mask:
    """`mask[rows]`, and false where there is no row (-1)."""
    found: Mask = mask[rows] & (rows >= 0)
    return found


def either(rows: Ints, others: Ints) -> Ints:
    return np.where(rows >= 0, rows, others)


class _OftenAskedPart(Part):
    """numpy widens narrow codes for every look-up, and the rules make over a hundred."""

    @cached_property
    def word(self) -> Ints:
        return super().word.astype(np.intp)

    @cached_property
    def lemma(self) -> Ints:
        return super().lemma.astype(np.intp)

    @cached_property
    def pos(self) -> Strings:
        return _widened(super().pos)

    @cached_property
    def dep(self) -> Strings:
        return _widened(super().dep)


def _widened(column: Strings) -> Strings:
    return Strings(column.values, column.codes.astype(np.intp))


class Syntax:
    """Arrays have an item a row of the part."""

    def __init__(self, part: Part) -> None:
        part = _OftenAskedPart(part.corpus, part.sentences)
        self.part, self.head, self.rows = part, part.head, np.arange(len(part))
        self.fixed_order = part.corpus.language == "en"
        """Whether a complement that precedes its verb has been moved there."""
        self.follows = self.head < self.rows
        self.in_place = self.follows | (not self.fixed_order)
        self.nominal = part.pos.among(*NOMINAL)
        self.pronoun = part.pos.among("PRON")
        self.subject = part.child(part.has_relation("nsubj", "csubj"))
        self.copula = part.child(part.has_relation("cop"))
        self.preposition = part.child(part.has_relation("case") & part.pos.among("ADP"), last=True)
        self.conjunct = part.has_relation("conj")

        tag, feature = part.tag.among, part.has_feature
        non_finite = feature("VerbForm=Part")
        self.ing = tag("VBG") | feature("VerbForm=Ger") | (non_finite & feature("Tense=Pres"))
        self.participle = tag("VBN") | (non_finite & ~self.ing)
        imperative = tag("VB") | feature("Mood=Imp")
        self.tensed = tag("VBD", "VBP", "VBZ", "MD") | (feature("VerbForm=Fin") & ~imperative)
        self.auxiliary = part.has_relation("aux")
        self.finite = self.tensed | part.has_child(
            self.tensed & (self.auxiliary | part.has_relation("cop"))
        )
        self.marker = part.child(part.has_relation("mark"), last=True)
        self.has_to = holds(part.pos.among("PART") | tag("TO"), self.marker)
        self._classes: dict[str, Mask] = {}
        self._commas = np.cumsum(part.has_word(",", ";", ":", "(", "—", "–", "--"))

    def word_class(self, name: str) -> Mask:
        if name not in self._classes:
            lemmas = closed_class(self.part.corpus.language, name)
            self._classes[name] = self.part.has_lemma(*lemmas)
        return self._classes[name]

    def set_off(self, first: Ints, second: Ints) -> Mask:
        """Whether a comma or the like lies between two rows."""
        parted: Mask = self._commas[first] != self._commas[second]
        return parted

    @cached_property
    def left(self) -> Ints:
        """The first word of each row's phrase, looking five levels down."""
        left = self.rows.copy()
        climbing = np.flatnonzero(~self.follows & ~self.part.has_relation("punct", "cc"))
        for _ in range(5):
            np.minimum.at(left, self.head[climbing], left[climbing])
        return left

    @cached_property
    def bare_preposition(self) -> Mask:
        """Prepositions without an object: stranded, or particles after all."""
        part = self.part
        bare: Mask = part.has_relation("obl") & part.pos.among("ADP") & self.follows
        return bare & ~part.has_child(part.has_relation("case"))
