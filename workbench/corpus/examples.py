"""Ranking corpus lines by how well they would serve as dictionary examples."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.tokens import Floats, Ints

SHORTLIST = 60
LINES_SAMPLED = 600
MANY_KEYS = 200
"""For more than these, a pass over the corpus is quicker than finding each line's sentence."""
TYPICAL_COLLOCATE = 12
"""The points that the commonest collocate adds to a sentence's quality."""
NEAR_DUPLICATE = 0.6
"""The share of their lemmas that two sentences must have in common to count as one."""


def best_first(corpus: Corpus, lines: Lines) -> Lines:
    """All the lines. Among the best, one that nearly repeats a better one goes to the end."""
    if len(lines) < 2:
        return lines
    sentences = corpus.sentence_of(lines.anchors)
    quality = corpus.sentence_quality[sentences]
    order = (~quality).argsort(kind="stable")
    top = order[:SHORTLIST]
    merit = quality[top] + TYPICAL_COLLOCATE * _typicality(corpus, [lines], [top])
    order[:SHORTLIST] = top[(-merit).argsort(kind="stable")]
    repeats = np.zeros(len(order), bool)
    kept: list[set[int]] = []
    for rank, sentence in enumerate(sentences[order[:SHORTLIST]].tolist()):
        start, stop = corpus.sentence_starts[sentence : sentence + 2]
        lemmas = set(corpus.lemma.codes[start:stop].tolist())
        repeats[rank] = any(len(lemmas & k) >= NEAR_DUPLICATE * len(lemmas | k) for k in kept)
        if not repeats[rank]:
            kept.append(lemmas)
    return lines[np.concatenate([order[~repeats], order[repeats]])]


def best_of_each(corpus: Corpus, groups: Sequence[Lines]) -> Lines:
    """The first of `best_first` for many keys at once. Each has lines, and the same labels."""
    anchors = np.concatenate([lines.anchors for lines in groups])
    if len(groups) > MANY_KEYS:
        quality = corpus.token_quality.take(anchors)
    else:
        quality = corpus.sentence_quality[corpus.sentence_of(anchors)]
    faults, edges = ~quality, np.cumsum([0, *map(len, groups)])
    tops = [
        faults[start:stop].argsort(kind="stable")[:SHORTLIST].copy()
        for start, stop in pairwise(edges.tolist())
    ]
    owner, rows = _owners(tops), np.concatenate(tops)
    merit = quality[edges[owner] + rows] + TYPICAL_COLLOCATE * _typicality(corpus, groups, tops)
    leading = np.flatnonzero(merit == _highest(merit, owner))
    best = rows[leading[np.unique(owner[leading], return_index=True)[1]]].tolist()
    slots = [lines.slots[row] for lines, row in zip(groups, best, strict=True)]
    return Lines(np.array(slots), groups[0].labels)


def _typicality(corpus: Corpus, groups: Sequence[Lines], tops: Sequence[Ints]) -> Floats:
    """From 0 to 1: how often other lines of its group have a top row's collocates too."""

    def by_group(slots: list[Ints]) -> Ints:
        collocates = _collocates(corpus, np.concatenate(slots))
        return np.where(collocates >= 0, _owners(slots)[:, None] << 32 | collocates, -1)

    sample = by_group([lines.slots[:: 1 + len(lines) // LINES_SAMPLED] for lines in groups])
    sample = np.sort(sample[sample >= 0])
    own = by_group([lines.slots[top] for lines, top in zip(groups, tops, strict=True)])
    others = np.zeros(own.shape, np.int64)
    words = own[own >= 0]
    others[own >= 0] = sample.searchsorted(words, "right") - sample.searchsorted(words) - 1
    weight = np.log1p(np.maximum(others, 0)).sum(axis=1)
    typicality: Floats = weight / np.maximum(_highest(weight, _owners(tops)), 1)
    return typicality


def _owners(parts: Sequence[Ints]) -> Ints:
    """For each row of the parts put together, the part that it comes from."""
    return np.repeat(np.arange(len(parts), dtype=np.int64), [len(part) for part in parts])


def _highest(values: Floats, owner: Ints) -> Floats:
    """For each value, the highest that its owner has."""
    highest: Floats = np.maximum.reduceat(values, np.flatnonzero(np.diff(owner, prepend=-1)))
    return highest[owner]


def _collocates(corpus: Corpus, slots: Ints) -> Ints:
    """The lemmas of the content words in the other slots, or of a lone word's head; else -1."""
    positions = slots[:, 1:] if slots.shape[1] > 1 else slots + corpus.head.take(slots)
    wanted = corpus.content_pos[corpus.pos.codes.take(positions)] & (positions >= 0)
    return np.where(wanted & (positions != slots[:, :1]), corpus.lemma.codes.take(positions), -1)
