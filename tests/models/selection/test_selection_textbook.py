from collections import Counter, defaultdict
from math import log2

import numpy as np
import pandas as pd
import pytest

from workbench.models.model import Knowledge, Settings
from workbench.models.selection import resnik
from workbench.models.selection.logdice import log_dice
from workbench.models.taxonomy import wordnet

PEOPLE, FURNITURE, FOOD, ACTION = range(4)
NOUNS = ["bread", "chair", "dog", "idea", "bank", "chicken", "teacher", "table", "blorf"]


def worked(*p_c_given_v):
    return resnik.preference(np.zeros(4, int), np.array(p_c_given_v), np.full(4, 0.25))


def scores(model, method, *triples):
    rows = pd.DataFrame(triples, columns=model.score_columns)
    return model.score(rows, Settings(method), Knowledge())["score"].tolist()


def test_the_worked_strengths_and_associations():
    eat, find = worked(0.01, 0.01, 0.97, 0.01), worked(0.33, 0.33, 0.33, 0.01)
    assert eat.strength[0] == pytest.approx(1.76, abs=0.005)
    assert find.strength[0] == pytest.approx(0.35, abs=0.005)
    assert eat.association[FOOD] == pytest.approx(1.08, abs=0.005)
    assert find.association[ACTION] == pytest.approx(-0.13, abs=0.005)


def test_without_strength_there_is_no_association():
    see = worked(0.25, 0.25, 0.25, 0.25)
    assert see.strength[0] == 0
    assert np.isnan(see.association).all()


def test_the_worked_logdice():
    assert log_dice(np.array([10]), np.array([100]), np.array([60]))[0] == pytest.approx(11)


def test_logdice_in_a_corpus(model_from):
    model = model_from({("eat", "apple"): 10, ("eat", "pear"): 90, ("buy", "apple"): 50})
    seen, unseen = scores(model, "logdice", ("eats", "object", "apples"), ("buy", "object", "pear"))
    assert seen == pytest.approx(11)
    assert np.isnan(unseen)
    rows = model.candidates("apple", "noun", Settings("logdice"), Knowledge()).set_index("item")
    assert rows.at["object of: eat", "score"] == pytest.approx(11)


def classes_of(noun):
    return [wordnet().class_id(c) for c in wordnet().classes(wordnet().numbers([noun]))[1]]


@pytest.mark.parametrize("seed", range(3))
def test_resnik_in_a_corpus_is_the_formula(model_from, seed):
    random = np.random.default_rng(seed)
    counts = Counter(
        (str(random.choice(["eat", "see", "find"])), str(random.choice(NOUNS))) for _ in range(25)
    )
    joint, p_c = defaultdict(Counter), Counter()
    known = sum(count for (_, noun), count in counts.items() if classes_of(noun))
    for (verb, noun), count in counts.items():
        for c in classes_of(noun):
            joint[verb][c] += count / len(classes_of(noun)) / known
            p_c[c] += count / len(classes_of(noun)) / known

    model = model_from(counts)
    for verb, p_vc in joint.items():
        terms = {c: p / p_vc.total() * log2(p / p_vc.total() / p_c[c]) for c, p in p_vc.items()}
        strength = sum(terms.values())
        rows = model.candidates(verb, "verb", Settings("resnik"), Knowledge())
        assert dict(zip(rows["item"], rows["score"], strict=True)) == pytest.approx(
            {f"object: {c}": term / strength for c, term in terms.items()}
        )
        assert rows["strength"].tolist() == pytest.approx([strength] * len(rows))
        for noun in ("chicken", "sofa"):
            best = max(terms.get(c, 0) for c in classes_of(noun)) / strength
            assert scores(model, "resnik", (verb, "object", noun)) == pytest.approx([best])
        assert np.isnan(scores(model, "resnik", (verb, "object", "blorf"))[0])
