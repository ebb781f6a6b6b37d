"""A space's counts, read by word and by context."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import find, offsets_of, ranges
from workbench.models.similarity.spaces import WORD_SPACE_CONTEXTS, Space, uses
from workbench.models.similarity.words import WORDS, Word, Words
from workbench.models.table import Table
from workbench.tokens import Floats, Ints

# A context that this share of the words have is stored whole: its zeros cost less than its index.
DENSE_SHARE = 0.12
CELLS_AT_ONCE = 1 << 16

Term = Callable[[Floats, Floats], Floats]


class Profile(NamedTuple):
    """A word's row of the matrix: its contexts in order, and the count of each."""

    context: Ints
    times: Floats

    @property
    def p(self) -> Floats:
        return self.times / float(self.times.sum())


class Cells(NamedTuple):
    """Cells of the matrix: `theirs` is the count there, and `own` one word's in the same column."""

    row: Ints
    column: Ints
    own: Floats
    theirs: Floats


class Counts:
    def __init__(self, words: Words, space: Space, arrays: Arrays) -> None:
        self.words, self.space = words, space
        self.offsets: Ints = arrays["offsets"]
        self.column: Ints = arrays["column"]
        self.count: Floats = arrays["count"]
        self.context: Ints = arrays["context"]
        self.context_total: Floats = arrays["context_total"]
        self._count = lru_cache(maxsize=2000)(partial(count_profile, words, space))

    def of(self, number: int) -> Profile:
        """A word that the table lacks, such as a compound, is counted here and now."""
        if number >= len(self.words):
            return self._count(self.words.word(number))
        cells = slice(*self.offsets[number : number + 2])
        return Profile(self.context[self.column[cells]], self.count[cells])

    def sharing(self, number: int) -> Cells:
        """All cells in the columns of a word's contexts."""
        x = self.of(number)
        columns = find(self.context, x.context)
        own = np.zeros(len(self.context), np.float32)
        own[columns[columns >= 0]] = x.times[columns >= 0]
        cells = np.flatnonzero((own > 0)[self.column])
        rows = np.repeat(np.arange(len(self.words)), np.diff(cells.searchsorted(self.offsets)))
        return Cells(rows, self.column[cells], own[self.column[cells]], self.count[cells])


def count_profile(words: Words, space: Space, word: Word) -> Profile:
    corpus, positions = words.corpus, words.positions(word)
    if not len(positions):
        return Profile(np.empty(0, np.int64), np.empty(0, np.float32))
    if space.is_product:
        part = corpus.part(sentences_of_units(corpus, space.unit, positions))
        row, unit = words.of_tokens(part), getattr(part, space.unit)
        own = np.bincount(unit[find(positions, part.position) >= 0])
        counted = (row >= 0) & (row < WORD_SPACE_CONTEXTS)
        sums = np.bincount(row[counted], own[unit[counted]])
        return Profile(np.flatnonzero(sums), sums[sums > 0].astype(np.float32))
    context, times = np.unique(find_uses(words, space, word, positions)[1], return_counts=True)
    return Profile(context, times.astype(np.float32))


def find_uses(words: Words, space: Space, word: Word, positions: Ints) -> tuple[Ints, Ints, Ints]:
    """`uses` for some of a word's positions, with tokens as positions in the corpus."""
    unit = "paragraph" if space.name == "word" else "sentence"
    part = words.corpus.part(sentences_of_units(words.corpus, unit, positions))
    token, context, partner = uses(part, words, space)
    # The earlier nouns of a compound are no contexts of it.
    inside = (partner >= 0) & (partner < token) & (token - partner <= word.earlier_nouns)
    own = (find(positions, part.position[token]) >= 0) & ~inside
    place = np.append(part.position, -1)
    return place[token[own]], context[own], place[partner[own]]


def unit_of(corpus: Corpus, unit: str, positions: Ints) -> Ints:
    units: Ints = getattr(corpus, f"{unit}_of")(positions)
    return units


def sentences_of_units(corpus: Corpus, unit: str, positions: Ints) -> Ints:
    """The counted sentences of the units that hold these positions."""
    starts, units = getattr(corpus, f"{unit}_starts"), np.unique(unit_of(corpus, unit, positions))
    sentences = ranges(corpus.sentence_of(starts[units]), corpus.sentence_of(starts[units + 1]))
    return sentences[~corpus.repeated[corpus.paragraph_of(corpus.sentence_starts[sentences])]]


class Index:
    """Some words' distributions q, by context. `size` is |Y| and `length` is |q| for each word."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.size: Floats = arrays["size"]
        self.length: Floats = arrays["length"]

    @classmethod
    def of(cls, profiles: Sequence[Profile]) -> "Index":
        context, times = map(np.concatenate, zip(*profiles, strict=True))
        context, column = np.unique(context, return_inverse=True)
        sizes = np.array([len(profile.context) for profile in profiles])
        return cls(_invert(sizes, column, times, context))

    def shared_sum(self, word: Profile, term: Term) -> Floats:
        """For each word, Σ term(p, q) over the contexts that it shares with this one.

        The term must be 0 where q is.
        """
        arrays, p = self._arrays, word.p
        sums = np.zeros(len(self.size))
        dense = find(arrays["dense_context"], word.context)
        for block in _blocks(np.flatnonzero(dense >= 0), len(sums)):
            sums += term(p[block, None], arrays["dense"][dense[block]]).sum(axis=0)
        column = find(arrays["context"], word.context)
        starts, stops = (arrays["offsets"][column[column >= 0] + end] for end in (0, 1))
        cells = ranges(starts, stops)
        terms = term(np.repeat(p[column >= 0], stops - starts), arrays["q"].take(cells))
        return sums + np.bincount(arrays["row"].take(cells), terms, len(sums))


def _blocks(places: Ints, width: int) -> Iterator[Ints]:
    step = 1 + CELLS_AT_ONCE // (1 + width)
    return (places[start : start + step] for start in range(0, len(places), step))


def index_table(space: Space) -> Table:
    return Table("similarity-index", index_pool, (WORDS, space.table))


def index_pool(corpus: Corpus, chosen: Arrays, counts: Arrays) -> Arrays:
    offsets = counts["offsets"][: Words(corpus, chosen).pool + 1]
    cells = slice(0, offsets[-1])
    return _invert(
        np.diff(offsets), counts["column"][cells], counts["count"][cells], counts["context"]
    )


def _invert(sizes: Ints, column: Ints, times: Floats, context: Ints) -> Arrays:
    row = np.repeat(np.arange(len(sizes), dtype=np.min_scalar_type(len(sizes))), sizes)
    q = times / np.bincount(row, times, len(sizes)).astype(np.float32)[row]
    holders = np.bincount(column, minlength=len(context))
    is_dense = holders >= DENSE_SHARE * len(sizes)
    in_dense = is_dense[column]
    dense = np.zeros((is_dense.sum(), len(sizes)), np.float32)
    dense[(np.cumsum(is_dense, dtype=np.int32) - 1)[column[in_dense]], row[in_dense]] = q[in_dense]
    rest = np.flatnonzero(~in_dense)
    rest = rest[np.argsort(column[rest])]
    return {
        "size": sizes.astype(float),
        "length": np.sqrt(np.bincount(row, q * q, len(sizes))),
        "dense_context": context[is_dense],
        "dense": dense,
        "context": context,
        "offsets": offsets_of(column[rest], len(context)),
        "row": row[rest],
        "q": q[rest],
    }
