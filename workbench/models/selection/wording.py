"""A pair of words as the corpus mostly has it: "make a decision", "dogs bark", "keen on sport"."""

import re

from workbench.models.selection.extraction import (
    DEFINITE,
    DEPENDENT_FIRST,
    INDEFINITE,
    OWNED,
    PLURAL,
    PLURAL_HEAD,
)
from workbench.models.selection.grammar import AND_OR, Relation
from workbench.models.selection.pairs import Pairs

_TAKES_AN = re.compile(r"(?!uni[^nmd]|u[bcfkrstv][aeiou]|eu|one\b)[aeiou]|h(?:our|eir|ono|ones)")
_TAKES_ES = re.compile(r"(?:[sxz]|[cs]h|[^o]o)$")
_TAKES_IES = re.compile(r"[^aeiou]y$")
_IRREGULAR = {"be": "is", "have": "has"}


def row_phrase(pairs: Pairs, relation: Relation, headword: int, row: int) -> str:
    filler, flags, english = (
        pairs.word.item(row),
        pairs.flags.item(row),
        pairs.corpus.language == "en",
    )
    # Lemmas would make a wrong phrase of "no longer", and of an adjective that agrees.
    inflecting = ("adverb",) if english else ("adverb", "noun")
    if relation.link.name == "modifier" and relation.link.head in inflecting:
        return pairs.as_written(row)
    from_head = relation.from_head and (relation.name != AND_OR or headword < filler)
    head, dependent = (headword, filler) if from_head else (filler, headword)
    forms = pairs.form(head, flags & PLURAL_HEAD > 0), pairs.form(dependent, flags & PLURAL > 0)
    return _joined(relation, *forms, flags, english)


def plain_phrase(relation: Relation, headword: str, filler: str, language: str) -> str:
    """For a class, or for a pair that the corpus lacks."""
    head, dependent = (headword, filler) if relation.from_head else (filler, headword)
    link = relation.link
    precedes = link.head != "verb" and link.name != AND_OR and not relation.is_preposition
    return _joined(relation, head, dependent, DEPENDENT_FIRST * precedes, language == "en")


def _joined(relation: Relation, head: str, dependent: str, flags: int, english: bool) -> str:
    name = relation.link.name
    if relation.is_preposition:
        return f"{head} {name} {_determined(dependent, flags)}"
    if name in ("object", "indirect object"):
        return f"{head} {_determined(dependent, flags)}{' sth' * (english and name != 'object')}"
    if name == "subject":
        if not english:
            return f"{dependent} + {head}"
        if relation.link.head == "adjective":
            return f"{dependent} {'are' if flags & PLURAL else 'is'} {head}"
        return f"{dependent} {head if flags & PLURAL else _third_person(head)}"
    if name == "possessor" and english:
        apostrophe = "'" if flags & PLURAL and dependent.endswith("s") else "'s"
        return f"{dependent}{apostrophe} {head}"
    between = " " if name != AND_OR else " and " if english else ", "
    return dependent + between + head if flags & DEPENDENT_FIRST else head + between + dependent


def _determined(noun: str, flags: int) -> str:
    if flags & INDEFINITE and not flags & PLURAL:
        return f"an {noun}" if _TAKES_AN.match(noun) else f"a {noun}"
    if flags & OWNED:
        return f"one's {noun}"
    return f"the {noun}" if flags & DEFINITE else noun


def _third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if _TAKES_IES.search(verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if _TAKES_ES.search(verb) else f"{verb}s"
