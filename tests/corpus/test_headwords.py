import pytest

from workbench.corpus.headwords import Headwords
from workbench.corpus.statistics import frequency_list, split_by


@pytest.fixture(scope="module")
def corpus(corpus_of):
    texts = ("She drank tea in the café.\nWe drink tea.", "The teacher drinks 5% of the tea.")
    return corpus_of(*texts, metadata=[{"genre": "diary"}, {}])


def test_headwords_come_by_frequency_and_without_signs(corpus):
    headwords = Headwords(corpus)
    assert [*map(headwords.__getitem__, (0, 1))] == [("drink", "verb", 3), ("tea", "noun", 3)]
    assert "%" not in headwords.lemmas


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("te", ["tea", "teacher"]),
        (" TEACH", ["teacher"]),
        ("Drank", ["drink"]),
        ("café", ["café"]),
        ("CAFE", ["café"]),
        ("zebra", []),
        ("", []),
    ],
)
def test_completion(corpus, typed, lemmas):
    assert [word.lemma for word in Headwords(corpus).complete(typed)] == lemmas


def test_frequency_lists_and_parts_add_up_to_the_corpus(corpus):
    words = frequency_list(corpus, "word").set_index("word")["count"]
    lemmas = frequency_list(corpus, "lemma").set_index("word")["count"]
    assert (words["the"], words["drink"], lemmas["drink"]) == (3, 1, 3)
    assert words.sum() == lemmas.sum() == len(corpus)
    parts = split_by(corpus, "genre")
    assert parts[["value", "tokens"]].to_numpy().tolist() == [["", 9], ["diary", 11]]
