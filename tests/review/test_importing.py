import csv
import json
import random

import openpyxl
import pytest

from workbench.corpus.lines import Line, Mark
from workbench.errors import WorkbenchError
from workbench.keys import ENTRY, KINDS, SETTINGS, VERDICTS, Key
from workbench.models.model import Settings
from workbench.project import Project
from workbench.review.agreement import Agreement
from workbench.review.fields import Sense
from workbench.review.proposals import keys_of

HEADER = "kind,headword,pos,item,verdict,note,reviewer"
GIVE = Key("frames", "give", "verb", "NP NP NP")
TAKE = Key("frames", "take", "verb", "NP NP")
KEYS = [
    *(GIVE, TAKE, Key("frames", "give", "verb", "NP PRT(up)")),
    Key("attachment", "eat", "verb", "cake with spoon"),
    Key("selection", "eat", "verb", "object: food.n.01"),
    Key("selection", "eat", "verb", "object: café"),
    Key("similarity", "Congress", "noun", "3d/adjective"),
    Key("similarity", "colour", "noun", "hue"),
    Key("compounds", "manufacturer", "noun", "door bell manufacturer"),
]
TEXTS = [
    "=SUM(A1)",
    "'=a",
    "-",
    ' a,"b";\tc ',
    "two\nlines\f",
    "<script>😀 e\u0301",
    "_x0041_",
    "007",
]


@pytest.fixture
def blank(tmp_path):
    """Makes projects without text."""
    projects = []

    def make(reviewer="Ann"):
        projects.append(Project.create(tmp_path / f"blank{len(projects)}"))
        projects[-1].journal.reviewer = reviewer
        return projects[-1]

    yield make
    for project in projects:
        project.close()


@pytest.fixture
def project(folder):
    with Project.open(folder) as project:
        yield project


@pytest.fixture
def table(tmp_path):
    def write(*rows, header=HEADER):
        (path := tmp_path / "rows.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return path

    return write


def state(project):
    kinds = (ENTRY, SETTINGS, *KINDS)
    return {key: record for kind in kinds for key, record in project.journal.records(kind).items()}


def edit_at_random(project, rng):
    edits, key, text = project.edits, rng.choice(KEYS), rng.choice(TEXTS)
    entry, line_id = Key.entry(*key[1:3]), f"{rng.randrange(3):016x}:0"
    line = Line(line_id, f"😀 word {text}", (Mark(2, 6, "verb"),), text, "a.txt", {"year": text})
    project.journal.reviewer = rng.choice(["Ann", "=Bo"])
    rng.choice(
        [
            *[lambda: edits.decide({key: rng.choice([*VERDICTS[key.kind], None])})] * 4,
            lambda: edits.decide({key: VERDICTS[key.kind][0]}, bulk=True),
            lambda: edits.note(rng.choice([key, entry]), text),
            lambda: edits.rename(key, text),
            lambda: edits.shorten(rng.choice([key, entry]), line, "word"),
            lambda: edits.pin(key, line),
            lambda: edits.strike(key, line_id),
            lambda: edits.set_sense(entry, rng.choice("ab"), Sense(rng.choice([1, 1.5]), text)),
            lambda: edits.move([key], rng.choice("ab")),
            lambda: edits.mark_done(entry),
            lambda: edits.put_on_work_list([entry]),
            lambda: edits.merge_headword(Key.entry("colour", "noun"), "color"),
            lambda: project.keep_settings(key.kind, Settings(threshold=rng.random())),
            project.journal.undo,
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_json_loses_nothing_and_importing_again_changes_nothing(seed, blank, tmp_path):
    source, copy, rng = blank(), blank("Cy"), random.Random(seed)
    for _ in range(60):
        edit_at_random(source, rng)
    source.export(first := tmp_path / "first.json")
    copy.import_decisions(first)
    assert state(copy) == state(source) != {}
    copy.export(second := tmp_path / "second.json")
    assert first.read_bytes() == second.read_bytes()
    for name in ("a.json", "a.csv", "a.xlsx"):
        source.export(tmp_path / name)
        plan = copy.import_decisions(tmp_path / name, "replace")
        assert not (plan.touched or plan.conflicting or plan.contradictory), name
    copy.journal.undo()
    assert state(copy) == {}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_table_brings_back_notes_that_look_like_formulas(name, blank, tmp_path):
    source, copy = blank("=Bo"), blank()
    source.edits.decide({GIVE: "accept", TAKE: "accept"})
    source.edits.note(GIVE, "=SUM(A1)")
    source.edits.note(TAKE, "'-ing' form")
    source.export(tmp_path / name)
    copy.import_decisions(tmp_path / name)
    for key in (GIVE, TAKE):
        ours, theirs = source.journal.record(key), copy.journal.record(key)
        # A row has one time, its verdict's.
        assert theirs["verdict"] == ours["verdict"] and theirs["note"][:2] == ours["note"][:2]


def test_a_verdict_edited_in_a_workbook_is_not_put_down_to_the_earlier_reviewer(blank, tmp_path):
    project = blank("Ann")
    project.edits.decide({GIVE: "accept"})
    project.export(path := tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(path)
    workbook.active["E2"] = " Reject"
    workbook.save(path)
    project.journal.reviewer = "Bo"
    project.import_decisions(path, "replace")
    assert project.journal.record(GIVE)["verdict"][:2] == ("reject", "Bo")


def test_typed_keys_come_to_their_stored_form(project, table):
    project.import_decisions(
        table(
            " Frames ,Gave,VERB,np  np np,ACCEPT ",
            "frame,takes,,NP NP,Rejected",
            "selection,create,v,Object:Jobs,accept",
            "nonsense,,,,",
        )
    )
    assert project.verdicts("frames") == {GIVE: "accept", TAKE: "reject"}
    assert list(project.verdicts("selection")) == [
        Key("selection", "create", "verb", "object: job")
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_the_corpus_s_own_keys_are_never_altered(kind, project, tmp_path):
    keys = keys_of(kind, project.candidates(kind, everything=True))
    keys = keys[:: 1 + len(keys) // 500]
    with (path := tmp_path / "list.tsv").open("w", encoding="utf-8", newline="") as file:
        rows = [(*Key._fields, "verdict"), *((*key, "unsure") for key in keys)]
        csv.writer(file, "excel-tab").writerows(rows)
    project.import_decisions(path)
    assert set(project.verdicts(kind)) == set(keys) != set()


def test_a_malformed_row_is_named_and_nothing_is_applied(blank, table):
    project = blank()
    rows = ["frames,give,verb,NP NP,accept", "frames,a,verb,NP XP,accept", "frames,a,verb,NP,left"]
    with pytest.raises(WorkbenchError, match=r"row 3 \(and row 4\): “NP XP” is not a frame"):
        project.import_decisions(table(*rows))
    assert state(project) == {}


def test_conflicts_are_listed_and_left_out_unless_the_file_is_to_win(blank, table):
    project = blank()
    project.edits.decide({GIVE: "accept"}, bulk=True)
    path = table(
        "frames,give,verb,NP NP NP,reject,rare,Bo",
        "frames,take,verb,NP NP,accept",
        "frames,go,verb,NP,accept",
        "frames,Go,verb,NP,reject",
    )
    plan = project.import_decisions(path)
    assert project.verdicts("frames") == {GIVE: "accept", TAKE: "accept"}
    assert "note" not in project.journal.record(GIVE)
    report = "\n".join(plan.lines())
    assert "row 2, left out: frames, give (verb), NP NP NP" in report
    assert "“accept” in row 4 and “reject” in row 5" in report
    assert "1 new, 0 same, 2 conflicting" in report
    project.import_decisions(path, "replace")
    assert project.verdicts("frames") == {GIVE: "reject", TAKE: "accept"}
    assert {n: said.value for n, said in project.journal.record(GIVE).items()} == {
        "verdict": "reject",
        "note": "rare",
    }


def test_a_relation_that_contradicts_our_inverse_is_a_conflict(blank, table):
    project, ours = blank(), Key("similarity", "car", "noun", "vehicle")
    project.edits.decide({ours: "broader"})
    project.edits.note(Key("similarity", "vehicle", "noun", "car"), "a note hides no conflict")
    path = table("similarity,vehicle,noun,car,broader")
    assert project.import_decisions(path).counts() == (0, 0, 1)
    assert project.verdicts("similarity") == {ours: "broader"}
    project.import_decisions(path, "replace")
    assert project.verdicts("similarity")[ours] == "narrower"


def test_rows_that_contradict_each_others_inverse_are_left_out(blank, table):
    project, first = blank(), "similarity,car,noun,vehicle,broader"
    plan = project.import_decisions(table(first, "similarity,vehicle,noun,car,broader"))
    assert "“broader” in row 2 and “narrower” in row 3" in next(plan.lines())
    assert len(plan.contradictory) == 1 and not project.verdicts("similarity")
    project.edits.decide({Key("similarity", "car", "noun", "vehicle"): "narrower"})
    agreeing = table(first, "similarity,vehicle,noun,car,narrower")
    assert project.import_decisions(agreeing).counts() == (0, 0, 2)
    project.import_decisions(agreeing, "replace")
    assert project.import_decisions(agreeing).counts() == (0, 2, 0)


def test_a_time_in_another_zone_is_the_same_moment(blank, table):
    project, header = blank(), f"{HEADER},time"
    row = "frames,take,verb,NP NP,accept,,Bo,2027-01-02 15:30+05:30"
    project.import_decisions(table(row, header=header))
    assert project.journal.record(TAKE)["verdict"] == ("accept", "Bo", "2027-01-02T10:00:00Z")


def test_a_note_and_a_decision_made_since_the_preview_are_not_overwritten(blank, table):
    project = blank()
    project.edits.note(GIVE, "mine")
    rows = table("frames,give,verb,NP NP NP,accept,theirs", "frames,take,verb,NP NP,accept")
    plan = project.preview_import(rows)
    project.edits.decide({TAKE: "reject"})
    assert len(project.apply_import(plan).conflicting) == 2
    assert project.verdicts("frames") == {GIVE: "accept", TAKE: "reject"}
    assert project.journal.value(GIVE, "note") == "mine"


def test_decisions_follow_a_merge_in_either_direction(blank, tmp_path):
    ann, bo = blank("Ann"), blank("Bo")
    ann.edits.merge_headword(Key.entry("colour", "noun"), "color")
    bo.edits.decide({Key("similarity", "colour", "noun", "hue"): "synonym"})
    ann.export(tmp_path / "ann.json")
    bo.export(tmp_path / "bo.json")
    ann.import_decisions(tmp_path / "bo.json")
    bo.import_decisions(tmp_path / "ann.json")
    assert state(ann) == state(bo)
    assert list(bo.verdicts("similarity")) == [Key("similarity", "color", "noun", "hue")]


def test_an_export_comes_back_with_words_that_differ_little(blank, tmp_path):
    ann, bo = blank("Ann"), blank("Bo")
    verdicts = {
        Key("similarity", "State", "noun", "state"): "reject",
        Key("similarity", "colour", "noun", "color"): "synonym",
        Key("compounds", "system", "noun", "state healthcare system"): "right",
    }
    ann.edits.decide(verdicts)
    ann.edits.merge_headword(Key.entry("colour", "noun"), "color")
    ann.edits.merge_headword(Key.entry("healthcare", "noun"), "health care")
    ann.export(tmp_path / "ann.json")
    bo.import_decisions(tmp_path / "ann.json")
    assert bo.verdicts("similarity") | bo.verdicts("compounds") == verdicts


def test_a_colleague_s_settings_do_not_change_work_in_progress(blank, tmp_path):
    ann, bo = blank("Ann"), blank("Bo")
    ann.keep_settings("frames", Settings("brent"))
    bo.edits.decide({GIVE: "accept"})
    ann.export(tmp_path / "ann.json")
    bo.import_decisions(tmp_path / "ann.json")
    assert bo.settings("frames") == Settings()


def test_kappa():
    pairs = [("a", "a")] * 20 + [("a", "r")] * 5 + [("r", "a")] * 10 + [("r", "r")] * 15
    assert Agreement.of(pairs) == (50, 0.7, pytest.approx(0.4))
    assert Agreement.of([("a", "a")]).kappa is None


def test_agreement_leaves_out_copies_of_one_decision(blank, tmp_path):
    ann, bo = blank("Ann"), blank("Bo")
    ann.edits.decide({KEYS[2]: "accept"})
    ann.export(path := tmp_path / "a.json")
    bo.import_decisions(path)
    ann.edits.decide({GIVE: "accept", TAKE: "reject"})
    bo.edits.decide({GIVE: "accept", TAKE: "accept"})
    ann.export(path)
    plan = bo.preview_import(path)
    assert plan.counts() == (0, 2, 1)
    assert plan.agreement == {"frames": (2, 0.5, 0)}


PIN = {"text": "a", "marks": [], "original": "a", "title": "", "source": "", "metadata": {}}


@pytest.mark.parametrize(
    "damage",
    [
        *({"value": "maybe"}, {"value": None}, {"kind": "odd"}, {"pos": "x"}, {"item": "XP"}),
        *({"headword": 3}, {"reviewer": []}, {"field": "pin:a"}, {"field": "merged into"}),
        {"field": "pin:a", "value": PIN | {"marks": [[0, 9, "verb"]]}},
        {"field": "pin:a", "value": PIN | {"odd": 1}},
        {"field": "sense:a", "value": {"order": "first"}},
    ],
    ids=str,
)
def test_damaged_json_is_refused_whole(damage, blank, tmp_path):
    source, copy = blank(), blank()
    source.edits.decide({GIVE: "accept", TAKE: "accept"})
    source.export(path := tmp_path / "a.json")
    document = json.loads(path.read_bytes())
    document["decisions"][1] |= damage
    path.write_text(json.dumps(document))
    with pytest.raises(WorkbenchError, match="decision 2"):
        copy.import_decisions(path)
    assert state(copy) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": "lexicon-workbench", "version": 99}', "newer"),
        ('{"format": "lexicon-workbench", "vers', "cut short"),
        ('{"entries": []}', "not a JSON export"),
        ("[]", "not a JSON export"),
        ('{"format": "lexicon-workbench", "language": "de", "decisions": []}', "language"),
    ],
)
def test_other_json_gets_a_sentence(content, cause, project, tmp_path):
    (path := tmp_path / "a.json").write_text(content)
    with pytest.raises(WorkbenchError, match=cause):
        project.import_decisions(path)
