import json
import time

import pytest

from workbench.arrays import CHECKSUMS
from workbench.project import Project


@pytest.fixture(scope="session")
def fingerprint():
    """The checksum of every array of a project's corpus and models."""

    def take(folder):
        with Project.open(folder) as project:
            assert not project.stale
            cache = project.manifest.cache_folder({})
        return {p.parent.name: json.loads(p.read_text()) for p in cache.glob(f"*/{CHECKSUMS}")}

    return take


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return result

    return wait
