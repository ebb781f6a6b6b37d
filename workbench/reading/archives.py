"""Compressed files and zip archives, read in memory and within a limit on how far they expand."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO, Any

from workbench.reading.streams import HEAD_BYTES, OpenFile, UnreadableError

FREE_EXPANSION = 50_000_000
"""Anything may expand to this many bytes, and beyond them to LARGEST_RATIO times its size."""
LARGEST_RATIO = 100

_COMPRESSIONS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh\d1AY&SY": bz2.open,
}


def check_expansion(expanded: int, packed: int) -> None:
    if expanded > max(FREE_EXPANSION, LARGEST_RATIO * packed):
        raise UnreadableError(
            f"It expands past the limit of {FREE_EXPANSION // 10**6} MB and {LARGEST_RATIO} times "
            "its own size; if you trust it, unpack it and add the files."
        )


class Budget:
    """Counts what one file on disk expands to, through every archive inside it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._expanded = self._packed = 0

    def spend(self, size: int) -> None:
        self._expanded += size
        if not self._stream.closed:
            self._packed = max(self._packed, self._stream.tell())
        check_expansion(self._expanded, self._packed)


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes], budget: Budget) -> None:
        self._stream = stream
        self._budget = budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._stream.read(len(buffer))
        self._budget.spend(len(content))
        buffer[: len(content)] = content
        return len(content)


def _counted(stream: IO[bytes], budget: Budget) -> "io.BufferedReader":
    return io.BufferedReader(_Counted(stream, budget), HEAD_BYTES)


def decompressed(file: OpenFile, budget: Budget) -> OpenFile | None:
    """What a gz, xz or bz2 file holds; None for any other file."""
    for signature, opener in _COMPRESSIONS.items():
        if re.match(signature, file.head):
            if file.stream.seekable():
                _refuse_early(file.stream, opener(file.stream))
            name = re.sub(r"(?i)\.(gz|xz|bz2)$", "", file.inner_name)
            return replace(file, stream=_counted(opener(file.stream), budget), inner_name=name)
    return None


def _refuse_early(packed: IO[bytes], stream: IO[bytes]) -> None:
    """Follow a suspect start to the limit, before any of it is taken for text."""
    expanded = 0
    while part := stream.read(1 << 16):
        expanded += len(part)
        check_expansion(expanded, packed.tell())
        if expanded > 1 << 20 and expanded < LARGEST_RATIO * (packed.tell() - (1 << 17)):
            break
    packed.seek(0)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """`zipfile` reads no more of a member than its stated size, so the stated sizes bind."""
    packed = stream.seek(0, io.SEEK_END)
    archive = zipfile.ZipFile(stream)
    check_expansion(sum(member.file_size for member in archive.infolist()), packed)
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise UnreadableError("It is protected by a password; unpack it and add the files.")
    return archive


def member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & 0x800:  # A Mac writes UTF-8 names without saying so.
        unmarked = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in unmarked else unmarked
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def open_member(
    file: OpenFile, archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: Budget
) -> OpenFile:
    path = member_path(member)
    stream = _counted(archive.open(member), budget)
    return replace(file, name=f"{file.name}/{path}", stream=stream, inner_name=path.name)
