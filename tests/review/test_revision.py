import pytest

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.project import Project
from workbench.review.reference import references

GIVE = Key("frames", "give", "verb", "NP NP NP")
UNHEARD_OF = Key("frames", "give", "verb", "NP PP(athwart)")


@pytest.fixture
def project(folder):
    with Project.open(folder) as project:
        yield project


def keys_in(rows):
    return {Key(*row) for row in rows[list(Key._fields)].itertuples(index=False)}


def test_a_reference_is_compared_with_the_corpus(project, tmp_path):
    (path := tmp_path / "old.csv").write_text(
        'Headword,Frames,Synonyms\nGive,"NP NP NP, NP PP(athwart)",\nnation,,"country; zzz"\n'
    )
    assert project.import_reference(path) == 4
    assert project.verdicts("frames") == {}
    never = {UNHEARD_OF, Key("similarity", "nation", "noun", "zzz")}
    assert keys_in(project.revision("unattested")) == never
    unlisted = keys_in(project.revision("unlisted"))
    assert GIVE._replace(item="NP NP") in unlisted
    assert GIVE not in unlisted
    assert {key.headword for key in unlisted} == {"give", "nation"}
    missing = keys_in(project.revision("missing"))
    assert Key.entry("take", "verb") in missing
    assert Key.entry("give", "verb") not in missing


def test_a_headword_without_items_is_not_missing(project, tmp_path):
    (path := tmp_path / "old.csv").write_text("headword,pos,frames\ngive,v,NP\nTake,,\nof,prep,\n")
    project.import_reference(path)
    assert Key.entry("take", "verb") not in keys_in(project.revision("missing"))
    path.write_text("headword,pos,frames\ngive,v,NP\n")
    project.import_reference(path)
    assert Key.entry("take", "verb") in keys_in(project.revision("missing"))


def test_a_newer_edition_replaces_the_reference_of_its_name(project, tmp_path):
    (path := tmp_path / "old.tsv").write_text("verb\tframe\ngive\tNP NP NP\ngive\tNP NP\n")
    project.import_reference(path)
    path.write_text("verb\tframe\ngive\tNP NP NP\n")
    project.import_reference(path)
    assert references(project.journal) == {"old.tsv": 1}
    path.write_text("verb\tframe\ngive\tNP\ngive\tditransitive\n")
    with pytest.raises(WorkbenchError, match="row 3"):
        project.import_reference(path)
    assert project.knowledge("frames").reference == {GIVE}


@pytest.mark.parametrize("name", ["a.json", "a.csv"])
def test_an_export_lists_what_it_accepts(name, project, tmp_path):
    project.edits.decide({GIVE: "accept", UNHEARD_OF: "reject"})
    project.export(tmp_path / name, draft=True)
    assert project.import_reference(tmp_path / name) == 1
    assert project.knowledge("frames").reference == {GIVE}


def test_a_changed_corpus_shows_what_is_new_and_what_lost_its_evidence(project, tmp_path):
    pumping = Key("frames", "irrigate", "verb", "NP NP")
    project.edits.decide({GIVE: "accept", pumping: "accept"})
    assert keys_in(project.revision("unsupported")) == {pumping}
    assert project.revision("new").empty
    fields = ("field", "farm", "garden", "valley", "orchard", "desert", "plain", "meadow")
    (path := tmp_path / "more.txt").write_text(
        "\n\n".join(f"The farmers will irrigate the {field} in the spring." for field in fields)
    )
    project.build([path], jobs=1)
    new = keys_in(project.revision("new", ["frames"]))
    assert pumping in new
    assert GIVE not in new
    assert project.revision("unsupported").empty
