import numpy as np
import pytest

from workbench.corpus.store import Corpus
from workbench.models.similarity.model import Similarity
from workbench.tokens import DOCUMENT, PARAGRAPH, Strings, Tokens

TOPICS = {
    "car truck bus van wagon": ("drive park repair rent", "fast rusty parked"),
    "apple pear plum peach cherry": ("eat peel pick slice", "ripe sweet juicy"),
    "dog cat horse goat sheep": ("feed stroke tame groom", "tame furry hungry"),
}


def _parsed(*documents):
    """A document is a list of one-sentence paragraphs; a token is "lemma/POS/relation/offset"."""
    rows = [
        (*f"{token}/NOUN/root/0".split("/")[:4], place == 0 and (PARAGRAPH if n else DOCUMENT))
        for document in documents
        for n, sentence in enumerate(document)
        for place, token in enumerate(sentence.split())
    ]
    word, pos, dep, head, begins = zip(*rows, strict=True)
    unset = Strings.unset(len(rows))
    columns = (Strings.of(word), Strings.of(word), Strings.of(pos), unset, Strings.of(dep))
    heads, spaces = np.array(head, np.int32), np.ones(len(rows), bool)
    return Corpus.of(Tokens(*columns, unset, unset, heads, spaces, np.array(begins, np.uint8)))


@pytest.fixture(scope="session")
def similarity_of(model_of):
    return lambda *documents: model_of(Similarity, _parsed(*documents))


@pytest.fixture(scope="session")
def topics(similarity_of):
    """Vehicles, fruit and animals. A "jaguar" is both a vehicle and an animal."""
    random = np.random.default_rng(0)
    documents = []
    for number in range(60):
        nouns, (verbs, adjectives) = list(TOPICS.items())[number % 3]
        nouns += "" if "apple" in nouns else " jaguar"
        sentences = []
        for line in range(15):
            verb, adjective, noun = (random.choice(w.split()) for w in (verbs, adjectives, nouns))
            before = ""
            if noun == "van" and line % 2:
                before = "city/NOUN/compound/1 delivery/NOUN/compound/1 "
            particle = "up/ADP/compound:prt/-1 " if verb == "slice" and line % 2 else ""
            nouns_before = len(before.split())
            sentences.append(
                f"{number}.{line}/NUM/dep/1 {verb}/VERB/root/0 {particle}"
                f"{adjective}/ADJ/amod/{1 + nouns_before} {before}"
                f"{noun}/NOUN/obj/{-2 - nouns_before - bool(particle)}"
            )
        documents.append(sentences)
    return similarity_of(*documents)
