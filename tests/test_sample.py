"""The main job on the whole sample, as a newcomer without a display meets it."""

from workbench.cli import main
from workbench.project import Project


def test_the_demo_builds_the_sample_and_finds_the_textbook_frames(tmp_path, capsys, english):
    assert main(["demo", str(tmp_path / "sample")]) == 0
    assert "tell sb that" in capsys.readouterr().out
    with Project.open(tmp_path / "sample") as project:
        assert project.info()["tokens"] > 2_000_000
        assert {"year", "party"} <= project.corpus.documents.metadata.keys()
        expected = {"tell": {"NP NP S"}, "hope": {"NP S", "NP INF"}, "give": {"NP NP NP"}}
        for verb, frames in expected.items():
            assert frames <= set(project.candidates("frames", verb)["item"])
