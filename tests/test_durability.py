"""No decision is lost, shown on real processes and files."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from workbench.building.manifest import FILE
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.project import Project

IMPORTED_ROWS = 300
WORK = f"""
import itertools, sys
from pathlib import Path
from workbench.keys import Key
from workbench.project import Project

folder, job, name = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
project = Project.open(folder)
print("ready", flush=True)
for turn in itertools.islice(itertools.count(), int(sys.argv[4])):
    headword = f"{{name}}x{{turn}}"
    file = folder.parent / f"{{headword}}.{{'txt' if job == 'build' else 'csv'}}"
    if job == "import":
        rows = [f"similarity,{{headword}},noun,w{{n}},accept" for n in range({IMPORTED_ROWS})]
        file.write_text("\\n".join(["kind,headword,pos,item,verdict", *rows]))
        project.import_decisions(file)
    else:
        project.edits.decide({{Key("similarity", headword, "noun", "w0"): "accept"}})
    print(headword, flush=True)
    if job == "build":
        file.write_text(f"The committee gave {{headword}} a second chance.")
        project.build([file])
"""


def start(folder, job, name, turns=10**6):
    command = [sys.executable, "-c", WORK, folder, job, name, str(turns)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def decisions_by_headword(folder):
    counts = {}
    with Project.open(folder) as project:
        for key in project.verdicts("similarity"):
            counts[key.headword] = counts.get(key.headword, 0) + 1
        assert len(project.search("the"))
    return counts


def test_kills_lose_no_confirmed_decision(folder, request):
    chance = random.Random(1)
    confirmed = {}
    for kill in range(request.config.getoption("--kills")):
        job = ("verdict", "import", "build")[kill % 3]
        process = start(folder, job, f"{job}{kill}")
        time.sleep(chance.uniform(0, 5 if job == "build" else 0.4))
        process.kill()
        size = IMPORTED_ROWS if job == "import" else 1
        lines = process.communicate()[0].splitlines(keepends=True)
        confirmed |= {line.strip(): size for line in lines if line.endswith("\n")}
        found = decisions_by_headword(folder)
        assert confirmed.items() <= found.items()
        assert set(found.values()) <= {1, IMPORTED_ROWS}, "an import was applied in part"
    assert confirmed
    with Project.open(folder) as project:
        project.build()
        assert not project.stale


def test_two_processes_write_at_once(folder):
    for process in [start(folder, "verdict", name, turns=40) for name in ("a", "b")]:
        process.communicate()
        assert process.returncode == 0
    assert len(decisions_by_headword(folder)) == 80


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def decisions(tmp_path):
    rows = [f"similarity,tax,noun,w{n},accept" for n in range(2000)]
    (tmp_path / "decisions.csv").write_text("\n".join(["kind,headword,pos,item,verdict", *rows]))
    return tmp_path / "decisions.csv"


def run_after(preparation, *arguments):
    """Run a command after some code. Its modules are imported first, while they can be."""
    program = (
        "import os, resource, sys, workbench.cli.commands, workbench.building.build\n"
        f"{preparation}\nsys.exit(workbench.cli.main())"
    )
    command = [sys.executable, "-B", "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_gives_a_message_and_damages_nothing(folder, decisions, tmp_path):
    with Project.open(folder) as project:
        project.edits.decide({Key("frames", "give", "verb", "NP NP"): "accept"})
    (tmp_path / "more.txt").write_text(" ".join(f"We saw {n} boats." for n in range(5000)))
    # To a program, a limit on the size of files is a disk that fills up in the middle of a write.
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    for arguments in (["import", folder, decisions], ["build", folder, tmp_path / "more.txt"]):
        result = run_after(limit, *arguments)
        assert result.returncode == 1 and "The disk is full" in result.stderr
        with Project.open(folder) as project:
            assert (project.info()["decisions"], project.info()["documents"]) == (1, 12)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
def test_a_read_only_project_can_be_read_and_says_why_it_cannot_be_changed(folder, decisions):
    before = contents(folder)
    for path in [*folder.rglob("*"), folder]:
        path.chmod(0o555)
    # Root gives up its right to ignore permissions: capset(2), version 3, with empty sets.
    humble = "import ctypes as c; c.CDLL(None).capset((c.c_int*2)(0x20080522), (c.c_int*6)())"
    try:
        assert "NP NP" in run_after(humble, "list", folder, "frames", "give").stdout
        for arguments in (["import", folder, decisions], ["build", folder, decisions]):
            result = run_after(humble, *arguments)
            assert result.returncode == 1 and "read-only" in result.stderr
    finally:
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o755)
    assert contents(folder) == before


def test_a_project_needs_no_source_file(folder, tmp_path):
    manifest = json.loads((folder / FILE).read_text())
    for source in manifest["sources"]:
        source["path"] = str(tmp_path / "moved" / source["name"])
    (folder / FILE).write_text(json.dumps(manifest))
    shutil.rmtree(folder / "cache")
    with Project.open(folder) as project:
        assert project.info()["documents"] == 12
        with pytest.raises(WorkbenchError, match="does not exist"):
            project.build([project.sources[0].path])


def test_a_newer_project_is_refused_untouched(folder):
    (folder / FILE).write_text('{"format": 2, "texts": []}')
    before = contents(folder)
    for enter in (Project.open, Project.create, Project.restore):
        with pytest.raises(WorkbenchError, match="newer"):
            enter(folder)
    assert contents(folder) == before


def test_a_damaged_list_of_sources_is_read_from_its_spare(folder):
    (folder / FILE).write_text('{"format": 1, "sour')
    with Project.open(folder) as project:
        assert len(project.sources) == 12


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("name", ["cache", "backups/old", "decisions.sqlite-journal"])
def test_a_project_with_a_link_out_of_it_is_refused(folder, tmp_path, name):
    shutil.rmtree(folder / "cache")
    (folder / name).symlink_to(tmp_path)
    with pytest.raises(WorkbenchError, match="is a link"):
        Project.open(folder)


def test_a_name_in_a_project_cannot_lead_out_of_it(folder):
    shutil.rmtree(folder / "backups")
    manifest = json.loads((folder / FILE).read_text())
    (folder / FILE).write_text(json.dumps(manifest | {"shards": {"../../outside": []}}))
    with pytest.raises(WorkbenchError, match="damaged"):
        Project.open(folder)
