"""The shard functions: files to batches of text, and a batch to an annotated shard.

They run in worker processes. `parse_batch` touches no file of the project, so that it can run on
another machine.
"""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from workbench.annotation.annotator import annotate, needs_model
from workbench.annotation.packs import fetch_pack
from workbench.building.cache import digest
from workbench.building.manifest import Manifest, Source
from workbench.corpus.shard import Piece, encode_shard
from workbench.errors import WorkbenchError
from workbench.files import write_atomically
from workbench.reading.document import Document, ReadOptions, Skipped, SourceFile
from workbench.reading.sources import read_file
from workbench.tokens import PARAGRAPH, Tokens

# About a second of parsing: little is lost to an interruption, and the cores finish together.
BATCH_WORDS = 50_000
MOST_WORDS = 150_000_000
TOO_LARGE = (
    f"A project holds at most {MOST_WORDS:,} words: add a part of these texts, or spread them "
    "over several projects."
)


@dataclass
class Batches:
    """Gathers pieces of documents, and writes them out a batch at a time."""

    manifest: Manifest
    written: dict[str, list[str]] = field(default_factory=dict)
    """As `Manifest.shards`."""
    _pieces: list[Piece] = field(default_factory=list)
    _documents: list[Document] = field(default_factory=list)
    _words: int = 0

    def add(self, source: Source, document: Document) -> None:
        for number, part in enumerate(_split(document)):
            words = _count_words(part)
            if self._words + words > BATCH_WORDS:
                self.flush()
            self._pieces.append(
                Piece(source.digest, source.documents, number, document.title, document.metadata)
            )
            self._documents.append(part)
            self._words += words
            source.words += words
        source.documents += 1

    def flush(self) -> None:
        if not self._pieces:
            return
        if any(map(needs_model, self._documents)):
            content, place = _encode(self._pieces, self._documents), self.manifest.unparsed_path
        else:
            content = encode_shard(self._pieces, annotate(self._documents, None))
            place = self.manifest.shard_path
        name = digest(content)
        write_atomically(place(name), content)
        self.written[name] = sorted({piece.source for piece in self._pieces})
        self._pieces, self._documents, self._words = [], [], 0


def read_sources(
    project: Path, sources: list[Source], options: ReadOptions, can_parse: bool, room: int
) -> tuple[list[Source], dict[str, list[str]]]:
    """Gives the sources with their counts and skipped parts, and the batches written."""
    batches = Batches(Manifest(project))
    for source in sources:
        for result in read_file(SourceFile(Path(source.path), source.name), options):
            if isinstance(result, Skipped):
                source.skipped.append(result)
            elif can_parse or not needs_model(result):
                batches.add(source, result)
                if source.words > room:
                    raise WorkbenchError(TOO_LARGE)
            else:
                reason = (
                    "It is not parsed, and there is no language pack for the project's language; "
                    "add it as CoNLL-U, or point at a spaCy model folder with --model."
                )
                source.skipped.append(Skipped(source.name, reason))
                break
        room -= source.words
    batches.flush()
    return sources, batches.written


def parse_batch(batch: bytes, language: str, model: str | None) -> bytes:
    """With no model folder, the worker uses its own copy of the language's pack."""
    pieces, documents = _decode(batch)
    return encode_shard(pieces, annotate(documents, Path(model) if model else fetch_pack(language)))


def _count_words(document: Document) -> int:
    if document.tokens is not None:
        return len(document.tokens)
    return sum(map(_paragraph_words, document.paragraphs))


def _paragraph_words(paragraph: str) -> int:
    # Text without spaces is long all the same.
    return max(paragraph.count(" ") + 1, len(paragraph) // 20)


def _split(document: Document) -> Iterator[Document]:
    """Cut at paragraphs, or in given tokens that have none, at sentences."""
    if _count_words(document) <= BATCH_WORDS:
        yield document
    elif (tokens := document.tokens) is None:
        ends = np.cumsum([_paragraph_words(paragraph) for paragraph in document.paragraphs])
        cuts = np.flatnonzero(np.diff(ends // BATCH_WORDS)) + 1
        for start, stop in pairwise([0, *cuts.tolist(), len(ends)]):
            yield replace(document, paragraphs=document.paragraphs[start:stop])
    else:
        start = 0
        while len(tokens) - start > BATCH_WORDS:
            ahead = np.minimum(tokens.begins[start + BATCH_WORDS : start : -1], PARAGRAPH)
            stop = start + BATCH_WORDS - int(ahead.argmax())
            yield replace(document, tokens=tokens[start:stop])
            start = stop
        yield replace(document, tokens=tokens[start:])


def _encode(pieces: list[Piece], documents: list[Document]) -> bytes:
    given = [document.tokens for document in documents if document.tokens is not None]
    described = [
        (vars(piece), document.paragraphs, len(document.tokens or ()))
        for piece, document in zip(pieces, documents, strict=True)
    ]
    arrays = Tokens.concatenate(given).to_arrays() if given else {}
    arrays["pieces"] = np.frombuffer(json.dumps(described).encode(), np.uint8)
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def _decode(batch: bytes) -> tuple[list[Piece], list[Document]]:
    with np.load(io.BytesIO(batch)) as arrays:
        described = json.loads(arrays["pieces"].tobytes())
        given = Tokens.from_arrays(arrays) if "head" in arrays else None
    pieces, documents, start = [], [], 0
    for piece, paragraphs, length in described:
        tokens = given[start : start + length] if given and length else None
        pieces.append(Piece(**piece))
        documents.append(Document(piece["title"], paragraphs=paragraphs, tokens=tokens))
        start += length
    return pieces, documents
