"""Ranking corpus lines by how well they would serve as dictionary examples."""

from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus


def best_first(corpus: Corpus, lines: Lines) -> Lines:
    sentences = corpus.sentence_of(lines.anchors)
    length = corpus.sentence_starts[sentences + 1] - corpus.sentence_starts[sentences]
    return lines[abs(length - 15).argsort(kind="stable")]
