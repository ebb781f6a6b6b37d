"""Keys as pairs of words, and what the verdicts on them say about each word."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import ACCEPTING, POS_TAGS, Key
from workbench.models.model import Knowledge
from workbench.models.similarity.words import Word

KIND = "similarity"
_INVERSES = {"broader": "narrower", "narrower": "broader"}


def inverse(verdict: str) -> str:
    """The verdict as the other word sees it. "Broader" says that the item is the broader word."""
    return _INVERSES.get(verdict, verdict)


def pair_of(key: Key) -> tuple[Word, Word]:
    text, slash, pos = key.item.rpartition("/")
    other = Word(text, pos) if slash and pos in POS_TAGS else Word(key.item, key.pos)
    return Word(key.headword, key.pos), other


def key_of(headword: Word, other: Word) -> Key:
    item = other.text if other.pos == headword.pos else f"{other.text}/{other.pos}"
    return Key(KIND, *headword, item)


def label_of(headword: Word, other: Word) -> str:
    return other.text if other.pos == headword.pos else f"{other.text} ({other.pos})"


def lemma_of(word: Word, lemmatise: Lemmatiser) -> Word:
    return Word(lemmatise.of_phrase(*word), word.pos)


def respell(word: Word, old: Word, new: str) -> Word:
    """The word with a lemma replaced, also where that is a phrasal verb's or a compound's."""
    if word.pos != old.pos:
        return word
    parts = [word.text] if word == old else word.text.split()
    inflects = 1 if word.pos == "verb" else len(parts)
    parts[:inflects] = [new if part == old.text else part for part in parts[:inflects]]
    return Word(" ".join(parts), word.pos)


def normalise(key: Key, lemmatise: Lemmatiser) -> Key:
    text, slash, pos = key.item.rpartition("/")
    if slash and pos.strip().lower() in POS_TAGS:
        key = key._replace(item=f"{text.strip()}/{pos.strip().lower()}")
    elif slash and pos.strip().lower().rstrip(".") in ("n", "v", "adj", "adv"):
        raise WorkbenchError(
            f"“{pos}” in “{key.item}” is no part of speech: use {', '.join(POS_TAGS)}."
        )
    headword, other = (lemma_of(word, lemmatise) for word in pair_of(key))
    if not (headword.text and other.text):
        raise WorkbenchError("A similarity needs two words: give the headword and the item.")
    if headword == other:
        raise WorkbenchError(f"“{other.text}” is the headword itself: give another word.")
    return key_of(headword, other)


class Said(NamedTuple):
    verdict: str
    derived: bool
    """Whether it was given under the other word."""
    seen: bool
    """False for a verdict given in bulk."""


@lru_cache(maxsize=4)
def verdicts_by_word(knowledge: Knowledge) -> dict[Word, dict[Word, Said]]:
    """Each headword's verdicts, with the inverses of those given under other words."""
    said: dict[Word, dict[Word, Said]] = defaultdict(dict)
    for key, verdict in knowledge.verdicts.items():
        headword, other = pair_of(key)
        seen = key not in knowledge.bulk
        said[headword][other] = Said(verdict, False, seen)
        said[other].setdefault(headword, Said(inverse(verdict), True, seen))
    return dict(said)


def accepts(verdict: str) -> bool:
    return verdict in ACCEPTING[KIND]
