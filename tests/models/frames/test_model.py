import numpy as np
import pandas as pd
import pytest

from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import render
from workbench.corpus.store import Corpus
from workbench.keys import Key
from workbench.models.frames import profile
from workbench.models.frames.model import FrameModel
from workbench.models.frames.scoring import share_interval
from workbench.models.model import Knowledge, Settings
from workbench.tokens import DOCUMENT, PARAGRAPH, Strings, Tokens

DEFAULT, NOTHING = Settings(), Knowledge()
PEOPLE = ("patient", "student", "farmer", "driver", "teacher", "soldier")
TO_REST = Key("frames", "advise", "verb", "NP NP INF")
THAT = TO_REST._replace(item="NP S")


@pytest.fixture(scope="module")
def model(corpus_of, model_of):
    texts = [
        f"We advised the {one} to rest.\nThe {one} was advised to wait.\n"
        f"They prevented the {one} from leaving.\nThe {one} relies on luck."
        for one in PEOPLE
    ]
    texts[0] += "\nWe advise that you stay."
    metadata = [{"genre": "news" if n < 2 else "law"} for n in range(len(texts))]
    return model_of(FrameModel, corpus_of(*texts, metadata=metadata))


def row_of(model, key, knowledge=NOTHING):
    return model.candidates(key.headword, None, DEFAULT, knowledge).set_index("item").loc[key.item]


def test_a_frame_has_its_figures_and_its_wording(model):
    row = row_of(model, TO_REST)
    assert row[["count", "documents", "passive", "proposed"]].tolist() == [12, 6, 0.5, True]
    assert row["share_low"] < row["share"] == 12 / 13 < row["share_high"]
    proposed = model.candidates(None, None, DEFAULT, NOTHING).query("proposed")["label"]
    assert {"advise sb to do sth", "prevent sb from doing sth", "rely on sth"} <= set(proposed)


def test_the_entry_page_has_the_commonest_frame_first(corpus_of, model_of):
    texts = [f"We called the {one}.\nWe called the {one} up." for one in PEOPLE]
    model = model_of(FrameModel, corpus_of(*texts, "They called a nurse."))
    by_score = model.candidates("call", None, DEFAULT, NOTHING)["item"]
    assert by_score.tolist() == ["NP PRT(up) NP", "NP NP"]
    assert model.summary("call", "verb", NOTHING)["item"].tolist() == ["NP NP", "NP PRT(up) NP"]


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("It seems that the {} has left.", "it seems that …"),
        ("We think that the {} has left.", "think that …"),
        ('"The {} has left," she whispered.', "whisper + speech"),
        ("We waited for the {} to leave.", "wait for sb to do sth"),
    ],
)
def test_a_clause_is_worded_as_it_is_used(corpus_of, model_of, sentence, label):
    model = model_of(FrameModel, corpus_of(*map(sentence.format, PEOPLE)))
    assert label in set(model.candidates(None, None, DEFAULT, NOTHING)["label"])


def test_wilsons_interval():
    assert np.ravel(share_interval(np.array([8]), np.array([10]))) == pytest.approx(
        [0.4902, 0.9433], abs=1e-4
    )


def test_evidence_marks_the_slots(model):
    lines = model.evidence(TO_REST, DEFAULT)
    line = render(model.corpus, lines[1:2])[0]
    assert len(lines) == 12
    assert [(line.text[mark.start : mark.end], mark.label) for mark in line.marks] == [
        *(("patient", "object"), ("advised", "verb"), ("wait", "infinitive"))
    ]
    assert len(model.evidence(TO_REST._replace(item="NP PP(of)"), DEFAULT)) == 0


def test_striking_lines_corrects_every_figure(model):
    struck = Knowledge(struck={TO_REST: model.evidence(TO_REST, DEFAULT).anchors[:3]})
    row = row_of(model, TO_REST, struck)
    assert row[["count", "documents", "passive", "share"]].tolist() == [9, 5, 5 / 9, 0.9]
    assert model.facts({TO_REST: "accept"}, struck)[TO_REST][0].count == 9
    split = profile.split_by(model.method(DEFAULT), "advise", "genre", struck)
    assert (split.groups, split.counts.tolist()) == (["law", "news"], [[8, 0], [1, 1]])


def test_one_line_is_enough_only_for_a_known_frame(model):
    assert not row_of(model, THAT)["proposed"]
    assert row_of(model, THAT, Knowledge(reference=frozenset([THAT])))["proposed"]
    assert not row_of(model, THAT, Knowledge({THAT: "accept"}, frozenset([THAT])))["proposed"]


def test_a_verdict_moves_the_same_frame_of_other_verbs(corpus_of, model_of):
    model = model_of(FrameModel, corpus_of("We think that he won.\nWe know that he won."))
    think, know = (THAT._replace(headword=verb) for verb in ("think", "know"))
    rejected, accepted = (Knowledge({think: verdict}) for verdict in ("reject", "accept"))
    scores = [row_of(model, know, said)["score"] for said in (rejected, NOTHING, accepted)]
    assert scores[0] < scores[1] < scores[2]


def test_fillers_and_reasons(model):
    method = model.method(DEFAULT)
    slots = dict(profile.slots_of(method, TO_REST, NOTHING))
    assert dict(slots["object"]) == dict.fromkeys(PEOPLE, 1 / 6)
    assert "12 of 13" in profile.reasons(method, TO_REST, NOTHING)


def test_verbs_with_a_frame(model):
    for typed in ("np pp(on)", "NP PP"):
        assert model.verbs_with(typed, DEFAULT, NOTHING)["headword"].tolist() == ["rely"]


def test_score_and_evaluate_take_frames_without_their_words(model):
    gold = pd.DataFrame(
        {"verb": ["relies", "advise", "advise"], "frame": ["NP PP", "NP NP INF", "NP PP"]}
    )
    scores = model.score(gold, DEFAULT, NOTHING)["score"]
    assert np.sign(scores).fillna(0).tolist() == [1, 1, 0]
    measures = model.evaluate(gold.assign(share=["1", "0.5", "0,5"]), DEFAULT, NOTHING)
    assert (measures["precision"], measures["recall"]) == (1, 2 / 3)
    assert measures["divergence"] == pytest.approx(0.3113 / 2, abs=1e-4)
    assert model.evaluate(gold, DEFAULT, NOTHING)["divergence"] is None


def test_a_frame_that_the_corpus_lacks_still_makes_an_entry(model):
    key = FrameModel.normalise(Key("frames", "Give", "verb", "np np prt(up)"), Lemmatiser(None))
    (fact,) = model.facts({key: "accept"}, NOTHING)[key]
    assert (fact.value, fact.label, fact.count) == ("NP PRT(up) NP", "give sb/sth up", 0)
    assert fact.phrasal == "give up"


@pytest.mark.parametrize("text", ["Hello.", "Go!", "It is."])
@pytest.mark.parametrize("method", FrameModel.methods)
def test_the_smallest_corpora(corpus_of, model_of, text, method):
    model = model_of(FrameModel, corpus_of(text))
    assert not model.candidates(None, None, Settings(method), NOTHING)["proposed"].any()


def corpus_from(sentences, language):
    """Tokens are (word, pos, dep, the head's offset)."""
    word, pos, dep, head = zip(*(token for one in sentences for token in one), strict=True)
    unset, begins = Strings.unset(len(word)), np.zeros(len(word), np.uint8)
    begins[np.cumsum([0, *map(len, sentences[:-1])])] = PARAGRAPH
    begins[0] = DOCUMENT
    word, pos, dep = map(Strings.of, (word, pos, dep))
    space = np.ones(len(word), bool)
    tokens = Tokens(word, word, pos, unset, dep, unset, unset, np.array(head), space, begins)
    return Corpus.of(tokens, language)


def test_another_language_has_its_own_word_order(model_of):
    sentence = [
        *(("ihn", "PRON", "obj", 3), ("um", "ADP", "case", 1), ("Rat", "NOUN", "obl", 1)),
        ("bitten", "VERB", "root", 0),
    ]
    model = model_of(FrameModel, corpus_from([sentence], "de"))
    assert model.candidates(None, None, DEFAULT, NOTHING)["item"].tolist() == ["NP NP PP(um)"]
    assert "English" in model.obstacle(Settings("brent"))


@pytest.mark.parametrize("language", ["en", "es"])
def test_any_trees_give_consistent_rows(model_of, language):
    random = np.random.default_rng(1)
    words = ["on", "up", "that", "what", "be", "it", "as", ",", '"', "(", "see", "put"]
    tags = ["VERB", "VERB", "NOUN", "ADP", "ADP", "PRON", "ADJ", "PART"]
    deps = """obj iobj obl obl case case mark xcomp ccomp nsubj nsubj:pass aux:pass cop advcl acl
        conj nmod compound:prt advmod"""
    sentences = []
    for size in random.integers(1, 9, 3000):
        order, heads = random.permutation(size), np.empty(size, int)
        heads[order] = [order[random.integers(max(place, 1))] for place in range(size)]
        offsets = heads - np.arange(size)
        labels = np.where(offsets == 0, "root", random.choice(deps.split(), size))
        columns = (random.choice(words, size), random.choice(tags, size), labels, offsets)
        sentences.append(list(zip(*(column.tolist() for column in columns), strict=True)))
    corpus = corpus_from(sentences, language)
    model = model_of(FrameModel, corpus)
    rows = model.candidates(None, None, DEFAULT, NOTHING)
    assert rows.groupby("headword")["share"].sum().to_numpy() == pytest.approx(1)
    for verb, item, count in zip(rows["headword"], rows["item"], rows["count"], strict=True):
        key = Key("frames", verb, "verb", item)
        assert FrameModel.normalise(key, Lemmatiser(None)) == key
        slots = model.evidence(key, DEFAULT).slots
        assert len(slots) == count
        same = corpus.sentence_of(slots) == corpus.sentence_of(slots[:, :1])
        assert (same | (slots < 0)).all()


def test_many_years_are_grouped_in_runs(corpus_of):
    years = [{"year": str(year)} for year in range(1990, 2014)]
    names, group = profile.document_groups(corpus_of(*["Yes."] * 25, metadata=[*years, {}]), "year")
    assert (names[0], names[11], names[group[-1]]) == ("1990–1991", "2012–2013", "(none)")
