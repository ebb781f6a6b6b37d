import numpy as np
import pytest

from workbench.models.attachment.counts import Heads
from workbench.models.attachment.textbook import count_unlabelled, hindle_rooth, likelihood_ratio


def test_the_worked_value_of_hindle_and_rooth():
    assert hindle_rooth(86 / 1742.5, 1 / 1478) == pytest.approx(6.19, abs=0.005)


def test_only_hindle_and_rooth_know_the_bias_to_attach_low():
    assert likelihood_ratio(0.12, 0.11) > 0 > hindle_rooth(0.12, 0.11)
    assert likelihood_ratio(0.4, 0.1) == 2


def test_counting_takes_three_steps():
    put, see, book, key, film = range(5)
    sure = [(put, -1)] * 50 + [(see, -1)] * 5 + [(-1, key)] * 50 + [(-1, film)] * 5
    ambiguous = [(put, book), (see, key), (see, film)]
    sure_verb, sure_noun = np.array(sure + [(-1, -1)] * 3).T
    surveyed = {
        "sure_verb": sure_verb,
        "sure_noun": sure_noun,
        "preposition": np.zeros(len(sure_verb), np.uint8),
        "object": np.zeros(len(sure_verb), int),
        "choice_phrase": len(sure) + np.arange(3),
        "choice_verb": np.array(ambiguous)[:, 0],
        "choice_noun": np.array(ambiguous)[:, 1],
        "choice_is_first": np.ones(3, bool),
        "verb_uses": np.array([100, 100, 0, 0, 0]),
        "argument_uses": np.array([0, 0, 100, 100, 100]),
    }
    counts = count_unlabelled(None, surveyed)

    def seen(side, *heads):
        return Heads(counts, side).with_preposition(np.array(heads), np.array(0)).tolist()

    assert seen("verb", put, see) == [51, 5.5]
    assert seen("noun", book, key, film) == [0, 51, 5.5]
