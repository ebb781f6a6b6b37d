"""What each command does: a call on `Project`, and printing its result."""

from __future__ import annotations

import json
import math
import os
import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.building.request import Request
from workbench.cli.output import ProgressLine, print_frame, print_table, say
from workbench.corpus.headwords import frequency
from workbench.errors import WorkbenchError
from workbench.keys import KINDS, Key
from workbench.models.model import Settings
from workbench.models.registry import model_class
from workbench.project import Project
from workbench.review.wording import plural

if TYPE_CHECKING:
    import pandas as pd

SKIPPED_SHOWN = 50
DEMO_HEADWORDS = (("tell", "verb"), ("protect", "verb"), ("tax", "noun"))
DEMO_ROWS = 6


def run_open(options: Namespace) -> None:
    from workbench.building.manifest import Manifest
    from workbench.cli.display import window_obstacle

    if options.project:
        Manifest.load(options.project)
    if obstacle := window_obstacle():
        raise WorkbenchError(
            f"The window cannot open, as {obstacle}: run this on a desktop, or see "
            "`workbench --help` for the commands that need none."
        )
    _open_window(options.project, None)


def run_demo(options: Namespace) -> None:
    from workbench.cli.display import window_obstacle
    from workbench.places import sample_folder

    folder = options.project or sample_folder()
    chosen = {"model": options.model, "jobs": options.jobs, "scheduler": options.scheduler}
    obstacle = window_obstacle()
    # Nobody could see or close an offscreen window.
    if os.environ.get("QT_QPA_PLATFORM") in ("offscreen", "minimal"):
        obstacle = "there is no display"
    if obstacle is None:
        return _open_window(folder, Request(sample=True, **chosen))
    with Project.create(folder) as project:
        _build(project, [], sample=True, **chosen)
        for headword, pos in DEMO_HEADWORDS:
            print(f"\n{headword}, {pos}")
            for kind in KINDS:
                rows = project.proposals(kind).summary(headword, pos).head(DEMO_ROWS)
                if len(rows):
                    print(f"  {kind + ':':<12}{'; '.join(rows['label'].unique())}")
    print(f'\nNo window was opened, as {obstacle}. On a desktop, run: workbench "{folder}"')


def _open_window(folder: Path | None, request: Request | None) -> None:
    from workbench.ui.app import run

    if status := run(folder, request):
        raise SystemExit(status)


def run_build(options: Namespace) -> None:
    from workbench.reading.sources import find_files

    # A mistyped path must not leave an empty project behind.
    find_files(path for path in options.inputs if not path.exists())
    with (Project.create if options.inputs else Project.open)(options.project) as project:
        names = ("remove", "language", "model", "text_column", "jobs", "scheduler")
        _build(project, options.inputs, **{name: getattr(options, name) for name in names})


def _build(project: Project, inputs: Sequence[Path], **chosen: object) -> None:
    with ProgressLine() as progress:
        report = project.build(inputs, progress, **chosen)
    for skipped in report.skipped[:SKIPPED_SHOWN]:
        say(f"Skipped {skipped.file}: {skipped.reason}")
    if len(report.skipped) > SKIPPED_SHOWN:
        say(f"{len(report.skipped):,} were skipped in all; `workbench info` lists them.")
    if report.known:
        say(f"Files that the project had already, counted once: {report.known:,}.")
    if report.repeated_paragraphs:
        say(f"Repeated paragraphs, counted once in the models: {report.repeated_paragraphs:,}.")
    info = project.info()
    tokens, documents = plural(info["tokens"], "token"), plural(info["documents"], "document")
    say(f"The project has {tokens} in {documents}.")


def run_info(options: Namespace) -> None:
    with Project.open(options.project) as project:
        print(json.dumps(project.info(), ensure_ascii=False, indent=2))


def run_list(options: Namespace) -> None:
    with Project.open(options.project) as project:
        settings = _settings(project, options)
        if not project.manifest.origins() and project.verdicts(options.kind):
            return _list_decisions(project, options)
        headword = options.headword and _headword(project, options)
        asked = (options.kind, headword, options.pos, settings)
        rows = project.candidates(*asked, everything=options.all, limit=options.limit)
        # Only a default length cuts a word's neighbours short, and a limit takes its place.
        is_ranking = options.kind == "similarity" and headword and settings.threshold is None
        if is_ranking and len(rows) < (options.limit or 0):
            rows = project.candidates(*asked, everything=True, limit=options.limit)
        _name_unused(options)
        print_frame(rows if options.all else rows.drop(columns="proposed"))
        if rows.empty and options.limit != 0:
            subject, cause = f" for “{headword}”" if headword else "", ""
            parts = _parts_of_speech(options)
            if len(project.candidates(*asked, everything=True, limit=1)):
                cause = "; --all adds what fell below the threshold"
            elif headword and not any(frequency(project.corpus, headword, pos) for pos in parts):
                cause = f": the corpus has no such {' or '.join(parts)}"
            say(f"Nothing is proposed{subject}{cause}.")


def _list_decisions(project: Project, options: Namespace) -> None:
    """Decisions outlast even the last of the texts."""
    typed = options.headword
    rows = [
        (*key, verdict, 0, "", key.item)
        for key, verdict in project.verdicts(options.kind).items()
        if not typed or key.headword in (typed, project.lemmatise(typed, key.pos))
        if options.pos in (None, key.pos)
    ]
    print_table([*Key._fields, "verdict", "count", "score", "label"], rows[: options.limit])


def _parts_of_speech(options: Namespace) -> Sequence[str]:
    return [options.pos] if options.pos else model_class(options.kind).parts_of_speech


def _headword(project: Project, options: Namespace) -> str:
    """The lemma of what was typed, under the part of speech where that is likeliest."""
    corpus, typed, choices = project.corpus, options.headword, _parts_of_speech(options)

    def merit(reading: tuple[str, str]) -> tuple[bool, int]:
        count = frequency(corpus, *reading)
        return count > 0 and reading[0] == typed.lower(), count

    return max(((project.lemmatise.of_phrase(typed, pos), pos) for pos in choices), key=merit)[0]


def run_score(options: Namespace) -> None:
    with Project.open(options.project) as project:
        columns, settings = model_class(options.kind).score_columns, _settings(project, options)
        rows = project.read_rows(options.file, columns)
        with _naming_the_row(options.file, rows, columns):
            scored = project.score(options.kind, rows, settings)
        _name_unused(options)
        names = list(scored.columns)
        for at, typed in enumerate(rows.attrs["headers"]):
            if names[at] == rows.columns[at]:
                names[at] = typed
        print_frame(scored.set_axis(names, axis="columns"))


def run_evaluate(options: Namespace) -> None:
    if not 0 <= options.f_weight <= 1:
        raise WorkbenchError("The weight of precision in F must be from 0 to 1: try 0.5.")
    with Project.open(options.project) as project:
        model, settings = model_class(options.kind), _settings(project, options)
        columns = [*model.score_columns, *model.gold_columns]
        gold = project.read_rows(options.gold, columns)
        with _naming_the_row(options.gold, gold, columns):
            measures = project.evaluate(options.kind, gold, settings, options.f_weight)
        _name_unused(options)
        print_table(
            ["measure", "value"],
            [(name, "undefined" if v is None else round(v, 4)) for name, v in measures.items()],
        )


@contextmanager
def _naming_the_row(file: Path, rows: pd.DataFrame, required: Sequence[str]) -> Iterator[None]:
    """Add the place to a model's complaint about the value that it quotes first."""
    try:
        yield
    except WorkbenchError as error:
        if not (quoted := re.search("“(.*?)”", message := str(error), re.DOTALL)):
            raise
        for cells in (rows[list(required)], rows):
            holds = cells.map(str.lower).eq(quoted[1].lower()).any(axis="columns")
            if holds.any():
                place = f"{file}, row {holds.idxmax()}"
                raise WorkbenchError(f"{place}: {message[0].lower()}{message[1:]}") from error
        raise


def _settings(project: Project, options: Namespace) -> Settings:
    if options.threshold is not None and math.isnan(options.threshold):
        raise WorkbenchError("--threshold must be a number: try one from the score column.")
    names = ("method", "space", "unit", "k", "alpha", "threshold")
    given = Settings(**{name: getattr(options, name) for name in names})
    return replace(given, cues=project.settings(options.kind).cues)


def _name_unused(options: Namespace) -> None:
    """A setting that changes nothing would pass for one that made no difference."""
    kind, method = options.kind, options.method
    is_lsi, has_space = method.startswith("lsi"), kind == "similarity"
    used = {
        "space": has_space,
        "unit": has_space or is_lsi,
        "k": is_lsi,
        "alpha": method in ("brent", "kl"),
        "threshold": options.command == "list"
        or (options.command == "evaluate" and kind != "compounds"),
    }
    if unused := [f"--{n}" for n in used if not used[n] and getattr(options, n) is not None]:
        asked = f"{options.command} {kind} --method {method}"
        say(f"Ignored {', '.join(unused)}: not used by `{asked}`.")


def run_search(options: Namespace) -> None:
    with Project.open(options.project) as project:
        hits = project.search(options.query)[: options.limit]
        print_table(hits.header, hits.rows(), right="left")


def run_import(options: Namespace) -> None:
    with Project.open(options.project) as project:
        if options.reference:
            items = plural(project.import_reference(options.file), "item")
            return say(f"The dictionary is now this project's reference, with {items}.")
        for line in project.import_decisions(options.file, options.on_conflict).lines():
            say(line)


def run_export(options: Namespace) -> None:
    with Project.open(options.project) as project:
        count = project.export(options.file, options.format, draft=options.draft)
        say(f"Entries written to {options.file}: {count:,}.")


def run_restore(options: Namespace) -> None:
    Project.restore(options.project)
    say("The decisions were restored. The damaged file is kept in the project's folder.")
