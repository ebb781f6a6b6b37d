import numpy as np
import pytest

from workbench.corpus.store import Corpus
from workbench.models.selection.model import Selection
from workbench.tokens import DOCUMENT, PARAGRAPH, Strings, Tokens


@pytest.fixture(scope="session")
def model_from(model_of):
    """A model over clauses of a verb and its object, given as {(verb, noun): count}."""

    def make(counts, language="en"):
        clauses = [pair for pair, count in counts.items() for _ in range(count)]
        # A number keeps each paragraph from being taken for a repetition.
        words = Strings.of(word for n, pair in enumerate(clauses) for word in (*pair, str(n)))
        begins = np.tile([PARAGRAPH, 0, 0], len(clauses))
        begins[0] = DOCUMENT
        unset = Strings.unset(len(words))
        tokens = Tokens(
            *(words, words, Strings.of(["VERB", "NOUN", "NUM"] * len(clauses)), unset),
            *(Strings.of(["root", "obj", "dep"] * len(clauses)), unset, unset),
            *(np.tile([0, -1, -2], len(clauses)), np.ones(len(words), bool), begins),
        )
        return model_of(Selection, Corpus.of(tokens, language))

    return make


@pytest.fixture(scope="session")
def kitchen(model_from):
    objects = {
        "eat": "bread cake soup sandwich pizza cheese stew",
        "bake": "bread cake pizza pie blorf",
        "slice": "bread cake cheese pizza blorf",
        "wear": "shirt coat hat jacket dress skirt",
        "wash": "shirt coat jacket dress car truck",
        "drive": "car truck van jeep",
        "see": "bread coat car idea friend teacher river",
    }
    return model_from({(verb, noun): 4 for verb in objects for noun in objects[verb].split()})
