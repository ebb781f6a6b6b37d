"""The likelihood ratio, and Hindle and Rooth's method. Both give λ in bits; above 0 is "verb"."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.models.attachment.counts import Heads
from workbench.models.attachment.survey import SURVEY, Quads, quads_of
from workbench.models.table import Table
from workbench.tokens import Floats

CONFIDENT = 2.0


def likelihood_ratio(p_given_verb: Floats, p_given_noun: Floats) -> Floats:
    """λ = log P(p|v) / P(p|n)"""
    return np.log2(p_given_verb / p_given_noun)


def hindle_rooth(verb_attracts: Floats, noun_attracts: Floats) -> Floats:
    """λ = log [ P(VA=1|v) · P(NA=0|n) / P(NA=1|n) ]"""
    return np.log2(verb_attracts * (1 - noun_attracts) / noun_attracts)


def attraction(counts: Arrays, cases: Quads) -> tuple[Floats, Floats]:
    """C(v,p) / C(v) and C(n,p) / C(n), smoothed."""
    return (
        Heads(counts, "verb").probability(cases.verb, cases.preposition),
        Heads(counts, "noun").probability(cases.noun, cases.preposition),
    )


def count_unlabelled(corpus: Corpus, surveyed: Arrays) -> Arrays:
    """Hindle and Rooth's counts, which never ask the parser where a phrase belongs.

    1. Count the unambiguous cases.
    2. Give an ambiguous case to the verb if λ > 2, and to the noun if λ < -2.
    3. Add 0.5 to both for each that is left.

    A noun's phrases are counted only where it is a subject or an object, and so is C(n).
    """
    is_sure = surveyed["sure_verb"][surveyed["choice_phrase"]] >= 0
    ambiguous = quads_of(surveyed, np.flatnonzero(surveyed["choice_is_first"] & ~is_sure))

    def count(cases: Quads, verb_share: Floats) -> Arrays:
        counts: dict[str, np.ndarray] = {}
        for side, heads, share, uses in (
            ("verb", cases.verb, verb_share, "verb_uses"),
            ("noun", cases.noun, 1 - verb_share, "argument_uses"),
        ):
            sure = np.flatnonzero(surveyed[f"sure_{side}"] >= 0)
            counts |= Heads.count(
                side,
                np.append(surveyed[f"sure_{side}"][sure], heads),
                np.append(surveyed["preposition"][sure], cases.preposition),
                surveyed[uses],
                np.append(np.ones(len(sure)), share),
            )
        return counts

    unambiguous = count(ambiguous.take(slice(0)), np.empty(0))
    λ = hindle_rooth(*attraction(unambiguous, ambiguous))
    return count(ambiguous, np.select([λ > CONFIDENT, λ < -CONFIDENT], [1.0, 0.0], 0.5))


def count_parsed(corpus: Corpus, surveyed: Arrays) -> Arrays:
    """The parser's attachments. A verb counts only where it has an object or is passive."""
    verb, noun, preposition = (surveyed[n] for n in ("parsed_verb", "parsed_noun", "preposition"))
    of_verb, of_noun = (verb >= 0) & surveyed["is_transitive"], noun >= 0
    return {
        **Heads.count("verb", verb[of_verb], preposition[of_verb], surveyed["transitive_uses"]),
        **Heads.count("noun", noun[of_noun], preposition[of_noun], surveyed["noun_uses"]),
    }


UNLABELLED_COUNTS = Table("attachment-unlabelled", count_unlabelled, needs=(SURVEY,))
PARSED_COUNTS = Table("attachment-parsed", count_parsed, needs=(SURVEY,))
METHODS = {
    "ratio": (PARSED_COUNTS, likelihood_ratio),
    "hindle-rooth": (UNLABELLED_COUNTS, hindle_rooth),
}
