"""Reading a colleague's decisions, from our JSON or from a table."""

from collections.abc import Iterator
from pathlib import Path

from workbench.keys import ENTRY, KINDS, SETTINGS, Key
from workbench.reading.tables import read_table
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.decision_file import is_json, read_decisions, stored_time
from workbench.review.edits import merges
from workbench.review.journal import Change, Journal
from workbench.review.merging import ImportPlan, Offer, plan_import
from workbench.review.stored_keys import respelt
from workbench.review.typed_keys import KeyReader, kind_of, read_rows, verdict_of
from workbench.review.workspace import Workspace

COLUMNS = ("kind", "headword", "pos", "item", "verdict")


def preview_import(project: Workspace, path: Path) -> ImportPlan:
    """What importing a file would do. Nothing is changed."""
    project.journal.refresh()
    if is_json(path):
        changes = read_decisions(path, project.language)
        offers = [Offer(change) for change in changes if _welcome(project.journal, change.key)]
    else:
        offers = _table_offers(project, path)
    follow = MergeFollower(project.journal)
    for place, (change, row) in enumerate(offers):
        if change.field != fields.MERGED_INTO and (key := follow(change.key)) != change.key:
            offers[place] = Offer(change._replace(key=key), row)
    return plan_import(project.journal, path.name, offers)


def _welcome(journal: Journal, key: Key) -> bool:
    """Settings come back from a backup, but a colleague's do not change work in progress."""
    return key.kind != SETTINGS or not (journal.record(key) or journal.records(key.item))


class MergeFollower:
    """Gives a key the spelling that the project's merges give it, unless the journal has it."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._merges = journal, merges(journal)

    def __call__(self, key: Key) -> Key:
        if not self._merges or self._journal.record(key).keys() - {fields.MERGED_INTO}:
            return key
        if key.kind == ENTRY:
            return key._replace(headword=self._merges.get((key.headword, key.pos), key.headword))
        for (old, pos), new in self._merges.items() if key.kind in KINDS else ():
            if old == key.headword or old in key.item:
                key = respelt(key, old, new, pos)
        return key


def _table_offers(project: Workspace, path: Path) -> list[Offer]:
    read_key = KeyReader(project)

    def changes(row: dict[str, str]) -> Iterator[Change]:
        if normalise(row["verdict"]):
            kind = kind_of(row["kind"])
            verdict = verdict_of(row["verdict"], kind)
            key = read_key(kind, row["headword"], row["pos"], row["item"])
            reviewer, time = (normalise(row.get(name, "")) for name in ("reviewer", "time"))
            change = Change(
                key, fields.VERDICT, verdict, reviewer or None, stored_time(time) or None
            )
            yield change
            if normalise(row.get("note", "")):
                yield change._replace(field=fields.NOTE, value=row["note"])

    rows = read_rows(path, read_table(path, COLUMNS), changes)
    return [Offer(change, number) for number, change in rows]
