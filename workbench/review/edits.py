"""The user's edits. Each is one undo step, and gives the keys that it touched."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from workbench.corpus.lines import Line, Mark
from workbench.errors import WorkbenchError
from workbench.keys import ENTRY, KINDS, VERDICTS, Key
from workbench.review import fields
from workbench.review.fields import Pin, Sense
from workbench.review.journal import Change, Journal
from workbench.review.stored_keys import respelt


class Edits:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def decide(self, verdicts: Mapping[Key, str | None], *, bulk: bool = False) -> set[Key]:
        """None takes a verdict back. `bulk` marks verdicts that were given unseen."""
        changes = []
        for key, verdict in verdicts.items():
            if verdict is not None and verdict not in VERDICTS[key.kind]:
                raise WorkbenchError(
                    f"“{verdict}” is no verdict for {key.kind}: "
                    f"use one of {', '.join(VERDICTS[key.kind])}."
                )
            changes.append(Change(key, fields.VERDICT, verdict))
            changes.append(Change(key, fields.BULK, fields.YES if bulk and verdict else None))
        one = changes[0].key if len(verdicts) == 1 else None
        label = f"verdict on “{one.item}”" if one else f"{len(verdicts):,} verdicts"
        return self.journal.apply(label, changes)

    def note(self, key: Key, text: str) -> set[Key]:
        return self._set("note", [key], fields.NOTE, text if text.strip() else None)

    def rename(self, key: Key, name: str) -> set[Key]:
        return self._set("renaming", [key], fields.NAME, name.strip() or None)

    def strike(self, key: Key, line_id: str, struck: bool = True) -> set[Key]:
        return self._set("striking a line", [key], fields.STRUCK + line_id, _flag(struck))

    def pin(self, key: Key, line: Line) -> set[Key]:
        pin = self._pins(key).get(line.id, Pin.of(line))
        return self._set_pin("pinning an example", key, line.id, pin)

    def unpin(self, key: Key, line_id: str) -> set[Key]:
        return self._set("unpinning an example", [key], fields.PIN + line_id, None)

    def shorten(self, key: Key, line: Line, text: str) -> set[Key]:
        """Pin a line in the user's own wording. Its original is kept."""
        pin = self._pins(key).get(line.id, Pin.of(line))
        text = " ".join(text.split()) or pin.original
        shortened = replace(pin, text=text, marks=_follow(line.marks, line.text, text))
        return self._set_pin("editing an example", key, line.id, shortened)

    def add_sense(self, entry: Key) -> str:
        """Gives the new sense's id, which no colleague's sense can share."""
        orders = [sense.order for sense in fields.senses(self.journal.record(entry)).values()]
        sense_id = uuid.uuid4().hex[:8]
        self.set_sense(entry, sense_id, Sense(max(orders, default=0) + 1))
        return sense_id

    def set_sense(self, entry: Key, sense_id: str, sense: Sense) -> set[Key]:
        return self._set(
            "editing a sense", [entry], fields.DEFINES + sense_id, fields.encode(sense)
        )

    def remove_sense(self, entry: Key, sense_id: str) -> set[Key]:
        """Its items and examples stay: an unknown sense counts as the entry's first."""
        return self._set("removing a sense", [entry], fields.DEFINES + sense_id, None)

    def move(self, keys: Iterable[Key], sense_id: str) -> set[Key]:
        return self._set("moving to a sense", keys, fields.SENSE, sense_id or None)

    def move_example(self, key: Key, line: Line, sense_id: str) -> set[Key]:
        """Pin a line in a sense."""
        pin = replace(self._pins(key).get(line.id, Pin.of(line)), sense=sense_id)
        return self._set_pin("moving an example", key, line.id, pin)

    def mark_done(self, entry: Key, done: bool = True) -> set[Key]:
        return self._set(f"marking “{entry.headword}”", [entry], fields.DONE, _flag(done))

    def put_on_work_list(self, entries: Iterable[Key], listed: bool = True) -> set[Key]:
        return self._set("change to the work list", entries, fields.LISTED, _flag(listed))

    def draw(self, keys: Iterable[Key]) -> set[Key]:
        return self._set("drawing a sample", keys, fields.DRAWN, fields.YES)

    def merge_headword(self, entry: Key, into: str) -> set[Key]:
        """Count a variant as another lemma, and move its decisions there. A build must follow.

        Where both have a value for a field the target's holds, and the variant's stays in place.
        """
        old, pos = entry.headword, entry.pos
        into = merges(self.journal).get((into, pos), into)
        if into == old:
            raise WorkbenchError(f"“{old}” cannot be merged into itself: choose another headword.")
        changes = [change for move in moves_for_merge(self.journal, entry, into) for change in move]
        changes.append(Change(entry, fields.MERGED_INTO, into))
        return self.journal.apply(f"merging “{old}” into “{into}”", changes)

    def _pins(self, key: Key) -> dict[str, Pin]:
        return fields.pins(self.journal.record(key))

    def _set_pin(self, label: str, key: Key, line_id: str, pin: Pin) -> set[Key]:
        return self._set(label, [key], fields.PIN + line_id, fields.encode(pin))

    def _set(self, label: str, keys: Iterable[Key], field: str, value: str | None) -> set[Key]:
        return self.journal.apply(label, [Change(key, field, value) for key in keys])


def merges(journal: Journal) -> dict[tuple[str, str], str]:
    """(variant, part of speech) to the lemma at the end of its chain of merges."""
    direct = {
        (key.headword, key.pos): record[fields.MERGED_INTO].value
        for key, record in journal.records(ENTRY).items()
        if fields.MERGED_INTO in record
    }
    resolved = {}
    for variant, pos in sorted(direct):
        chain = [variant]
        while (chain[-1], pos) in direct and direct[chain[-1], pos] not in chain:
            chain.append(direct[chain[-1], pos])
        # Two colleagues may have merged in opposite directions; neither merge then holds.
        if (chain[-1], pos) not in direct:
            resolved[variant, pos] = chain[-1]
    return resolved


def moves_for_merge(journal: Journal, entry: Key, into: str) -> Iterator[tuple[Change, Change]]:
    """For each field that can follow a variant: its setting there, and its clearing here."""
    for kind in (ENTRY, *KINDS):
        for key, record in journal.records(kind).items():
            if kind == ENTRY:
                moved = Key.entry(into, entry.pos) if key == entry else key
            else:
                moved = respelt(key, entry.headword, into, entry.pos)
            if moved == key:
                continue
            for field, said in record.items():
                # An earlier merge of the variant says nothing about the target.
                if field == fields.MERGED_INTO:
                    continue
                if journal.value(moved, field) in (None, said.value):
                    yield Change(moved, field, *said), Change(key, field, None)


def _flag(on: bool) -> str | None:
    return fields.YES if on else None


def _follow(marks: Iterable[Mark], old: str, new: str) -> tuple[Mark, ...]:
    """The marks whose words are still there, at their new places."""
    blocks = SequenceMatcher(None, old.lower(), new.lower(), autojunk=False).get_matching_blocks()
    return tuple(
        Mark(mark.start + shift, mark.end + shift, mark.label)
        for mark in marks
        for block in blocks
        if block.a <= mark.start and mark.end <= block.a + block.size
        if mark.end + (shift := block.b - block.a) <= len(new)
    )
