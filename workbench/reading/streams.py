"""A file that is open for reading, on disk or inside an archive, as bytes or as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any

from workbench.errors import WorkbenchError
from workbench.reading.document import Document, ReadOptions, Skipped
from workbench.reading.text import clean_metadata, normalise

Results = Iterator[Document | Skipped]

HEAD_BYTES = 4 << 20
"""How much of a file decides its encoding."""
PREVIEW_BYTES = 1 << 18
LARGEST_WHOLE_FILE = 300_000_000
"""The limit for formats that cannot be read a part at a time."""

# With more code pages on offer, short Windows-1252 files are taken for one of them.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class UnreadableError(WorkbenchError):
    """Why a file cannot be read, in words that follow its name."""


@dataclass
class OpenFile:
    name: str
    stream: "io.BufferedReader[Any]"
    """Buffers HEAD_BYTES, so that they can be looked at without being used up."""
    options: ReadOptions
    inner_name: str
    """The last part of the name, without the ending of a compression format."""
    preview: bool = False
    """Whether the first part of the text is enough."""

    @property
    def ending(self) -> str:
        return PurePosixPath(self.inner_name).suffix.lower()

    @property
    def title(self) -> str:
        return normalise(PurePosixPath(self.inner_name).stem) or self.inner_name

    @cached_property
    def head(self) -> bytes:
        return self.stream.peek()

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.head)

    @cached_property
    def opening(self) -> str:
        """The first pages of the text, by which its format is recognised."""
        text = self.head[: 1 << 16].decode(self.encoding, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> IO[str]:
        return io.TextIOWrapper(self.stream, self.encoding, "replace")

    def utf8_parts(self, size: int) -> Iterator[bytes]:
        """The text as UTF-8 with plain line ends, which most files are already."""
        if self.encoding != "utf-8":
            lines = self.lines()
            while text := lines.read(size):
                yield text.encode()
            return
        while part := self.stream.read(size):
            if b"\r" in part:
                if part.endswith(b"\r") and self.stream.peek().startswith(b"\n"):
                    part += self.stream.read(1)
                part = part.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            yield part

    def whole(self) -> bytes:
        parts, size = [], 0
        while part := self.stream.read1():
            parts.append(part)
            size += len(part)
            if size > LARGEST_WHOLE_FILE:
                raise UnreadableError(
                    f"It is larger than {LARGEST_WHOLE_FILE // 10**6} MB, the limit for this "
                    "format; split it into smaller files."
                )
        return b"".join(parts)

    def whole_text(self) -> str:
        encoding = self.encoding
        return self.whole().decode(encoding, "replace")

    def text(self) -> str:
        """The whole text, or for a preview its start."""
        if self.preview:
            return self.head[:PREVIEW_BYTES].decode(self.encoding, "replace")
        return self.whole_text()

    @cached_property
    def seekable(self) -> IO[bytes]:
        return self.stream if self.stream.seekable() else io.BytesIO(self.whole())

    def document(self, paragraphs: list[str], metadata: dict[str, str] | None = None) -> Results:
        """A document of clean paragraphs, if there are any, under its "title" or the file's."""
        if paragraphs:
            metadata = clean_metadata((metadata or {}).items())
            yield Document(metadata.pop("title", self.title), metadata, paragraphs)

    def skipped(self, part: str, reason: str) -> Skipped:
        return Skipped(f"{self.name}, {part}", reason)


@contextmanager
def open_file(path: Path, name: str, options: ReadOptions) -> Iterator[OpenFile]:
    with io.BufferedReader(io.FileIO(path), HEAD_BYTES) as stream:
        yield OpenFile(name, stream, options, path.name)


def count_letters(texts: list[str]) -> int:
    """An estimate, from at most a few thousand characters spread over the text."""
    text = "".join(texts)
    step = 1 + len(text) // 5_000
    return step * sum(map(str.isalpha, text[::step]))


def encoding_of(content: bytes) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=HEAD_BYTES - 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise UnreadableError(
            "It holds binary data, not text; save it as text, DOCX, PDF or another listed format."
        )
    # What follows a head of plain ASCII is most likely UTF-8.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]
