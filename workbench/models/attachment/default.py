"""The default: log odds from all four words, as a weighted sum of several kinds of evidence.

All of it comes from the corpus. Some follows the parser, which is right about four times in five;
some needs no parser, and so can overrule it.
"""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.models.attachment import classifiers
from workbench.models.attachment.cases import CASES, Cases
from workbench.models.attachment.counts import PREPOSITIONS, Heads, joint, look_up, tabulate
from workbench.models.attachment.phrases import ELSEWHERE, NOUN, VERB
from workbench.models.attachment.survey import SURVEY, Quads, parser_tally, quads_of
from workbench.models.attachment.terms import TOPICS, noun_classes
from workbench.models.attachment.textbook import (
    PARSED_COUNTS,
    UNLABELLED_COUNTS,
    attraction,
    hindle_rooth,
)
from workbench.models.table import Table
from workbench.models.vectors import WORD_VECTORS
from workbench.tokens import Floats, Ints, Mask

# From `benchmarks/attachment.py --fit`.
WEIGHTS = {
    "words and classes": 0.12,
    "vectors": 0.18,
    "Hindle and Rooth": 0.08,
    "verb, clear": 0.18,
    "verb, any phrase": 0.12,
    "noun, parsed": -0.17,
    "noun, any phrase": -0.17,
    "object after verbs": 0.47,
    "verb with object": 0.15,
    "verb with object's class": 0.25,
    "noun with object": -0.33,
    "noun with object's class": -0.09,
    "constant": -0.23,
}
DISTANCE_COST = 3.0
"""The bits that a noun loses for each other noun between it and the phrase."""
LATER_COST = 1.5
"""The bits that the verb loses in a case that the corpus has only after another phrase."""
MOST_EXAMPLES = 900_000
CASES_AT_ONCE = 1 << 16


class Evidence:
    def __init__(self, own: Arrays, parsed: Arrays, unlabelled: Arrays) -> None:
        self._own, self._parsed, self._unlabelled = own, parsed, unlabelled

    def odds(self, cases: Quads, parsed: Ints | None = None) -> Floats:
        """In bits; above 0 is "verb".

        `parsed` is as in `Scored`, for cases of the corpus. Their own lines are then left out of
        the counts, or else a parser's error would be the evidence for itself.
        """
        odds = np.empty(len(cases.verb), np.float32)
        for start in range(0, len(odds), CASES_AT_ONCE):
            some = slice(start, start + CASES_AT_ONCE)
            kinds = self.kinds(cases.take(some), None if parsed is None else parsed[:, some])
            odds[some] = sum(WEIGHTS[name] * kind for name, kind in kinds.items())
        return odds

    def with_object(self, side: str, cases: Quads) -> Floats:
        """C(v,p,o) or C(n,p,o), as parsed."""
        keys = joint(getattr(cases, side), cases.preposition, cases.object)
        return look_up(self._own, f"{side}_object", keys)

    def kinds(self, cases: Quads, parsed: Ints | None = None) -> dict[str, Floats]:
        """Each is a logarithm. "Any phrase" counts what follows a word, whatever it belongs to."""
        own, (verb, noun, preposition, last) = self._own, cases
        topic = own["classes"][0][last]
        left_out = (
            {"verb": 0, "noun": 0}
            if parsed is None
            else {"verb": parsed[VERB], "noun": parsed[NOUN]}
        )

        def share(counts: Arrays, name: str, head: Ints, less: Ints | int = 0) -> Floats:
            return np.log2(Heads(counts, name).probability(head, preposition, less))

        def count(side: str, name: str, first: Ints, third: Ints | None = None) -> Floats:
            seen = look_up(own, f"{side}_{name}", joint(first, preposition, third))
            return np.maximum(seen - left_out[side], 0)

        kinds = {
            "words and classes": classifiers.by_words(own["weights"], cases, own["classes"]),
            "vectors": classifiers.by_vectors(own, cases, own["classes"][0]),
            "Hindle and Rooth": hindle_rooth(*attraction(self._unlabelled, cases)),
            "verb, clear": share(own, "clear", verb),
            "verb, any phrase": share(own, "any_verb", verb),
            "noun, parsed": share(self._parsed, "noun", noun, left_out["noun"]),
            "noun, any phrase": share(own, "any_noun", noun),
            "verb with object": np.log2(1 + count("verb", "object", verb, last)),
            "constant": np.ones(len(verb), np.float32),
        }
        with_class = {}
        for side, head in (("verb", verb), ("noun", noun)):
            topics = own[f"{side}_topics"]
            usual = (topics / topics.sum(axis=1, keepdims=True))[preposition, topic]
            with_class[side], with_any = (
                count(side, "class", head, topic),
                count(side, "head", head),
            )
            kinds[f"{side} with object's class"] = _lift(with_class[side], with_any, usual, 20)

        after_verbs, after_nouns = count("verb", "pair", last), count("noun", "pair", last)
        kinds["object after verbs"] = np.log2((after_verbs + 3) / (after_nouns + 3))
        in_class = (after_nouns + 0.3) / (own["noun_topics"][preposition, topic] + 300)
        with_noun = count("noun", "object", noun, last)
        return kinds | {"noun with object": _lift(with_noun, with_class["noun"], in_class, 50)}


def _lift(seen: Floats, total: Floats, usual: Floats, smoothing: float) -> Floats:
    """log of a share over its usual size, as if so many more had been seen at the usual share."""
    return np.log2((seen / usual + smoothing) / (total + smoothing))


def count_evidence(corpus: Corpus, surveyed: Arrays) -> Arrays:
    """The part of the default that needs no word vectors, and so need not wait for them."""
    classes = noun_classes(corpus)
    own = {"classes": classes}
    preposition = surveyed["preposition"]
    for side in ("verb", "noun"):
        rows = np.flatnonzero(surveyed[f"parsed_{side}"] >= 0)
        head, marker, last = (
            surveyed[n][rows] for n in (f"parsed_{side}", "preposition", "object")
        )
        topic = classes[0][last]
        own |= tabulate(f"{side}_head", joint(head, marker))
        own |= tabulate(f"{side}_class", joint(head, marker, topic))
        own |= tabulate(f"{side}_object", joint(head, marker, last))
        own |= tabulate(f"{side}_pair", joint(last, marker))
        cells = np.bincount(
            topic + TOPICS * marker.astype(np.int32), minlength=PREPOSITIONS * TOPICS
        )
        own[f"{side}_topics"] = (cells.reshape(-1, TOPICS) + 0.1).astype(np.float32)

    clear = (surveyed["sure_verb"] >= 0) & surveyed["is_clear"]
    own |= Heads.count(
        "clear", surveyed["sure_verb"][clear], preposition[clear], surveyed["clear_uses"]
    )
    first = quads_of(surveyed, np.flatnonzero(surveyed["choice_is_first"]))
    own |= Heads.count("any_verb", first.verb, first.preposition, surveyed["transitive_uses"])
    after = surveyed["noun_before"] >= 0
    own |= Heads.count(
        "any_noun", surveyed["noun_before"][after], preposition[after], surveyed["noun_uses"]
    )
    return own | {"weights": classifiers.fit_words(*_examples(surveyed), classes)}


def _examples(surveyed: Arrays) -> tuple[Quads, Mask]:
    """Textbook cases, and whether the parser gave each to the verb."""
    rows = np.flatnonzero(surveyed["choice_is_first"] & (surveyed["choice_parsed"] != ELSEWHERE))
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:MOST_EXAMPLES])
    return quads_of(surveyed, rows), surveyed["choice_parsed"][rows] == VERB


def weigh_cases(
    corpus: Corpus,
    surveyed: Arrays,
    indexed: Arrays,
    parsed: Arrays,
    unlabelled: Arrays,
    counted: Arrays,
    vectors: Arrays,
) -> Arrays:
    """The network, each case's `odds`, and whether each choice's noun `leads` for its phrase."""
    network = classifiers.fit_vectors(corpus, vectors, *_examples(surveyed), counted["classes"][0])
    cases = Cases(indexed)
    rows = np.arange(len(cases))
    evidence = Evidence({**counted, **network}, parsed, unlabelled)
    odds = evidence.odds(cases.quads(rows), parser_tally(surveyed, *cases.lines(rows), len(rows)))

    odds, leads = place_cases(surveyed, cases, odds)
    return {**network, "odds": odds, "leads": leads}


def place_cases(surveyed: Arrays, cases: Cases, odds: Floats) -> tuple[Floats, Mask]:
    """Take word order into account. Gives each case's odds, and whether each choice leads."""
    case, choice = cases.lines(np.arange(len(cases)))
    phrase = surveyed["choice_phrase"][choice]
    cost = odds[case] + DISTANCE_COST * surveyed["choice_distance"][choice].astype(np.float32)
    lowest = np.full(len(surveyed["object"]), np.inf, np.float32)
    np.minimum.at(lowest, phrase, cost)
    leads = np.zeros(len(surveyed["choice_phrase"]), bool)
    leads[choice] = cost == lowest[phrase]
    return odds - np.float32(LATER_COST) * cases.is_later, leads


EVIDENCE = Table("attachment-evidence", count_evidence, needs=(SURVEY,))
ODDS = Table(
    "attachment-odds",
    weigh_cases,
    needs=(SURVEY, CASES, PARSED_COUNTS, UNLABELLED_COUNTS, EVIDENCE, WORD_VECTORS),
)
