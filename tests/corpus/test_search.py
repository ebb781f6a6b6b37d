import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.corpus import matching
from workbench.corpus.concordance import Hits
from workbench.corpus.query import QueryError, parse_query
from workbench.errors import WorkbenchError


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(
        "Gardeners rely on rain. We relied on a well-known pump.\n"
        "They don't rely. On Monday it rained.",
        "A strong old pump gave the rain up. RELY on us!",
        metadata=[{"genre": "diary"}, {"genre": "advert"}],
    )


def matches(hits):
    return [row[1] for row in hits.rows()]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("rely on", ["rely on", "relied on", "RELY on"]),
        ("GARDENER", ["Gardeners"]),
        ("don’t", ["don't"]),
        ("well-known", ["well-known"]),
        ("rain*", ["rain", "rained", "rain"]),
        ("!", ["!"]),
        ('"rely"', ["rely", "rely"]),
        ('"rel"', []),
        ('[word="rely"%c] "on"', ["rely on", "RELY on"]),
        ("[lemma=“rain” & pos!=“NOUN”]", ["rained"]),
        ('[word="old" | word="strong"]+ pump', ["strong old pump", "old pump"]),
        ('[lemma="give"] []{0,2} "up"', ["gave the rain up"]),
        ('"rely" []{1,3} "On"', []),
    ],
)
def test_queries(corpus, query, expected):
    assert matches(Hits.of(corpus, query)) == expected


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ('[lema="go"]', 1),
        ('[lemma="go"', 11),
        ("[lemma=go]", 7),
        ('[word="a(b"]', 8),
        ('"a"{3,1}', 3),
        ('"a" )', 4),
        ('lemma="go"', 0),
        ("[]*", 0),
    ],
)
def test_a_wrong_query_points_at_the_place(query, place):
    with pytest.raises(QueryError) as raised:
        parse_query(query)
    assert raised.value.place == place


def test_sorting_filtering_and_sampling(corpus):
    hits = Hits.of(corpus, "rely on")
    assert matches(hits.sorted_by("right")) == ["relied on", "rely on", "RELY on"]
    assert matches(hits.sorted_by("left")) == ["RELY on", "rely on", "relied on"]
    assert matches(hits.within("genre", "advert")) == ["RELY on"]
    assert matches(hits.sample(2)) == matches(hits.sample(2))
    assert hits.by_metadata("genre")[1].tolist() == [1, 2]


def test_context_stays_in_its_document(corpus):
    assert next(Hits.of(corpus, "strong").rows())[0] == "A"


# Pairs of a query and the regular expression that means the same for one-letter words.
TOKENS = st.sampled_from(
    [('"a"', "a"), ('[word!="a"]', "[^a]"), ("[]", "."), ('[tag="b|c"]', "[bc]"), ("c", "c")]
)
PATTERNS = st.recursive(
    TOKENS,
    lambda inner: (
        st.builds(lambda a, b: (f"{a[0]} {b[0]}", a[1] + b[1]), inner, inner)
        | st.builds(lambda a, b: (f"({a[0]} | {b[0]})", f"(?:{a[1]}|{b[1]})"), inner, inner)
        | st.builds(
            lambda a, count: (f"({a[0]}){count}", f"(?:{a[1]}){count}"),
            inner,
            st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{2,}"]),
        )
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PATTERNS, st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=3))
def test_matches_are_those_of_a_regular_expression(plain_corpus, pattern, sentences):
    query, expression = f"{pattern[0]} []{{0}}", re.compile(pattern[1])
    if expression.fullmatch(""):
        with pytest.raises(QueryError):
            parse_query(query)
        return
    expected, offset = {}, 0
    for sentence in sentences:
        for start in range(len(sentence)):
            for end in range(start + 1, len(sentence) + 1):
                if expression.fullmatch(sentence[start:end]):
                    expected[offset + start] = offset + end
        offset += len(sentence)
    hits = Hits.of(plain_corpus(*map(" ".join, sentences)), query)
    assert list(zip(hits.starts, hits.ends, strict=True)) == list(expected.items())


PIECES = [*"[]()\"'|&!=?*+{},1 \\a", "word", 'lemma="a"', "%c", "“"]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_searched_or_refused_in_words(corpus, query):
    try:
        hits = Hits.of(corpus, query)
    except WorkbenchError as error:
        assert 0 <= getattr(error, "place", 0) <= len(query)
    else:
        assert (hits.starts < hits.ends).all()


def test_long_gaps_are_searched_in_smaller_batches_with_the_same_hits(corpus_of, monkeypatch):
    corpus = corpus_of("The dog saw the cat and the cat ran. The dog slept. A dog bit a cat.")
    monkeypatch.setattr(matching, "PARTIALS_AT_ONCE", 5)
    assert [row[1] for row in Hits.of(corpus, '"dog" []* "cat"').rows()] == [
        "dog saw the cat and the cat",
        "dog bit a cat",
    ]
