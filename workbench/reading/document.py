"""What every reader yields."""

from dataclasses import dataclass, field

from workbench.tokens import Tokens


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
