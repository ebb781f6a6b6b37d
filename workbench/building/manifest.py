"""What a project folder holds: its format, language, sources and shards."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, Self

from workbench.building.cache import digest
from workbench.corpus.assembly import Merges, Origin
from workbench.errors import WorkbenchError
from workbench.files import PROJECT_FILE, write_atomically
from workbench.reading.document import Skipped

FORMAT = 1
FILE = PROJECT_FILE
SPARE = f"backups/{FILE}.spare"
# Raise it when the assembled columns change, so that cached ones are not used.
COLUMNS_VERSION = 1
IDENTIFIER = re.compile("[0-9a-f]{32}")


@dataclass
class Source:
    """A file that was added. It need not exist any more."""

    name: str
    path: str
    content: str
    """The digest of its bytes."""
    digest: str
    """Names its pieces in the shards. Copies of one file share it."""
    metadata: dict[str, str]
    documents: int = 0
    words: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    parsed: bool = False


@dataclass
class Wanted:
    """Inputs that a build was given and has not read yet."""

    paths: list[str]
    text_column: str | None
    sample: bool


@dataclass
class Manifest:
    folder: Path
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    language: str | None = None
    sources: list[Source] = field(default_factory=list)
    shards: dict[str, list[str]] = field(default_factory=dict)
    """The digests of the sources in each shard."""
    wanted: Wanted | None = None
    earlier: str | None = None
    """The cache as it was before text was last added."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not folder.exists():
            raise WorkbenchError(
                f"There is no project at “{folder}”: check the path, or make one with "
                "`workbench build PROJECT TEXTS`."
            )
        if not is_project(folder):
            raise WorkbenchError(
                f"“{folder}” is not a project: choose the folder that holds {FILE}, or make a "
                "project with `workbench build`."
            )
        _refuse_links(folder)
        for path in (folder / FILE, folder / SPARE):
            try:
                return cls._parse(folder, json.loads(path.read_bytes()))
            except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
                continue
        raise WorkbenchError(
            f"“{folder / FILE}” is damaged: build a new project and copy decisions.sqlite into it."
        )

    @classmethod
    def _parse(cls, folder: Path, stored: dict[str, Any]) -> Self:
        if stored.pop("format") > FORMAT:
            raise WorkbenchError(
                f"“{folder}” was saved by a newer Lexicon Workbench: update the program to open it."
            )
        for source in stored["sources"]:
            source["skipped"] = [
                Skipped(**skipped | {"columns": tuple(skipped["columns"])})
                for skipped in source["skipped"]
            ]
        stored["sources"] = [Source(**source) for source in stored["sources"]]
        stored["wanted"] = stored["wanted"] and Wanted(**stored["wanted"])
        manifest = cls(folder, **stored)
        # These become file names, and the project may have come from someone else.
        names = [manifest.id, manifest.earlier or manifest.id, *manifest.shards]
        if not all(map(IDENTIFIER.fullmatch, names)):
            raise ValueError("not an identifier")
        return manifest

    def save(self) -> None:
        stored = {name: value for name, value in vars(self).items() if name != "folder"}
        content = json.dumps({"format": FORMAT, **stored}, default=vars).encode()
        write_atomically(self.folder / FILE, content)
        (self.folder / SPARE).parent.mkdir(exist_ok=True)
        write_atomically(self.folder / SPARE, content)

    def shard_path(self, name: str) -> Path:
        return self.folder / "corpus" / f"{name}.npz"

    def unparsed_path(self, name: str) -> Path:
        """The text of a shard that has been read and is yet to be annotated."""
        return self.folder / "corpus" / f"{name}.unparsed"

    @property
    def unfinished(self) -> bool:
        return bool(self.wanted) or not all(source.parsed for source in self.sources)

    def origins(self) -> dict[str, Origin]:
        """The sources that make up the corpus now, by digest; of copies, the first by name."""
        ready = [source for source in self.sources if source.parsed and source.documents]
        ready.sort(key=lambda source: (source.name, source.path), reverse=True)
        return {source.digest: Origin(source.name, source.metadata) for source in ready}

    def cache_folder(self, merges: Merges) -> Path:
        """Named after all that its contents depend on."""
        state = (
            COLUMNS_VERSION,
            self.language,
            sorted(self.origins().items()),
            sorted(merges.items()),
        )
        return self.folder / "cache" / digest(json.dumps(state))


def is_project(folder: Path) -> bool:
    return (folder / FILE).is_file() or (folder / SPARE).is_file()


def _refuse_links(folder: Path) -> None:
    """A link in a project that someone sent would make us write outside it."""
    folders = [folder / name for name in ("cache", "corpus", "backups")]
    top = [*folder.glob("decisions.sqlite*"), folder / "build.lock", folder / FILE, *folders]
    for path in chain(top, *(_entries(own, depth=2) for own in folders)):
        if path.is_symlink():
            raise WorkbenchError(
                f"“{Path(path)}” is a link to somewhere else, which a project may not hold: "
                "replace it with a copy."
            )


def _entries(folder: Path, depth: int) -> Iterator[Path | os.DirEntry[str]]:
    """Unlike paths, these know their type, which saves two system calls for each shard."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            yield entry
            if depth > 1 and entry.is_dir():
                yield from _entries(Path(entry), depth - 1)
