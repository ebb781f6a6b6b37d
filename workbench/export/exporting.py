"""From a project to a file."""

import gc
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.export.composition import compose
from workbench.export.entry import Headword, Lexicon
from workbench.export.formats import FORMATS, format_name
from workbench.export.scope import decisions_within
from workbench.review.workspace import Workspace


def lexicon_of(
    project: Workspace,
    name: str,
    headwords: Collection[Headword] | None,
    kinds: Collection[str],
    draft: bool,
) -> Lexicon:
    """With as much as the format of this name holds."""
    entries = compose(project, headwords, kinds, draft)
    decisions = decisions_within(project.journal, headwords, kinds) if name == "json" else ()
    title = project.folder.resolve().name or "Lexicon"
    return Lexicon(title, project.language or "und", entries, decisions, draft)


def export(
    project: Workspace,
    path: Path,
    format: str | None,
    headwords: Iterable[Headword] | None,
    kinds: Collection[str],
    draft: bool,
    protected: Iterable[Path],
) -> int:
    """`protected` are the files and folders that an export must not overwrite or write into."""
    name, target = format_name(path, format), path.resolve()
    if target.is_dir():
        raise WorkbenchError(f"“{path}” is a folder: give the name of a file.")
    if not target.parent.is_dir():
        raise WorkbenchError(f"There is no folder “{path.parent}”: make it, or choose another.")
    if target.exists() and not target.is_file():
        raise WorkbenchError(f"“{path}” is not an ordinary file: give the name of one.")
    if not {target, *target.parents}.isdisjoint(protected):
        raise WorkbenchError(
            f"“{path}” belongs to the project or is one of its texts: choose another name."
        )
    project.journal.refresh()
    chosen = None if headwords is None else list(headwords)
    with _collector_paused():
        lexicon = lexicon_of(project, name, chosen, kinds, draft)
        FORMATS[name].save(lexicon, target)
        count = len(lexicon.entries)
        del lexicon
    return count


@contextmanager
def _collector_paused() -> Iterator[None]:
    """An export makes millions of objects and no cycles; looking for some would only slow it."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
