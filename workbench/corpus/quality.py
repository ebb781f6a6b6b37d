"""How well each sentence would stand alone in a dictionary, after Kilgarriff and others' GDEX."""

import numpy as np
from numpy.typing import NDArray

from workbench.tokens import Floats, Ints, Mask, Strings

SENTENCES_AT_ONCE = 50_000
SHORTEST, LONGEST = 10, 20
COMMON_WORDS = 8_000
BEST = 200

# Points lost, once or for each token.
PER_WORD_SHORT, PER_WORD_LONG = 5, 3
FRAGMENT, NO_MAIN_CLAUSE, OPEN_QUOTE, LEANING_START = 60, 25, 25, 14
COMPARISON = 3
RARE_WORD, NAME, FIGURE, ODD_CHARACTER, PRONOUN, COMMA, CLAUSE = 8, 7, 6, 14, 5, 2, 3

ODD = frozenset("()[]{}<>/\\|_=*#@~^`;:—–…")
QUOTES = ('"', "“", "”", "«", "»", "„")
ENDS = (".", "?", "!")


def sentence_quality(
    starts: Ints, word: Strings, pos: Strings, dep: Strings, feats: Strings, head: Ints
) -> NDArray[np.uint8]:
    """From 0 to BEST. It rests on universal tags alone, so it serves any language."""
    traits = _WordTraits(word)
    quality = np.empty(len(starts) - 1, np.uint8)
    for first in range(0, len(quality), SENTENCES_AT_ONCE):
        edges = starts[first : first + SENTENCES_AT_ONCE + 1]
        rows = slice(edges[0], edges[-1])
        lost = _points_lost(
            edges - edges[0],
            word.codes[rows],
            pos[rows],
            dep[rows],
            feats[rows],
            head[rows],
            traits,
        )
        quality[first : first + SENTENCES_AT_ONCE] = np.clip(BEST - lost, 0, BEST)
    return quality


class _WordTraits:
    """For each word code, what it costs and what it looks like."""

    def __init__(self, word: Strings) -> None:
        counts = np.zeros(len(word.values), np.int64)
        np.add.at(counts, word.codes, 1)
        common = np.sort(counts)[-COMMON_WORDS:][0]
        types = Strings(word.values, np.arange(len(counts)))
        rarity = np.clip(np.log2(max(common, 2) / counts) / 2, 0, 2)
        odd = types.where(lambda text: not ODD.isdisjoint(text) or text == "--")
        self.cost = (RARE_WORD * rarity + ODD_CHARACTER * odd + COMMA * types.among(",")).astype(
            "f4"
        )
        self.opens = types.where(
            lambda text: text[:1] in "¿¡" or (text[0].isalpha() and not text[0].islower())
        )
        self.ends, self.quotes = types.among(*ENDS), types.among(*QUOTES)


def _points_lost(
    edges: Ints,
    word: Ints,
    pos: Strings,
    dep: Strings,
    feats: Strings,
    head: Ints,
    traits: _WordTraits,
) -> Floats:
    first, last = edges[:-1], edges[1:] - 1

    def total(values: Mask | Floats) -> Floats:
        return np.add.reduceat(values, first, dtype=np.float32)

    points_back = pos.among("PRON") & feats.where(lambda f: "Person=3" in f or "PronType=Dem" in f)
    demonstrative = feats.where(lambda features: "PronType=Dem" in features)
    leans = points_back | demonstrative | pos.among("CCONJ", "ADV", "INTJ")
    main_subject = dep.where(lambda name: name.startswith(("nsubj", "expl")))
    main_subject &= head[np.arange(len(head)) + head] == 0
    words = total(~pos.among("PUNCT"))
    quotes = total(traits.quotes[word])
    lost: Floats = (
        PER_WORD_SHORT * np.maximum(SHORTEST - words, 0)
        + PER_WORD_LONG * np.maximum(words - LONGEST, 0)
        + FRAGMENT * ~(traits.opens[word[first]] & traits.ends[word[last]])
        + NO_MAIN_CLAUSE * (total(main_subject) == 0)
        + OPEN_QUOTE * (quotes % 2 + (quotes > 0) / 2)
        + LEANING_START * leans[first]
        + total(traits.cost[word])
        + NAME * total(pos.among("PROPN"))
        + FIGURE * total(pos.among("NUM", "SYM", "X"))
        + PRONOUN * total(points_back)
        + COMPARISON * total(feats.where(lambda f: "Degree=Cmp" in f or "Degree=Sup" in f))
        + CLAUSE * total(dep.among("parataxis", "advcl", "appos", "dep"))
    )
    return lost
