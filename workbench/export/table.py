"""The lexicon as a table with a row an item, for CSV and XLSX. `import` reads it again."""

from collections.abc import Iterator, Sequence
from typing import IO

from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon, Sense
from workbench.keys import ENTRY, Key
from workbench.spreadsheet import Cell, write_csv

COLUMNS = (
    *("kind", "headword", "pos", "item", "verdict", "label", "count", "share"),
    *("example", "source", "note", "reviewer", "time", "status", "relation", "members"),
    *("entry", "sense", "definition", "register", "domain"),
)


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    write_csv(stream, [COLUMNS, *rows(lexicon)])


def rows(lexicon: Lexicon) -> Iterator[Sequence[Cell]]:
    """A decision that stands in two entries gets one row, so that it is edited in one place."""
    entries = [entry for main in lexicon.entries for entry in main.with_subentries()]
    listed: set[Key] = {item.key for entry in entries for item in entry.items if item.at_home}
    for entry in entries:
        for number, sense in enumerate(entry.senses, 1):
            place = (entry.headword, number, sense.definition, sense.register, sense.domain)
            items = [item for item in sense.items if item.at_home or item.key not in listed]
            listed.update(item.key for item in items)
            note = entry.note if number == 1 else ""
            if note or sense.examples or (not items and (sense.definition or sense.labels)):
                yield (*_sense_cells(entry, sense, note), *place)
            for item in items:
                yield (*_item_cells(item), *place)


def _sense_cells(entry: Entry, sense: Sense, note: str) -> tuple[Cell, ...]:
    return (
        *(ENTRY, entry.headword, entry.pos, "", "", "", entry.frequency, None),
        *(*_example_cells(sense.examples), note, "", "", "", "", ""),
    )


def _item_cells(item: Item) -> tuple[Cell, ...]:
    fact = item.fact
    share = None if fact.share is None else round(float(fact.share), 4)
    status = UNREVIEWED if item.unreviewed else "accepted"
    return (
        *(*item.key, item.verdict, fact.label, int(fact.count), share),
        *(*_example_cells(item.examples), item.note, item.reviewer, item.time, status),
        *(fact.relation, ", ".join(fact.members)),
    )


def _example_cells(examples: Sequence[Example]) -> tuple[str, str]:
    return "\n".join(e.text for e in examples), "\n".join(e.citation for e in examples)
