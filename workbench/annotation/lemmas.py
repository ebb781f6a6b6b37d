"""Mending the lemmas that spaCy's English rules get wrong in ways that a lexicographer would see.

The rules take the first stem that is in their word list, however rare: "species" becomes "specie",
"politics" "politic" and "taxes" "taxis". WordNet's sense counts tell the usual reading.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from workbench import resources
from workbench.tokens import Strings, Tokens, unpack_strings

PLURAL_ENDINGS = (
    *(("", ""), ("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")),
    *((f"{last}es", last) for last in ("ss", "ns", "x", "z", "ch", "sh")),
)
# spaCy's lemma stands unless another is this many times as common.
MARGIN = 3
IRREGULAR_ADJECTIVES = {"better": "good", "best": "good", "further": "further", "elder": "elder"}
# The rules give "instal", "singe" and "swinge".
VERBS = {"installed": "install", "installing": "install", "singing": "sing", "swinging": "swing"}


def mend_lemmas(tokens: Tokens) -> Tokens:
    """For tokens that an English model has lemmatised; a file's own lemmas are never changed."""
    word, lemma = tokens.word, tokens.lemma
    values, codes = list(lemma.values), lemma.codes.astype(np.int32)
    for pos, tags, mend in (
        ("NOUN", ("NN", "NNS"), _noun),
        ("ADJ", ("JJR", "JJS"), _adjective),
        ("VERB", ("VBD", "VBG", "VBN"), _verb),
    ):
        rows = np.flatnonzero(tokens.pos.among(pos) & tokens.tag.among(*tags))
        packed = word.codes[rows].astype(np.int64) << 32 | codes[rows]
        pairs, which = np.unique(packed, return_inverse=True)
        codes[rows] = len(values) + which
        values += [mend(word.values[p >> 32], values[p & 0xFFFFFFFF]) for p in pairs.tolist()]
    return replace(tokens, lemma=Strings(values, codes))


def _noun(written: str, lemma: str) -> str:
    form = written.lower()
    if form == lemma.lower() or written[:-1].isupper():
        return lemma
    counts = noun_counts()
    stems = [form.removesuffix(old) + new for old, new in PLURAL_ENDINGS if form.endswith(old)]
    best = max(stems, key=lambda stem: counts.get(stem, 0))
    if counts.get(best, 0) > MARGIN * counts.get(lemma.lower(), 0):
        return best
    return lemma if "_" in form else lemma.replace("_", " ")


def _adjective(form: str, lemma: str) -> str:
    return IRREGULAR_ADJECTIVES.get(form.lower(), lemma)


def _verb(form: str, lemma: str) -> str:
    return VERBS.get(form.lower(), lemma)


@cache
def noun_counts() -> dict[str, int]:
    """One more than how often each noun stands in WordNet's tagged texts."""
    with np.load(resources.FOLDER / "wordnet-nouns.npz") as table:
        senses = table["senses_per_noun"].astype(np.int64)
        totals = np.add.reduceat(table["sense_count"].astype(np.int64), np.cumsum(senses) - senses)
        return dict(zip(unpack_strings(table["nouns"]), (totals + 1).tolist(), strict=True))
