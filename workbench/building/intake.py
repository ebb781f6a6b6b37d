"""Changing a project's list of sources: which files are new, reading them, and removing some."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from workbench.building.batches import MOST_WORDS, TOO_LARGE, read_sources
from workbench.building.cache import digest
from workbench.building.columns import damaged_shards
from workbench.building.manifest import Manifest, Source
from workbench.building.pool import run_all
from workbench.building.request import Stage
from workbench.errors import WorkbenchError
from workbench.reading.document import ReadOptions, SourceFile

# Small files share a task and its batches. The grouping never depends on the number of workers.
GROUP_BYTES = 2_000_000
GROUP_FILES = 1_000
MAY_HOLD_TABLES = {".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json", ".zip"}


def remove_sources(manifest: Manifest, names: Sequence[str]) -> None:
    """Each name is a source's name or path, or that of a folder of sources."""
    doomed: set[str] = set()
    for name in names:
        doomed |= {source.path for source in _matching(manifest.sources, name)}
    manifest.sources = [source for source in manifest.sources if source.path not in doomed]


def _matching(sources: list[Source], name: str) -> list[Source]:
    # An unset variable in a script would otherwise mean all that is in the current folder.
    if not name.strip():
        raise WorkbenchError("The source to remove has no name: give its name or path.")
    for place in (Path(os.path.abspath(name)), Path(name).resolve()):  # noqa: PTH100
        if found := [source for source in sources if Path(source.path).is_relative_to(place)]:
            return found
    folder = name.replace("\\", "/").removeprefix("./").rstrip("/") + "/"
    found = [source for source in sources if f"{source.name}/".startswith(folder)]
    if found and len({source.name for source in found}) == len({(s.name, s.digest) for s in found}):
        return found
    found = found or [source for source in sources if f"{source.name}/".endswith(f"/{folder}")]
    if len(found) == 1:
        return found
    if found:
        raise WorkbenchError(
            f"Several sources are called “{name}”: give a path, such as “{found[0].path}”."
        )
    example = f", such as “{sources[0].name}”" if sources else ""
    raise WorkbenchError(f"No source is called “{name}”: give a source's name or path{example}.")


def add_sources(
    manifest: Manifest,
    files: Sequence[SourceFile],
    options: ReadOptions,
    can_parse: bool,
    pool: Executor,
    jobs: int,
    stage: Stage,
) -> tuple[list[Source], int]:
    """Read the files whose content is new. Gives those, and how many were known."""
    by_path = {source.path: source for source in manifest.sources}
    contents = [_content(file) for file in files]
    _follow_moves(by_path, files, contents)
    given = [
        _as_source(file, content, options, by_path)
        for file, content in zip(files, contents, strict=True)
    ]
    known = _usable(manifest, {source.digest for source in given})
    # Reversed, so that of two copies the first is read.
    fresh = {source.digest: source for source in reversed(given) if source.digest not in known}
    read = _read(manifest, [*fresh.values()][::-1], options, can_parse, pool, jobs, stage)
    originals = known | {source.digest: source for source in read}
    for source in given:
        original = originals[source.digest]
        copy = replace(
            source,
            documents=original.documents,
            words=original.words,
            parsed=original.parsed,
            skipped=[
                replace(skipped, file=source.name + skipped.file.removeprefix(original.name))
                for skipped in original.skipped
            ],
        )
        old = by_path.get(source.path)
        if old and old.documents and not copy.documents:
            # A file that can no longer be read does not take away the text that it once gave.
            old.skipped = copy.skipped
        else:
            by_path[source.path] = copy
    manifest.sources = sorted(by_path.values(), key=lambda source: (source.name, source.path))
    new = [by_path[source.path] for source in given if source.digest in fresh]
    with_text = sum(originals[source.digest].documents > 0 for source in given)
    return new, with_text - sum(source.documents > 0 for source in read)


def _content(file: SourceFile) -> str:
    try:
        with file.path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    except OSError:
        return digest(ascii(file.path))  # Reading it will name the cause.


def _follow_moves(
    by_path: dict[str, Source], files: Sequence[SourceFile], contents: list[str]
) -> None:
    """Give moved and renamed files their new paths, so that changing or removing them works.

    A source that is gone is known again by its content. Where that shows that most of a folder
    has moved, its other files are known by their names.
    """
    new = [pair for pair in zip(files, contents, strict=True) if str(pair[0].path) not in by_path]
    gone = [s for s in by_path.values() if not os.path.exists(s.path)] if new else []  # noqa: PTH110
    by_content, by_name = {s.content: s for s in gone}, {s.name: s for s in gone}

    balance: Counter[tuple[str, Path]] = Counter()
    namesakes = []
    for file, content in new:
        if old := by_name.get(file.name):
            # The old path may be another system's.
            roots = old.path[: -len(old.name)], file.path.parents[file.name.count("/")]
            balance[roots] += 1 if old.content == content else -1
            namesakes.append((old, file, roots))
    moves = [(old, file) for old, file, roots in namesakes if balance[roots] > 0]
    moves += [(by_content[content], file) for file, content in new if content in by_content]
    for old, file in moves:
        if old.path in by_path and (path := str(file.path)) not in by_path:
            del by_path[old.path]
            by_path[path] = replace(old, name=file.name, path=path, metadata=file.metadata)


def _as_source(
    file: SourceFile, content: str, options: ReadOptions, by_path: dict[str, Source]
) -> Source:
    is_table = MAY_HOLD_TABLES.intersection(suffix.lower() for suffix in file.path.suffixes)
    column = options.text_column if is_table else None
    named = digest(f"{content} {column.lower()}") if column else content
    old = by_path.get(str(file.path))
    if old and old.documents and old.content == content:
        return replace(
            old, digest=named if column else old.digest, skipped=[], documents=0, words=0
        )
    return Source(file.name, str(file.path), content, named, file.metadata)


def _usable(manifest: Manifest, digests: set[str]) -> dict[str, Source]:
    """Those of these sources whose text the project holds, whole."""
    known = {s.digest: s for s in manifest.sources if s.documents and s.digest in digests}
    holding = [name for name, sources in manifest.shards.items() if known.keys() & sources]
    for name in damaged_shards(manifest, holding):
        manifest.shard_path(name).unlink(missing_ok=True)
        for lost in manifest.shards[name]:
            known.pop(lost, None)
    return known


def _read(
    manifest: Manifest,
    sources: list[Source],
    options: ReadOptions,
    can_parse: bool,
    pool: Executor,
    jobs: int,
    stage: Stage,
) -> list[Source]:
    again = {source.digest for source in sources}
    for name, digests in manifest.shards.items():
        manifest.shards[name] = [other for other in digests if other not in again]
    room = MOST_WORDS - sum({s.digest: s.words for s in manifest.sources}.values())
    groups = list(_groups([replace(source, parsed=False) for source in sources]))
    stage.start(sum(size for size, _ in groups))
    tasks = ((size, (manifest.folder, group, options, can_parse, room)) for size, group in groups)
    read = []
    for size, (group, batches) in run_all(pool, read_sources, tasks, 2 * jobs):
        read += group
        manifest.shards |= batches
        room -= sum(source.words for source in group)
        if room < 0:
            raise WorkbenchError(TOO_LARGE)
        stage.advance(size)
    return read


def _groups(sources: list[Source]) -> Iterator[tuple[int, list[Source]]]:
    group: list[Source] = []
    size = 0
    for source in sources:
        group.append(source)
        size += SourceFile(Path(source.path), source.name).size
        if size >= GROUP_BYTES or len(group) >= GROUP_FILES or source is sources[-1]:
            yield size, group
            group, size = [], 0
