"""The one pass over the corpus: every prepositional phrase, as terms and as positions."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.counting import find, top
from workbench.models.attachment.counts import PREPOSITIONS
from workbench.models.attachment.phrases import Phrases
from workbench.models.attachment.terms import GERUND, lemma_terms, term_count
from workbench.models.table import Table
from workbench.tokens import Ints, Mask


class Quads(NamedTuple):
    """Cases as terms, with prepositions by their numbers."""

    verb: Ints
    noun: Ints
    preposition: Ints
    object: Ints

    def take(self, rows: Ints | slice) -> "Quads":
        return Quads(*(column[rows] for column in self))


def survey(corpus: Corpus) -> Arrays:
    """Arrays with an item a phrase, and those named `choice_`, with an item a `Choices` row.

    `parsed_verb` and `parsed_noun` are the parser's governor, and `sure_verb` and `sure_noun` the
    one that the word order leaves no doubt about; each is a term, or -1. The `_uses` count
    each term's tokens. A verb's use is *clear* if it is passive or its object is a pronoun, and a
    noun is an *argument* if it is a subject or an object.
    """
    terms = lemma_terms(corpus)
    size = term_count(corpus)
    totals: defaultdict[str, Ints] = defaultdict(lambda: np.zeros(size, np.int64))
    found = defaultdict(list)
    phrase_count = 0
    for part in corpus.parts():
        term = terms[part.lemma]
        arrays, uses = _survey_part(part, term)
        for name, rows in uses.items():
            totals[name] += np.bincount(term[rows], minlength=size)
        arrays["choice_phrase"] += phrase_count
        phrase_count += len(arrays["object"])
        for name, array in arrays.items():
            found[name].append(array if array.itemsize == 1 else array.astype(np.int32))
    table = {name: np.concatenate(found.pop(name)) for name in list(found)}

    seen = np.bincount(table["preposition"])
    numbered = np.sort(top(seen, min(PREPOSITIONS - 1, int(np.count_nonzero(seen)))))
    numbers = find(numbered, np.arange(len(seen))) % PREPOSITIONS
    table["preposition"] = numbers.astype(np.uint8)[table["preposition"]]
    table["preposition_lemmas"] = numbered
    return table | {name: total.astype(np.int32) for name, total in totals.items()}


def _survey_part(part: Part, term: Ints) -> tuple[dict[str, np.ndarray], dict[str, Mask]]:
    phrases = Phrases(part)
    choices = phrases.choices()
    is_copula = part.has_relation("cop")
    is_verb = part.pos.among("VERB") | is_copula
    is_object, is_pronoun = part.has_relation("obj"), part.has_feature("PronType=Prs")
    has_object = part.has_child(is_object)
    is_passive = part.has_child(part.dep.among("aux:pass"))
    is_passive |= part.tag.among("VBN") & part.has_relation("acl")
    is_transitive = ((has_object | is_passive) & is_verb) | is_copula
    is_clear = is_verb & ((is_passive & ~has_object) | part.has_child(is_object & is_pronoun))
    is_inside = part.has_relation("compound", "nummod", "flat", "amod", "det", "nmod:poss")
    uses = {
        "verb_uses": is_verb,
        "transitive_uses": is_transitive,
        "clear_uses": is_clear,
        "noun_uses": phrases.is_nominal & ~is_inside,
        "argument_uses": phrases.is_subject | (phrases.verb_of >= 0),
    }

    # The "by" of a passive is the subject of the active verb, and says nothing about its phrases.
    is_agent = part.dep.among("obl:agent")[phrases.object]
    governor, noun = phrases.governor, phrases.noun_before
    follows = (governor < phrases.object) & ~is_agent
    after_pronoun = (noun >= 0) & is_pronoun[noun]
    sure_verb = np.where(after_pronoun, phrases.verb_of[noun], phrases.verb_before)
    sure_verb[is_agent] = -1

    def position(rows: Ints) -> Ints:
        return np.where(rows >= 0, part.position[rows], -1)

    phrase = choices.phrase
    slots = (phrases.preposition[phrase], choices.verb, choices.noun, phrases.object[phrase])
    arrays = {
        "preposition": part.lemma[phrases.preposition],
        "object": np.where(phrases.is_gerund, GERUND, term[phrases.object]),
        "parsed_verb": np.where(follows & is_verb[governor], term[governor], -1),
        "parsed_noun": np.where(
            follows & phrases.is_nominal[governor] & ~is_verb[governor], term[governor], -1
        ),
        "is_transitive": is_transitive[governor],
        "sure_verb": np.where(sure_verb >= 0, term[sure_verb], -1),
        "is_clear": is_clear[sure_verb],
        "sure_noun": np.where(phrases.in_subject, term[noun], -1),
        "noun_before": np.where(noun >= 0, term[noun], -1),
        "choice_phrase": phrase,
        "choice_verb": term[choices.verb],
        "choice_noun": term[choices.noun],
        "choice_slots": position(np.column_stack(slots)),
        "choice_second_word": position(phrases.second_word[phrase]),
        "choice_distance": choices.distance.astype(np.uint8),
        "choice_is_first": choices.is_first,
        "choice_parsed": choices.parsed.astype(np.uint8),
    }
    return arrays, uses


def quads_of(surveyed: Arrays, choices: Ints) -> Quads:
    phrase = surveyed["choice_phrase"][choices]
    heads = surveyed["choice_verb"][choices], surveyed["choice_noun"][choices]
    return Quads(*heads, surveyed["preposition"][phrase], surveyed["object"][phrase])


def parser_tally(surveyed: Arrays, case: Ints, choice: Ints, cases: int) -> Ints:
    """How many lines of each case went to the VERB, to the NOUN and ELSEWHERE: a row each."""
    cells = np.bincount(3 * case + surveyed["choice_parsed"][choice], minlength=3 * cases)
    return cells.reshape(-1, 3).T.astype(np.int32)


SURVEY = Table("attachment-phrases", survey)
