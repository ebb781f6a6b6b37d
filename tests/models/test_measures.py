import numpy as np
import pytest
from scipy.stats import spearmanr

from workbench.models.measures import Contingency, Trials, precision_recall, spearman


def test_the_six_measures():
    table = Contingency(tp=6, fp=2, fn=4, tn=8)
    expected = {"precision": 0.75, "recall": 0.6, "f": 2 / 3, "fallout": 0.2}
    assert table.measures() == pytest.approx(expected | {"accuracy": 0.7, "error": 0.3})
    assert table.f(0.8) == pytest.approx(1 / (0.8 / 0.75 + 0.2 / 0.6))


def test_an_empty_denominator_is_undefined():
    measures = Contingency(tp=0, fp=0, fn=3, tn=0).measures()
    assert [name for name, value in measures.items() if value is None] == [
        "precision",
        "f",
        "fallout",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_laws(seed):
    random = np.random.default_rng(seed)
    score, truth = random.integers(0, 6, 40).astype(float), random.random(40) < 0.5
    curve = precision_recall(Trials(score, truth, truth))
    for threshold, precision, recall in zip(*curve, strict=True):
        measures = Contingency.of(score >= threshold, truth).measures(random.random())
        assert (measures["precision"], measures["recall"]) == pytest.approx((precision, recall))
        assert min(precision, recall) - 1e-9 <= measures["f"] <= max(precision, recall) + 1e-9
        assert measures["accuracy"] + measures["error"] == pytest.approx(1)
    ratings = random.random(40)
    unscored_last = np.where(score == 0, np.nan, score)
    assert spearman(unscored_last, ratings) == pytest.approx(spearmanr(score, ratings)[0])
