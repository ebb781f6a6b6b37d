"""The corpus: memory-mapped integer columns, a row a token, and their index."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.assembly import Origin, assemble
from workbench.corpus.part import Part
from workbench.corpus.phrases import phrase_positions
from workbench.corpus.shard import Piece, shard_arrays
from workbench.counting import find_string
from workbench.keys import POS_TAGS
from workbench.tokens import (
    DOCUMENT,
    UNIVERSAL_POS,
    Ints,
    Mask,
    PackedStrings,
    Strings,
    Tokens,
    unpack_strings,
)

PART_TOKENS = 500_000
READ_SINGLY, SEARCH_STEPS = 10_000, 20


class Column:
    """Token i has the string `values[codes[i]]`. The values are sorted and distinct."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._arrays, self._name = arrays, name
        self.codes: Ints = arrays[name]
        self._looked_up: dict[str, int] = {}
        self._asked = 0

    @cached_property
    def values(self) -> tuple[str, ...]:
        return unpack_strings(self._arrays[f"{self._name}_values"])

    @cached_property
    def _packed(self) -> PackedStrings:
        return PackedStrings(self._arrays[f"{self._name}_values"])

    def _for(self, wanted: int) -> Sequence[str]:
        """Unpacking a large vocabulary takes as long as reading many strings singly."""
        self._asked += wanted
        return self.values if self._asked > READ_SINGLY or "values" in vars(self) else self._packed

    def value(self, code: int) -> str:
        return self._for(1)[code]

    def code(self, value: str) -> int:
        """-1 for a string that the corpus lacks."""
        if (code := self._looked_up.get(value)) is None:
            code = find_string(self._for(SEARCH_STEPS), value)
            if code >= 0:
                self._looked_up[value] = code
        return code

    def decode(self, codes: Ints) -> list[str]:
        return Strings(self._for(len(codes)), codes).tolist()

    def table(self, values: Iterable[str]) -> Mask:
        """For each code, whether it stands for one of these strings."""
        wanted = np.zeros(len(self.values) + 1, bool)
        wanted[[self.code(value) for value in values]] = True
        return wanted[:-1]

    def at(self, positions: Ints) -> Strings:
        return Strings(self.values, self.codes.take(positions))


class IndexedColumn(Column):
    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self._index, self._offsets = arrays[f"{name}_index"], arrays[f"{name}_offsets"]

    @cached_property
    def counts(self) -> Ints:
        """For each code, its tokens, those in repeated paragraphs included."""
        return np.diff(self._offsets)

    def positions(self, code: int) -> Ints:
        """Where a code occurs, in order; nowhere for -1."""
        start, stop = self._offsets[code : code + 2] if code >= 0 else (0, 0)
        return self._index[start:stop]

    def count(self, value: str) -> int:
        """The tokens that have this string, those in repeated paragraphs included."""
        return len(self.positions(self.code(value)))


@dataclass(frozen=True)
class Documents:
    """Each list has an item a document; metadata that a document lacks is ""."""

    titles: list[str]
    sources: list[str]
    metadata: dict[str, list[str]]


class Corpus:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.language = unpack_strings(arrays["language"])[0]
        self.word = IndexedColumn(arrays, "word")
        self.lemma = IndexedColumn(arrays, "lemma")
        """As in keys: lower case except for names."""
        self.pos = Column(arrays, "pos")
        """Its values are always UNIVERSAL_POS."""
        self.tag = Column(arrays, "tag")
        self.dep = Column(arrays, "dep")
        self.feats = Column(arrays, "feats")
        self.written = Column(arrays, "written")
        self.head: Ints = arrays["head"]
        """The head's position minus the token's own."""
        self.space: Mask = arrays["space"]
        # Each of the three ends with the length of the corpus.
        self.sentence_starts: Ints = arrays["sentence_starts"]
        self.paragraph_starts: Ints = arrays["paragraph_starts"]
        self.document_starts: Ints = arrays["document_starts"]
        self.sentence_hash: Ints = arrays["sentence_hash"]
        self.repeated: Mask = arrays["repeated"]
        """For each paragraph, whether the same one stands earlier. Models leave those out."""
        self.found_lines: dict[str, list[int]] = {}
        """The anchors of the line ids that have been looked up."""

    @classmethod
    def of(
        cls, tokens: Tokens, language: str = "en", metadata: Sequence[dict[str, str]] = ()
    ) -> Self:
        """A corpus in memory; `metadata` has an item a document, if any."""
        metadata = metadata or [{}] * int((tokens.begins == DOCUMENT).sum())
        pieces = [Piece("", n, 0, f"Text {n + 1}", values) for n, values in enumerate(metadata)]
        arrays = shard_arrays(pieces, tokens)
        origins = {"": Origin("", {})}
        return cls(dict(assemble([lambda: nullcontext(arrays)], origins, language, {})))

    def __len__(self) -> int:
        return len(self.head)

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_starts) - 1

    @property
    def document_count(self) -> int:
        return len(self.document_starts) - 1

    @cached_property
    def documents(self) -> Documents:
        return Documents(**json.loads(self._arrays["documents"].tobytes()))

    @property
    def sentence_quality(self) -> Ints:
        """For each sentence, how good a dictionary example it would be."""
        return self._arrays["sentence_quality"]

    @cached_property
    def begins_sentence(self) -> Mask:
        """For each position, and true for the one after the last."""
        begins = np.zeros(len(self) + 1, bool)
        begins[self.sentence_starts] = True
        return begins

    @cached_property
    def content_pos(self) -> Mask:
        """For each code of `pos`, whether headwords can have it."""
        return self.pos.table(POS_TAGS.values())

    @cached_property
    def token_quality(self) -> Ints:
        """Each token's `sentence_quality`."""
        return self.sentence_quality.repeat(np.diff(self.sentence_starts))

    def frequency(self, pos: str) -> Ints:
        """For each lemma, how often models count it as "noun" ... or with a universal tag."""
        counts: Ints = self._arrays["frequency"][UNIVERSAL_POS.index(POS_TAGS.get(pos, pos))]
        return counts

    def lemma_count(self, lemma: str, pos: str) -> int:
        """One lemma's `frequency`; 0 if the corpus lacks it."""
        code = self.lemma.code(lemma)
        return int(self.frequency(pos)[code]) if code >= 0 else 0

    def occurrences(self, lemma: str, pos: str) -> Ints:
        """The positions behind `frequency`, or those of a phrasal verb or a compound."""
        if " " in lemma and self.lemma.code(lemma) < 0:
            return phrase_positions(self, lemma, pos)
        positions = self.lemma.positions(self.lemma.code(lemma))
        wanted = self.pos.code(POS_TAGS.get(pos, pos))
        positions = positions.compress(self.pos.codes.take(positions) == wanted)
        counted: Mask = self._repeated_edges.searchsorted(positions, "right") & 1 == 0
        return positions[counted]

    @cached_property
    def _repeated_edges(self) -> Ints:
        """Where runs of repeated paragraphs start and stop, in turn."""
        edges = self.paragraph_starts[:-1][np.diff(self.repeated, prepend=False)]
        return edges.astype(self.lemma.positions(-1).dtype)

    def sentence_of(self, positions: Ints) -> Ints:
        return _unit_of(self.sentence_starts, positions)

    def paragraph_of(self, positions: Ints) -> Ints:
        return _unit_of(self.paragraph_starts, positions)

    def document_of(self, positions: Ints) -> Ints:
        return _unit_of(self.document_starts, positions)

    def part(self, sentences: Ints) -> Part:
        return Part(self, sentences)

    def parts(self, tokens: int = PART_TOKENS) -> Iterator[Part]:
        """All that models count, about so many tokens at a time, in whole paragraphs if it can."""
        marks = np.arange(0, len(self), tokens)
        cuts = self.paragraph_starts[self.paragraph_of(marks)]
        cuts = np.where(marks - cuts < tokens, cuts, marks)
        edges = [*np.unique(self.sentence_of(cuts)).tolist(), self.sentence_count]
        for first, stop in pairwise(edges):
            counted = ~self.repeated[self.paragraph_of(self.sentence_starts[first:stop])]
            if counted.any():
                yield self.part(first + np.flatnonzero(counted))


def _unit_of(starts: Ints, positions: Ints) -> Ints:
    # With unlike types, numpy would convert all of `starts` on every call.
    return np.searchsorted(starts, np.asarray(positions, starts.dtype), side="right") - 1
