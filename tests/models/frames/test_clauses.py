"""Each sentence is parsed for real, and gives its verb one frame or none."""

import pytest

from workbench.corpus.lines import render
from workbench.keys import Key
from workbench.models.frames.model import FrameModel
from workbench.models.model import Knowledge, Settings

SENTENCES = {
    "The baby slept.": ("sleep", "NP"),
    "The house was demolished by the council.": ("demolish", "NP NP"),
    "She was advised to rest.": ("advise", "NP NP INF"),
    "It is hoped that they will agree.": ("hope", "NP S"),
    "She gave him a book.": ("give", "NP NP NP"),
    "They found him guilty.": ("find", "NP NP ADJ"),
    "We want him to leave.": ("want", "NP NP INF"),
    "We saw him running.": ("see", "NP NP ING"),
    "She enjoys reading novels.": ("enjoy", "NP ING"),
    "He seems happy.": ("seem", "NP ADJ"),
    "She is a doctor.": ("be", "NP NP"),
    "I wonder whether he knows.": ("wonder", "NP WH"),
    "She told him where Peter grew up.": ("tell", "NP NP WH"),
    "She visited the place where Peter lived.": ("visit", "NP NP"),
    "She picked the phone up.": ("pick", "NP PRT(up) NP"),
    "We ran out of money.": ("run", "NP PRT(out) PP(of)"),
    "We rely on our friends.": ("rely", "NP PP(on)"),
    "This is the man that we depend on.": ("depend", "NP PP(on)"),
    "They stopped him from leaving.": ("stop", "NP NP PP(from)"),
    "He arrived on Monday.": ("arrive", "NP"),
    "In the garden, the children laughed.": ("laugh", "NP"),
    '"We are ready," said John.': ("say", "NP S"),
    "We waited for him to leave.": ("wait", "NP PP(for) INF"),
    "They accused him of having lied.": ("accuse", "NP NP PP(of)"),
    "We regard the plan as very risky.": ("regard", "NP NP PP(as)"),
    "It looks as if he has gone.": ("look", None),
    '"Why?" demanded Roger.': ("demand", None),
    "The driver is to blame.": ("blame", None),
    "This is the book I bought.": ("buy", None),
    "What did you bring?": ("bring", None),
    "Doctors prevent and treat diseases.": ("prevent", None),
    "The problem is easy to solve.": ("solve", None),
}


@pytest.fixture(scope="module")
def model(corpus_of, model_of):
    return model_of(FrameModel, corpus_of("\n".join(SENTENCES)))


@pytest.mark.parametrize("sentence", SENTENCES)
def test_construction(model, sentence):
    verb, frame = SENTENCES[sentence]
    found = [
        item
        for item in model.candidates(verb, None, Settings(), Knowledge())["item"]
        for line in render(
            model.corpus, model.evidence(Key("frames", verb, "verb", item), Settings())
        )
        if line.text == sentence
    ]
    assert found == ([frame] if frame else [])
