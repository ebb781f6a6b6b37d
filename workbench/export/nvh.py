"""NVH, the indented `name: value` lines that Lexonomy imports."""

from collections.abc import Iterable, Iterator
from typing import IO

from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon
from workbench.export.markup import without_controls
from workbench.export.network import homograph_numbers
from workbench.export.wording import role

Node = tuple[int, str, object]
"""Its depth, its name and its value. A node without a value is left out."""

NAMES = {
    "frames": "frame",
    "attachment": "preposition",
    "selection": "collocate",
    "similarity": "related",
    "compounds": "compound",
}


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    homographs = homograph_numbers(lexicon.entries)
    for entry in lexicon.entries:
        # Lexonomy overwrites an entry with the next one of the same value.
        value = f"{entry.headword} ({entry.pos})" if entry.id in homographs else entry.headword
        lines = (
            f"{'  ' * depth}{name}: {text}\n"
            for depth, name, value in ((0, "entry", value), *_entry(entry, 1))
            if (text := " ".join(without_controls(str(value)).split()))
        )
        stream.write("".join(lines).encode())


def _entry(entry: Entry, depth: int) -> Iterator[Node]:
    yield depth, "pos", entry.pos
    yield from ((depth, "variant", variant) for variant in entry.variants)
    yield depth, "frequency", entry.frequency or ""
    yield depth, "note", entry.note
    for number, sense in enumerate(entry.senses, 1):
        yield depth, "sense", number
        yield depth + 1, "definition", sense.definition
        yield from ((depth + 1, "label", label) for label in sense.labels)
        yield from _examples(sense.examples, depth + 1)
        for item in sense.items:
            yield depth + 1, NAMES[item.kind], item.fact.label
            yield from _item(item, depth + 2)
    for subentry in entry.subentries:
        yield depth, "phrasal", subentry.headword
        yield from _entry(subentry, depth + 1)


def _item(item: Item, depth: int) -> Iterator[Node]:
    fact = item.fact
    if role(item) != NAMES[item.kind]:
        yield depth, "relation", role(item)
    if fact.value != fact.label:
        yield depth, "value", fact.value
    yield from ((depth, "member", member) for member in fact.members)
    yield depth, "count", fact.count
    if fact.share:
        yield depth, "share", f"{fact.share:.1%}"
    if item.unreviewed:
        yield depth, "label", UNREVIEWED
    yield depth, "note", item.note
    yield from _examples(item.examples, depth)


def _examples(examples: Iterable[Example], depth: int) -> Iterator[Node]:
    for example in examples:
        yield depth, "example", example.text
        yield depth + 1, "source", example.citation
