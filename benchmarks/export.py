"""Exporting a large lexicon in every format, and importing it again.

    python benchmarks/export.py PROJECT [--entries N]

PROJECT is a built project; it is not changed. In a copy, the commonest headwords have their best
proposals of each kind accepted, until there are so many entries. Each export opens the copy
afresh, so its time includes reading the journal, the counts and the choice of every example.
"""

import argparse
import io
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import openpyxl

from workbench.export import table, xlsx
from workbench.export.entry import Lexicon
from workbench.export.formats import FORMATS
from workbench.export.scope import commonest_headwords
from workbench.keys import ACCEPTING, KINDS
from workbench.project import Project
from workbench.review.proposals import keys_of

ACCEPTED_OF_A_KIND = {"frames": 3, "attachment": 1, "selection": 1, "similarity": 1, "compounds": 1}


def copy_without_decisions(source: Path, target: Path) -> Path:
    def link(old: str, new: str) -> None:
        try:
            os.link(old, new)
        except OSError:
            shutil.copy(old, new)

    left_out = shutil.ignore_patterns("decisions*", "*.lock")
    return Path(shutil.copytree(source, target, ignore=left_out, copy_function=link))


def accept_proposals(project: Project, entries: int) -> None:
    headwords = set(commonest_headwords(project, entries))
    verdicts = {}
    for kind in KINDS:
        rows, model = project.candidates(kind), project.model(kind)
        best = rows.groupby(["headword", "pos"]).head(ACCEPTED_OF_A_KIND[kind])
        for key in keys_of(kind, best):
            if headwords.issuperset(model.entries(key, ACCEPTING[kind][0])):
                verdicts[key] = ACCEPTING[kind][0]
    project.edits.decide(verdicts, bulk=True)


def write_with_openpyxl(lexicon: Lexicon) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in (table.COLUMNS, *table.rows(lexicon)):
        sheet.append([None if cell == "" else cell for cell in row])
    workbook.save(io.BytesIO())


def measure(task: str, work: Callable[[], object]) -> None:
    wall, processor = time.perf_counter(), time.process_time()
    work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"| {task} | {wall:.1f} | {processor:.1f} |", flush=True)


def export(folder: Path, path: Path) -> None:
    with Project.open(folder) as project:
        project.export(path)


def import_into_copy(source: Path, path: Path) -> None:
    with Project.open(copy_without_decisions(source, path.with_name(f"{path.name}.p"))) as project:
        project.import_decisions(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--entries", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = copy_without_decisions(options.project, scratch / "project")
        with Project.open(folder) as project:
            accept_proposals(project, options.entries)
            entries = len(project.entries())
            print(f"{entries:,} entries from {project.info()['decisions']:,} accepted items\n")
        print("| Task | Seconds | CPU seconds |\n|---|---|---|")
        for each in FORMATS.values():
            measure(f"Export: {each.title}", partial(export, folder, scratch / f"a{each.ending}"))
        for ending in ("json", "csv"):
            work = partial(import_into_copy, options.project, scratch / f"a.{ending}")
            measure(f"Import: {ending.upper()}", work)
        with Project.open(folder) as project:
            lexicon = Lexicon("", "en", project.entries())
        measure("Writing the workbook alone", partial(xlsx.write, lexicon, io.BytesIO()))
        measure("The same with openpyxl, write-only", partial(write_with_openpyxl, lexicon))


if __name__ == "__main__":
    main()
