"""An assembled corpus and its models' tables on disk. All of it can be computed again."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from workbench.arrays import Arrays, load_arrays, save_arrays
from workbench.corpus.store import Corpus
from workbench.errors import WorkbenchError
from workbench.models.table import Table


def digest(text: str | bytes) -> str:
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:32]


class Cache:
    def __init__(self, folder: Path, compute: Callable[[Path, Table], None] | None = None) -> None:
        """`compute` stands in for `compute_table`, to run it in another process."""
        self.folder = folder
        self.columns = folder / "columns"
        self._compute = compute or compute_table
        self._corpus: Corpus | None = None
        self._tables: dict[Table, Arrays] = {}

    def corpus(self) -> Corpus | None:
        if self._corpus is None and (arrays := load_arrays(self.columns)) is not None:
            self._corpus = Corpus(arrays)
        return self._corpus

    def path(self, table: Table) -> Path:
        return self.folder / f"{table.name}-{digest(table.recipe)[:12]}"

    def has(self, table: Table) -> bool:
        if table not in self._tables and (arrays := load_arrays(self.path(table))) is not None:
            self._tables[table] = arrays
        return table in self._tables

    def load(self, table: Table) -> Arrays:
        if not self.has(table):
            self._compute(self.folder, table)
        if not self.has(table):
            raise WorkbenchError("The project changed meanwhile: try again.")
        return self._tables[table]


def compute_table(folder: Path, table: Table) -> None:
    cache = Cache(folder)
    corpus = cache.corpus()
    if corpus is not None:
        needs = [cache.load(need) for need in table.needs]
        save_arrays(cache.path(table), table.compute(corpus, *needs, *table.arguments).items())
