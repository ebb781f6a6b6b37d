import numpy as np
import pytest

from workbench.arrays import load_arrays, save_arrays
from workbench.corpus.examples import best_first, best_of_each
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines, find_lines, line_id, render


def test_a_repeated_paragraph_is_stored_but_not_counted(plain_corpus):
    corpus = plain_corpus("mind the gap", "a gap", "mind the gap")
    gap = corpus.lemma.code("gap")
    assert corpus.repeated.tolist() == [False, False, True]
    assert len(corpus.lemma.positions(gap)) == 3
    assert corpus.frequency("noun")[gap] == len(corpus.occurrences("gap", "noun")) == 2


@pytest.mark.parametrize("size", [1, 2, 5, 100])
def test_parts_cover_what_is_counted_once(plain_corpus, size):
    corpus = plain_corpus("a b c", "d", "a b c", "e f g h i j k", "l m")
    positions = np.concatenate([part.position for part in corpus.parts(size)])
    assert positions.tolist() == [0, 1, 2, 3, *range(7, 16)]


def test_a_line_id_outlasts_other_text_and_other_tokens(plain_corpus):
    before = plain_corpus("we can not stay here")
    after = plain_corpus("something else", "we cannot stay here")
    assert line_id(before, 3) == "%016x:8" % before.sentence_hash[0]  # noqa: UP031
    assert find_lines(after, [line_id(before, 3), "no id"]).tolist() == [4]


def test_marks_count_code_points(plain_corpus):
    [line] = render(plain_corpus("🙂 old pump"), Lines(np.array([[2, 1, -1]]), ("a", "b", "c")))
    assert [(line.text[m.start : m.end], m.label) for m in line.marks] == [
        ("old", "b"),
        ("pump", "a"),
    ]


def test_typed_words_become_lemmas(corpus_of):
    text = "They found a shop in Paris. We will found a club. She sells pumps and will stop."
    lemmatise = Lemmatiser(corpus_of(text))
    assert lemmatise(" Pumps", "noun") == "pump"
    assert lemmatise("stopped", "verb") == "stop"
    assert lemmatise("Paris", "noun") == "Paris"
    assert lemmatise("found", "verb") == "found"
    assert lemmatise("paris", "noun") == lemmatise("PARIS", "noun") == "Paris"
    assert lemmatise("to sell", "verb") == "sell"
    assert lemmatise.of_phrase("To sell off", "verb") == "sell off"
    assert [lemmatise(word, "noun") for word in ("spoons", "lens")] == ["spoon", "lens"]
    assert lemmatise("Cafe\u0301s", "noun") == "cafés"


def test_good_examples_come_first_and_near_duplicates_last(corpus_of):
    sentences = [
        "pump (see fig. 3)",
        "But then he gave it to her, and she put that pump on it.",
        "The old pump brings fresh water to the whole village every morning.",
        "The old pump brings fresh water to the whole village every evening.",
        "A small electric pump keeps the cellar dry during the wet season.",
    ]
    corpus = corpus_of("\n".join(sentences))
    lines = Lines(corpus.lemma.positions(corpus.lemma.code("pump"))[:, None], ("noun",))
    ranked = [line.text for line in render(corpus, best_first(corpus, lines))]
    assert ranked == [sentences[n] for n in (2, 4, 1, 0, 3)]
    assert render(corpus, best_of_each(corpus, [lines]))[0].text == ranked[0]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-8], lambda b: b[:-1] + b"\x07"])
def test_damaged_arrays_count_as_missing(tmp_path, damage):
    save_arrays(tmp_path / "table", [("a", np.arange(9)), ("empty", np.empty((0, 2)))])
    assert load_arrays(tmp_path / "table")["empty"].shape == (0, 2)
    path = tmp_path / "table" / "a.npy"
    path.write_bytes(damage(path.read_bytes()))
    assert load_arrays(tmp_path / "table") is None
