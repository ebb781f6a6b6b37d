"""A recipe for arrays that are computed from the corpus once, and then cached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from workbench.arrays import Arrays


@dataclass(frozen=True)
class Table:
    """Stands for `compute(corpus, *arrays of each need, *arguments)`, run in a worker process."""

    name: str
    compute: Callable[..., Arrays]
    """A module-level function. It returns numeric arrays, the same ones on every run."""
    needs: tuple["Table", ...] = ()
    arguments: tuple[str | int | float, ...] = ()
    version: int = 1
    """Raise it when `compute` changes, so that cached results are not used."""

    @property
    def recipe(self) -> str:
        return repr((self.name, self.version, self.arguments, [t.recipe for t in self.needs]))


def with_needs(tables: Iterable[Table]) -> list[Table]:
    """The tables and all that they need, each once, a table after its needs."""
    return list(dict.fromkeys(t for table in tables for t in (*with_needs(table.needs), table)))
