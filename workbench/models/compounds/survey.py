"""The one pass over the corpus: its compounds of three nouns, and those of two for counting."""

from functools import partial

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.counting import find, joint_run_starts
from workbench.models.choice import key_words
from workbench.models.table import Table
from workbench.tokens import Ints, Mask, pack_strings


def find_compounds(part: Part) -> tuple[Ints, Ints]:
    """The first rows of the compounds of just two nouns, and of just three. Names are left out."""
    is_noun, is_nominal = part.pos.among("NOUN"), part.pos.among("NOUN", "PROPN")
    modifies = part.has_relation("compound", "amod") & (part.head > np.arange(len(part)))
    linked = modifies & is_nominal & _shift(is_nominal, 1)
    hyphen = part.has_word("-", "/")
    opens = linked & ~_shift(linked | hyphen, -1)

    def of_length(length: int) -> Ints:
        found = opens & ~_shift(hyphen, length)
        for place in range(length):
            found &= _shift(is_noun & (linked == (place < length - 1)), place)
        first = np.flatnonzero(found)
        for place in range(length - 1):
            first = first[part.head[first + place] < first + length]
        return first

    return of_length(2), of_length(3)


def _shift(mask: Mask, by: int) -> Mask:
    """Row i is `mask[i + by]`, or false beyond the ends."""
    margin = abs(by)
    return np.pad(mask, margin)[margin + by : margin + by + len(mask)]


def survey(corpus: Corpus) -> Arrays:
    """The distinct compounds, sorted by their last noun, as lemma codes and as `items`.

    - `pair_keys`, `pair_counts` and `pair_totals` (of each lemma as first noun, and as second).
    - `nouns` has a row for each place in a triple. A triple's lines, from `line_starts`, are
      `anchors`; `parsed_left` is whether the parser bracketed most of them left.
    - `habit[place, lemma]` counts the triples with that lemma there: parsed right, and left.
    """
    found = [[part.position[rows] for rows in find_compounds(part)] for part in corpus.parts()]
    pair_anchors, anchors = map(np.concatenate, zip(*found, strict=True))
    size = len(corpus.lemma.values) + 1

    pairs, _ = _lemmas(corpus, pair_anchors, 2)
    keys, counts = np.unique(pair_keys(*pairs), return_counts=True)

    nouns, anchors = _lemmas(corpus, anchors, 3)
    order = np.lexsort(nouns[[1, 0, 2]])
    nouns, anchors = nouns[:, order], anchors[order]
    starts = joint_run_starts(*nouns)
    line_starts, nouns = np.append(starts, len(anchors)), np.ascontiguousarray(nouns[:, starts])
    lefts = np.append(0, np.cumsum(corpus.head[anchors] == 1))[line_starts]
    parsed_left = 2 * np.diff(lefts) >= np.diff(line_starts)
    habit = [np.bincount(2 * lemma + parsed_left, minlength=2 * size) for lemma in nouns]
    items = map(" ".join, zip(*map(corpus.lemma.decode, nouns), strict=True))
    return {
        "pair_keys": keys,
        "pair_counts": np.append(counts, 0),
        "pair_totals": np.array([np.bincount(side, minlength=size) for side in pairs], np.int32),
        "nouns": nouns,
        "items": pack_strings(list(items)),
        "line_starts": line_starts,
        "anchors": anchors.astype(np.int32),
        "parsed_left": parsed_left,
        "habit": np.array(habit, np.int32).reshape(3, size, 2),
    }


def _lemmas(corpus: Corpus, anchors: Ints, length: int) -> tuple[Ints, Ints]:
    """Of the compounds that are made of real words: the codes, a row a place, and the anchors."""
    lemmas = corpus.lemma.codes[np.add.outer(np.arange(length), anchors)]
    distinct, which = np.unique(lemmas, return_inverse=True)
    words = key_words(corpus, distinct, "noun", partial(Lemmatiser(corpus), pos="noun"))
    codes = [corpus.lemma.code(word) if _is_word(word) else -1 for word in words]
    nouns = np.array(codes, np.int32)[which.reshape(length, -1)]
    kept = (nouns >= 0).all(axis=0)
    return nouns[:, kept], anchors[kept]


def _is_word(lemma: str) -> bool:
    return lemma.replace("-", "").isalpha() and lemma == lemma.lower()


def pair_keys(first: Ints, second: Ints) -> Ints:
    keys: Ints = first.astype(np.int64) << 32 | second.astype(np.uint32)
    return keys


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def pair_count(surveyed: Arrays, first: Ints, second: Ints) -> Ints:
    """How often two lemmas make a compound by themselves. A code of -1 makes none."""
    counts: Ints = surveyed["pair_counts"][find(surveyed["pair_keys"], pair_keys(first, second))]
    return counts


SURVEY = Table("compounds-survey", survey)
