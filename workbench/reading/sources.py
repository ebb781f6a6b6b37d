"""The door to this package: find the files among a user's inputs, and read each into documents."""

import os
import re
import stat
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.files import PROJECT_FILE
from workbench.reading import archives
from workbench.reading.document import Document, ReadOptions, Skipped, SourceFile
from workbench.reading.failures import describe_failure
from workbench.reading.formats import choose_reader, package_reader
from workbench.reading.language import guess_language, without_foreign
from workbench.reading.sample import SAMPLE, read_sample
from workbench.reading.streams import OpenFile, Results, UnreadableError, open_file
from workbench.reading.text import normalise
from workbench.tokens import PARAGRAPH, UNSET, Tokens

__all__ = ["ReadOptions", "SourceFile", "find_files", "guess_language", "preview", "read_file"]

PREVIEW_CHARACTERS = 3_000
_PREVIEW_RESULTS = 200
DEEPEST_NESTING = 4
MOST_NAMED_PARTS = 100
"""Bad lines of one file that are named one by one; the others are counted."""

_LITTER = re.compile(
    r"\.[^.].*|~\$.*|~.*\.tmp|.*~|__macosx|thumbs\.db|desktop\.ini|icon\r|\$recycle\.bin", re.I
)


def find_files(inputs: Iterable[Path]) -> list[SourceFile]:
    """The given files and those in the given folders, each once, sorted by name."""
    found: dict[Path, SourceFile] = {}
    for given in inputs:
        if not given.exists():
            raise WorkbenchError(f"{given} does not exist; check the name and the folder.")
        path = Path(os.path.abspath(given))  # noqa: PTH100, since a link keeps its own name
        root = path.resolve()
        for real, parts in _walk(root, root, ()) if root.is_dir() else [(root, ())]:
            name = os.fsencode("/".join([path.name, *parts])).decode(errors="replace")
            metadata = _folder_metadata(parts[:-1])
            found.setdefault(real, SourceFile(path.joinpath(*parts), name, metadata))
    return sorted(found.values(), key=lambda source: (source.name, source.path))


def read_file(source: SourceFile, options: ReadOptions) -> Iterator[Document | Skipped]:
    """A file's documents, a few at a time, and what had to be left out. Never raises."""
    return _read_source(source, options, preview=False)


def preview(source: SourceFile, options: ReadOptions) -> str | Skipped:
    """The start of the text as it is read, with blank lines between paragraphs, or why not."""
    paragraphs: list[str] = []
    problem = None
    with closing(_read_source(source, options, preview=True)) as results:
        for result in islice(results, _PREVIEW_RESULTS):
            if isinstance(result, Skipped):
                problem = problem or result
            elif result.tokens is None:
                paragraphs += result.paragraphs[:PREVIEW_CHARACTERS]
            else:
                paragraphs.append(_as_written(result.tokens[:PREVIEW_CHARACTERS]))
            if sum(map(len, paragraphs)) >= PREVIEW_CHARACTERS:
                break
    text = "\n\n".join(paragraphs)
    if len(text) > PREVIEW_CHARACTERS:
        return text[:PREVIEW_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return text or problem or ""


def _as_written(tokens: Tokens) -> str:
    columns = tokens.word, tokens.written, tokens.space, tokens.begins
    return (
        "".join(
            "\n\n" * (begins == PARAGRAPH) + (word if written == UNSET else written) + " " * space
            for word, written, space, begins in zip(*(c.tolist() for c in columns), strict=True)
        )
        .replace(" \n", "\n")
        .strip()
    )


def _walk(
    folder: Path, root: Path, parts: tuple[str, ...]
) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each file's real path and the parts of its name. Linked folders are never entered."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError:
        yield folder, parts  # Reading it will name the cause.
        return
    if any(entry.name == PROJECT_FILE for entry in entries):
        return
    for entry in entries:
        if _LITTER.fullmatch(entry.name):
            continue
        path = folder / entry.name
        if entry.is_file(follow_symlinks=False):
            yield path, (*parts, entry.name)
        elif (real := Path(os.path.realpath(path))).is_relative_to(root):
            if real.is_file():
                yield real, (*parts, entry.name)
            elif real == path and real.is_dir():  # This also rules out Windows junctions.
                yield from _walk(path, root, (*parts, entry.name))


def _folder_metadata(folders: Sequence[str]) -> dict[str, str]:
    """The first level is "folder", the one inside it "folder 2", and so on."""
    return {
        "folder" if level == 1 else f"folder {level}": normalise(name)
        for level, name in enumerate(folders, 1)
    }


def _read_source(
    source: SourceFile, options: ReadOptions, preview: bool
) -> Generator[Document | Skipped, None, None]:
    try:
        if source.path == SAMPLE.path:
            yield from _checked(read_sample(), source.name, options, preview)
            return
        with open_file(source.path, source.name, options) as file:
            file.preview = preview
            results = _read(file, archives.Budget(file.stream), 0)
            yield from _with_metadata(results, source.metadata)
    except Exception as error:
        yield Skipped(source.name, describe_failure(error))


def _with_metadata(results: Results, metadata: dict[str, str]) -> Results:
    for result in results:
        if metadata and isinstance(result, Document):
            result = replace(result, metadata=metadata | result.metadata)
        yield result


def _read(file: OpenFile, budget: archives.Budget, depth: int) -> Results:
    if depth > DEEPEST_NESTING:
        raise UnreadableError("It has too many archives inside archives; unpack it first.")
    if inner := archives.decompressed(file, budget):
        yield from _read(inner, budget, depth + 1)
    elif archives.is_zip(file.head):
        yield from _read_zip(file, budget, depth)
    else:
        yield from _checked(choose_reader(file)(file), file.name, file.options, file.preview)


def _read_zip(file: OpenFile, budget: archives.Budget, depth: int) -> Results:
    with archives.open_zip(file.seekable) as archive:
        if reader := package_reader(archive.namelist()):
            yield from _checked(reader(file), file.name, file.options, file.preview)
            return
        members = [
            (path, member)
            for member in archive.infolist()
            if not member.filename.endswith(("/", "\\"))
            and not stat.S_ISLNK(member.external_attr >> 16)
            and not any(map(_LITTER.fullmatch, (path := archives.member_path(member)).parts))
        ]
        if not members:
            raise UnreadableError("The archive holds no files; check that it is the right one.")
        # A zipped folder reads like the folder itself, whose own name is no metadata.
        top = int(len({path.parts[0] for path, _ in members}) == 1)
        for path, member in sorted(members, key=lambda pair: str(pair[0])):
            try:
                results = _read(
                    archives.open_member(file, archive, member, budget), budget, depth + 1
                )
                yield from _with_metadata(results, _folder_metadata(path.parts[top:-1]))
            except Exception as error:
                budget.spend(0)  # Past the limit, the whole archive is given up.
                yield Skipped(f"{file.name}/{path}", describe_failure(error))


def _checked(results: Results, name: str, options: ReadOptions, preview: bool) -> Results:
    """One file's results without foreign text or endless complaints, and never nothing at all."""
    results = _until_failure(islice(results, _PREVIEW_RESULTS if preview else None), name)
    if options.language:
        results = without_foreign(results, options.language, name)
    empty, bad_parts = True, 0
    for result in results:
        empty = False
        is_part = isinstance(result, Skipped) and result.file != name
        bad_parts += is_part
        if not is_part or bad_parts <= MOST_NAMED_PARTS:
            yield result
    if empty:
        yield Skipped(name, "It holds no text; check that it is the right file.")
    if bad_parts > MOST_NAMED_PARTS:
        more = bad_parts - MOST_NAMED_PARTS
        yield Skipped(
            name, f"{more:,} more parts were left out; mend those named and add it again."
        )


def _until_failure(results: Results, name: str) -> Results:
    try:
        yield from results
    except Exception as error:  # A library may raise anything on a damaged file.
        yield Skipped(name, describe_failure(error))
