"""The journal's SQLite file: creating, checking, backing up and restoring it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from workbench.errors import DISK_FULL, DamagedDecisions, WorkbenchError
from workbench.files import replacing

FILE = "decisions.sqlite"
BACKUPS = "backups"
BACKUPS_KEPT = 10
STAMP = "%Y%m%d-%H%M%S-%f"
WAIT_SECONDS = 30


@contextmanager
def translated(project: Path) -> Iterator[None]:
    """Turn SQLite's failures into sentences."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise WorkbenchError(DISK_FULL) from error
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            raise WorkbenchError(
                f"“{project}” is read-only, so this was not saved: "
                "copy the project to a folder that you can write to."
            ) from error
        if code == sqlite3.SQLITE_BUSY:
            raise WorkbenchError(
                "Another program is holding the decisions, so this was not saved: try again."
            ) from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged(project) from error
        raise


def connect(project: Path) -> sqlite3.Connection:
    path = project / FILE
    with translated(project):
        if not path.exists() and not backups(project):
            _create(path)
        if not _is_sound(path):
            raise _damaged(project)
        return _open(path)


def backups(project: Path) -> list[Path]:
    """Newest first."""
    return sorted((project / BACKUPS).glob("decisions-*.sqlite"), reverse=True)


def back_up(project: Path) -> None:
    (project / BACKUPS).mkdir(exist_ok=True)
    with translated(project):
        if not _is_sound(project / FILE):
            raise _damaged(project)
        _copy(project / FILE, project / BACKUPS / f"decisions-{datetime.now(UTC):{STAMP}}.sqlite")
    for old in backups(project)[BACKUPS_KEPT:]:
        old.unlink(missing_ok=True)


def restore(project: Path) -> None:
    """Put the newest sound backup in place of a damaged journal, which is set aside."""
    path = project / FILE
    with translated(project):
        if _is_sound(path):
            raise WorkbenchError("The decisions are not damaged, so nothing was restored.")
        aside = f"damaged-{datetime.now(UTC):{STAMP}}"
        for damaged in project.glob(f"{FILE}*"):
            damaged.rename(damaged.with_name(f"{aside}-{damaged.name}"))
        if backup := _newest_sound_backup(project):
            _copy(backup, path)
        else:
            _create(path)


def _damaged(project: Path) -> DamagedDecisions:
    outcome = "start again without them, as there is no backup"
    if backup := _newest_sound_backup(project):
        outcome = f"go back to the backup of {datetime.fromtimestamp(backup.stat().st_mtime):%c}"
    return DamagedDecisions(
        f"The decisions in “{project}” are damaged: `workbench restore` will {outcome}."
    )


def _newest_sound_backup(project: Path) -> Path | None:
    return next(filter(_is_sound, backups(project)), None)


def _open(path: Path) -> sqlite3.Connection:
    # The default rollback journal keeps the decisions in one file, which is safe to copy.
    connection = sqlite3.connect(path, WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def _create(path: Path) -> None:
    with replacing(path) as scratch, closing(_open(scratch)) as connection:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        connection.executescript(f"BEGIN; {schema} COMMIT;")


def _copy(source: Path, target: Path) -> None:
    with (
        replacing(target) as scratch,
        closing(_open(source)) as old,
        closing(_open(scratch)) as new,
    ):
        old.backup(new)


def _is_sound(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with closing(_open(path)) as connection:
            objects = connection.execute(
                "SELECT type, name FROM sqlite_schema WHERE type != 'index' ORDER BY name"
            ).fetchall()
            # A trigger or a view would be code that came with the project.
            return objects == [("table", "events"), ("table", "steps")] and (
                connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
            )
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return False
        raise
