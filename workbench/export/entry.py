"""The one entry type that every format is written from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from workbench.corpus.headwords import fold
from workbench.corpus.lines import Mark
from workbench.keys import POS_TAGS, Key
from workbench.models.model import Fact
from workbench.review.decision_file import Decision

Headword = tuple[str, str]
"""A lemma and its part of speech."""

UNREVIEWED = "unreviewed"
_NOT_IN_NAMES = re.compile("[^A-Za-z0-9]")


class Example(NamedTuple):
    id: str
    text: str
    marks: tuple[Mark, ...]
    title: str
    source: str
    metadata: dict[str, str]
    pinned: bool = False
    original: str = ""
    """The corpus's wording, if the user shortened it."""

    @property
    def citation(self) -> str:
        """The document's title, with its file if the title does not name it."""
        if self.title and self.source and self.title not in self.source:
            return f"{self.title} ({self.source})"
        return self.source or self.title

    def pieces(self) -> Iterator[tuple[str, str | None]]:
        """The text in stretches, each with the label of its mark if it has one."""
        place = 0
        for start, end, label in self.marks:
            if place <= start < end:
                yield self.text[place:start], None
                yield self.text[start:end], label
                place = end
        yield self.text[place:], None


class Item(NamedTuple):
    """An accepted decision, or in a draft a proposal, as it stands under one headword."""

    key: Key
    verdict: str
    """Empty for an unreviewed proposal."""
    fact: Fact
    examples: tuple[Example, ...] = ()
    note: str = ""
    reviewer: str = ""
    time: str = ""

    @property
    def kind(self) -> str:
        return self.key.kind

    @property
    def unreviewed(self) -> bool:
        return not self.verdict

    @property
    def at_home(self) -> bool:
        """Whether it stands under the headword that it was decided under."""
        return self.fact[:2] == self.key[1:3]

    @property
    def sense_examples(self) -> list[Example]:
        """A similar word's best line does not have the headword in it, so only a pin counts."""
        return [e for e in self.examples if e.pinned or self.kind != "similarity"]

    def id_in(self, entry: "Entry") -> str:
        digest = blake2b("\t".join([*self.key, self.fact.value]).encode(), digest_size=6)
        return f"{entry.id}.i{digest.hexdigest()}"


@dataclass(slots=True)
class Sense:
    id: str = ""
    """Empty in an entry that the user has not divided."""
    definition: str = ""
    register: str = ""
    domain: str = ""
    items: list[Item] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    """Those that illustrate the sense, and none of its items."""

    @property
    def labels(self) -> list[str]:
        return [label for label in (self.register, self.domain) if label]

    def id_in(self, entry: "Entry") -> str:
        return f"{entry.id}.s{name_part(self.id)}"


@dataclass(slots=True)
class Entry:
    id: str
    """Made from the words alone. It is an XML name, and a local name in Turtle."""
    headword: str
    pos: str
    senses: list[Sense]
    """At least one; a verb that is only phrasal has an empty one."""
    frequency: int | None = None
    """None for a sub-entry."""
    note: str = ""
    variants: Sequence[str] = ()
    """The spellings that were merged into it."""
    subentries: list["Entry"] = field(default_factory=list)
    """Its phrasal verbs."""
    time: str = ""
    """When the last decision in it was made."""

    @property
    def items(self) -> list[Item]:
        """Without those of its sub-entries."""
        return [item for sense in self.senses for item in sense.items]

    def with_subentries(self) -> list["Entry"]:
        return [self, *self.subentries]


@dataclass(frozen=True)
class Lexicon:
    title: str
    language: str
    entries: list[Entry]
    decisions: Sequence[Decision] = ()
    """All that the user has said, for the format that loses nothing."""
    draft: bool = False


@lru_cache(maxsize=1000)
def name_part(text: str) -> str:
    """Text in letters, digits, "_" and "-". Unlike texts give unlike names."""
    return _NOT_IN_NAMES.sub(lambda odd: "_" if odd[0] == " " else f"-{ord(odd[0]):x}-", text)


def entry_id(headword: str, pos: str) -> str:
    return f"{pos}.{name_part(headword)}"


def dictionary_order(headword: Headword) -> tuple[str, str, int]:
    return fold(headword[0]), headword[0], list(POS_TAGS).index(headword[1])
