"""What the frame rules ask about each token, from UD features or from Penn tags."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import compress, count

import numpy as np

from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.models.frames.grammar import closed_class
from workbench.tokens import Ints, Mask, Strings

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM")
CLASSES = (
    *("particle", "preposition", "degree", "place", "question"),
    *("relative", "date", "time", "conjunction"),
)


def holds(mask: Mask, rows: Ints) -> Mask:
    """`mask[rows]`, and false where there is no row (-1)."""
    found: Mask = mask[rows] & (rows >= 0)
    return found


def either(rows: Ints, others: Ints) -> Ints:
    return np.where(rows >= 0, rows, others)


def _among(codes: Ints, wanted: Iterable[int]) -> Mask:
    """Comparing codes with a few others is several times faster than a look-up."""
    found = np.zeros(len(codes), bool)
    for code in wanted:
        if code >= 0:
            found |= codes == code
    return found


def class_bits(corpus: Corpus) -> Ints:
    """For each lemma, a bit for each of CLASSES."""
    bits = np.zeros(len(corpus.lemma.values), np.uint16)
    for bit, name in enumerate(CLASSES):
        bits[corpus.lemma.table(closed_class(corpus.language, name))] |= 1 << bit
    return bits


class _Labels(Strings):
    def where(self, test: Callable[[str], object]) -> Mask:
        return _among(self.codes, compress(count(), map(test, self.values)))


class _OftenAskedPart(Part):
    """The rules make over a hundred look-ups in each part."""

    @cached_property
    def pos(self) -> Strings:
        return _Labels(self.corpus.pos.values, super().pos.codes)

    @cached_property
    def tag(self) -> Strings:
        return _Labels(self.corpus.tag.values, super().tag.codes)

    @cached_property
    def dep(self) -> Strings:
        return _Labels(self.corpus.dep.values, super().dep.codes)

    @cached_property
    def feats(self) -> Strings:
        return _Labels(self.corpus.feats.values, super().feats.codes)

    def has_lemma(self, *lemmas: str) -> Mask:
        return _among(self.lemma, map(self.corpus.lemma.code, lemmas))

    def has_word(self, *words: str) -> Mask:
        return _among(self.word, map(self.corpus.word.code, words))


class Syntax:
    """Arrays have an item a row of the part. `classes` are the corpus's `class_bits`."""

    def __init__(self, part: Part, classes: Ints) -> None:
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
        self.predicate_phrase = part.has_relation("xcomp") & (self.preposition >= 0)
        self.predicate_phrase &= self.nominal & (self.copula < 0)
        """As in "kept it in a tank"."""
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
        self._classes = classes.take(part.lemma)
        self._commas = part.has_word(",", ";", ":", "(", "—", "–", "--").cumsum(dtype=np.int32)

    def word_class(self, name: str) -> Mask:
        found: Mask = self._classes & (1 << CLASSES.index(name)) > 0
        return found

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
    def for_clause(self) -> Mask:
        """The infinitive of "wait for him to leave"."""
        part = self.part
        clause = part.has_relation("advcl", "ccomp") & self.has_to & (self.subject >= 0)
        opens = part.has_lemma("for") & part.has_relation("mark")
        found: Mask = clause & (part.child(opens) == self.head + 1)
        return found

    @cached_property
    def bare_preposition(self) -> Mask:
        """Prepositions without an object: stranded, or particles after all."""
        part = self.part
        bare: Mask = part.has_relation("obl") & part.pos.among("ADP") & self.follows
        return bare & ~part.has_child(part.has_relation("case"))
