import csv
import io
import json
import subprocess
import sys

import pytest

from workbench.cli import main
from workbench.keys import KINDS, VERDICTS


@pytest.fixture
def run(capsys):
    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        output, errors = capsys.readouterr()
        assert status == 0, errors
        return output

    return call


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


@pytest.mark.parametrize("kind", KINDS)
def test_list_a_spreadsheet_and_import_make_a_round_trip(run, folder, tmp_path, kind):
    rows = table(run("list", folder, kind, "--limit", 30))
    assert list(rows[0])[:7] == ["kind", "headword", "pos", "item", "verdict", "count", "score"]
    for row in rows[::2]:
        row["verdict"] = VERDICTS[kind][0]
    with (tmp_path / "reviewed.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    run("import", folder, tmp_path / "reviewed.csv")
    decided = {(r["headword"], r["item"]) for r in table(run("list", folder, kind)) if r["verdict"]}
    assert decided == {(row["headword"], row["item"]) for row in rows[::2]}
    assert json.loads(run("info", folder))["decisions"] == len(rows[::2])


def test_list_takes_an_inflected_headword_and_all_adds_rows(run, built_folder):
    proposed = table(run("list", built_folder, "frames", "Gave"))
    assert {row["headword"] for row in proposed} == {"give"}
    assert "NP NP NP" in [row["item"] for row in proposed]
    assert len(table(run("list", built_folder, "frames", "--all", "give"))) > len(proposed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("frames give --k 5 --space word", "Ignored --space, --k: not used by `list frames"),
        ("frames give --method brent --alpha 0.1", ""),
        ("similarity year --method kl --alpha 1", "Nothing is proposed for “year”."),
        ("frames give --threshold 99", "Nothing is proposed for “give”; --all adds"),
        ("frames xyzzy", "Nothing is proposed for “xyzzy”: the corpus has no such verb."),
    ],
)
def test_list_says_what_had_no_effect(built_folder, capsys, arguments, message):
    assert main(["list", str(built_folder), *arguments.split()]) == 0
    errors = capsys.readouterr().err
    assert errors.startswith(message) and len(errors.splitlines()) == bool(message)


def test_score_repeats_the_rows_and_evaluate_measures_them(run, built_folder, tmp_path):
    gold = tmp_path / "gold.tsv"
    gold.write_text(
        "verb\tnoun\tpreposition\tobject\tanswer\n"
        "protects\trights\tof\tworkers\tnoun\nsent\tbills\tto\tCongress\tverb\n"
    )
    rows = table(run("score", built_folder, "attachment", gold))
    assert [(row["verb"], row["prediction"]) for row in rows] == [
        ("protects", "noun"),
        ("sent", "verb"),
    ]
    measures = {
        r["measure"]: r["value"] for r in table(run("evaluate", built_folder, "attachment", gold))
    }
    assert float(measures["accuracy"]) == 1


def test_search_prints_a_row_a_hit(run, built_folder):
    rows = table(run("search", built_folder, '[lemma="tax"] [lemma="cut"]'))
    assert {row["match"].lower() for row in rows} == {"tax cut", "tax cuts"}
    assert table(run("search", built_folder, "tax cut", "--limit", 2)) == rows[:2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "new", "missing.txt"], "does not exist"),
        (["build", "new", "empty"], "corpus is empty"),
        (["build", "texts", "texts"], "not a project"),
        (["info", "texts"], "not a project"),
        (["nowhere"], "no project"),
        (["lst", "project"], "no command"),
        (["list", "project", "verbs"], "frames"),
        (["list", "project", "frames", "--method", "guess"], "brent"),
        (["list", "project", "frames", "--method", "brent", "--alpha", "1"], "between 0 and 1"),
        (["build", "project", "--remove", "unknown.txt"], "No source is called"),
        (["build", "project", "--language", "es"], "new project"),
        (["score", "project", "compounds", "texts/a.txt"], "word1"),
        (["search", "project", '[lemma="go"'], "character 12"),
    ],
)
def test_a_failure_is_one_sentence(folder, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(folder.parent)
    for name in ("empty", "texts"):
        (folder.parent / name).mkdir()
    (folder.parent / "texts" / "a.txt").write_text("A text.")
    assert main(arguments) == 1
    output, errors = capsys.readouterr()
    assert not output and len(errors.splitlines()) == 1 and cause in errors


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "workbench", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "evaluate" in result.stdout and "numpy" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_sentence_and_no_abort(built_folder, monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([str(built_folder)]) == 1
    assert "there is no display" in capsys.readouterr().err


def test_score_keeps_the_headers_as_typed_and_an_earlier_score(run, built_folder, tmp_path):
    (tmp_path / "a.csv").write_text("My ID;Verb;Frame;Score\n007;gave;NP NP NP;1,5\n")
    [row] = table(run("score", built_folder, "frames", tmp_path / "a.csv"))
    assert list(row) == ["My ID", "Verb", "Frame", "earlier score", "score"]
    assert list(row.values())[:4] == ["007", "gave", "NP NP NP", "1,5"] and float(row["score"]) > 0


def test_a_limit_replaces_the_fifty_similar_words(run, built_folder):
    asked = ("list", built_folder, "similarity", "year", "--pos", "N")
    fifty, more = table(run(*asked)), table(run(*asked, "--limit", 60))
    assert (len(fifty), len(more)) == (50, 60) and more[:50] == fifty


def test_gold_files_as_spreadsheets_save_them(run, built_folder, tmp_path):
    def evaluate(kind, text):
        (tmp_path / "gold.csv").write_text(text)
        return run("evaluate", built_folder, kind, tmp_path / "gold.csv")

    frames = "verb,frame,share\ngive,NP NP,0.5\n"
    assert evaluate("frames", frames.replace("\n", ",,\n")) == evaluate("frames", frames)
    with pytest.raises(AssertionError, match="row 2: the share “half”"):
        evaluate("frames", frames.replace("0.5", "half"))
    pairs = "word1,word2,pos,rating\ngood,great,{0},9\ngood,new,{0},1\n"
    assert evaluate("similarity", pairs.format("ADJ")) == evaluate("similarity", pairs.format(""))
    with pytest.raises(AssertionError, match="row 4: the rating"):
        evaluate("similarity", pairs.format("A") + "good,bad,A,\n")


def test_decisions_are_listed_after_all_text_is_removed(run, folder, tmp_path):
    (tmp_path / "a.csv").write_text("kind,headword,pos,item,verdict\nframes,go,verb,NP,accept")
    run("import", folder, tmp_path / "a.csv")
    run("build", folder, "--remove", "speeches")
    [row] = table(run("list", folder, "frames", "Go"))
    assert (row["item"], row["verdict"], row["count"]) == ("NP", "accept", "0")
