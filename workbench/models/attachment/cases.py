"""The distinct cases of the corpus with their lines, sorted by verb and preposition."""

from functools import cached_property, partial

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.store import Corpus
from workbench.counting import expand, find_string, joint_run_starts
from workbench.models.attachment.counts import PREPOSITIONS
from workbench.models.attachment.notation import ANY, Case, spell_nominal
from workbench.models.attachment.survey import SURVEY, Quads
from workbench.models.attachment.terms import GERUND, terms_of
from workbench.models.choice import fingerprints, key_words
from workbench.models.table import Table
from workbench.tokens import Ints, Mask, Strings, pack_strings, unpack_strings

SLOTS = ("preposition", "verb", "noun", "object")
_WORD_BITS = 31


def index_cases(corpus: Corpus, surveyed: Arrays) -> Arrays:
    """A case is `verb_pair` (verb, preposition) and `rest` (noun, object), in word numbers.

    Its lines, from `line_starts`, are rows of the survey's choices.
    """
    words, (verb, noun, preposition, last) = _spell_choices(corpus, surveyed)
    # An item is split at spaces, and a star stands for any word.
    is_odd = np.array([" " in word or word in (ANY, "") for word in words], bool)
    lines = np.flatnonzero(~(is_odd[verb] | is_odd[noun] | is_odd[last]))
    lines = lines[np.argsort(surveyed["choice_phrase"][lines], kind="stable")]
    verb_pair, rest = _pair(verb, preposition)[lines], _pair(noun, last)[lines]
    order = np.lexsort((rest, verb_pair))
    lines, verb_pair, rest = lines[order], verb_pair[order], rest[order]
    starts = joint_run_starts(verb_pair, rest)
    noun_pair = _pair(noun, preposition)[lines[starts]]
    by_noun = np.argsort(noun_pair, kind="stable")
    line_starts = np.append(starts, len(lines)).astype(np.int32)
    firsts = surveyed["choice_is_first"][lines]
    return {
        "words": pack_strings(words),
        "term": terms_of(corpus, words).astype(np.int32),
        "preposition_number": number_prepositions(corpus, surveyed, words).astype(np.uint8),
        "verb_pair": verb_pair[starts],
        "rest": rest[starts],
        "noun_pair": noun_pair[by_noun],
        "by_noun": by_noun.astype(np.int32),
        "line_starts": line_starts,
        "is_later": np.diff(np.append(0, firsts.cumsum())[line_starts]) == 0,
        "lines": lines.astype(np.int32),
    }


def number_prepositions(corpus: Corpus, surveyed: Arrays, words: list[str]) -> Ints:
    """Counts know "out of" by its first word."""
    lemmas = corpus.lemma.decode(surveyed["preposition_lemmas"])
    number = {lemma: place for place, lemma in enumerate(lemmas)}
    return np.array([number.get(w.partition(" ")[0], PREPOSITIONS - 1) for w in words], np.int64)


def _spell_choices(corpus: Corpus, surveyed: Arrays) -> tuple[list[str], list[Ints]]:
    """The sorted words of all keys, and each choice's verb, noun, preposition and object."""
    lemmatise = Lemmatiser(corpus)
    nominal = partial(spell_nominal, lemmatise=lemmatise)
    slots, second_word = surveyed["choice_slots"], surveyed["choice_second_word"]
    verb, noun, last = corpus.lemma.codes[slots[:, 1:]].T

    verbs, verb = np.unique(verb, return_inverse=True)
    verb_words = key_words(corpus, verbs, "verb", lambda word: lemmatise(word, "verb"))
    nouns, which = np.unique([noun, last], return_inverse=True)
    noun, last = which.reshape(2, -1)
    noun_words = key_words(corpus, nouns, "noun", nominal)
    is_gerund = surveyed["object"][surveyed["choice_phrase"]] == GERUND
    forms, form = np.unique(corpus.word.codes[slots[is_gerund, -1]], return_inverse=True)
    last[is_gerund] = len(noun_words) + form
    noun_words += [nominal(word.lower()) for word in corpus.word.decode(forms)]

    # The second word is spelt as written: "according to" has the lemma "accord".
    written = corpus.word.codes[slots[:, 0]].astype(np.int64)
    second = np.where(second_word >= 0, corpus.word.codes[second_word].astype(np.int64), written)
    pairs, preposition = np.unique(_pair(written, second), return_inverse=True)
    spelt = zip(*map(corpus.word.decode, _unpair(pairs)), strict=True)
    prepositions = [(a if a == b else f"{a} {b}").lower() for a, b in spelt]

    columns = [
        Strings(verb_words, verb),
        Strings(noun_words, noun),
        Strings(prepositions, preposition),
        Strings(noun_words, last),
    ]
    words = sorted({*verb_words, *noun_words, *prepositions})
    number = {word: place for place, word in enumerate(words)}
    return words, [np.array([number[w] for w in c.values], np.int32)[c.codes] for c in columns]


def _pair(first: Ints, second: Ints) -> Ints:
    return first.astype(np.int64) << _WORD_BITS | second


def _unpair(pairs: Ints) -> tuple[Ints, Ints]:
    return pairs >> _WORD_BITS, pairs & (1 << _WORD_BITS) - 1


class Cases:
    """Finds rows of CASES."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.words = unpack_strings(arrays["words"])
        self.is_later: Mask = arrays["is_later"]
        """Whether a case's phrase never comes straight after the verb's object."""

    def __len__(self) -> int:
        return len(self._arrays["rest"])

    @cached_property
    def _spelling(self) -> np.ndarray:
        return np.array([*self.words, ANY], object)

    @cached_property
    def _prints(self) -> Ints:
        return fingerprints([*self.words, ANY])

    def find(self, case: Case) -> Ints:
        """The rows of the cases that have these words; ANY matches every word."""
        numbers = [None if word == ANY else find_string(self.words, word) for word in case]
        verb, noun, preposition, last = numbers
        if -1 in numbers:
            return np.empty(0, np.int64)
        if verb is not None:
            start, stop = _span(self._arrays["verb_pair"], verb, preposition)
            if noun is not None and preposition is not None:
                return start + np.arange(*_span(self._arrays["rest"][start:stop], noun, last))
            rows = np.arange(start, stop)
        elif noun is not None:
            rows = self._arrays["by_noun"][
                slice(*_span(self._arrays["noun_pair"], noun, preposition))
            ]
        else:
            rows = np.arange(len(self))
        for column, number in zip(self.numbers(rows), numbers, strict=True):
            if number is not None:
                rows = np.where(column == number, rows, -1)
        return rows[rows >= 0]

    def numbers(self, rows: Ints) -> Ints:
        """The verbs, nouns, prepositions and objects, a row each, as places in `words`."""
        verb, preposition = _unpair(self._arrays["verb_pair"][rows])
        noun, last = _unpair(self._arrays["rest"][rows])
        return np.stack([verb, noun, preposition, last])

    def spell(self, numbers: Ints) -> np.ndarray:
        """-1 is ANY."""
        spelt: np.ndarray = self._spelling[numbers]
        return spelt

    def prints(self, numbers: Ints) -> Ints:
        return self._prints[numbers]

    def quads(self, rows: Ints) -> Quads:
        verb, noun, preposition, last = self.numbers(rows)
        term = self._arrays["term"]
        number = self._arrays["preposition_number"][preposition]
        return Quads(term[verb], term[noun], number, term[last])

    def lines(self, rows: Ints) -> tuple[Ints, Ints]:
        """The lines of some cases: the case's place in `rows`, and the survey's choice."""
        starts, stops = self._arrays["line_starts"][rows], self._arrays["line_starts"][rows + 1]
        if len(rows) == 1:
            return np.zeros(stops[0] - starts[0], int), self._arrays["lines"][starts[0] : stops[0]]
        places, lines = expand(starts, stops)
        return places, self._arrays["lines"][lines]


def _span(pairs: Ints, first: int, second: int | None) -> tuple[int, int]:
    low = first << _WORD_BITS | (second or 0)
    high = low + (1 << _WORD_BITS if second is None else 1)
    return int(pairs.searchsorted(low)), int(pairs.searchsorted(high))


CASES = Table("attachment-cases", index_cases, needs=(SURVEY,))
