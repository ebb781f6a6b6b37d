"""Adjacency and dependency on counts of two-noun compounds, backing off to noun classes."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.models.compounds.survey import SURVEY, pair_count, split_keys
from workbench.models.table import Table
from workbench.models.taxonomy import wordnet
from workbench.tokens import Floats, Ints

RIVAL = {"adjacency": (1, 2), "dependency": (0, 2)}
"""For n1 n2 n3, the pair whose acceptability each model compares with that of (n1 n2)."""
_TOPICS = 29


def topics(words: list[str]) -> Ints:
    """Each noun's broad class, such as food or people, in its commonest sense; 0 for none."""
    taxonomy = wordnet()
    sense = taxonomy.first_class(taxonomy.numbers(words))
    return np.where(sense >= 0, taxonomy.topic[sense], 0).astype(np.int64)


def count_classes(corpus: Corpus, surveyed: Arrays) -> Arrays:
    """`pairs[a, b]` counts the two-noun compounds of the classes a and b."""
    nouns, which = np.unique(split_keys(surveyed["pair_keys"]), return_inverse=True)
    first, second = topics(corpus.lemma.decode(nouns))[which.reshape(2, -1)]
    counts = surveyed["pair_counts"][:-1] * (first > 0) * (second > 0)
    pairs = np.bincount(first * _TOPICS + second, counts, _TOPICS**2)
    return {"pairs": pairs.reshape(_TOPICS, _TOPICS)}


def compare(surveyed: Arrays, classes: Arrays, codes: Ints, topic: Ints, model: str) -> Floats:
    """log C(n1 n2) / C(rival), each with 0.5 added; the classes' counts where both are 0.

    `codes` and `topic` have a row for each place in the compound. NaN if the classes' are 0 too.
    """
    a, b = RIVAL[model]
    left = pair_count(surveyed, codes[0], codes[1])
    right = pair_count(surveyed, codes[a], codes[b])
    is_unseen = left + right == 0
    left_total = np.where(is_unseen, classes["pairs"][topic[0], topic[1]], left)
    right_total = np.where(is_unseen, classes["pairs"][topic[a], topic[b]], right)
    odds = np.log2((left_total + 0.5) / (right_total + 0.5))
    return np.where(left_total + right_total > 0, odds, np.nan)


CLASS_PAIRS = Table("compounds-classes", count_classes, needs=(SURVEY,))
