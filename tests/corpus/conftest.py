import numpy as np
import pytest

from workbench.corpus.store import Corpus
from workbench.tokens import DOCUMENT, PARAGRAPH, Strings, Tokens


@pytest.fixture(scope="session")
def plain_corpus():
    """A corpus with no parse: each string is a one-sentence paragraph of nouns."""

    def make(*sentences):
        words = [word for sentence in sentences for word in sentence.split()]
        begins = np.zeros(len(words), np.uint8)
        begins[np.cumsum([0, *(len(s.split()) for s in sentences[:-1])])] = PARAGRAPH
        begins[0] = DOCUMENT
        unset = Strings.unset(len(words))
        tokens = Tokens(
            *(Strings.of(words), Strings.of(words), Strings.of(["NOUN"] * len(words))),
            *(Strings.of(words), unset, unset, unset),
            head=np.zeros(len(words), np.int32),
            space=np.ones(len(words), bool),
            begins=begins,
        )
        return Corpus.of(tokens)

    return make
