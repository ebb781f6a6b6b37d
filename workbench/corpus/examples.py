"""Ranking corpus lines by how well they would serve as dictionary examples."""

import numpy as np

from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.tokens import Floats, Ints

SHORTLIST = 60
LINES_SAMPLED = 600
TYPICAL_COLLOCATE = 12
"""The points that the commonest collocate adds to a sentence's quality."""
NEAR_DUPLICATE = 0.6
"""The share of their lemmas that two sentences must have in common to count as one."""


def best_first(corpus: Corpus, lines: Lines) -> Lines:
    """All the lines. Among the best, one that nearly repeats a better one goes to the end."""
    if len(lines) < 2:
        return lines
    sentences = corpus.sentence_of(lines.anchors)
    order = _order(corpus, lines, sentences)
    repeats = np.zeros(len(order), bool)
    kept: list[set[int]] = []
    for rank, sentence in enumerate(sentences[order[:SHORTLIST]].tolist()):
        start, stop = corpus.sentence_starts[sentence : sentence + 2]
        lemmas = set(corpus.lemma.codes[start:stop].tolist())
        repeats[rank] = any(len(lemmas & k) >= NEAR_DUPLICATE * len(lemmas | k) for k in kept)
        if not repeats[rank]:
            kept.append(lemmas)
    return lines[np.concatenate([order[~repeats], order[repeats]])]


def best_line(corpus: Corpus, lines: Lines) -> Lines:
    """The first of `best_first`, or no line if there is none."""
    if len(lines) < 2:
        return lines
    return lines[_order(corpus, lines, corpus.sentence_of(lines.anchors))[:1]]


def _order(corpus: Corpus, lines: Lines, sentences: Ints) -> Ints:
    quality = corpus.sentence_quality[sentences]
    order = (~quality).argsort(kind="stable")
    if len(lines) > 2:
        top = order[:SHORTLIST]
        merit = quality[top] + TYPICAL_COLLOCATE * _typicality(corpus, lines, top)
        order[:SHORTLIST] = top[(-merit).argsort(kind="stable")]
    return order


def _typicality(corpus: Corpus, lines: Lines, rows: Ints) -> Floats:
    """From 0 to 1: how often other lines have these rows' collocates too."""
    sample = np.sort(
        _collocates(corpus, lines.slots[:: 1 + len(lines) // LINES_SAMPLED]), axis=None
    )
    own = _collocates(corpus, lines.slots[rows])
    others = (sample.searchsorted(own, "right") - sample.searchsorted(own) - 1) * (own >= 0)
    weight = np.log1p(np.maximum(others, 0)).sum(axis=1)
    typicality: Floats = weight / max(weight.max(), 1)
    return typicality


def _collocates(corpus: Corpus, slots: Ints) -> Ints:
    """The lemmas of the content words in the other slots, or of a lone word's head; else -1."""
    positions = slots[:, 1:] if slots.shape[1] > 1 else slots + corpus.head[slots]
    wanted = corpus.content_pos[corpus.pos.codes[positions]] & (positions >= 0)
    return np.where(wanted & (positions != slots[:, :1]), corpus.lemma.codes[positions], -1)
