import random
import sqlite3
from contextlib import closing

import pytest

from workbench.corpus.lines import Line, Mark
from workbench.errors import DamagedDecisions, WorkbenchError
from workbench.keys import Key
from workbench.review import database, fields
from workbench.review.edits import Edits, merges
from workbench.review.journal import Change, Journal

KEYS = [Key("frames", verb, "verb", "NP NP") for verb in ("greet", "pump", "advise")]


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield journal


@pytest.mark.parametrize("seed", range(5))
def test_undo_and_redo_walk_through_the_states(tmp_path, journal, seed):
    chance = random.Random(seed)
    states, at = [{}], 0
    for turn in range(60):
        action = chance.choice(["do", "do", "undo", "redo"])
        if action == "do":
            changes = [
                Change(chance.choice(KEYS), chance.choice("ab"), chance.choice(["x", "y", None]))
                for _ in range(3)
            ]
            journal.reviewer = f"reviewer {turn}"
            if journal.apply("edit", changes):
                states, at = [*states[: at + 1], journal.records("frames")], at + 1
        else:
            getattr(journal, action)()
            at = max(at - 1, 0) if action == "undo" else min(at + 1, len(states) - 1)
        assert journal.records("frames") == states[at]
    with closing(Journal(tmp_path)) as reopened:
        assert reopened.records("frames") == states[at]
        reopened.undo()
        assert reopened.records("frames") == states[max(at - 1, 0)]


def test_two_writers_see_each_other(tmp_path, journal):
    with closing(Journal(tmp_path)) as other:
        assert not other.records("frames")
        Edits(journal).decide({KEYS[0]: "accept"})
        assert Edits(other).decide({KEYS[1]: "reject"}) == set(KEYS[:2])
        assert journal.refresh() == {KEYS[1]}
        assert journal.records("frames") == other.records("frames")


def test_a_wrong_verdict_changes_nothing(journal):
    with pytest.raises(WorkbenchError, match="no verdict for frames"):
        Edits(journal).decide({KEYS[0]: "accept", KEYS[1]: "left"})
    assert not journal.records("frames")


def test_a_shortened_example_keeps_its_marks_and_original(journal):
    line = Line("0:0", "Well, they greet us, as ever.", (Mark(11, 16, "verb"),), "T", "t.txt", {})
    Edits(journal).shorten(KEYS[0], line, "They  greet us.")
    pin = fields.pins(journal.record(KEYS[0]))["0:0"]
    assert (pin.text, pin.marks, pin.original) == ("They greet us.", ((5, 10, "verb"),), line.text)


def test_decisions_follow_a_merged_headword_and_none_is_overwritten(journal):
    edits = Edits(journal)
    old, new = (Key("frames", verb, "verb", "NP NP") for verb in ("colour", "color"))
    edits.decide(
        {old: "accept", old._replace(item="NP"): "accept", new._replace(item="NP"): "reject"}
    )
    edits.merge_headword(Key.entry("colour", "verb"), "color")
    assert merges(journal) == {("colour", "verb"): "color"}
    assert {key[1::2]: r["verdict"].value for key, r in journal.records("frames").items()} == {
        ("color", "NP NP"): "accept",
        ("color", "NP"): "reject",
        ("colour", "NP"): "accept",
    }
    with pytest.raises(WorkbenchError, match="into itself"):
        edits.merge_headword(Key.entry("color", "verb"), "colour")
    journal.undo()
    assert journal.value(old, "verdict") == "accept" and not merges(journal)


def add_trigger(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM events; END")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 400),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        add_trigger,
    ],
)
def test_damaged_decisions_come_back_from_the_newest_backup(tmp_path, damage):
    for key in KEYS:
        with closing(Journal(tmp_path)) as journal:
            Edits(journal).decide({key: "accept"})
    with pytest.raises(WorkbenchError, match="not damaged"):
        database.restore(tmp_path)
    damage(tmp_path / database.FILE)
    with pytest.raises(DamagedDecisions, match="backup of"):
        Journal(tmp_path)
    database.restore(tmp_path)
    with closing(Journal(tmp_path)) as journal:
        assert list(journal.records("frames")) == KEYS


@pytest.mark.parametrize("second", ["color", "collar"])
def test_merging_a_variant_again_merges_nothing_else(journal, second):
    edits, variant = Edits(journal), Key.entry("colour", "verb")
    edits.merge_headword(variant, "color")
    edits.merge_headword(variant, second)
    assert merges(journal) == {("colour", "verb"): second}
