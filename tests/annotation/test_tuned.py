"""The tuned pipeline against spaCy's own, token by token."""

from dataclasses import replace

import numpy as np
import pytest

from workbench.annotation.stock import StockPipeline, load_spacy
from workbench.annotation.tuned import product
from workbench.annotation.tuned.pipeline import TunedPipeline, can_tune
from workbench.tokens import UNSET, Strings

TEXT = """\
The harbour master told us that the ferry wouldn't sail before noon. Nobody believed him.
What did you say she was looking for? Who did they want to give the prize to?
A report was published last week that blames the delay on rust. A man came in who nobody knew.
I ain't gonna wait, y'all: let's go, we gotta catch 'em. C'mon, it's nothin' but rain!
There are two keys, and there's a third. Here is mine; yours were lost, and hers has been found.
Mr. O'Neill paid $4.50 (about £3) for 2kg of well-aged cheese at 9 a.m., e.g. in St. Louis, Mo.
See https://example.org/a?b=1&c=2, or write to clerk@example.org :) #help @desk
if (x[i] >= 10) { return foo_bar(x, "y"); } // TODO: don't
CHAPTER XII
1.
—
“Colour,” she said, “isn’t what they’ve organised…” — and the café in Łódź went quiet 🙂.
Die Kinder aßen Kuchen. 東京は大きい。 Привет, мир!
The mice and geese had been running faster than the oldest oxen did, but who cares?
Can't I? Ca n't I? I cannot. We'd have gone; he'll stay; you shan't. Im here, youre not.
gon
na
Taking the p53 protein as a control, we measured expression (n = 12; p < 0.05) in vitro.
Go. Stop! Why? Because I said so... and that, as they say, is that.
Which road do you think the driver said he had taken? How tall did it turn out to be?
""".splitlines()


@pytest.fixture(scope="module")
def stock(english):
    return StockPipeline(load_spacy(english))


@pytest.fixture(scope="module")
def tuned(english):
    return TunedPipeline(load_spacy(english))


@pytest.fixture(scope="module")
def paragraphs():
    """The text, as it is and in one piece, and spliced at random into unlikely sentences."""
    random, words = np.random.default_rng(0), " ".join(TEXT).split()

    def spliced():
        starts = random.integers(len(words), size=random.integers(1, 12))
        return " ".join(word for at in starts for word in words[at : at + random.integers(1, 9)])

    return [*TEXT, " ".join(TEXT), *(spliced() for _ in range(200))]


def rows(tokens):
    return list(zip(*(column.tolist() for column in vars(tokens).values()), strict=True))


def test_text_is_analysed_as_by_spacy(stock, tuned, paragraphs):
    assert rows(tuned.parse_text(paragraphs)) == rows(stock.parse_text(paragraphs))


def test_the_text_has_crossing_arcs(tuned):
    """So the comparison covers the mending of the parser's projective trees."""
    head = tuned.parse_text(TEXT).head
    arcs = [sorted((row, row + offset)) for row, offset in enumerate(head.tolist())]
    assert any(a < c < b < d for a, b in arcs for c, d in arcs)


def test_given_sentences_and_tags_are_treated_as_by_spacy(stock, tuned, paragraphs):
    given = tuned.parse_text(paragraphs[:80])
    random = np.random.default_rng(1)
    tags = [UNSET] * 100 + list(tuned.tags)
    given = replace(given, tag=Strings(tags, random.integers(len(tags), size=len(given))))
    parsed = tuned.parse_sentences(given)
    assert rows(parsed) == rows(stock.parse_sentences(given))
    assert (parsed.head == 0).sum() == (given.begins > 0).sum()


def test_a_paragraph_does_not_depend_on_what_came_before(english, tuned, paragraphs):
    fresh = TunedPipeline(load_spacy(english))
    one_by_one = [rows(fresh.parse_text([paragraph])) for paragraph in paragraphs[59::-1]]
    together = rows(tuned.parse_text(paragraphs[:60]))
    assert together == [row for paragraph in reversed(one_by_one) for row in paragraph]


def test_other_architectures_and_rules_are_left_to_spacy(english):
    nlp = load_spacy(english)
    assert can_tune(nlp)
    with nlp.select_pipes(disable="lemmatizer"):
        assert not can_tune(nlp)
    encoder = nlp.get_pipe_config("tok2vec")["model"]["encode"]
    encoder["window_size"] = 2
    assert not can_tune(nlp)
    encoder["window_size"] = 1
    nlp.get_pipe("attribute_ruler").add([[{"SHAPE": "dd"}]], {"POS": "NUM"})
    assert not can_tune(nlp)


@pytest.mark.parametrize("seed", range(5))
def test_the_product_is_right_and_the_same_in_any_row(seed):
    random = np.random.default_rng(seed)
    inputs, outputs = random.integers(1, 200, size=2)
    x, w, b = (
        random.standard_normal(shape, np.float32)
        for shape in [(5 * product.ROWS, inputs), (outputs, inputs), outputs]
    )
    y = product.affine(x, product.pack(w, b))
    assert y[:, :outputs] == pytest.approx(x @ w.T + b, abs=1e-4)
    order = random.permutation(len(x))
    assert np.array_equal(product.affine(x[order], product.pack(w, b)), y[order])
