"""The terms that are counted: a word's lemma, or its class if it is a number, a date or a name.

A term depends on the word's spelling alone, so corpus and query are folded alike.
"""

import re
from collections.abc import Iterable

import numpy as np

from workbench.corpus.store import Corpus
from workbench.models.taxonomy import wordnet
from workbench.tokens import Ints

CLASSES = (
    *("a number", "an amount", "a year", "a month", "a weekday"),
    *("a name", "an -ing form", "an unknown word"),
)
NUMBER, AMOUNT, YEAR, MONTH, WEEKDAY, NAME, GERUND, UNKNOWN = range(len(CLASSES))
"""The term of any other word is its lemma's code plus the number of classes."""
TOPICS = len(CLASSES) + 30

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_NUMBERS = """two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty
    fifty sixty seventy eighty ninety hundred thousand"""
_AMOUNTS = "million billion trillion $ £ € ¥"
_LISTED = {
    **dict.fromkeys(_NUMBERS.split(), NUMBER),
    **dict.fromkeys(_AMOUNTS.split(), AMOUNT),
    **dict.fromkeys(_MONTHS.split(), MONTH),
    **{f"{month[:length]}.": MONTH for month in _MONTHS.split() for length in (3, 4)},
    **dict.fromkeys(_WEEKDAYS.split(), WEEKDAY),
}
_GERUND_ODDS = 8
_DEPTHS = (4, 6)
_YEAR = re.compile(r"(1\d|20)\d\ds?")
_NUMBER = re.compile(r"[-+.]?\d[\d.,:/\\-]*")


def word_class(word: str) -> int:
    """-1 for a word that stands for itself."""
    if word in _LISTED:
        return _LISTED[word]
    if word[:1].isalpha():
        return NAME if word[0].isupper() and word != "I" else -1
    return YEAR if _YEAR.fullmatch(word) else NUMBER if _NUMBER.fullmatch(word) else -1


def term_count(corpus: Corpus) -> int:
    return len(CLASSES) + len(corpus.lemma.values)


def lemma_terms(corpus: Corpus) -> Ints:
    """The term of each lemma code."""
    classes = np.fromiter(map(word_class, corpus.lemma.values), np.int32)
    return np.where(classes >= 0, classes, np.arange(len(CLASSES), term_count(corpus), dtype="i4"))


def terms_of(corpus: Corpus, words: Iterable[str]) -> Ints:
    """The terms of words as keys have them."""
    nouns, pronouns, verbs = map(corpus.frequency, ("NOUN", "PRON", "VERB"))

    def term(word: str) -> int:
        if (found := word_class(word)) >= 0:
            return found
        code = corpus.lemma.code(word)
        if word.endswith("ing") and corpus.language == "en":
            as_lemma = nouns[code] + pronouns[code] + verbs[code] if code >= 0 else 0
            if corpus.word.count(word) > _GERUND_ODDS * as_lemma:
                return GERUND
        return code + len(CLASSES) if code >= 0 else UNKNOWN

    return np.fromiter(map(term, words), np.int64)


def term_name(term: int) -> str:
    """The name of a class; "" for a word that stands for itself or that the corpus lacks."""
    return CLASSES[term] if term < UNKNOWN else ""


def noun_classes(corpus: Corpus) -> Ints:
    """Three rows, broad to narrow, with a class for each term: its commonest sense's in WordNet.

    The first row is below TOPICS. A term that WordNet lacks, or a language that it does not cover,
    has that broad class in the other rows too.
    """
    topic = np.full(term_count(corpus), UNKNOWN)
    topic[: len(CLASSES)] = range(len(CLASSES))
    nouns, pronouns = corpus.frequency("NOUN"), corpus.frequency("PRON")
    topic[len(CLASSES) + np.flatnonzero(pronouns > nouns)] = TOPICS - 1
    classes = np.tile(topic, (1 + len(_DEPTHS), 1)).astype(np.int32)
    if corpus.language != "en":
        return classes
    taxonomy, codes = wordnet(), np.flatnonzero(nouns > pronouns)
    sense = taxonomy.first_class(taxonomy.numbers(corpus.lemma.decode(codes)))
    terms, sense = len(CLASSES) + codes[sense >= 0], sense[sense >= 0]
    classes[0, terms] = len(CLASSES) + taxonomy.topic[sense]
    chain = [sense]
    while (chain[-1] >= 0).any():
        chain.append(np.where(chain[-1] >= 0, taxonomy.first_parent[chain[-1]], -1))
    ancestors = np.array(chain)
    depth = (ancestors >= 0).sum(axis=0) - 1
    for row, wanted in enumerate(_DEPTHS, 1):
        classes[row, terms] = TOPICS + ancestors[(depth - wanted).clip(0), np.arange(len(sense))]
    return classes
