"""The corpus's headwords: listed by frequency, and found from whatever the user types."""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.store import Corpus
from workbench.keys import POS_TAGS
from workbench.reading.text import normalise
from workbench.tokens import Ints

LETTER = re.compile(r"[^\W\d_]")
LAST_CHARACTER = chr(0x10FFFF)


class Headword(NamedTuple):
    lemma: str
    pos: str
    frequency: int


def frequency(corpus: Corpus, lemma: str, pos: str) -> int:
    code = corpus.lemma.code(lemma)
    return int(corpus.frequency(pos)[code]) if code >= 0 else len(corpus.occurrences(lemma, pos))


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Headwords:
    """An item a lemma with a part of speech, most frequent first."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._lemmatise = Lemmatiser(corpus)
        counts = np.stack([corpus.frequency(pos) for pos in POS_TAGS])
        codes, pos = np.nonzero(counts.T)
        lemmas = np.fromiter(corpus.lemma.values, object)[codes]
        # The tagger calls some numbers and signs nouns.
        wordy = np.flatnonzero(
            [lemma.isalpha() or LETTER.search(lemma) is not None for lemma in lemmas]
        )
        frequencies = counts[pos, codes].astype(np.int64)
        self._order = np.argsort(-frequencies[wordy], kind="stable")
        chosen = wordy[self._order]
        self.lemmas = lemmas[chosen]
        self.pos = np.array(list(POS_TAGS), object)[pos[chosen]]
        self.frequencies: Ints = frequencies[chosen]

    @cached_property
    def _alphabetical(self) -> tuple[list[str], Ints]:
        """The folded lemmas, sorted, and the number of each."""
        folded = [fold(lemma) for lemma in self.lemmas]
        # In the order of their codes they are nearly sorted already.
        numbers = sorted(np.argsort(self._order).tolist(), key=folded.__getitem__)
        return [folded[number] for number in numbers], np.array(numbers, np.intp)

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        """The word forms that have accents, by their folded spelling."""
        forms: dict[str, list[str]] = {}
        for form in self.corpus.word.values:
            if not form.isascii():
                forms.setdefault(fold(form), []).append(form)
        return forms

    def __len__(self) -> int:
        return len(self.lemmas)

    def __getitem__(self, number: int) -> Headword:
        return Headword(self.lemmas[number], self.pos[number], int(self.frequencies[number]))

    def number(self, lemma: str, pos: str) -> int | None:
        spelt_alike = self._between(fold(lemma), fold(lemma) + "\0").tolist()
        return next((number for number in spelt_alike if self[number][:2] == (lemma, pos)), None)

    def complete(self, typed: str, limit: int = 12) -> list[Headword]:
        """The headwords that the typed word is a form of, then those that start like it."""
        word = normalise(typed)
        folded = fold(word)
        if not folded:
            return []
        whole = set(self._between(folded, folded + "\0").tolist())
        for form in {word, word.capitalize(), *self._accented.get(folded, ())}:
            for pos in POS_TAGS:
                number = self.number(self._lemmatise.of_running_word(form, pos), pos)
                if number is not None:
                    whole.add(number)
        # Someone who took the trouble to type an accent means it.
        first = sorted(whole, key=lambda n: (word.isascii() or self.lemmas[n] != word.lower(), n))
        longer = np.sort(self._between(folded, folded + LAST_CHARACTER))[:limit].tolist()
        found = [self[number] for number in dict.fromkeys([*first, *longer])]
        return [*self._phrases(word), *found][:limit]

    def _phrases(self, typed: str) -> list[Headword]:
        """The phrasal verb or the compound that was typed, if the corpus has it."""
        if " " not in typed:
            return []
        readings = [(self._lemmatise.of_phrase(typed, pos), pos) for pos in ("verb", "noun")]
        found = [Headword(*reading, frequency(self.corpus, *reading)) for reading in readings]
        return [each for each in found if each.frequency and self.number(*each[:2]) is None]

    def _between(self, low: str, high: str) -> Ints:
        folded, numbers = self._alphabetical
        return numbers[bisect_left(folded, low) : bisect_left(folded, high)]
