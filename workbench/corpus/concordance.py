"""The hits of a query as keyword-in-context lines: sorting, sampling, filtering and text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np

from workbench.corpus.matching import find
from workbench.corpus.query import parse_query
from workbench.corpus.store import Corpus
from workbench.counting import ranges
from workbench.tokens import UNSET, Floats, Ints, Mask, Strings

CONTEXT_TOKENS = 14
SORTED_WORDS = 3
ROWS_AT_ONCE = 5_000


@dataclass(frozen=True)
class Hits:
    corpus: Corpus
    starts: Ints
    ends: Ints

    header: ClassVar = ("left", "match", "right", "title", "source")

    @classmethod
    def of(cls, corpus: Corpus, query: str) -> Self:
        return cls(corpus, *find(corpus, parse_query(query)))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Ints | Mask) -> Self:
        return type(self)(self.corpus, self.starts[rows], self.ends[rows])

    def within(self, field: str, value: str) -> Self:
        """The hits in documents that have this metadata."""
        wanted = np.array([other == value for other in self.corpus.documents.metadata[field]])
        return self[wanted[self.corpus.document_of(self.starts)]]

    def sample(self, size: int, seed: int = 0) -> Self:
        """The same hits every time, in the order that they have now."""
        if size >= len(self):
            return self
        return self[np.sort(np.random.default_rng(seed).choice(len(self), size, replace=False))]

    def sorted_by(self, side: str) -> Self:
        """Alphabetically by "left", "match" or "right", from the match outwards."""
        origin, step = {"left": (self.starts - 1, -1), "match": (self.starts, 1)}.get(
            side, (self.ends, 1)
        )
        positions = origin[:, None] + step * np.arange(SORTED_WORDS)
        first, stop = self._document_bounds()
        inside = (positions >= first[:, None]) & (positions < stop[:, None])
        codes = self.corpus.word.codes.take(positions, mode="clip")
        used = np.flatnonzero(np.bincount(codes.ravel(), minlength=1))
        folded = [word.casefold() for word in self.corpus.word.decode(used)]
        places = {word: place for place, word in enumerate(sorted(set(folded)), 1)}
        rank = np.zeros(len(self.corpus.word.values), np.int32)
        rank[used] = [places[word] for word in folded]
        return self[np.lexsort((rank[codes] * inside).T[::-1])]

    def dispersion(self, bins: int) -> Floats:
        """Hits per million tokens in equal stretches of the corpus."""
        counts = np.bincount(self.starts * bins // len(self.corpus), minlength=bins)
        return counts * (1e6 * bins / len(self.corpus))

    def by_metadata(self, field: str) -> tuple[list[str], Ints, Floats]:
        """A field's values, and the hits in each, in all and per million tokens."""
        values, group = np.unique(self.corpus.documents.metadata[field], return_inverse=True)
        tokens = np.bincount(group, np.diff(self.corpus.document_starts))
        hits = np.bincount(group[self.corpus.document_of(self.starts)], minlength=len(values))
        return values.tolist(), hits, 1e6 * hits / tokens

    def rows(self) -> Iterator[tuple[str, str, str, str, str]]:
        """As `header` names them. Context stays inside the document."""
        documents = self.corpus.documents
        for start in range(0, len(self), ROWS_AT_ONCE):
            hits = self[start : start + ROWS_AT_ONCE]
            first, stop = hits._document_bounds()
            which = self.corpus.document_of(hits.starts)
            yield from zip(
                _texts(self.corpus, np.maximum(hits.starts - CONTEXT_TOKENS, first), hits.starts),
                _texts(self.corpus, hits.starts, hits.ends, whole=True),
                _texts(self.corpus, hits.ends, np.minimum(hits.ends + CONTEXT_TOKENS, stop)),
                Strings(documents.titles, which).tolist(),
                Strings(documents.sources, which).tolist(),
                strict=True,
            )

    def _document_bounds(self) -> tuple[Ints, Ints]:
        documents = self.corpus.document_of(self.starts)
        return self.corpus.document_starts[documents], self.corpus.document_starts[documents + 1]


def _texts(corpus: Corpus, starts: Ints, stops: Ints, *, whole: bool = False) -> list[str]:
    """The text of many runs of tokens. If `whole`, a run that starts inside a contraction
    shows its word; as context, it shows nothing for it."""
    edges = np.concatenate([[0], np.cumsum(stops - starts)])
    positions = ranges(starts, stops)
    pieces = np.empty((len(positions), 2), object)
    pieces[:, 0] = corpus.word.decode(corpus.word.codes[positions])
    pieces[:, 1] = np.array(["", " "], object)[corpus.space[positions].view(np.uint8)]
    written = corpus.written.at(positions)
    contracted = ~written.among(UNSET)
    if whole:
        contracted[edges[:-1]] &= ~written.among("")[edges[:-1]]
    pieces[contracted, 0] = written[contracted].tolist()
    flat, cuts = pieces.ravel().tolist(), (2 * edges).tolist()
    return ["".join(flat[a:b]).strip() for a, b in pairwise(cuts)]
