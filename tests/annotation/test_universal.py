import numpy as np
import pytest

from workbench.annotation.universal import RENAMED, to_universal
from workbench.tokens import Strings, Tokens

POS_BY_TAG = {
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBZ"), "VERB"),
    **{"NN": "NOUN", "NNP": "PROPN", "PRP": "PRON", "EX": "PRON", "JJ": "ADJ", "DT": "DET"},
    **{"IN": "SCONJ", "RP": "ADP", "TO": "PART", "CC": "CCONJ", "RB": "ADV", "CD": "NUM"},
    **{",": "PUNCT", "$": "SYM"},
}


def tokens_of(words, tags, deps, offsets):
    return Tokens(
        word=Strings.of(words),
        lemma=Strings.of("be" if word in ("is", "was", "being") else word for word in words),
        pos=Strings.of(POS_BY_TAG[tag] for tag in tags),
        tag=Strings.of(tags),
        dep=Strings.of(deps),
        feats=Strings.unset(len(words)),
        written=Strings.unset(len(words)),
        head=np.array(offsets, np.int32),
        space=np.ones(len(words), bool),
        begins=(np.arange(len(words)) == 0).astype(np.uint8),
    )


def convert(sentence):
    """Convert a sentence written as word/tag/label/head's word."""
    words, tags, deps, heads = zip(*(token.split("/") for token in sentence.split()), strict=True)
    offsets = [words.index(head) - row for row, head in enumerate(heads)]
    return to_universal(tokens_of(words, tags, deps, offsets))


CONSTRUCTIONS = {
    "prepositions": (
        "put/VB/ROOT/put cups/NN/dobj/put of/IN/prep/cups tea/NN/pobj/of "
        "on/IN/prep/put it/PRP/pobj/on",
        "root:put obj:put case:tea nmod:cups case:it obl:put",
    ),
    "stacked": (
        "ran/VBD/ROOT/ran out/IN/prep/ran of/IN/prep/out town/NN/pobj/of",
        "root:ran case:town case:town obl:ran",
    ),
    "fixed": (
        "left/VBD/ROOT/left because/IN/prep/left of/IN/pcomp/because rain/NN/pobj/because",
        "root:left case:rain fixed:because obl:left",
    ),
    "stranded": (
        "man/NN/ROOT/man we/PRP/nsubj/rely rely/VB/relcl/man on/IN/prep/rely",
        "root:man nsubj:rely acl:relcl:man obl:rely",
    ),
    "passive": (
        "it/PRP/nsubjpass/set was/VBD/auxpass/set set/VBN/ROOT/set up/RP/prt/set "
        "by/IN/agent/set us/PRP/pobj/by",
        "nsubj:pass:set aux:pass:set root:set compound:prt:set case:us obl:agent:set",
    ),
    "datives": (
        "gave/VBD/ROOT/gave her/PRP/dative/gave tea/NN/dobj/gave "
        "for/IN/dative/gave us/PRP/pobj/for",
        "root:gave iobj:gave obj:gave case:us obl:gave",
    ),
    "copula under a preposition": (
        "dreamt/VBD/ROOT/dreamt of/IN/prep/dreamt being/VBG/pcomp/of rich/JJ/acomp/being",
        "root:dreamt mark:rich cop:rich advcl:dreamt",
    ),
    "copula with a place": (
        "he/PRP/nsubj/is is/VBZ/ROOT/is not/RB/neg/is in/IN/prep/is town/NN/pobj/in",
        "nsubj:town cop:town advmod:town case:town root:town",
    ),
    "existential": (
        "there/EX/expl/is is/VBZ/ROOT/is tea/NN/attr/is",
        "expl:is root:is nsubj:is",
    ),
    "extraposition": (
        "it/PRP/nsubj/is is/VBZ/ROOT/is hard/JJ/acomp/is to/TO/aux/say say/VB/xcomp/is",
        "expl:hard cop:hard root:hard mark:say csubj:hard",
    ),
    "small clause": (
        "found/VBD/ROOT/found him/PRP/nsubj/guilty guilty/JJ/ccomp/found",
        "root:found obj:found xcomp:found",
    ),
    "hearer": (
        "told/VBD/ROOT/told him/PRP/dobj/told we/PRP/nsubj/won won/VBD/ccomp/told",
        "root:told iobj:told nsubj:won ccomp:told",
    ),
    "coordination": (
        "tea/NN/ROOT/tea ,/,/punct/tea milk/NN/conj/tea and/CC/cc/milk jam/NN/conj/milk",
        "root:tea punct:milk conj:tea cc:jam conj:tea",
    ),
    "comma splice": (
        "it/PRP/nsubj/rained rained/VBD/ccomp/took ,/,/punct/took we/PRP/nsubj/took "
        "took/VBD/ROOT/took cover/NN/dobj/took",
        "nsubj:rained root:rained punct:took nsubj:took parataxis:rained obj:took",
    ),
    "names": (
        "Mary/NNP/compound/Evans Evans/NNP/nsubj/led led/VBD/ROOT/led the/DT/det/Council "
        "Arts/NNP/compound/Council Council/NNP/dobj/led",
        "nsubj:led flat:Mary root:led det:Council compound:Council obj:led",
    ),
    "money": ("cost/VBD/ROOT/cost $/$/nmod/5 5/CD/dobj/cost", "root:cost obj:cost nummod:$"),
}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_construction(name):
    sentence, expected = CONSTRUCTIONS[name]
    tokens = convert(sentence)
    heads = tokens.word[np.arange(len(tokens)) + tokens.head].tolist()
    arcs = [f"{dep}:{head}" for dep, head in zip(tokens.dep.tolist(), heads, strict=True)]
    assert arcs == expected.split()


def test_parts_of_speech_follow_the_new_labels():
    assert convert(CONSTRUCTIONS["copula under a preposition"][0]).pos.tolist() == [
        *("VERB", "SCONJ", "AUX", "ADJ")
    ]
    assert convert(CONSTRUCTIONS["stacked"][0]).pos.tolist()[1:3] == ["ADP", "ADP"]


def random_sentence(random):
    size = random.integers(1, 12)
    order = random.permutation(size)
    heads = np.empty(size, int)
    heads[order] = [order[random.integers(max(place, 1))] for place in range(size)]
    labels = [*RENAMED, "nmod", "amod", "cc", "mark", "aux", "expl", "advmod", "agent"][1:]
    labels += ["prep", "pobj", "conj", "ccomp", "nsubj", "compound"] * 4
    deps = np.where(heads == np.arange(size), "ROOT", random.choice(labels, size))
    words = random.choice(["is", "it", ",", ";", "as", "of", "such", "to", "tea"], size)
    tags = random.choice([*POS_BY_TAG, "NNP", "IN"], size)
    return tokens_of(words.tolist(), tags.tolist(), deps.tolist(), heads - np.arange(size))


def test_any_parse_stays_a_tree_whatever_its_batch():
    random = np.random.default_rng(0)
    sentences = [random_sentence(random) for _ in range(3000)]
    tokens = to_universal(Tokens.concatenate(sentences))
    sentence = np.cumsum(tokens.begins)
    top = np.arange(len(tokens)) + tokens.head
    for _ in range(4):
        top = top[top]
    roots = np.flatnonzero(tokens.dep.among("root"))
    assert top.tolist() == roots[sentence - 1].tolist()
    assert not tokens.dep.among("prep", "agent", *RENAMED).any()

    alone = Tokens.concatenate([to_universal(one) for one in sentences[:200]])
    assert alone.head.tolist() == tokens.head[: len(alone)].tolist()
    assert alone.dep.tolist() == tokens.dep[: len(alone)].tolist()


def test_no_tokens():
    assert len(to_universal(tokens_of([], [], [], []))) == 0
