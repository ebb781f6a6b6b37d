from workbench.corpus.examples import best_first
from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.similarity import examples
from workbench.models.similarity.words import WORDS


def test_the_stored_line_is_the_first_of_the_evidence(topics, monkeypatch):
    monkeypatch.setattr(examples, "FREQUENT", 50)
    monkeypatch.setattr(examples, "LINES_AT_ONCE", 300)
    anchors = examples.find_best_lines(topics.corpus, topics.load(WORDS))["anchor"]
    assert ((anchors >= 0) == (topics.words.count >= 50)).all()
    for row in (anchors >= 0).nonzero()[0]:
        word = topics.words.word(row)
        lines = topics.evidence(Key("similarity", "any", word.pos, word.text), Settings())
        assert anchors[row] == best_first(topics.corpus, lines).anchors[0]
    assert (anchors >= 0).sum() > 10
