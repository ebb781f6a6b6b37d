"""Where a headword of several words occurs: a phrasal verb or a noun compound."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.tokens import Ints, Mask

if TYPE_CHECKING:
    from workbench.corpus.store import Corpus


def phrase_positions(corpus: "Corpus", phrase: str, pos: str) -> Ints:
    """The positions of its verb, or of its last noun, outside repeated paragraphs."""
    lemmas = phrase.split()
    if pos == "verb" and len(lemmas) == 2:
        heads, tags = _with_particle(corpus, *lemmas), ["VERB"]
    elif pos == "noun" and lemmas:
        heads, tags = _in_a_row(corpus, lemmas), ["NOUN", "PROPN"]
    else:
        return np.empty(0, np.int64)
    heads = heads[corpus.pos.table(tags)[corpus.pos.codes[heads]]]
    return heads[~corpus.repeated[corpus.paragraph_of(heads)]]


def _with_particle(corpus: "Corpus", verb: str, particle: str) -> Ints:
    particles = corpus.lemma.positions(corpus.lemma.code(particle)).astype(np.int64)
    particles = particles[corpus.dep.codes[particles] == corpus.dep.code("compound:prt")]
    heads: Ints = particles + corpus.head[particles]
    return np.unique(heads[corpus.lemma.codes[heads] == corpus.lemma.code(verb)])


def _in_a_row(corpus: "Corpus", nouns: list[str]) -> Ints:
    codes = [[*map(corpus.lemma.code, {noun, noun.capitalize()})] for noun in nouns]
    places = [[*map(corpus.lemma.positions, spellings)] for spellings in codes]
    rarest = int(np.argmin([sum(map(len, found)) for found in places]))
    starts = np.sort(np.concatenate(places[rarest]).astype(np.int64)) - rarest
    starts = starts[(starts >= 0) & (starts + len(nouns) <= len(corpus))]
    for offset, spellings in enumerate(codes):
        starts = starts[np.isin(corpus.lemma.codes[starts + offset], spellings)]
    ends: Ints = starts + len(nouns) - 1
    in_one_sentence: Mask = corpus.sentence_of(starts) == corpus.sentence_of(ends)
    return ends[in_one_sentence]
