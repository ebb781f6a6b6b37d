"""What the libraries' exceptions mean to someone who added a file."""

import gzip
import lzma
import zipfile
import zlib

from workbench.errors import DISK_FULL, WorkbenchError, explain


def describe_failure(error: Exception) -> str:
    """One sentence with the cause and the cure. A full disk is no fault of the file's."""
    if explain(error) == DISK_FULL:
        raise error
    match error:
        case WorkbenchError():
            return str(error)
        case (
            EOFError() | zipfile.BadZipFile() | gzip.BadGzipFile() | lzma.LZMAError() | zlib.error()
        ):
            return "It is cut off or damaged; copy or download it again."
        case FileNotFoundError():
            return "It does not exist; check the name and the folder."
        case IsADirectoryError():
            return "It is a folder; name a file inside it."
        case PermissionError():
            return "It may not be opened; close any program that uses it, or check its permissions."
        case MemoryError():
            return "It is too large for this computer's memory; split it into smaller files."
    detail = " ".join(str(error).split())[:120] or type(error).__name__
    return f"It is damaged ({detail}); open it in the program that made it and save it again."
