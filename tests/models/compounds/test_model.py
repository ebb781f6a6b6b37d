import numpy as np
import pandas as pd
import pytest

from workbench.annotation.annotator import annotate
from workbench.corpus.store import Corpus
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.choice import SETTLED
from workbench.models.compounds.model import Compounds
from workbench.models.compounds.notation import key_of
from workbench.models.model import Knowledge, Settings
from workbench.reading.document import Document

DEFAULT, NOTHING = Settings(), Knowledge()
TEXT = """
The door bell manufacturer closed.
We heard the door bell.
They repaired the door bell.
A woman aid worker arrived.
The aid worker left.
We opposed the sales tax increase.
The Security Council meeting ended.
The health insurance reform plan failed.
"""


@pytest.fixture(scope="module")
def model(corpus_of, model_of):
    return model_of(Compounds, corpus_of(*TEXT.strip().splitlines()))


def key(item):
    return key_of(item.split())


def score(model, item, method="default", knowledge=NOTHING):
    typed = pd.DataFrame([item.split()], columns=Compounds.score_columns)
    return tuple(model.score(typed, Settings(method), knowledge).iloc[0])


def test_compounds_of_just_three_nouns_are_found_and_names_left_out(model):
    rows = model.candidates(None, None, DEFAULT, NOTHING).set_index("item")
    assert set(rows.index) == {"door bell manufacturer", "woman aid worker", "sale tax increase"}
    assert rows.loc["door bell manufacturer", "label"] == "[[door bell] manufacturer]"
    assert model.candidates("worker", "noun", DEFAULT, NOTHING)["count"].tolist() == [1]
    assert model.candidates("unknown", None, DEFAULT, NOTHING).empty
    slots = model.evidence(key("woman aid worker"), DEFAULT).slots
    assert model.corpus.word.at(slots[0]).tolist() == ["woman", "aid", "worker"]


def test_adjacency_and_dependency_compare_counts_of_different_pairs(model):
    assert score(model, "Door bells manufacturers", "adjacency") == (np.log2(5), "left")
    assert score(model, "woman aid worker", "adjacency") == (np.log2(1 / 3), "right")
    assert score(model, "aid woman worker", "dependency") == (np.log2(1 / 3), "right")
    assert score(model, "door bell bell", "dependency") == (0, "left")


def test_unseen_pairs_back_off_to_noun_classes(model):
    assert score(model, "idea window hammer", "adjacency")[1] == "right"


@pytest.mark.parametrize("method", Compounds.methods)
def test_no_evidence_has_no_score_but_a_side(model, method):
    bits, side = score(model, "wug dax fep", method)
    assert np.isnan(bits)
    assert side in ("left", "right") if method == "default" else side == "left"


@pytest.mark.parametrize("side", Compounds.sides)
def test_the_default_side_follows_the_decisions(model, side):
    knowledge = Knowledge({key(f"a{n} b c"): side for n in range(20)})
    assert score(model, "wug dax fep", knowledge=knowledge)[1] == side


def test_a_decision_settles_its_compound_and_teaches_its_pairs(model):
    knowledge = Knowledge({key("door bell manufacturer"): "right", key("wug dax fep"): "left"})
    assert score(model, "door bell manufacturer", knowledge=knowledge) == (-SETTLED, "right")
    assert score(model, "wug dax blick", knowledge=knowledge)[1] == "left"
    assert score(model, "blick wug dax", knowledge=knowledge)[1] == "right"


def test_the_lexicon_gets_the_bracketed_compound_as_it_is_written(model):
    accepted = {key("sale tax increase"): "left", key("wug dax fep"): "right"}
    facts = [fact for found in model.facts(accepted, NOTHING).values() for fact in found]
    assert [(fact.headword, fact.label, fact.count) for fact in facts] == [
        ("increase", "[[sales tax] increase]", 1),
        ("fep", "[wug [dax fep]]", 0),
    ]


def test_typed_keys_are_normalised_or_refused(model):
    typed = Key("compounds", "Workers", "noun", "Woman aid workers")
    assert model.normalise(typed, model.lemmatise) == key("woman aid worker")
    for item in ("aid worker", "[woman [aid worker]]", "woman aid society"):
        with pytest.raises(WorkbenchError):
            model.normalise(typed._replace(item=item), model.lemmatise)


def test_a_gold_answer_must_be_a_side(model):
    gold = pd.DataFrame(
        [["door", "bell", "maker", " Left"]], columns=[*model.score_columns, "answer"]
    )
    assert model.evaluate(gold, Settings("adjacency"), NOTHING)["accuracy"] == 1
    with pytest.raises(WorkbenchError, match="left or right"):
        model.evaluate(gold.assign(answer="L"), DEFAULT, NOTHING)


@pytest.mark.parametrize("method", Compounds.methods)
def test_a_corpus_without_compounds_gives_nothing(corpus_of, model_of, method):
    model = model_of(Compounds, corpus_of("Stop."))
    assert model.candidates(None, None, Settings(method), NOTHING).empty
    assert score(model, "wug dax fep", method)[1] == "left"


def test_it_does_not_apply_to_a_language_without_such_compounds(english, model_of, model):
    tokens = annotate([Document("", paragraphs=["Stop."])], english)
    assert "does not apply" in model_of(Compounds, Corpus.of(tokens, "de")).obstacle(DEFAULT)
    assert model.obstacle(DEFAULT) is None
