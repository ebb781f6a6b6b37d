"""Tokens that a file brought: what they have is kept, and only the gaps are filled."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from workbench.tokens import UNIVERSAL_POS, UNSET, Strings, Tokens

# Other tag sets share NN or JJ with Penn's, but mean other things by MD or VBZ.
_LEAST_SHARE_OF_KNOWN_TAGS = 0.9
_OTHER_TAGS_OF_POS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC CONJ",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO PRT",
    "PRON": "EX PRP PRP$ WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' ( ) -LRB- -RRB- HYPH NFP",
    "SYM": "$ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
_POS_OF_TAG = {tag: pos for pos, tags in _OTHER_TAGS_OF_POS.items() for tag in tags.split()} | {
    pos: pos for pos in UNIVERSAL_POS
}


def usable_tags(given: Tokens, known: Collection[str]) -> Strings:
    """The tags that a model can build on: none, unless the file uses the model's tag set."""
    of_words = given.tag[given.word.where(str.isalpha) & ~given.tag.among(UNSET)]
    if of_words.among(*known).sum() < _LEAST_SHARE_OF_KNOWN_TAGS * len(of_words):
        return Strings.unset(len(given))
    return renamed(given.tag, lambda tag: tag if tag in known else UNSET)


def fill_from_model(given: Tokens, parsed: Tokens) -> Tokens:
    return replace(
        given,
        lemma=_filled(given.lemma, parsed.lemma),
        pos=_filled(_as_pos(given.pos), parsed.pos),
        tag=_filled(given.tag, parsed.tag),
        feats=given.feats if (~given.feats.among(UNSET)).any() else parsed.feats,
        dep=parsed.dep,
        head=parsed.head,
    )


def fill_without_model(given: Tokens) -> Tokens:
    """Give every token a lemma and a universal part of speech."""
    pos = _filled(_as_pos(given.pos), _as_pos(given.tag))
    return replace(
        given,
        lemma=_filled(given.lemma, given.word),
        pos=renamed(pos, lambda pos: "X" if pos == UNSET else pos),
        dep=renamed(given.dep, str.lower),
    )


def renamed(column: Strings, rename: Callable[[str], str]) -> Strings:
    return Strings([rename(value) for value in column.values], column.codes)


def _as_pos(tags: Strings) -> Strings:
    return renamed(tags, lambda tag: _POS_OF_TAG.get(tag, UNSET))


def _filled(column: Strings, fallback: Strings) -> Strings:
    gaps = column.among(UNSET)
    if not gaps.any():
        return column
    codes = np.where(gaps, fallback.codes + len(column.values), column.codes)
    return Strings([*column.values, *fallback.values], codes)
