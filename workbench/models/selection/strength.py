"""Verbs ranked by how strongly they select their object, beside how often they drop it.

S(v) is inflated for rare verbs: any ten objects look like a preference. So the strength of as many
objects, drawn at random from those of all verbs, is subtracted.
"""

import numpy as np
import pandas as pd

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import run_starts
from workbench.models.selection import resnik
from workbench.models.selection.classes import batches
from workbench.models.selection.counts import PAIRS
from workbench.models.selection.extraction import SORTS
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.ranking import RESNIK, Ranking
from workbench.models.table import Table
from workbench.tokens import Floats, Ints

LEAST_OBJECTS = 5
LEAST_CLAUSES = 5
SIZES, DRAWS = 14, 12


def verb_strengths(corpus: Corpus, pair_arrays: Arrays, resnik_arrays: Arrays) -> Arrays:
    pairs = Pairs(corpus, pair_arrays)
    ranking = Ranking(pairs, resnik_arrays)
    slots = pairs.verb_objects()
    places, rows = pairs.noun_rows(slots)
    lemmas = pairs.word[rows] // SORTS
    counts = pairs.count[rows] * (np.diff(resnik_arrays["lemma_starts"]) > 0)[lemmas]
    objects = np.bincount(places, counts, len(slots)).astype(np.int64)
    slots, objects = slots[objects >= LEAST_OBJECTS], objects[objects >= LEAST_OBJECTS]
    ranked = (ranking.rank(batch) for batch in batches(pairs, slots))
    strength = np.concatenate([each.strength[run_starts(each.slot)] for each in ranked])
    chance = _chance_strength(ranking, np.bincount(lemmas, counts), objects)
    lemma = pairs.headword(slots) // SORTS
    return {"lemma": lemma, "objects": objects, "strength": strength, "chance": chance}


STRENGTHS = Table("selection-strengths", verb_strengths, needs=(PAIRS, RESNIK))


def strength_frame(pairs: Pairs, arrays: Arrays) -> pd.DataFrame:
    """`verb objects strength corrected clauses dropped`, the most selective verb first."""
    lemma = arrays["lemma"]
    bare = pairs.arrays["without_object"][lemma]
    clauses = bare + pairs.arrays["with_object"][lemma]
    frame = pd.DataFrame(
        {
            "verb": pairs.corpus.lemma.decode(lemma),
            "objects": arrays["objects"],
            "strength": arrays["strength"],
            "corrected": arrays["strength"] - arrays["chance"],
            "clauses": clauses,
            "dropped": bare / clauses.clip(1),
        }
    )
    # A noun that the tagger took for a verb has "objects", but hardly ever heads a clause.
    frame = frame[clauses >= LEAST_CLAUSES]
    return frame.sort_values("corrected", ascending=False, kind="stable", ignore_index=True)


def _chance_strength(ranking: Ranking, frequency: Ints, sizes: Ints) -> Floats:
    """The mean strength of random samples, measured at a few sizes and interpolated."""
    if not len(sizes):
        return np.empty(0)
    lemmas = np.flatnonzero(frequency)
    noun, classes = ranking.classes(lemmas)
    p_noun = frequency[lemmas] / frequency.sum()
    split = resnik.split_counts(np.ones(len(lemmas)), noun)
    p_c = np.bincount(classes, split * p_noun[noun]).astype(float)
    random = np.random.default_rng(0)

    def sample_strength(size: int) -> float:
        p_c_given_v = np.bincount(classes, split * random.multinomial(size, p_noun)[noun]) / size
        seen = np.flatnonzero(p_c_given_v)
        return float(resnik.preference(0 * seen, p_c_given_v[seen], p_c[seen]).strength[0])

    measured = np.unique(np.geomspace(sizes.min(), sizes.max(), SIZES).round().astype(int))
    means = [np.mean([sample_strength(size) for _ in range(DRAWS)]) for size in measured]
    chance: Floats = np.interp(np.log(sizes), np.log(measured), means)
    return chance
