"""Projects saved by released versions open whole. Never change the folders in projects/."""

import shutil
from pathlib import Path

from workbench.keys import Key
from workbench.models.model import Settings
from workbench.project import Project


def test_format_1(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "projects" / "format-1", tmp_path / "project")
    with Project.open(folder) as project:
        info = project.info()
        assert (info["documents"], info["sentences"], info["decisions"]) == (1, 6, 6)
        assert [row[1] for row in project.search('[lemma="color"]').rows()] == ["colour", "color"]
        assert project.settings("frames") == Settings(method="brent", alpha=0.05)

        [sense] = project.entries([("give", "verb")])[0].senses
        [item] = sense.items
        assert (sense.definition, sense.labels) == ("to hand over", ["neutral", "everyday"])
        assert (item.key.item, item.note, item.reviewer) == ("NP NP NP", "café = ☕", "Ada")
        assert [(example.text, example.original) for example in item.examples] == [
            (
                "The gardener gave the children apples.",
                "The old gardener gave the children some apples.",
            )
        ]

        relying = Key("frames", "rely", "verb", "NP PP(on)")
        [struck] = project.knowledge("frames").struck[relying]
        assert struck == project.search("relies").starts[0]
        project.journal.redo()
        assert project.verdicts("frames")[relying] == "reject"
