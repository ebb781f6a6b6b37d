import numpy as np
import pandas as pd
import pytest

from workbench.errors import WorkbenchError
from workbench.models.model import Knowledge, Settings
from workbench.models.similarity import lsi
from workbench.models.similarity.counts import Index, Profile, count_profile
from workbench.models.similarity.spaces import Space
from workbench.models.similarity.textbook import MEASURES, kl
from workbench.models.similarity.words import Word

SPACES = [
    *(Space("relation"), Space("modifier"), Space("word", "2")),
    *(Space(name, unit) for name in ("word", "document") for unit in ("sentence", "document")),
]
MODIFIERS = {
    "soviet": "cosmonaut car truck",
    "american": "astronaut car truck",
    "spacewalking": "cosmonaut astronaut",
    "red": "car truck",
    "old": "car truck",
    "full": "moon",
}


@pytest.fixture(scope="module")
def documents(similarity_of):
    texts = ["cosmonaut moon car", "astronaut moon", "cosmonaut", "car truck", "car", "truck"]
    return similarity_of(*([text] for text in texts))


def score(model, first, second, *settings, pos="noun", **options):
    rows = pd.DataFrame({"word1": [first], "word2": [second], "pos": [pos]})
    return model.score(rows, Settings(*settings, **options), Knowledge())["score"][0]


@pytest.mark.parametrize(
    ("method", "value"),
    [
        *(("matching", 1), ("dice", 0.4), ("jaccard", 0.25), ("overlap", 0.5)),
        *(("binary-cosine", 0.4082), ("cosine", 0.4082), ("l1", -1.3333), ("irad", -1.1909)),
    ],
)
def test_cosmonaut_and_car_in_document_space(documents, method, value):
    worked = pytest.approx(value, abs=5e-5)
    assert score(documents, "cosmonaut", "car", method, "document") == worked
    rows = documents.candidates("cosmonaut", "noun", Settings(method, "document"), Knowledge())
    assert rows.set_index("item")["score"]["car"] == worked
    assert set(rows["item"]) == {"car", "moon"}


def test_kl_is_infinite_unless_smoothed(documents):
    assert score(documents, "cosmonaut", "car", "kl", "document", alpha=1) == -np.inf
    assert -7 < score(documents, "cosmonaut", "car", "kl", "document") < -1
    assert score(documents, "astronaut", "moon", "kl", "document", alpha=1) == -1
    assert score(documents, "moon", "astronaut", "kl", "document", alpha=1) == -np.inf


def test_word_space_is_a_transposed_times_a(documents):
    words = documents.words
    car = documents.counts(Space("word", "document")).of(words.row(Word("car", "noun")))
    row = {words.word(context).text: times for context, times in zip(*car, strict=True)}
    assert row == {"cosmonaut": 1, "moon": 1, "car": 3, "truck": 1}


def test_lsi_finds_words_that_share_no_document(documents):
    singular = documents.load(lsi.lsi_table(Space("document", "document"), 9))["singular"]
    assert singular == pytest.approx([2.1625, 1.5944, 1.2753, 1, 0.3939], abs=5e-5)
    assert score(documents, "cosmonaut", "astronaut", "cosine", "document") == 0
    assert score(documents, "cosmonaut", "astronaut", "lsi", k=2) == pytest.approx(0.8118, abs=5e-5)


@pytest.mark.parametrize("density", [0.04, 0.2])
def test_large_matrices_get_the_same_svd(monkeypatch, density):
    from scipy.sparse import random_array

    matrix = random_array((60, 90), density=density, random_state=0).tocsr()
    whole = lsi.u_sigma(matrix, 5)
    monkeypatch.setattr(lsi, "_WHOLE_UP_TO", 0)
    assert abs(lsi.u_sigma(matrix, 5)) == pytest.approx(abs(whole), abs=1e-4)


def test_modifier_space(similarity_of):
    pairs = [(adjective, noun) for adjective, nouns in MODIFIERS.items() for noun in nouns.split()]
    model = similarity_of([f"{adjective}/ADJ/amod/1 {noun}" for adjective, noun in pairs])
    for first, second, value in [
        *(("car", "truck", 1), ("cosmonaut", "astronaut", 0.5), ("cosmonaut", "moon", 0))
    ]:
        assert score(model, first, second, "cosine", "modifier") == value
    assert score(model, "red", "old", "cosine", "modifier", pos="adjective") == 1


@pytest.mark.parametrize("seed", range(5))
def test_sums_over_shared_contexts_equal_the_definitions(seed):
    random = np.random.default_rng(seed)
    counts = random.poisson(random.random(80) ** 4 * 3, (40, 80)).astype(np.float32)
    profiles = [Profile(np.flatnonzero(row), row[row > 0]) for row in counts]
    x, y = counts[0] > 0, counts > 0
    q = counts.astype(float) / counts.sum(axis=1, keepdims=True)
    p, both = q[0], (x & y).sum(axis=1)

    def divergence(a, b):
        return np.where(a > 0, a * np.log2(np.maximum(a, 1e-99) / np.maximum(b, 1e-99)), 0).sum(-1)

    definitions = {
        "matching": both,
        "dice": 2 * both / (x.sum() + y.sum(axis=1)),
        "jaccard": both / (x | y).sum(axis=1),
        "overlap": both / np.minimum(x.sum(), y.sum(axis=1)),
        "binary-cosine": both / np.sqrt(x.sum() * y.sum(axis=1)),
        "cosine": counts @ counts[0] / np.linalg.norm(counts, axis=1) / np.linalg.norm(counts[0]),
        "kl": divergence(p, 0.99 * q + 0.01 * p),
        "irad": divergence(p, (p + q) / 2) + divergence(q, (p + q) / 2),
        "l1": abs(p - q).sum(axis=1),
    }
    index = Index.of(profiles)
    for method, measure in MEASURES.items():
        assert measure(profiles[0], index) == pytest.approx(definitions[method], abs=1e-5), method
    assert kl(profiles[0], index, 1)[0] == 0


@pytest.mark.parametrize("space", SPACES)
def test_counting_on_demand_agrees_with_the_table(topics, space):
    for word in (Word("van", "noun"), Word("slice", "verb"), Word("slice up", "verb")):
        stored = topics.counts(space).of(topics.words.row(word))
        counted = count_profile(topics.words, space, word)
        assert [*map(list, counted)] == [*map(list, stored)]


def test_folding_a_word_into_lsi_gives_its_own_row(topics):
    space = Space("document", "document")
    reduced, row = topics.load(lsi.lsi_table(space, 4)), topics.words.row(Word("van", "noun"))
    folded = lsi.fold_in(topics.counts(space), reduced, row)
    assert folded == pytest.approx(reduced["vector"][row], abs=1e-3)


@pytest.mark.parametrize("method", [*MEASURES, "lsi"])
@pytest.mark.parametrize("space", SPACES)
def test_every_measure_works_in_every_space(topics, method, space):
    settings = Settings(method, space.name, space.unit or None, k=3)
    rows = topics.candidates("apple", "noun", settings, Knowledge())
    fruit = "pear plum peach cherry eat peel pick slice ripe sweet juicy"
    assert rows["item"][0].partition("/")[0].split()[0] in fruit.split()
    assert rows["score"].is_monotonic_decreasing
    assert rows["item"].str.contains("/").any() == space.is_topical


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (Settings("dice", "phrase"), "no space “phrase”"),
        (Settings("dice", "word", "0"), "no unit “0”"),
        (Settings("dice", "document", "5"), "no unit “5”"),
        (Settings("dice", "modifier", "sentence"), "has no unit"),
        (Settings("lsi", k=0), "k is 0"),
        (Settings("kl", alpha=2), "Alpha is 2"),
        (Settings(space="word"), "textbook method"),
    ],
)
def test_bad_settings_are_named(documents, settings, cause):
    with pytest.raises(WorkbenchError, match=cause):
        documents.candidates("car", "noun", settings, Knowledge())
