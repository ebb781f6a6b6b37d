"""The default: log odds for "left", as a weighted sum of several kinds of evidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.keys import Key
from workbench.models.choice import SETTLED, Ballot, combined, fingerprints
from workbench.models.compounds.survey import pair_count
from workbench.models.taxonomy import wordnet
from workbench.tokens import Floats, Ints

# Rounded from `benchmarks/compounds.py --fit` on a large corpus and a small one.
WEIGHTS = {
    "association": 0.5,
    "habit": 0.6,
    "dictionary": 0.4,
    "first is hyphenated": -0.55,
    "second is hyphenated": -2.2,
    "any evidence": -1.35,
}
HABIT_SMOOTHING = 4
USUAL_LEFT_SHARE, USUAL_COMPOUNDS = 0.7, 8
CORPUS_VOTES = 10
"""The default side is that of the decisions, with the corpus counting as so many of them."""
FULL_PULL = 3.0
"""The bits by which many decisions that agree move the other compounds with their pair."""


class Triples(NamedTuple):
    """`words` and `codes` have a row for each place in the compound."""

    words: Sequence[Sequence[str]]
    codes: Ints
    """Lemma codes, or -1. A hyphenated word that the corpus lacks has its last part's."""
    rows: Ints
    """Each compound's place in the survey; -1 if the corpus lacks it."""


def association(surveyed: Arrays, first: Ints, second: Ints) -> Floats:
    """Pointwise mutual information, with 0.5 added to the observed and the expected count."""
    as_first, as_second = surveyed["pair_totals"]
    expected = as_first[first] / max(as_first.sum(), 1) * as_second[second]
    bits: Floats = np.log2((pair_count(surveyed, first, second) + 0.5) / (expected + 0.5))
    return bits


def is_entry(first: str, second: str) -> bool:
    """Whether WordNet lists the pair: "door bell" is there as "doorbell"."""
    return any(first + joint + second in wordnet() for joint in (" ", "", "-", "s "))


def left_share(surveyed: Arrays) -> float:
    """Among the corpus's compounds, as parsed; a corpus with few has about the usual share."""
    parsed_left = surveyed["parsed_left"]
    usual = USUAL_COMPOUNDS * USUAL_LEFT_SHARE
    return float((parsed_left.sum() + usual) / (len(parsed_left) + USUAL_COMPOUNDS))


def kinds(surveyed: Arrays, triples: Triples) -> dict[str, Floats]:
    (n1, n2, n3), (w1, w2, w3) = triples.codes, triples.words
    pairs = ((n1, n2), (n2, n3), (n1, n3))
    left, adjacent, dependent = (association(surveyed, *pair) for pair in pairs)

    # A noun's habit: how much more often than usual its other triples branch left, in its place.
    habit = surveyed["habit"][np.arange(3)[:, None], triples.codes]
    found = np.flatnonzero(triples.rows >= 0)
    habit[:, found, surveyed["parsed_left"][triples.rows[found]].astype(int)] -= 1
    rights, lefts = habit.transpose(2, 0, 1)
    share = left_share(surveyed)
    habits = np.log2((lefts / share + HABIT_SMOOTHING) / (rights / (1 - share) + HABIT_SMOOTHING))

    listed = np.array([[*map(is_entry, w1, w2)], [*map(is_entry, w2, w3)]], float)
    hyphens = np.array([["-" in word for word in words] for words in (w1, w2)], float)
    seen = np.sum([pair_count(surveyed, *pair) for pair in pairs], axis=0)
    seen = seen + listed.sum(axis=0) + hyphens.sum(axis=0) + (rights + lefts).sum(axis=0)
    return {
        "association": left - (adjacent + dependent) / 2,
        "habit": habits.sum(axis=0),
        "dictionary": listed[0] - listed[1],
        "first is hyphenated": hyphens[0],
        "second is hyphenated": hyphens[1],
        "any evidence": np.sign(seen),
    }


def default_side(surveyed: Arrays, votes: Mapping[Key, int]) -> float:
    """The log odds for "left" of a compound about which nothing is known."""
    cast = list(votes.values())
    left = CORPUS_VOTES * left_share(surveyed) + cast.count(1)
    return float(np.log2(left / (CORPUS_VOTES + cast.count(1) + cast.count(-1) - left)))


def odds(surveyed: Arrays, triples: Triples, votes: Mapping[Key, int]) -> Floats:
    """In bits; NaN where there is no evidence. `votes` are 1 for left and -1 for right."""
    evidence = kinds(surveyed, triples)
    total = default_side(surveyed, votes) + sum(WEIGHTS[name] * evidence[name] for name in WEIGHTS)
    pull = _pull(triples, votes)
    total = np.where((evidence["any evidence"] > 0) | (pull != 0), total + pull, np.nan)
    settled = {key.item: SETTLED * vote for key, vote in votes.items()}
    items = map(" ".join, zip(*triples.words, strict=True))
    return np.array(list(map(settled.get, items, total.tolist())), float)


def _pull(triples: Triples, votes: Mapping[Key, int]) -> Floats:
    """A decision makes one pair a unit and the other none, wherever these pairs come again."""
    cast = np.fromiter(votes.values(), np.int64)
    decided = fingerprints(word for key in votes for word in key.item.split()).reshape(-1, 3).T
    units = Ballot(
        np.append(combined(*decided[:2]), combined(*decided[1:])), np.append(cast, -cast)
    )
    n1, n2, n3 = map(fingerprints, triples.words)
    return FULL_PULL * (units.lean(combined(n1, n2)) - units.lean(combined(n2, n3)))
