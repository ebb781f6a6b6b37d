"""What a build is asked to do, and what it says while it runs."""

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
    """"corpus" or a kind, when that has just become usable."""


@dataclass(frozen=True)
class Report:
    files: int
    """How many were read."""
    known: int
    """How many the project had already, under this name or another."""
    skipped: list[Skipped]
    repeated_paragraphs: int


Listener = Callable[[Progress], None]
