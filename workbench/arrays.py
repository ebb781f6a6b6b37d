"""Named arrays on disk: a folder of .npy files that appears whole or not at all."""

import json
import shutil
import uuid
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.files import UNFINISHED

Arrays = Mapping[str, NDArray[Any]]

CHECKSUMS = "checksums.json"
# Checking only the small arrays keeps opening instant; a build checks them all.
QUICK_CHECK_BYTES = 1 << 20


def save_arrays(folder: Path, arrays: Iterable[tuple[str, NDArray[Any]]]) -> None:
    """Arrays are written as they come, so a generator need hold only one at a time."""
    scratch = folder.with_name(f".{uuid.uuid4().hex}{UNFINISHED}")
    scratch.mkdir(parents=True)
    try:
        checksums = {}
        for name, array in arrays:
            np.save(scratch / f"{name}.npy", array, allow_pickle=False)
            checksums[name] = _checksum(array)
            del array
        (scratch / CHECKSUMS).write_text(json.dumps(checksums))
        # Another process may have saved the same arrays meanwhile, and be reading them.
        if load_arrays(folder, thorough=True) is None:
            shutil.rmtree(folder, ignore_errors=True)
            scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def load_arrays(folder: Path, *, thorough: bool = False) -> Arrays | None:
    """Map the arrays into memory, read-only; None if they are missing or damaged."""
    arrays = {}
    try:
        for name, checksum in json.loads((folder / CHECKSUMS).read_bytes()).items():
            path = folder / f"{Path(name).name}.npy"
            array = np.asarray(np.lib.format.open_memmap(path, mode="r"))
            if (thorough or array.nbytes <= QUICK_CHECK_BYTES) and _checksum(array) != checksum:
                return None
            arrays[name] = array
    except Exception:  # numpy's header parser raises errors of many kinds
        return None
    return arrays


def _checksum(array: NDArray[Any]) -> int:
    return zlib.crc32(np.ravel(array, order="A").view(np.uint8).data)
