import numpy as np
import pandas as pd
import pytest

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.model import Knowledge, Settings
from workbench.models.selection.guess import guess_classes
from workbench.models.selection.model import Selection
from workbench.models.selection.strength import STRENGTHS, strength_frame

NOTHING = Knowledge()


def judged(model, verb, noun, knowledge=NOTHING):
    scorer = model.scorer(Settings(), knowledge)
    return scorer.judge(scorer.read(verb, "object", noun))


def key(item, headword="eat", pos="verb"):
    return Key("selection", headword, pos, item)


def test_an_unseen_pair_is_judged_by_its_like(kitchen):
    seen, like, unlike = (judged(kitchen, "wash", noun) for noun in ("coat", "skirt", "soup"))
    assert 10 > seen.score > like.score > unlike.score > 0
    assert like.reasons[0] == "Never seen in the corpus."
    assert any("wash coat" in reason or "wash shirt" in reason for reason in like.reasons)


def test_a_noun_that_the_corpus_lacks_is_judged_by_the_one_above_it(kitchen):
    baguette = judged(kitchen, "eat", "baguette")
    assert "as a kind of bread" in " ".join(baguette.reasons)
    assert baguette.score > judged(kitchen, "drive", "baguette").score
    assert np.isnan(judged(kitchen, "eat", "zzyzx").score)


def test_verdicts_settle_a_pair_and_move_a_class(kitchen):
    before = judged(kitchen, "eat", "pie").score
    verdicts = {
        key("object of: eat", "bread", "noun"): "reject",
        key("object: food.n.01"): "accept",
    }
    assert judged(kitchen, "eat", "bread", Knowledge(verdicts)).score == 0
    assert judged(kitchen, "eat", "pie", Knowledge(verdicts)).score > before
    unseen = Knowledge(verdicts, bulk=frozenset(verdicts))
    assert judged(kitchen, "eat", "pie", unseen).score == before


@pytest.mark.parametrize("method", Selection.methods)
def test_evaluation_against_ratings(kitchen, method):
    gold = pd.DataFrame(
        [("Eats", " Object", "soups", "9,5"), ("eat", "object", "truck", "0")],
        columns=[*Selection.score_columns, "rating"],
    )
    measures = kitchen.evaluate(gold, Settings(method), NOTHING)
    assert measures["spearman object"] == pytest.approx(1)
    assert measures["recall"] == 1


@pytest.mark.parametrize("relation", ["objekt", "dobj", "", "a: b"])
def test_a_false_relation_is_named(kitchen, relation):
    with pytest.raises(WorkbenchError, match="is no relation"):
        kitchen.scorer(Settings(), NOTHING).read("eat", relation, "soup")


def test_an_unknown_noun_gets_its_class_from_its_verbs(kitchen):
    best = guess_classes(kitchen.pairs, kitchen.classes, kitchen.pairs.word_of("blorf", "noun"))[0]
    assert best.class_id == "food.n.01"
    assert set(best.phrases) == {"bake blorf", "slice blorf"}
    assert guess_classes(kitchen.pairs, kitchen.classes, -1) == []


def test_the_correction_removes_the_strength_of_a_small_sample(model_from):
    nouns = [
        "bread",
        "chair",
        "dog",
        "idea",
        "river",
        "teacher",
        "car",
        "hat",
        "song",
        "law",
        "tree",
        "stone",
    ]
    counts = {("see", noun): 40 for noun in nouns} | {("glimpse", noun): 1 for noun in nouns[:6]}
    model = model_from(counts | {("eat", "bread"): 40})
    arrays = model.load(STRENGTHS)
    verbs = model.corpus.lemma.decode(arrays["lemma"])
    strength = dict(zip(verbs, arrays["strength"], strict=True))
    corrected = dict(zip(verbs, arrays["strength"] - arrays["chance"], strict=True))
    assert strength["glimpse"] > 0.5 > corrected["glimpse"]
    assert corrected["eat"] > 1.5
    assert strength_frame(model.pairs, arrays).empty, "no verb here heads a clause with a subject"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Object:Sandwiches", "object: sandwich"),
        ("object : Nutrient.N.1", "object: food.n.01"),
        ("WITH: {Soups,bread}", "with: {bread, soup}"),
    ],
)
def test_typed_items_are_brought_to_one_form(kitchen, typed, stored):
    assert Selection.normalise(key(typed, "Eats"), kitchen.lemmatise) == key(stored)


@pytest.mark.parametrize(
    "item",
    ["soup", "object:", "object of: cook", "object: food.n.09", "modifier: food.n.01", "with: {}"],
)
def test_a_malformed_item_is_refused(kitchen, item):
    with pytest.raises(WorkbenchError):
        Selection.normalise(key(item), kitchen.lemmatise)


def test_a_merged_lemma_is_respelt_wherever_it_stands():
    def respelt(*words):
        return Selection.respell(key(*words), "colour", "color", "noun")

    assert respelt("object: colour") == key("object: color")
    assert respelt("object: {colour, hue}") == key("object: {color, hue}")
    assert respelt("and/or: colour", "colour") == key("and/or: colour", "colour")
    assert respelt("modifier: red", "colour", "noun") == key("modifier: red", "color", "noun")
