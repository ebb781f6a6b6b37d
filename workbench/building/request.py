"""What a build is asked to do, and what it says while it runs."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.reading.document import Skipped


@dataclass(frozen=True)
class Request:
    """With nothing set, a build only finishes what is stale."""

    inputs: Sequence[Path] = ()
    sample: bool = False
    remove: Sequence[str] = ()
    """Sources or folders of them, by name or path."""
    language: str | None = None
    model: Path | None = None
    text_column: str | None = None
    jobs: int | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class Progress:
    stage: str
    share: float | None = None
    seconds_left: float | None = None
    arrived: str | None = None
    """What has just become usable: "corpus" or a kind."""


@dataclass(frozen=True)
class Report:
    files: int
    """How many were read."""
    known: int
    """How many the project had already, under this name or another."""
    skipped: list[Skipped]
    repeated_paragraphs: int


Listener = Callable[[Progress], None]


class Stage:
    """Reports one stage's progress, and estimates the time that it has left."""

    def __init__(self, name: str, listener: Listener) -> None:
        self._name, self._listener = name, listener
        self._total = self._done = 0.0
        self._first: tuple[float, float] | None = None

    def start(self, total: float = 0) -> None:
        self._total = total
        self._listener(Progress(self._name, 0.0 if total else None))

    def advance(self, amount: float, arrived: str | None = None) -> None:
        self._done += amount
        # The first result bears the cost of starting up, so the rate is measured after it.
        self._first = self._first or (time.monotonic(), self._done)
        seconds, done = time.monotonic() - self._first[0], self._done - self._first[1]
        left = (self._total - self._done) * seconds / done if done and seconds > 1 else None
        share = min(self._done / self._total, 1.0) if self._total else None
        self._listener(Progress(self._name, share, left, arrived))
