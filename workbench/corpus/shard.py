"""A shard: the annotated text of some pieces of documents, as one file."""

import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from workbench.arrays import Arrays
from workbench.tokens import Tokens


@dataclass(frozen=True)
class Piece:
    """A document, or a run of its paragraphs if it is too long for one shard."""

    source: str
    """The digest of the file that it came from."""
    document: int
    number: int
    """Its place among the pieces of its document."""
    title: str
    metadata: dict[str, str]


def shard_arrays(pieces: Sequence[Piece], tokens: Tokens) -> Arrays:
    """`tokens` marks the start of each piece as that of a document."""
    described = json.dumps([asdict(piece) for piece in pieces]).encode()
    return {"pieces": np.frombuffer(described, np.uint8), **tokens.to_arrays()}


def encode_shard(pieces: Sequence[Piece], tokens: Tokens) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **shard_arrays(pieces, tokens))
    return buffer.getvalue()


def pieces_of(arrays: Arrays) -> list[Piece]:
    return [Piece(**piece) for piece in json.loads(arrays["pieces"].tobytes())]
