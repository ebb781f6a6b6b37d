import pytest

from workbench.models.relations import PREPOSITION, RELATIONS, triples


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She eats apples and pears.", "eat object apple, eat object pear, apple and/or pear"),
        ("The bread was baked by John.", "bake object bread, bake subject John"),
        ("I met the man who sells cars.", "sell subject man"),
        ("We found the bread eaten by mice.", "eat object bread"),
        ("He cut the red cake with a knife.", "cut with knife, cake modifier red"),
    ],
)
def test_triples(corpus_of, sentence, expected):
    corpus = corpus_of(sentence)
    part = next(corpus.parts())
    lemmas = corpus.lemma.decode(part.lemma)
    names, found = [*RELATIONS, *corpus.lemma.values], set()
    assert len(RELATIONS) == PREPOSITION
    for head, relation, dependent in zip(*triples(part), strict=True):
        found.add(f"{lemmas[head]} {names[relation]} {lemmas[dependent]}")
    assert found >= set(expected.split(", "))
