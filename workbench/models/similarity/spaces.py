"""The spaces: what a word's contexts are, and how often each word has each context.

A context is an integer. In the document space it is the number of the unit, and in the word space
the row of the other word. In the other two it is a slot, which is a relation seen from one of its
ends, and the rank of the lemma at the other end.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.part import Part
from workbench.corpus.store import PART_TOKENS, Corpus
from workbench.counting import Tally, run_starts
from workbench.errors import WorkbenchError
from workbench.models.relations import AND_OR, MODIFIER, NOUN_MODIFIER, PREPOSITION, triples
from workbench.models.similarity.words import WORDS, Words
from workbench.models.table import Table
from workbench.tokens import Floats, Ints

SPACES = ("relation", "modifier", "word", "document")
UNITS = ("sentence", "paragraph", "document")
DEFAULT_UNITS = {"word": "paragraph", "document": "document"}
WIDEST_WINDOW = 50
WORD_SPACE_CONTEXTS = 1000
"""As in the textbook, the word space has a column for only so many of the commonest words."""

RANK_BITS, CONTEXT_BITS = 16, 34


class Space(NamedTuple):
    name: str
    unit: str = ""
    """One of UNITS, or in the word space a window's width to each side; "" where none applies."""

    @classmethod
    def named(cls, name: str, unit: str | None) -> Self:
        if name not in SPACES:
            raise WorkbenchError(f"There is no space “{name}”: use one of {', '.join(SPACES)}.")
        if name not in DEFAULT_UNITS:
            if unit:
                raise WorkbenchError(f"The {name} space has no unit: use the word space with it.")
            return cls(name)
        unit = unit or DEFAULT_UNITS[name]
        widths = map(str, range(1, WIDEST_WINDOW + 1)) if name == "word" else ()
        if unit not in (*UNITS, *widths):
            window = f"a window's width from 1 to {WIDEST_WINDOW}, " if name == "word" else ""
            raise WorkbenchError(
                f"The {name} space has no unit “{unit}”: use {window}{' or '.join(UNITS)}."
            )
        return cls(name, unit)

    @property
    def is_topical(self) -> bool:
        """Whether it finds a word's topic, across parts of speech, rather than its like."""
        return bool(self.unit)

    @property
    def is_product(self) -> bool:
        """Whether it is AᵀA, with A the document space of the same unit."""
        return self.name == "word" and self.unit in UNITS

    @property
    def table(self) -> Table:
        if self.is_product:
            return Table("similarity-counts", multiply, (Space("document", self.unit).table,))
        return Table("similarity-counts", count_contexts, (WORDS,), tuple(self))


RELATION_SPACE = Space("relation")


class Uses(NamedTuple):
    """The tokens of a Part in their contexts."""

    token: Ints
    context: Ints
    partner: Ints
    """The token that is the context; -1 if that is no word."""


def uses(part: Part, words: Words, space: Space) -> Uses:
    """For any space that is no product."""
    if space.name == "document":
        tokens = np.arange(len(part))
        return Uses(tokens, getattr(part, space.unit), np.full_like(tokens, -1))
    if space.name == "word":
        return _in_window(part, words, int(space.unit))
    return _in_relation(part, words, only_modifiers=space.name == "modifier")


def _in_window(part: Part, words: Words, width: int) -> Uses:
    row = words.of_tokens(part)
    frequent = np.flatnonzero((row >= 0) & (row < WORD_SPACE_CONTEXTS))
    offsets = np.delete(np.arange(-width, width + 1), width)
    token, partner = np.add.outer(offsets, frequent).ravel(), np.tile(frequent, len(offsets))
    inside = np.append(part.paragraph, -1)[token.clip(-1, len(part))] == part.paragraph[partner]
    return Uses(token[inside], row[partner[inside]], partner[inside])


def _in_relation(part: Part, words: Words, *, only_modifiers: bool) -> Uses:
    head, relation, dependent = triples(part)
    rank = words.context_rank[part.lemma]
    phrases = np.flatnonzero(relation >= PREPOSITION)
    preposition = words.context_rank[relation[phrases] - PREPOSITION]
    relation[phrases] = np.where(preposition >= 0, PREPOSITION + preposition, -1)
    down = up = relation >= 0
    if only_modifiers:
        relation[relation == NOUN_MODIFIER] = MODIFIER
        describes = part.pos.among("ADJ", "ADV")
        down = (relation == MODIFIER) & ~describes[head]
        up = (relation == MODIFIER) & describes[dependent]
    down, up = down & (rank[dependent] >= 0), up & (rank[head] >= 0)
    token = np.concatenate([head[down], dependent[up]])
    partner = np.concatenate([dependent[down], head[up]])
    slot = np.concatenate([2 * relation[down], 2 * relation[up] + (relation[up] != AND_OR)])
    return Uses(token, slot.astype(np.int64) << RANK_BITS | rank[partner], partner)


def split_context(context: Ints) -> tuple[Ints, Ints]:
    """A relation's slot, and the rank of the lemma in it. A slot is odd for a dependent."""
    return context >> RANK_BITS, context & (1 << RANK_BITS) - 1


def count_contexts(corpus: Corpus, chosen: Arrays, name: str, unit: str) -> Arrays:
    """A sparse matrix by rows: `offsets`, `column` and `count`; and each column's `context`."""
    words, space = Words(corpus, chosen), Space(name, unit)
    # A tally for each band of rows, since merging takes several times a tally's memory.
    edges = np.array([0, 300, 1000, 2500, 6000, 1 << 16]) << CONTEXT_BITS
    tallies = [Tally() for _ in edges[1:]]
    width = int(unit) if unit.isdigit() else 0
    for part in corpus.parts(PART_TOKENS // (1 + width // 5)):
        token, context, _ = uses(part, words, space)
        keys = np.sort(words.of_tokens(part)[token].astype(np.int64) << CONTEXT_BITS | context)
        for tally, band in zip(tallies, np.split(keys, keys.searchsorted(edges))[1:], strict=False):
            tally.add(band)
    sizes = np.zeros(len(words), np.int64)
    contexts, counts = [], []
    while tallies:
        keys, count = tallies.pop(0).totals()
        sizes += np.bincount(keys >> CONTEXT_BITS, minlength=len(words))
        distinct, places = np.unique(keys & (1 << CONTEXT_BITS) - 1, return_inverse=True)
        contexts.append((distinct, places.astype(np.int32)))
        counts.append(count.astype(np.float32))
    context = np.sort(np.concatenate([distinct for distinct, _ in contexts]))
    context = context[run_starts(context)]
    columns = [context.searchsorted(distinct).astype(np.int32)[of] for distinct, of in contexts]
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    return _matrix(offsets, np.concatenate(columns), np.concatenate(counts), context)


def multiply(corpus: Corpus, documents: Arrays) -> Arrays:
    """The word space AᵀA."""
    by_word = as_sparse(documents)
    # Transposing the product back leaves each row's columns in order.
    product = (by_word[:WORD_SPACE_CONTEXTS] @ by_word.T).T.tocsr()
    return _matrix(product.indptr, product.indices, product.data, np.arange(product.shape[1]))


def _matrix(offsets: Ints, column: Ints, count: Floats, context: Ints) -> Arrays:
    context_total = np.zeros(len(context), np.float32)
    np.add.at(context_total, column, count)
    return {
        "offsets": offsets,
        "column": column,
        "count": count,
        "context": context,
        "context_total": context_total,
    }


def as_sparse(counts: Arrays) -> Any:
    from scipy.sparse import csr_array

    shape = (len(counts["offsets"]) - 1, len(counts["context"]))
    return csr_array((counts["count"], counts["column"], counts["offsets"].astype("i4")), shape)
