import json

import pytest

from workbench.corpus.lines import render
from workbench.errors import WorkbenchError
from workbench.export.formats import FORMATS
from workbench.export.illustration import best_examples
from workbench.export.scope import entry_headwords
from workbench.keys import ACCEPTING, KINDS, Key
from workbench.project import Project
from workbench.review.fields import Sense
from workbench.review.proposals import keys_of

GIVE = Key.entry("give", "verb")
DITRANSITIVE = Key("frames", "give", "verb", "NP NP NP")
TRANSITIVE = Key("frames", "give", "verb", "NP NP")
GIVE_UP = Key("frames", "give", "verb", "NP PRT(up)")


@pytest.fixture
def project(folder):
    with Project.open(folder) as project:
        yield project


def lines_of(project, key):
    return render(project.corpus, project.examples(key)[:3])


def give(project, **options):
    (entry,) = project.entries([("give", "verb")], **options)
    return entry


def test_only_what_is_accepted_makes_an_entry(project):
    unsure = Key("frames", "take", "verb", "NP NP")
    project.edits.decide({DITRANSITIVE: "accept", TRANSITIVE: "reject", unsure: "unsure"})
    (entry,) = project.entries()
    (item,) = entry.items
    assert (entry.headword, item.key) == ("give", DITRANSITIVE)
    assert item.fact.count == len(project.evidence(DITRANSITIVE)) > 0
    assert entry.frequency == len(project.evidence(GIVE))


def test_the_example_is_the_best_unstruck_line_or_the_pinned_ones(project):
    project.edits.decide({DITRANSITIVE: "accept"})
    best, _, third = lines_of(project, DITRANSITIVE)
    assert [e.text for e in give(project).items[0].examples] == [best.text]
    project.edits.strike(DITRANSITIVE, best.id)
    (example,) = give(project).items[0].examples
    assert example.id != best.id
    project.edits.shorten(DITRANSITIVE, third, "Give them a chance.")
    (example,) = give(project).items[0].examples
    assert (example.text, example.original) == ("Give them a chance.", third.text)
    assert example.source == third.source


@pytest.mark.parametrize("kind", KINDS)
def test_the_exported_example_is_the_first_of_the_evidence(kind, project):
    keys = keys_of(kind, project.candidates(kind, everything=True, limit=250))
    best = best_examples(project.model(kind), project.knowledge(kind), keys)
    first = {key: lines[0].id for key in keys if (lines := lines_of(project, key))}
    assert {key: example.id for key, (example,) in best.items()} == first != {}


def test_items_and_examples_go_to_their_senses_or_else_the_first(project):
    edits = project.edits
    edits.decide({DITRANSITIVE: "accept", TRANSITIVE: "accept"})
    edits.set_sense(GIVE, "b", Sense(1, "hand over", "formal"))
    edits.set_sense(GIVE, "a", Sense(2, "deliver"))
    edits.move([TRANSITIVE], "a")
    edits.move([DITRANSITIVE], "gone")
    line = lines_of(project, DITRANSITIVE)[0]
    edits.pin(DITRANSITIVE, line)
    edits.move_example(DITRANSITIVE, line, "a")
    first, second = give(project).senses
    assert (first.definition, first.labels) == ("hand over", ["formal"])
    assert [[item.key for item in s.items] for s in (first, second)] == [
        [DITRANSITIVE],
        [TRANSITIVE],
    ]
    assert [example.text for example in second.examples] == [line.text]


def test_a_phrasal_verb_is_a_subentry_and_takes_its_own_sense_along(project):
    project.edits.decide({DITRANSITIVE: "accept", GIVE_UP: "accept"})
    project.edits.set_sense(GIVE, "a", Sense(1, "hand over"))
    (phrasal,) = give(project).subentries
    assert (phrasal.headword, phrasal.senses[0].definition) == ("give up", "")
    project.edits.set_sense(GIVE, "b", Sense(2, "stop trying"))
    project.edits.move([GIVE_UP], "b")
    entry = give(project)
    assert [sense.definition for sense in entry.senses] == ["hand over"]
    assert [sense.definition for sense in entry.subentries[0].senses] == ["stop trying"]


def test_a_related_word_stands_in_both_entries(project):
    project.edits.decide({Key("similarity", "senator", "noun", "person"): "broader"})
    (entry,) = project.entries([("person", "noun")])
    assert [(i.fact.relation, i.fact.value) for i in entry.items] == [("narrower", "senator")]


def test_a_draft_marks_proposals_and_leaves_rejections_out(project):
    project.edits.decide({DITRANSITIVE: "accept", TRANSITIVE: "reject"})
    verdicts = {item.key: item.verdict for item in give(project, draft=True).items}
    assert verdicts.pop(DITRANSITIVE) == "accept"
    assert TRANSITIVE not in verdicts
    assert set(verdicts.values()) == {""}
    assert {"selection", "similarity"} <= {key.kind for key in verdicts}


def test_a_reference_does_not_narrow_a_draft(project, tmp_path):
    whole = len(project.entries(kinds=["frames"], draft=True))
    (tmp_path / "old.csv").write_text("headword,pos,frames\ngive,v,NP\nzebra,n,\n")
    project.import_reference(tmp_path / "old.csv")
    assert len(project.entries(kinds=["frames"], draft=True)) == whole > 1


def test_a_draft_leaves_out_a_pair_that_was_rejected_under_the_other_word(project):
    def similar():
        return [item.key for item in give(project, kinds=["similarity"], draft=True).items]

    key = similar()[0]
    project.edits.decide({key._replace(headword=key.item, item="give"): "reject"})
    assert key not in similar()


def test_real_items_of_every_kind_reach_every_format(project, tmp_path):
    for kind in KINDS:
        keys = keys_of(kind, project.candidates(kind, everything=True, limit=6))
        project.edits.decide(dict(zip(keys, ACCEPTING[kind] * 6, strict=False)))
    entries = project.entries()
    assert {item.kind for entry in entries for item in entry.items} == set(KINDS)
    assert {(e.headword, e.pos) for e in entries} == entry_headwords(project.journal, KINDS)
    for name, each in FORMATS.items():
        assert project.export(tmp_path / f"out{each.ending}") == len(entries), name


def test_a_partial_export_tells_nothing_of_the_rest(project, tmp_path):
    other = Key("frames", "take", "verb", "NP NP")
    similar = Key("similarity", "give", "verb", "offer")
    project.edits.decide({TRANSITIVE: "reject", other: "accept", similar: "accept"})
    project.export(tmp_path / "a.json", headwords=[("give", "verb")], kinds=["frames"])
    written = json.loads((tmp_path / "a.json").read_bytes())
    assert written["entries"] == []
    assert [(d["item"], d["value"]) for d in written["decisions"]] == [("NP NP", "reject")]


def test_an_export_overwrites_nothing_that_the_project_needs(project, tmp_path):
    for path in (project.folder / "workbench-project.json", project.sources[0].path):
        with pytest.raises(WorkbenchError, match="choose another name"):
            project.export(path, "json")
    with pytest.raises(WorkbenchError, match="no folder"):
        project.export(tmp_path / "nowhere" / "a.json")
