"""Buckeridge and Sutcliffe's method: a pair is as acceptable as its words are close in LSI space.

A is the word-by-document matrix of counts, stop words kept. With A = UΣVᵀ cut to the k largest
singular values, acceptability is the cosine of two words' rows of UΣ.
"""

from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import Tally, find, top
from workbench.errors import WorkbenchError
from workbench.models.compounds.counts import RIVAL
from workbench.models.similarity.lsi import LARGEST_K, u_sigma
from workbench.models.table import Table
from workbench.tokens import Floats, Ints, Mask

SMALLEST_K, DEFAULT_K, USUAL_SIZE = 2, 250, 300
UNITS = ("document", "paragraph")
MOST_WORDS = 50_000
FOLDS = 5


def lsi_table(k: int, unit: str | None) -> Table:
    """One SVD serves every k up to its size."""
    if not 1 <= k <= LARGEST_K:
        raise WorkbenchError(f"LSI cannot keep {k} dimensions: give a k from 1 to {LARGEST_K}.")
    if unit not in (None, *UNITS):
        raise WorkbenchError(f"LSI has no unit “{unit}”: use {' or '.join(UNITS)}.")
    size = USUAL_SIZE if k <= USUAL_SIZE else LARGEST_K
    return Table("compounds-lsi", decompose, arguments=(size, unit or UNITS[0]))


def decompose(corpus: Corpus, size: int, unit: str) -> Arrays:
    """The `rows` of UΣ for the sorted `lemmas`, and a last row of zeros for any other word."""
    from scipy.sparse import csr_array

    tags = [tag for tag in corpus.pos.values if tag != "PUNCT"]
    frequency = np.sum([corpus.frequency(tag) for tag in tags], axis=0)
    lemmas = np.sort(top(frequency, min(MOST_WORDS, int(np.count_nonzero(frequency)))))
    row_of = find(lemmas, np.arange(len(frequency)))
    units = len(getattr(corpus, f"{unit}_starts")) - 1
    cells = Tally()
    for part in corpus.parts():
        row = row_of[part.lemma]
        cells.add((row * units + getattr(part, unit))[row >= 0])
    keys, counts = cells.totals()
    matrix = csr_array((counts, np.divmod(keys, units)), (len(lemmas) + 1, units))
    return {"lemmas": lemmas, "rows": u_sigma(matrix, size)}


def cosines(space: Arrays, first: Ints, second: Ints) -> Floats:
    """For pairs of lemma codes, a row a pair, the cosine at k = 1, 2 ...; NaN for no evidence."""
    x, y = (space["rows"][find(space["lemmas"], codes)].astype(float) for codes in (first, second))
    xx, yy = np.cumsum(x * x, axis=1), np.cumsum(y * y, axis=1)
    # A word outside the first k dimensions has only rounding errors for a direction.
    lengths = np.where(np.minimum(xx, yy) > 1e-12, np.sqrt(xx * yy), np.nan)
    cosine: Floats = np.cumsum(x * y, axis=1) / lengths
    return cosine


def acceptability(space: Arrays, first: Ints, second: Ints, k: int) -> Floats:
    """The cosine at one k, or at the matrix's rank if that is lower."""
    if not space["rows"].shape[1]:
        return np.full(len(first), np.nan)
    cut = {**space, "rows": space["rows"][:, :k]}
    blocks = range(0, len(first) or 1, 4096)
    return np.concatenate(
        [cosines(cut, first[at : at + 4096], second[at : at + 4096])[:, -1].copy() for at in blocks]
    )


def margin(left: Floats, rival: Floats) -> Floats:
    """Above 0 for left. Rounding off the noise of single precision keeps true ties tied."""
    return np.round(left - rival, 6) + 0.0


def compare(space: Arrays, codes: Ints, model: str, k: int) -> Floats:
    """cos(n1, n2) less the rival pair's; `codes` has a row for each place in the compound."""
    a, b = RIVAL[model]
    left = acceptability(space, codes[0], codes[1], k)
    return margin(left, acceptability(space, codes[a], codes[b], k))


class Sweep(NamedTuple):
    """One model's accuracy at every k."""

    k: Ints
    accuracy: Floats
    best_k: int
    held_out: float
    """The accuracy when each item's k is the best one on the other folds of the items."""


def sweep(space: Arrays, codes: Ints, is_left: Mask, model: str) -> Sweep:
    """Needs two items or more, and a space of SMALLEST_K dimensions or more."""
    a, b = RIVAL[model]
    margins = margin(cosines(space, codes[0], codes[1]), cosines(space, codes[a], codes[b]))
    correct = ~(margins[:, SMALLEST_K - 1 :] < 0) == is_left[:, None]
    fold = np.random.default_rng(0).permutation(len(is_left)) % FOLDS
    hits = sum(
        correct[fold == held, correct[fold != held].sum(axis=0).argmax()].sum()
        for held in range(FOLDS)
    )
    k, accuracy = np.arange(correct.shape[1]) + SMALLEST_K, correct.mean(axis=0)
    return Sweep(k, accuracy, int(k[accuracy.argmax()]), float(hits / len(is_left)))
