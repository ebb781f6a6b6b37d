"""Each frequent word's best line, found once: a large export would rank most of the corpus."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.examples import best_of_each
from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.models.similarity.words import WORDS, Word, Words
from workbench.models.table import Table

SLOTS = ("similar word",)
FREQUENT = 200
LINES_AT_ONCE = 2_000_000


def lines_of(words: Words, word: Word) -> Lines:
    return Lines(words.positions(word)[:, None], SLOTS)


def find_best_lines(corpus: Corpus, chosen: Arrays) -> Arrays:
    """The `anchor` for each row of WORDS; -1 for a word whose lines are quickly ranked."""
    words = Words(corpus, chosen)
    anchor, frequent = np.full(len(words), -1), np.flatnonzero(words.count >= FREQUENT)
    batch = np.cumsum(words.count[frequent]) // LINES_AT_ONCE
    for rows in (frequent[batch == number] for number in np.unique(batch)):
        groups = [lines_of(words, words.word(row)) for row in rows.tolist()]
        anchor[rows] = best_of_each(corpus, groups).anchors
    return {"anchor": anchor}


BEST_LINES = Table("similarity-examples", find_best_lines, needs=(WORDS,))
