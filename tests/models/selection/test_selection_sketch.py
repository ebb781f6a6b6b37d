import numpy as np
import pytest

from workbench.corpus.lines import render
from workbench.keys import Key
from workbench.models.model import CANDIDATE_COLUMNS, Knowledge, Settings
from workbench.models.selection.model import Selection

NOTHING = Knowledge()
TEXT = """
The children ate apples and pears in the kitchen.
The bread was eaten quickly.
She made a decision and shook her head.
They finally gave up hope.
We are keen on sport.
The dog barks at the cat because of the noise.
It was a very strong wind.
Mike ate.
"""


@pytest.fixture(scope="module")
def parsed(corpus_of, model_of):
    return model_of(Selection, corpus_of(TEXT))


def rows_of(model, headword, pos, method="default", knowledge=NOTHING):
    return model.candidates(headword, pos, Settings(method), knowledge).set_index("item")


def key(item, headword="eat"):
    return Key("selection", headword, "verb", item)


@pytest.mark.parametrize(
    ("headword", "pos", "item", "label"),
    [
        ("eat", "verb", "object: pear", "eat pears"),
        ("eat", "verb", "object: bread", "eat the bread"),
        ("eat", "verb", "subject: child", "children eat"),
        ("eat", "verb", "in: kitchen", "eat in the kitchen"),
        ("eat", "verb", "modifier: quickly", "eat quickly"),
        ("bread", "noun", "object of: eat", "eat the bread"),
        ("make", "verb", "object: decision", "make a decision"),
        ("head", "noun", "object of: shake", "shake one's head"),
        ("give", "verb", "up: hope", "give up hope"),
        ("keen", "adjective", "on: sport", "keen on sport"),
        ("sport", "noun", "adjective + on: keen", "keen on sport"),
        ("dog", "noun", "subject of: bark", "dog barks"),
        ("bark", "verb", "because of: noise", "bark because of the noise"),
        ("strong", "adjective", "modifies: wind", "strong wind"),
        ("very", "adverb", "modifies adjective: strong", "very strong"),
        ("pear", "noun", "and/or: apple", "apples and pears"),
        ("apple", "noun", "and/or: pear", "apples and pears"),
    ],
)
def test_relations_are_found_from_both_ends_and_worded(parsed, headword, pos, item, label):
    assert rows_of(parsed, headword, pos).at[item, "label"] == label


def test_a_phrasal_verb_lends_no_object_to_the_plain_one(parsed):
    assert "object: hope" not in rows_of(parsed, "give", "verb").index


def test_evidence_marks_headword_preposition_and_collocate(parsed):
    lines = parsed.evidence(Key("selection", "sport", "noun", "adjective + on: keen"), Settings())
    (line,) = render(parsed.corpus, lines)
    marked = {mark.label: line.text[mark.start : mark.end] for mark in line.marks}
    assert marked == {"noun": "sport", "preposition": "on", "collocate": "keen"}


def test_a_dropped_object_is_counted(parsed):
    eat = parsed.corpus.lemma.code("eat")
    assert [parsed.pairs.arrays[name][eat] for name in ("with_object", "without_object")] == [1, 1]


@pytest.mark.parametrize("method", Selection.methods)
@pytest.mark.parametrize("name", ["parsed", "kitchen"])
def test_every_count_is_its_evidence_and_every_key_is_normal(request, name, method):
    model = request.getfixturevalue(name)
    rows = model.candidates(None, None, Settings(method), NOTHING)
    assert tuple(rows.columns[:7]) == CANDIDATE_COLUMNS
    assert rows["score"].dropna().is_monotonic_decreasing
    assert not rows.duplicated(["headword", "pos", "item"]).any()
    rows = rows.sample(min(len(rows), 120), random_state=0)
    keys = [Key("selection", *row) for row in rows[["headword", "pos", "item"]].to_numpy()]
    assert [len(model.evidence(each, Settings(method))) for each in keys] == rows["count"].tolist()
    assert [Selection.normalise(each, model.lemmatise) for each in keys] == keys
    scores, said = model.judge(keys, Settings(method), NOTHING)
    np.testing.assert_allclose(scores, rows["score"])
    assert said.tolist() == rows["proposed"].tolist()


def test_classes_are_few_and_do_not_repeat_each_other(kitchen):
    rows = kitchen.summary("wash", "verb", NOTHING)
    assert set(rows["relation"]) == {"objects of wash"}
    assert rows["type"].tolist() == ["class", *["word"] * 6]
    assert set(rows["members"][0].split(", ")) == {"shirt", "coat", "jacket", "dress"}
    assert rows_of(kitchen, "eat", "verb").query("type == 'class'").index.tolist() == [
        "object: food.n.01"
    ]


def test_a_verb_that_takes_anything_has_no_class(kitchen):
    assert "class" not in set(rows_of(kitchen, "see", "verb")["type"])


def test_a_struck_line_leaves_the_count_and_the_fact(kitchen):
    food = key("object: food.n.01")
    knowledge = Knowledge(struck={food: kitchen.evidence(food, Settings()).anchors[:3]})
    assert rows_of(kitchen, "eat", "verb", knowledge=knowledge).at[food.item, "count"] == 25
    (fact,) = kitchen.facts({food: "accept"}, knowledge)[food]
    assert fact[2:6] == ("object", "food.n.01", "food", 25)
    assert "soup" in fact.members


def test_a_decided_class_is_listed_though_it_was_not_chosen(kitchen):
    knowledge = Knowledge({key("object: dish.n.02"): "accept"})
    row = rows_of(kitchen, "eat", "verb", knowledge=knowledge).loc["object: dish.n.02"]
    assert (row["label"], row["members"]) == ("[dish]", "cake, pizza, sandwich, soup, stew")


def test_a_key_that_the_corpus_lacks_still_gives_a_fact(kitchen):
    lacking = [key("object: ice", "crush"), key("with: {fork, spoon}"), key("object: tool.n.01")]
    facts = kitchen.facts(dict.fromkeys(lacking, "accept"), NOTHING)
    assert [facts[each][0][4:6] for each in lacking] == [
        *(("crush ice", 0), ("fork, spoon", 0), ("tool", 0))
    ]
    assert not any(len(kitchen.evidence(each, Settings())) for each in lacking)


def test_a_threshold_decides_what_is_proposed(kitchen):
    rows = kitchen.candidates("eat", "verb", Settings(threshold=11.9), NOTHING)
    assert rows["proposed"].tolist() == (rows["score"] >= 11.9).tolist()
    assert 0 < rows["proposed"].sum() < len(rows)


@pytest.fixture(scope="module")
def foreign(model_from):
    """Twelve families of nouns, each with verbs of its own."""
    letters = "abcdefghijkl"
    pairs = [(f"{a}v{v}", f"{a}n{n}") for a in letters for v in "xyz" for n in "stuvw"]
    return model_from(dict.fromkeys(pairs, 4), "es")


def test_in_another_language_classes_are_induced(foreign):
    assert foreign.obstacle(Settings("resnik"))
    assert foreign.classes.senses.coverage == 0
    classes = foreign.candidates(None, "verb", Settings(), NOTHING).query("type == 'class'")
    assert len(classes) >= 20
    for verb, item in zip(classes["headword"], classes["item"], strict=True):
        assert item == "object: {" + ", ".join(f"{verb[0]}n{n}" for n in "stuvw") + "}"


def test_an_induced_class_that_has_grown_is_not_asked_again(foreign):
    first = foreign.candidates(None, "verb", Settings(), NOTHING).query("type == 'class'").iloc[0]
    earlier = key(first["item"].rpartition(",")[0] + "}", first["headword"])
    rows = rows_of(foreign, earlier.headword, "verb", knowledge=Knowledge({earlier: "reject"}))
    assert first["proposed"]
    assert not rows.at[first["item"], "proposed"]
    assert rows.at[earlier.item, "count"] == 16


@pytest.mark.parametrize("method", Selection.methods)
@pytest.mark.parametrize("text", ["Hello.", "Dogs eat meat."])
def test_a_corpus_of_one_sentence(corpus_of, model_of, text, method):
    model = model_of(Selection, corpus_of(text))
    assert not model.candidates(None, None, Settings(method), NOTHING)["proposed"].any()
    assert model.candidates("zebra", None, Settings(method), NOTHING).empty
    assert model.summary("eat", "verb", NOTHING).empty
    assert not model.judge([key("object: food.n.01"), key("?")], Settings(method), NOTHING)[1].any()
