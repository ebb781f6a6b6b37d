"""The default's second matrix: how much more often than by chance two words stand close."""

from itertools import pairwise
from typing import Any

import numpy as np

from workbench.counting import offsets_of, run_starts
from workbench.models.similarity.words import Words
from workbench.tokens import Ints

WIDTH, CONTEXTS = 4, 6000
COMMON = 2000
"""Of a word's n uses, a share of √(COMMON/n) is kept."""
_USES_AT_ONCE = 500_000


def window_ppmi(words: Words) -> Any:
    """Positive pointwise mutual information, with the contexts' counts raised to the power 3/4."""
    from scipy import sparse

    text, columns = _content_words(words), min(len(words), CONTEXTS)
    seen = np.bincount(text)[:-1]
    prior = (seen[:columns] ** 0.75).astype(np.float32)
    edges = np.cumsum(seen).searchsorted(np.arange(0, seen.sum(), _USES_AT_ONCE))
    bands = [sparse.csr_array((0, columns), dtype=np.float32)]
    for start, stop in pairwise(np.unique([0, *edges, len(words)]).tolist()):
        places = np.flatnonzero((text >= start) & (text < stop))
        near = np.stack([text[places + step] for step in range(-WIDTH, WIDTH + 1) if step])
        keys = np.sort(((text[places] - start).astype(np.uint32) << 16 | near)[near < columns])
        starts = run_starts(keys)
        times = np.diff(starts, append=len(keys)).astype(np.float32)
        row, column = keys[starts] >> 16, (keys[starts] & 0xFFFF).astype(np.int32)
        total = np.bincount(row, times).astype(np.float32)
        pmi = np.log(times * prior.sum() / (total[row] * prior[column]))
        kept = np.flatnonzero(pmi > 0)
        offsets = offsets_of(row[kept], stop - start).astype(np.int32)
        bands.append(sparse.csr_array((pmi[kept], column[kept], offsets), (stop - start, columns)))
    return sparse.vstack(bands, format="csr")


def _content_words(words: Words) -> Ints:
    """The corpus as the words' rows. Between paragraphs is a padding that no window spans."""
    random, padding = np.random.default_rng(0), len(words)
    chance = np.append(np.sqrt(COMMON / np.maximum(words.count, 1)), 0)
    runs = [np.full(WIDTH, padding, np.uint16)]
    for part in words.corpus.parts():
        row = words.of_tokens(part)
        kept = np.flatnonzero(random.random(len(row), np.float32) < chance[row])
        ends = np.append(run_starts(part.paragraph[kept])[1:], len(kept))
        runs.append(np.insert(row[kept].astype(np.uint16), ends.repeat(WIDTH), padding))
    return np.concatenate(runs)
