"""Failures that the user can cure."""

import errno
from pathlib import Path

from workbench.files import UNFINISHED

DISK_FULL = "The disk is full, so this was not saved: free some space and try again."


class WorkbenchError(Exception):
    """Its message is one sentence that names the cause and the cure."""


class NotReady(WorkbenchError):
    """A build has yet to make what was asked for."""


class DamagedDecisions(WorkbenchError):
    """The journal cannot be read; `Project.restore` replaces it with the newest backup."""


def explain(error: BaseException) -> str | None:
    """The sentence for a failure that is no fault of the program; None for any other."""
    if isinstance(error, WorkbenchError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory: close other programs and try again."
    if not isinstance(error, OSError):
        return None
    # numpy reports a short write without a number.
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "requested and" in str(error):
        return DISK_FULL
    path = Path(error.filename2 or error.filename or "the file")
    place = path.parent if path.name.endswith(UNFINISHED) else path
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"“{place}” is read-only, locked or not yours: use a folder that you can write to."
    return f"“{place}” cannot be used ({error.strerror or error}): check it and try again."
