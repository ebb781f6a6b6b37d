"""Grammatical relations as a lexicographer counts them: (head, relation, dependent) triples."""

from typing import NamedTuple

import numpy as np

from workbench.corpus.part import Part
from workbench.tokens import Ints, Mask

RELATIONS = (
    *("subject", "object", "indirect object", "modifier", "noun modifier"),
    *("possessor", "and/or", "complement", "clause"),
)
SUBJECT, OBJECT, INDIRECT, MODIFIER, NOUN_MODIFIER, POSSESSOR, AND_OR, COMPLEMENT, CLAUSE = range(9)
PREPOSITION = len(RELATIONS)
"""The object of a preposition has this code plus the code of the preposition's lemma."""

_BY_LABEL = {
    "nsubj": SUBJECT,
    "nsubj:pass": OBJECT,
    "obl:agent": SUBJECT,
    "obj": OBJECT,
    "iobj": INDIRECT,
    "amod": MODIFIER,
    "advmod": MODIFIER,
    "compound": NOUN_MODIFIER,
    "compound:prt": -1,
    "nmod:poss": POSSESSOR,
    "conj": AND_OR,
    "xcomp": COMPLEMENT,
    "ccomp": CLAUSE,
}
_ENGLISH_RELATIVES = ("who", "whom", "which", "that")


class Triples(NamedTuple):
    """`head` and `dependent` are rows of a Part, of any part of speech, in no set order."""

    head: Ints
    relation: Ints
    dependent: Ints

    def where(self, rows: Mask | Ints) -> "Triples":
        return Triples(self.head[rows], self.relation[rows], self.dependent[rows])


def triples(part: Part) -> Triples:
    """The relations in some sentences.

    A passive counts as its active, and so does "the bread eaten". A relative pronoun stands for
    its noun, and "eat apples and pears" has two objects. A predicate is the head of its subject.
    """
    head, rows = part.head, np.arange(len(part))
    labels = part.dep.values
    codes = [_BY_LABEL.get(label, _BY_LABEL.get(label.partition(":")[0], -1)) for label in labels]
    relation = np.array(codes, np.int32)[part.dep.codes]
    preposition = part.child(part.has_relation("case") & part.pos.among("ADP"), last=True)
    phrases = (preposition >= 0) & (relation < 0) & part.has_relation("obl", "nmod")
    relation[phrases] = PREPOSITION + part.lemma[preposition[phrases]].astype(np.int32)
    relation[head == rows] = -1

    # A later conjunct shares the first one's relation, unless it has a preposition of its own.
    later = np.flatnonzero(relation == AND_OR)
    first = head[later]
    shared = np.where(phrases[first] & (preposition[later] >= 0), -1, relation[first])
    shares = (shared >= 0) & (shared != AND_OR) & (part.pos.codes[later] == part.pos.codes[first])

    dependent = rows.copy()
    relative = part.has_feature("PronType=Rel")
    if part.corpus.language == "en":
        relative |= part.has_lemma(*_ENGLISH_RELATIVES)
    relative &= part.dep.among("acl:relcl")[head] & part.pos.among("PRON", "DET")
    dependent[relative] = head[head[relative]]

    participles = np.flatnonzero(part.dep.among("acl") & part.tag.among("VBN"))
    participles = participles[~part.has_child(part.has_relation("nsubj", "mark"))[participles]]
    plain = np.flatnonzero(relation >= 0)
    return Triples(
        np.concatenate([head[plain], head[first[shares]], participles]),
        np.concatenate([relation[plain], shared[shares], np.full(len(participles), OBJECT, "i4")]),
        np.concatenate([dependent[plain], later[shares], head[participles]]),
    )


def particles(part: Part) -> Ints:
    """For each row, the row of its particle ("give *up*"); -1 if it has none."""
    return part.child(part.dep.among("compound:prt"))
