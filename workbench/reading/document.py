"""What every reader takes and yields."""

from dataclasses import dataclass, field
from pathlib import Path

from workbench.tokens import Tokens


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str
    """The path as users see it: from the input that they gave, with forward slashes."""
    metadata: dict[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """0 if it cannot be found: reading it will name the cause."""
        try:
            return self.path.stat().st_size
        except OSError:
            return 0


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    """Text that is plainly in another language is skipped; None accepts all."""
    text_column: str | None = None


@dataclass(frozen=True)
class Document:
    """Raw `paragraphs` or ready `tokens`: exactly one of them, and never empty."""

    title: str
    metadata: dict[str, str] = field(default_factory=dict)
    paragraphs: list[str] = field(default_factory=list)
    """Clean text: NFC, single spaces, none at either end, no line breaks."""
    tokens: Tokens | None = None
    """Columns that the file lacks are UNSET throughout; without `dep`, `head` is all 0."""


@dataclass(frozen=True)
class Skipped:
    """A file, or a part of one, that was left out."""

    file: str
    reason: str
    columns: tuple[str, ...] = ()
    """The columns to choose from, when it is unclear which one holds the text."""
