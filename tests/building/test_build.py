import json
import shutil

import numpy as np
import psutil
import pytest
from filelock import FileLock

from workbench.building import batches, intake
from workbench.building.background import Failure
from workbench.building.manifest import FILE
from workbench.building.request import Progress, Request
from workbench.errors import NotReady, WorkbenchError
from workbench.keys import KINDS, Key
from workbench.project import Project
from workbench.reading.document import Document
from workbench.tokens import Tokens


def stages_of(project, inputs=(), **options):
    news = []
    report = project.build(inputs, news.append, **options)
    return report, {progress.stage for progress in news}


def test_adding_parses_only_new_files_and_removing_parses_nothing(
    folder, built_folder, speeches, tmp_path, fingerprint
):
    extra = tmp_path / "extra"
    extra.mkdir()
    for name, text in [("a", "The zyzzyva hid."), ("b", "A quokka ran."), ("c", "A quokka ran.")]:
        (extra / f"{name}.txt").write_text(text)
    (extra / "broken.txt").write_bytes(bytes(range(256)) * 4)
    old = {path: path.stat().st_mtime_ns for path in folder.glob("corpus/*")}
    with Project.open(folder) as project:
        report, _ = stages_of(project, [speeches, extra])
        assert (report.files, report.known) == (2, 13)
        assert [skipped["file"] for skipped in project.info()["skipped"]] == ["extra/broken.txt"]
        assert len(project.search("quokka")) == 1
        assert old.items() < {p: p.stat().st_mtime_ns for p in folder.glob("corpus/*")}.items()
        assert project.earlier_model("frames").corpus.document_count == 12

        shutil.rmtree(extra)
        assert "Parsing" not in stages_of(project, remove=["a.txt", "extra/b.txt"])[1]
        assert (len(project.search("zyzzyva")), len(project.search("quokka"))) == (0, 1)
        assert not any(b"zyzzyva" in p.read_bytes() for p in folder.rglob("*") if p.is_file())
        project.build(remove=["extra"], jobs=1)
    assert fingerprint(folder) == fingerprint(built_folder)


def test_an_interrupted_build_goes_on_to_the_same_result(
    tmp_path, speeches, built_folder, fingerprint, wait_until
):
    with Project.create(tmp_path / "new", interactive=True) as project:
        build = project.start_build(Request([speeches], jobs=1))
        [first] = wait_until(lambda: list(project.folder.glob("corpus/*.npz")))
        workers = psutil.Process(build.process.pid).children()
        build.cancel()
        wait_until(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))
        parsed_at = first.stat().st_mtime_ns
        project.reload()
        assert project.stale and project.manifest.unfinished
        with pytest.raises(NotReady):
            project.candidates("frames")

        news = []
        project.build(progress=news.append, jobs=1)
        assert first.stat().st_mtime_ns == parsed_at
        assert {progress.arrived for progress in news} == {None, "corpus", *KINDS}
    assert fingerprint(tmp_path / "new") == fingerprint(built_folder)


def test_a_worker_that_dies_gives_a_message(tmp_path, speeches, wait_until):
    with Project.create(tmp_path / "new") as project:
        build = project.start_build(Request([speeches], jobs=1))
        wait_until(lambda: Progress("Parsing", 0.0) in build.poll())
        for worker in psutil.Process(build.process.pid).children():
            worker.kill()
        [failure] = wait_until(lambda: [n for n in build.poll() if isinstance(n, Failure)])
    assert "worker process stopped" in failure.message and not build.running


def test_a_deleted_or_damaged_cache_is_computed_again(folder):
    with Project.open(folder) as project:
        expected = project.candidates("frames", "give")
    for path in folder.glob("cache/*/*/*.npy"):
        path.write_bytes(path.read_bytes()[:40])
    with Project.open(folder) as project:
        assert project.stale
        assert project.candidates("frames", "give").equals(expected)


def test_a_merged_headword_gets_the_counts(folder):
    with Project.open(folder) as project:
        both = sum(len(project.corpus.occurrences(v, "verb")) for v in ("start", "begin"))
        project.edits.merge_headword(Key.entry("start", "verb"), "begin")
        assert len(project.corpus.occurrences("begin", "verb")) == both
        assert not len(project.corpus.occurrences("start", "verb"))


def test_damaged_parsed_text_is_named(folder):
    shutil.rmtree(folder / "cache")
    next(folder.glob("corpus/*")).write_bytes(b"PK")
    with Project.open(folder) as project, pytest.raises(WorkbenchError, match="add the files"):
        project.info()


def test_two_builds_cannot_run_at_once(folder):
    with (
        FileLock(folder / "build.lock"),
        Project.open(folder) as project,
        pytest.raises(WorkbenchError, match="is building"),
    ):
        project.build()


def test_too_much_text_is_refused_and_the_project_stays_as_it_was(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "MOST_WORDS", 10)
    (tmp_path / "more.txt").write_text("One more sentence for the pile.")
    before = sorted(folder.glob("corpus/*")), json.loads((folder / FILE).read_text())
    with Project.open(folder) as project, pytest.raises(WorkbenchError, match="at most"):
        project.build([tmp_path / "more.txt"])
    assert (sorted(folder.glob("corpus/*")), json.loads((folder / FILE).read_text())) == before


def test_long_documents_are_cut_between_paragraphs_or_sentences(built_folder, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    raw = Document("", paragraphs=[f"Paragraph {n} says little." for n in range(400)])
    pieces = list(batches._split(raw))
    assert len(pieces) > 4 and [p for piece in pieces for p in piece.paragraphs] == raw.paragraphs
    tokens = Tokens.from_arrays(np.load(next(built_folder.glob("corpus/*"))))
    pieces = [piece.tokens for piece in batches._split(Document("", tokens=tokens))]
    assert all(piece.begins[0] and len(piece) <= 300 for piece in pieces)
    assert Tokens.concatenate(pieces).word.tolist() == tokens.word.tolist()
