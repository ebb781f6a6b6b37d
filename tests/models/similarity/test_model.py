import numpy as np
import pandas as pd
import pytest

from workbench.corpus.headwords import Headwords
from workbench.corpus.lines import render
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.model import Knowledge, Settings
from workbench.models.similarity.explaining import context_lines, differences, shared_contexts
from workbench.models.similarity.model import Similarity
from workbench.models.similarity.rankers import unit
from workbench.models.similarity.senses import group, lay_out
from workbench.models.similarity.spaces import SPACES, Space
from workbench.models.similarity.words import Word
from workbench.models.vectors import WORD_VECTORS, WordVectors

VEHICLES = {"car", "truck", "bus", "van", "wagon"}
ANIMALS = {"dog", "cat", "horse", "goat", "sheep"}
NOTHING = Knowledge()


def key(headword, item, pos="noun"):
    return Key("similarity", headword, pos, item)


def nearest(model, headword, knowledge=NOTHING, pos="noun"):
    return model.candidates(headword, pos, Settings(), knowledge).set_index("item")


def test_the_default_finds_a_words_like(topics):
    scores = nearest(topics, "car")["score"]
    assert scores[[*VEHICLES - {"car"}]].min() > scores.reindex([*ANIMALS]).fillna(0).max()
    assert set(nearest(topics, "apple").index[:4]) == {"pear", "plum", "peach", "cherry"}


def test_all_headwords_get_the_same_rows_as_one(topics):
    rows = topics.candidates(None, None, Settings(), NOTHING)
    assert set(rows["pos"]) == {"noun", "verb", "adjective"}
    own = rows[rows["headword"] == "jaguar"].set_index("item")["score"]
    assert own[:8].to_dict() == pytest.approx(
        nearest(topics, "jaguar")["score"][:8].to_dict(), 1e-4
    )


def test_vectors_are_the_same_on_every_run(topics):
    needs = map(topics.load, WORD_VECTORS.needs)
    vectors = WordVectors(WORD_VECTORS.compute(topics.corpus, *needs))
    assert np.array_equal(vectors.vector, topics.load(WORD_VECTORS)["vector"])
    codes = np.array([*map(topics.corpus.lemma.code, ("car", "drive", "unseen"))])
    assert np.linalg.norm(vectors.of(codes, "noun"), axis=1) == pytest.approx([1, 0, 0], abs=1e-5)


@pytest.mark.parametrize(
    ("accepted", "rejected", "wanted"), [("cat", "car", ANIMALS), ("car", "cat", VEHICLES)]
)
def test_verdicts_pull_up_one_sense(topics, accepted, rejected, wanted):
    verdicts = {key("jaguar", accepted): "accept", key("jaguar", rejected): "reject"}
    assert set(nearest(topics, "jaguar", Knowledge(verdicts)).index[:5]) == wanted
    in_bulk = nearest(topics, "jaguar", Knowledge(verdicts, bulk=frozenset(verdicts)))
    assert in_bulk["score"].to_dict() == pytest.approx(in_bulk["similarity"].to_dict())


def test_verdicts_on_other_words_teach_a_taste(topics):
    """This reviewer accepts the commoner half of the neighbours."""
    rows = topics.candidates(None, "noun", Settings(), NOTHING).query("headword != 'car'")
    verdicts = {
        key(row.headword, row.item): "accept" if row.count > rows["count"].median() else "reject"
        for row in rows.query("item != 'car'").itertuples()
    }
    lesson = topics.study(Knowledge(verdicts))
    after = nearest(topics, "car", Knowledge(verdicts, lesson=lesson))
    assert (after["score"] - after["similarity"]).corr(np.log(after["count"])) > 0.5
    assert topics.study(Knowledge(verdicts, bulk=frozenset(verdicts))) == {}


def test_the_inverse_is_derived(topics):
    verdicts = {key("apple", "wagon"): "broader", key("apple", "ripe/adjective"): "accept"}
    knowledge = Knowledge(verdicts)
    row = nearest(topics, "wagon", knowledge).loc["apple"]
    assert (row["inverse"], row["proposed"]) == ("narrower", True)
    assert nearest(topics, "apple", knowledge).loc["wagon", "inverse"] == ""
    assert nearest(topics, "ripe", knowledge, "adjective").loc["apple/noun", "inverse"] == "accept"
    facts = topics.facts(verdicts, knowledge)
    assert [(*fact[:4], fact.value_pos) for found in facts.values() for fact in found] == [
        ("apple", "noun", "broader", "wagon", "noun"),
        ("wagon", "noun", "narrower", "apple", "noun"),
        ("apple", "noun", "accept", "ripe", "adjective"),
        ("ripe", "adjective", "accept", "apple", "noun"),
    ]
    assert Similarity.entries(key("a", "b/verb"), "synonym") == [("a", "noun"), ("b", "verb")]


@pytest.mark.parametrize("own", ["synonym", "reject"])
def test_a_words_own_verdict_overrides_the_inverse(topics, own):
    verdicts = {key("car", "van"): "narrower", key("van", "car"): own}
    accepted = {pair: verdict for pair, verdict in verdicts.items() if verdict != "reject"}
    assert len(topics.facts(accepted, Knowledge(verdicts))[key("car", "van")]) == 1
    assert nearest(topics, "van", Knowledge(verdicts)).loc["car", "inverse"] == ""


def test_phrasal_verbs_are_words(topics):
    assert "slice up" in nearest(topics, "peel", pos="verb").index[:4]
    assert set(nearest(topics, "slice up", pos="verb").index[:4]) == {
        "eat",
        "peel",
        "pick",
        "slice",
    }
    lines = render(topics.corpus, topics.evidence(key("peel", "slice", "verb"), Settings()))
    assert lines and not any("slice up" in line.text for line in lines)


@pytest.mark.parametrize("method", ["default", "irad", "lsi"])
def test_accepted_compounds_are_words(topics, method):
    compound, settings = "city delivery van", Settings(method, k=3)
    knowledge = Knowledge(compounds=frozenset([compound]))
    assert compound not in set(topics.candidates("car", "noun", settings, NOTHING)["item"])
    assert compound in set(topics.candidates("car", "noun", settings, knowledge)["item"])
    rows = topics.candidates(compound, None, settings, knowledge)
    assert len(VEHICLES & set(rows["item"])) == 5
    lines = render(topics.corpus, topics.evidence(key("car", compound), settings))
    assert lines and all(compound in line.text for line in lines)


@pytest.mark.parametrize(
    ("typed", "word"),
    [("Slices up", Word("slice up", "verb")), ("delivery vans", Word("delivery van", "noun"))],
)
def test_phrases_are_found_as_headwords(topics, typed, word):
    [found] = Headwords(topics.corpus).complete(typed)
    assert found == (*word, topics.words.frequency(word))
    assert topics.corpus.occurrences(*word).tolist() == topics.words.positions(word).tolist()


def test_counts_are_lines_less_the_struck_ones(topics):
    for item, count in nearest(topics, "peel", pos="verb")["count"].items():
        assert len(topics.evidence(key("peel", item, "verb"), Settings())) == count
    lines = topics.evidence(key("car", "van"), Settings())
    struck = Knowledge(struck={key("car", "van"): lines.anchors[:2]})
    assert nearest(topics, "car", struck).loc["van", "count"] == len(lines) - 2


def test_score_takes_words_as_typed(topics):
    rows = pd.DataFrame(
        [
            *(("car", "truck", "noun"), (" Cars", "trucks", "Noun"), ("car", "truck", "")),
            *(("car", "plum", "noun"), ("car", "unicorn", "noun"), ("", "car", "noun")),
        ],
        columns=Similarity.score_columns,
    )
    scores = topics.score(rows, Settings(), NOTHING)["score"]
    assert scores[0] == scores[1] == scores[2] > scores[3]
    assert scores[4:].isna().all()
    gold = rows.assign(rating=["9", "9", "9", "3", "1", "1"])
    measures = topics.evaluate(gold, Settings(), NOTHING)
    assert (measures["spearman"], measures["coverage"]) == pytest.approx((1, 4 / 6))
    with pytest.raises(WorkbenchError, match="“high” is no number"):
        topics.evaluate(rows.assign(rating="high"), Settings(), NOTHING)


def test_judge_says_yes_to_what_is_proposed(topics):
    scores, said = topics.judge([key("car", "van"), key("car", "unicorn")], Settings(), NOTHING)
    assert said.tolist() == [True, False]
    assert scores[0] == pytest.approx(nearest(topics, "car").loc["van", "score"], abs=1e-5)


def test_keys_are_normalised(topics):
    def normalised(*parts):
        return Similarity.normalise(key(*parts), topics.lemmatise)

    assert normalised("Cars", "trucks/noun") == key("car", "truck")
    assert normalised("apple", "Ripe / Adjective") == key("apple", "ripe/adjective")
    assert normalised("peel", "Slices Up", "verb") == key("peel", "slice up", "verb")
    for item, cause in [("cars", "headword itself"), ("", "two words"), ("red/adj", "no part")]:
        with pytest.raises(WorkbenchError, match=cause):
            normalised("car", item)
    grey = Similarity.respell(key("grey", "grey/adjective"), "grey", "gray", "adjective")
    assert grey == key("grey", "gray/adjective")
    assert Similarity.respell(key("a", "b up", "verb"), "b", "c", "verb").item == "c up"


@pytest.mark.parametrize("name", SPACES)
def test_shared_contexts_lead_to_their_lines(topics, name):
    counts, pair = (
        topics.counts(Space.named(name, None)),
        (Word("car", "noun"), Word("bus", "noun")),
    )
    shared = shared_contexts(counts, *pair)
    assert len(shared) >= 3
    for row in shared.itertuples():
        lines = render(topics.corpus, context_lines(counts, *pair, row.context))
        assert len(lines) == row.first + row.second
        assert name == "document" or all(row.collocate in line.text for line in lines)


def test_differences_put_each_collocate_on_its_side(topics):
    rows = differences(topics.relations, Word("car", "noun"), Word("jaguar", "noun"))
    sides = dict(zip(rows["pattern"], rows["side"], strict=True))
    assert (sides["feed ~"], sides["rusty ~"]) == (1, 0)
    assert set(rows["relation"]) == {"modifiers", "object of"}


def test_senses_fall_apart_on_the_map(topics):
    names = ["jaguar", *VEHICLES, *ANIMALS]
    vectors = topics.default.vectors(topics.words.numbers(Word(name, "noun") for name in names))
    vectors = unit(vectors)
    groups = group(vectors[0], vectors[1:])
    assert groups.tolist() == [0] * 5 + [1] * 5
    points = lay_out(vectors[0], vectors[1:], groups)
    assert points[:5].mean(axis=0) @ points[5:].mean(axis=0) < 0


@pytest.mark.parametrize("sentence", ["!/PUNCT/root/0", "hello", "red/ADJ/amod/1 car"])
@pytest.mark.parametrize("method", ["default", "kl", "lsi"])
@pytest.mark.parametrize("space", ["relation", "word"])
def test_one_sentence_is_no_error(similarity_of, sentence, method, space):
    model, settings = (
        similarity_of([sentence]),
        Settings(method, (method != "default" and space) or None),
    )
    knowledge = Knowledge({key("car", "old van"): "accept"}, compounds=frozenset(["a b car"]))
    for headword in ("car", None):
        assert "old van" in set(model.candidates(headword, None, settings, knowledge)["item"])
    assert model.candidates("unicorn", None, settings, NOTHING).empty
    assert model.study(knowledge) == {}
