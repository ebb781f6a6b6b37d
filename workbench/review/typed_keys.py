"""From the cells that someone typed to a key and a verdict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from workbench.corpus.headwords import fold
from workbench.errors import NotReady, WorkbenchError
from workbench.keys import KINDS, VERDICTS, Key, pos_spelt
from workbench.models.model import Settings
from workbench.models.registry import model_class
from workbench.reading.tables import Table
from workbench.reading.text import normalise
from workbench.review.workspace import Workspace, corpus_if_built
from workbench.spreadsheet import unguard

Result = TypeVar("Result")

ROWS_NAMED = 10
_KINDS = {name: kind for kind in KINDS for name in (kind, kind.removesuffix("s"), f"{kind}s")}
_VERDICTS = {"accepted": "accept", "rejected": "reject"}


def _keyword(typed: str) -> str:
    return fold(normalise(typed)).rstrip(".")


def kind_of(typed: str) -> str:
    if (kind := _KINDS.get(_keyword(typed))) is None:
        raise WorkbenchError(f"“{typed}” is no kind: use one of {', '.join(KINDS)}.")
    return kind


def pos_of(typed: str, allowed: Sequence[str]) -> str:
    """May be left out where only one is allowed."""
    name = _keyword(typed)
    pos = pos_spelt(name) if name or len(allowed) > 1 else allowed[0]
    if pos is None or pos not in allowed:
        raise WorkbenchError(f"“{typed}” is no part of speech here: use {' or '.join(allowed)}.")
    return pos


def verdict_of(typed: str, kind: str) -> str:
    name = _keyword(typed)
    if (verdict := _VERDICTS.get(name, name)) not in VERDICTS[kind]:
        raise WorkbenchError(
            f"“{typed}” is no verdict for {kind}: use one of {', '.join(VERDICTS[kind])}."
        )
    return verdict


class KeyReader:
    """Brings keys to their stored form. One that the journal or the corpus has is left alone."""

    def __init__(self, project: Workspace) -> None:
        self._project = project
        self._corpus, self._lemmatise = corpus_if_built(project), project.lemmatise

    def __call__(self, kind: str, headword: str, pos: str, item: str) -> Key:
        model = model_class(kind)
        exact = Key(kind, headword, pos_of(pos, model.parts_of_speech), item)
        if self._project.journal.record(exact):
            return exact
        typed = exact._replace(headword=normalise(headword), item=normalise(item))
        if not (typed.headword and typed.item):
            raise WorkbenchError("the headword or the item is empty: fill it in.")
        try:
            key = model.normalise(typed, self._lemmatise)
        except WorkbenchError:
            if self._known(typed):
                return typed
            raise
        return typed if key != typed and self._known(typed) else key

    def _known(self, key: Key) -> bool:
        if self._project.journal.record(key):
            return True
        if self._corpus is None or self._corpus.lemma.code(key.headword) < 0:
            return False
        model = self._project.proposals(key.kind).model
        return not model.obstacle(Settings()) and model.lists(key)


def read_rows(
    path: Path, table: Table, read: Callable[[dict[str, str]], Iterable[Result]]
) -> Iterator[tuple[int, Result]]:
    """What `read` makes of each row, with its number. Malformed rows are reported at the end."""
    faults: dict[int, WorkbenchError] = {}
    for number, cells in zip(table.numbers, table.rows, strict=True):
        try:
            for result in read(dict(zip(table.columns, map(unguard, cells), strict=True))):
                yield number, result
        except NotReady:
            raise
        except WorkbenchError as error:
            faults.setdefault(number, error)
    if faults:
        first, *others = faults
        named = ", ".join(map(str, others[:ROWS_NAMED]))
        more = f" and {len(others) - ROWS_NAMED:,} more" if len(others) > ROWS_NAMED else ""
        also = f" (and row{'s' * (len(others) > 1)} {named}{more})" if others else ""
        raise WorkbenchError(
            f"Nothing was imported from “{path}” because of row {first}{also}: {faults[first]}"
        )
