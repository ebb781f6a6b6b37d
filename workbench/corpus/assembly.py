"""From shards to the arrays of one corpus, a column at a time to keep memory low."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import compress, count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Arrays
from workbench.corpus.hashing import combine, hash_strings
from workbench.corpus.quality import sentence_quality
from workbench.corpus.shard import Piece, pieces_of
from workbench.keys import POS_TAGS
from workbench.tokens import (
    DOCUMENT,
    PARAGRAPH,
    SENTENCE,
    UNIVERSAL_POS,
    Ints,
    Mask,
    Strings,
    pack_strings,
    unpack_strings,
)

Shard = Callable[[], AbstractContextManager[Arrays]]
"""Opens the arrays of a shard."""
Merges = Mapping[tuple[str, str], str]
"""(lemma, part of speech) to the lemma that it counts as."""
Named = tuple[str, NDArray[Any]]

CHUNK = 1 << 21


class Origin(NamedTuple):
    """The file that documents came from."""

    name: str
    metadata: dict[str, str]


@dataclass
class _Placed:
    """Where a piece lies in its shard, and where it goes in the corpus."""

    piece: Piece
    rows: slice
    start: int = 0

    @property
    def target(self) -> slice:
        return slice(self.start, self.start + self.rows.stop - self.rows.start)


class _Layout:
    """The wanted pieces, ordered by source, however they were spread over the shards."""

    def __init__(self, shards: Sequence[Shard], origins: Mapping[str, Origin]) -> None:
        self.shards: list[tuple[Shard, list[_Placed]]] = []
        found: dict[tuple[str, str, int, int], _Placed] = {}
        for shard in shards:
            with shard() as arrays:
                pieces = pieces_of(arrays)
                begins = arrays["begins"]
            edges = [*np.flatnonzero(begins == DOCUMENT).tolist(), len(begins)]
            wanted = []
            for piece, (start, stop) in zip(pieces, pairwise(edges), strict=True):
                if piece.source in origins:
                    place = (origins[piece.source].name, piece.source, piece.document, piece.number)
                    # A source that was removed and added again may stand in two shards.
                    if place not in found:
                        found[place] = _Placed(piece, slice(start, stop))
                        wanted.append(found[place])
            self.shards.append((shard, wanted))
        self.in_order = [found[place] for place in sorted(found)]
        self.length = 0
        for placed in self.in_order:
            placed.start = self.length
            self.length = placed.target.stop

    def gather(self, read: Callable[[Arrays], NDArray[Any]], dtype: type) -> NDArray[Any]:
        column: NDArray[Any] = np.empty(self.length, dtype)
        for shard, wanted in self.shards:
            with shard() as arrays:
                values = read(arrays)
            for placed in wanted:
                column[placed.target] = values[placed.rows]
        return column

    def gather_strings(
        self, read: Callable[[Arrays], Strings], always: Sequence[str] = ()
    ) -> Strings:
        """A column whose values are sorted and, but for `always`, all used."""
        seen = defaultdict(count(len(always)).__next__, zip(always, count()))

        def read_codes(arrays: Arrays) -> Ints:
            column = read(arrays)
            return np.fromiter(map(seen.__getitem__, column.values), np.int32).take(column.codes)

        codes = self.gather(read_codes, np.int32)
        used = np.arange(len(seen)) < len(always)
        for start in range(0, len(codes), CHUNK):
            used[codes[start : start + CHUNK]] = True
        values = sorted(compress(seen, used.tolist()))
        recode = np.zeros(len(seen), np.int32)
        recode[[seen[value] for value in values]] = np.arange(len(values))
        for start in range(0, len(codes), CHUNK):
            codes[start : start + CHUNK] = recode.take(codes[start : start + CHUNK])
        return Strings(values, codes)


def assemble(
    shards: Sequence[Shard], origins: Mapping[str, Origin], language: str, merges: Merges
) -> Iterator[Named]:
    """Yield the arrays that `Corpus` reads, for the sources whose digests `origins` has."""
    layout = _Layout(shards, origins)
    yield "language", pack_strings([language])
    yield "space", layout.gather(lambda arrays: arrays["space"], np.bool_)
    yield "documents", _describe_documents(layout, origins)
    sentences, paragraphs, documents = _unit_starts(layout)
    yield "sentence_starts", sentences
    yield "paragraph_starts", paragraphs
    yield "document_starts", documents

    head = layout.gather(lambda arrays: arrays["head"], np.int16)
    yield "head", head
    labels = {
        name: _narrow(layout.gather_strings(_reader(name), UNIVERSAL_POS if name == "pos" else ()))
        for name in ("pos", "tag", "dep", "feats", "written")
    }
    for name in labels:
        yield from _stored(name, labels[name])
    pos = labels["pos"]
    word = layout.gather_strings(_reader("word"))
    quality = sentence_quality(sentences, word, pos, labels["dep"], labels["feats"], head)
    del labels, head
    yield "sentence_quality", quality

    yield from _stored("word", word)
    yield from _index("word", word)
    hashed = combine(hash_strings(word.values), sentences, word.codes)
    del word
    yield "sentence_hash", hashed.hashes
    first_sentences = np.searchsorted(sentences, paragraphs)
    repeated = np.ones(len(paragraphs) - 1, bool)
    repeated[np.unique(combine(hashed, first_sentences).hashes, return_index=True)[1]] = False
    yield "repeated", repeated

    lemma = layout.gather_strings(lambda arrays: _key_lemmas(arrays, merges))
    yield from _stored("lemma", lemma)
    yield from _index("lemma", lemma)
    yield "frequency", _frequency(lemma, pos, np.repeat(~repeated, np.diff(paragraphs)))


def _reader(name: str) -> Callable[[Arrays], Strings]:
    return lambda arrays: Strings(unpack_strings(arrays[f"{name}_values"]), arrays[name])


def _key_lemmas(arrays: Arrays, merges: Merges) -> Strings:
    """Lemmas as keys have them: lower case except for names, and variants merged."""
    lemma, pos = _reader("lemma")(arrays), _reader("pos")(arrays)
    values = list(map(str.lower, lemma.values))
    codes = lemma.codes.astype(np.int32)
    names, which = np.unique(codes[is_name := pos.among("PROPN")], return_inverse=True)
    codes[is_name] = len(values) + which
    values += [lemma.values[code] for code in names.tolist()]
    for part_of_speech in sorted({part_of_speech for _, part_of_speech in merges}):
        recode = np.arange(len(values), dtype=np.int32)
        for code, value in enumerate(values[:]):
            if (value, part_of_speech) in merges:
                recode[code] = len(values)
                values.append(merges[value, part_of_speech])
        codes = np.where(pos.among(POS_TAGS[part_of_speech]), recode[codes], codes)
    return Strings(values, codes)


def _unit_starts(layout: _Layout) -> tuple[Ints, ...]:
    begins = layout.gather(lambda arrays: arrays["begins"], np.uint8)
    begins[[placed.start for placed in layout.in_order if placed.piece.number]] = PARAGRAPH
    return tuple(
        np.append(np.flatnonzero(begins >= unit), len(begins)).astype(np.int32)
        for unit in (SENTENCE, PARAGRAPH, DOCUMENT)
    )


def _describe_documents(layout: _Layout, origins: Mapping[str, Origin]) -> NDArray[np.uint8]:
    pieces = [placed.piece for placed in layout.in_order if placed.piece.number == 0]
    metadata = [origins[piece.source].metadata | piece.metadata for piece in pieces]
    described = {
        "titles": [piece.title for piece in pieces],
        "sources": [origins[piece.source].name for piece in pieces],
        "metadata": {
            field: [values.get(field, "") for values in metadata]
            for field in sorted({field for values in metadata for field in values})
        },
    }
    return np.frombuffer(json.dumps(described).encode(), np.uint8)


def _narrow(column: Strings) -> Strings:
    return Strings(column.values, column.codes.astype(np.min_scalar_type(len(column.values))))


def _stored(name: str, column: Strings) -> Iterator[Named]:
    yield name, column.codes
    yield f"{name}_values", pack_strings(column.values)


def _index(name: str, column: Strings) -> Iterator[Named]:
    """All positions, sorted by value. Sorting packed keys is thrice as fast as an argsort."""
    packed = column.codes.astype(np.int64)
    packed <<= 32
    for start in range(0, len(packed), CHUNK):
        packed[start : start + CHUNK] |= np.arange(start, min(start + CHUNK, len(packed)))
    packed.sort()
    yield f"{name}_offsets", np.searchsorted(packed, np.arange(len(column.values) + 1) << 32)
    yield f"{name}_index", packed.astype(np.int32)


def _frequency(lemma: Strings, pos: Strings, counted: Mask) -> Ints:
    """A row a universal part of speech, a column a lemma."""
    counts = np.zeros((len(pos.values), len(lemma.values)), np.int32)
    for start in range(0, len(lemma), CHUNK):
        rows = slice(start, start + CHUNK)
        cells = pos.codes[rows].astype(np.int64) * len(lemma.values) + lemma.codes[rows]
        np.add.at(counts.reshape(-1), cells[counted[rows]], np.int32(1))
    return counts
