import numpy as np
import pytest

from workbench.errors import WorkbenchError
from workbench.models.compounds import lsi

DOCUMENTS = ("cosmonaut moon car", "astronaut moon", "cosmonaut", "car truck", "car", "truck")


@pytest.fixture(scope="module")
def space_and_code(corpus_of):
    # Punctuation is no word, and keeps equal documents from counting as repeats.
    corpus = corpus_of(*(f"{text}." for text in DOCUMENTS))
    codes = {word: corpus.lemma.code(word) for text in DOCUMENTS for word in text.split()}
    return lsi.decompose(corpus, 300, "document"), codes


def test_the_worked_values(space_and_code):
    space, code = space_and_code
    singular = np.linalg.norm(space["rows"], axis=0)
    assert singular == pytest.approx([2.1625, 1.5944, 1.2753, 1, 0.3939], abs=1e-4)
    pair = np.array([code["cosmonaut"]]), np.array([code["astronaut"]])
    assert lsi.acceptability(space, *pair, 2) == pytest.approx(0.8118, abs=1e-4)
    assert lsi.acceptability(space, *pair, 250) == pytest.approx(0, abs=1e-6)


def test_adjacency_and_dependency_compare_different_pairs(space_and_code):
    space, code = space_and_code
    codes = np.array([[code[word]] for word in ("truck", "moon", "car")])
    assert lsi.compare(space, codes, "adjacency", 5) == pytest.approx(-(6**-0.5), abs=1e-5)
    codes = np.array([[code[word]] for word in ("astronaut", "moon", "car")])
    assert lsi.compare(space, codes, "dependency", 5) == pytest.approx(2**-0.5, abs=1e-5)
    codes[2] = -1
    assert np.isnan(lsi.compare(space, codes, "dependency", 5))


def test_one_svd_serves_every_k_and_the_best_k_is_scored_on_other_items():
    generator = np.random.default_rng(0)
    space = {"lemmas": np.arange(99), "rows": generator.normal(size=(100, 200))}
    codes, is_left = generator.integers(99, size=(3, 60)), generator.random(60) < 0.5
    sweep = lsi.sweep(space, codes, is_left, "adjacency")
    for k in (2, 17, 200):
        predicted = lsi.compare(space, codes, "adjacency", k) >= 0
        assert sweep.accuracy[sweep.k == k] == np.mean(predicted == is_left)
    assert sweep.held_out < sweep.accuracy.max()
    assert lsi.lsi_table(2, None) == lsi.lsi_table(280, "document")


@pytest.mark.parametrize(("k", "unit"), [(0, None), (5000, None), (9, "page")])
def test_impossible_settings_are_refused(k, unit):
    with pytest.raises(WorkbenchError, match="LSI"):
        lsi.lsi_table(k, unit)
