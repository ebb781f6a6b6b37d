"""The append-only journal of everything that the user has said, with undo and redo."""

import getpass
import logging
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.review import database

BACKUP_SECONDS = 120

TARGET = "kind, headword, pos, item, field"
INSERT = f"INSERT INTO events (step, {TARGET}, value, reviewer, time)"
REDO = f"{INSERT} SELECT ?, {TARGET}, value, reviewer, time FROM events WHERE step = ? ORDER BY id"
UNDO = f"""{INSERT}
    SELECT ?, e.kind, e.headword, e.pos, e.item, e.field,
           old.value, coalesce(old.reviewer, ''), coalesce(old.time, '')
    FROM events e LEFT JOIN events old ON old.id = (
        SELECT max(id) FROM events INDEXED BY events_by_target
        WHERE ({TARGET}) = (e.kind, e.headword, e.pos, e.item, e.field) AND step < e.step)
    WHERE e.step = ? ORDER BY e.id"""


class Said(NamedTuple):
    value: str
    reviewer: str
    time: str


Record = Mapping[str, Said]
"""What holds for one key now, by field."""


class Change(NamedTuple):
    key: Key
    field: str
    value: str | None
    """None clears the field."""
    reviewer: str | None = None
    time: str | None = None
    """These two default to the journal's reviewer and to now."""


class Step(NamedTuple):
    id: int
    label: str


class Journal:
    """Safe across threads and processes. The mappings that it returns never change."""

    def __init__(self, project: Path) -> None:
        self.reviewer = login_name()
        self._project = project
        self._connection = database.connect(project)
        self._lock = threading.RLock()
        self._records: dict[str, dict[Key, Record]] = {}
        self._undoable: list[Step] = []
        self._redoable: list[Step] = []
        self._last_step = 0
        self._backed_up_at = time.monotonic()
        self._unsaved = False
        self._backup: threading.Thread | None = None
        with database.translated(project):
            self._follow_steps()

    def records(self, kind: str) -> Mapping[Key, Record]:
        """The most recently changed come last. The same object, until something in it changes."""
        if kind not in self._records:
            with self._lock, database.translated(self._project):
                records: dict[Key, Record] = {}
                self._replay({kind: records}, "kind = ? AND +step <= ?", kind, self._last_step)
                self._records.setdefault(kind, records)
        return self._records[kind]

    def record(self, key: Key) -> Record:
        return self.records(key.kind).get(key, {})

    def value(self, key: Key, field: str) -> str | None:
        said = self.record(key).get(field)
        return said.value if said else None

    def apply(self, label: str, changes: Iterable[Change], *, undoable: bool = True) -> set[Key]:
        """Make one step, which is on disk when this returns. Gives the keys that changed."""
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        with self._transaction() as touched:
            rows = [
                (*key, field, value, self.reviewer if reviewer is None else reviewer, when or now)
                for key, field, value, reviewer, when in {c[:2]: c for c in changes}.values()
                if value != self.value(key, field)
            ]
            if rows:
                step = self._add_step("do" if undoable else "keep", label)
                self._connection.executemany(f"{INSERT} VALUES ({step}{', ?' * 8})", rows)
        return touched

    @property
    def undo_label(self) -> str | None:
        return self._undoable[-1].label if self._undoable else None

    @property
    def redo_label(self) -> str | None:
        return self._redoable[-1].label if self._redoable else None

    def undo(self) -> set[Key]:
        return self._repeat("undo", self._undoable, UNDO)

    def redo(self) -> set[Key]:
        return self._repeat("redo", self._redoable, REDO)

    def refresh(self) -> set[Key]:
        """Take in what was written since the last look, by any process; gives the keys."""
        with self._lock, database.translated(self._project):
            seen = self._last_step
            self._follow_steps()
            if seen == self._last_step:
                return set()
            span = ("step > ? AND step <= ?", seen, self._last_step)
            kinds = self._connection.execute(
                f"SELECT DISTINCT kind FROM events INDEXED BY events_by_step WHERE {span[0]}",
                span[1:],
            ).fetchall()
            copies = {kind: dict(self._records[kind]) for (kind,) in kinds if kind in self._records}
            touched = set(self._replay(copies, *span))
            self._records.update(copies)
            return touched

    def close(self) -> None:
        if self._backup:
            self._backup.join()
        if self._unsaved:
            self._back_up()
        with self._lock:
            self._connection.close()

    def _repeat(self, role: str, stack: list[Step], statement: str) -> set[Key]:
        with self._transaction() as touched:
            if stack:
                step = stack[-1]
                self._connection.execute(statement, (self._add_step(role, step.label), step.id))
        return touched

    @contextmanager
    def _transaction(self) -> Iterator[set[Key]]:
        touched: set[Key] = set()
        with self._lock, database.translated(self._project):
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                touched |= self.refresh()
                yield touched
            written = self.refresh()
            touched |= written
            self._unsaved |= bool(written)
            if self._unsaved and time.monotonic() - self._backed_up_at > BACKUP_SECONDS:
                self._backed_up_at = time.monotonic()
                self._backup = threading.Thread(target=self._back_up)
                self._backup.start()

    def _add_step(self, role: str, label: str) -> int | None:
        statement = "INSERT INTO steps (role, label) VALUES (?, ?)"
        return self._connection.execute(statement, (role, label)).lastrowid

    def _follow_steps(self) -> None:
        statement = "SELECT id, role, label FROM steps WHERE id > ? ORDER BY id"
        for step, role, label in self._connection.execute(statement, (self._last_step,)).fetchall():
            self._last_step = step
            if role == "do":
                self._undoable.append(Step(step, label))
                self._redoable.clear()
            elif role == "undo":
                self._redoable.append(self._undoable.pop())
            elif role == "redo":
                self._undoable.append(self._redoable.pop())

    def _replay(
        self, by_kind: Mapping[str, dict[Key, Record]], condition: str, *values: str | int
    ) -> list[Key]:
        """Apply the events that meet a condition to the kinds given; gives all their keys."""
        statement = f"SELECT {TARGET}, value, reviewer, time FROM events WHERE {condition}"
        keys = []
        for row in self._connection.execute(f"{statement} ORDER BY step, id", values).fetchall():
            keys.append(key := Key._make(row[:4]))
            if (records := by_kind.get(key.kind)) is not None:
                record = {**records.pop(key, {}), row[4]: Said._make(row[5:])}
                if row[5] is None:
                    del record[row[4]]
                if record:
                    records[key] = record
        return keys

    def _back_up(self) -> None:
        self._unsaved = False
        try:
            database.back_up(self._project)
        except (WorkbenchError, OSError):
            # The decisions themselves are safe, and the next write will name the cause.
            logging.getLogger(__name__).warning("The decisions were not backed up", exc_info=True)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "reviewer"
