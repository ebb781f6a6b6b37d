"""The corpus's headwords: listed by frequency, and found from whatever the user types."""

import unicodedata
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.store import Corpus
from workbench.keys import POS_TAGS
from workbench.reading.text import normalise
from workbench.tokens import Ints

LAST_CHARACTER = chr(0x10FFFF)


class Headword(NamedTuple):
    lemma: str
    pos: str
    frequency: int


def frequency(corpus: Corpus, lemma: str, pos: str) -> int:
    code = corpus.lemma.code(lemma)
    return int(corpus.frequency(pos)[code]) if code >= 0 else 0


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Headwords:
    """An item a lemma with a part of speech, most frequent first. Making it takes a while."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._lemmatise = Lemmatiser(corpus)
        counts = np.stack([corpus.frequency(pos) for pos in POS_TAGS])
        codes, pos = np.nonzero(counts.T)
        values = corpus.lemma.values
        # The tagger calls some numbers and signs nouns.
        wordy = np.array([any(map(str.isalpha, values[code])) for code in codes.tolist()], bool)
        pos, codes = pos[wordy], codes[wordy]
        order = np.lexsort((codes, -counts[pos, codes].astype(np.int64)))
        self.lemmas = np.array([values[code] for code in codes[order].tolist()], object)
        self.pos = np.array(list(POS_TAGS), object)[pos[order]]
        self.frequencies: Ints = counts[pos, codes][order]
        folded = [fold(lemma) for lemma in self.lemmas]
        # In the order of their codes they are nearly sorted already.
        by_code = np.argsort(order).tolist()
        self._alphabetical = np.array(sorted(by_code, key=folded.__getitem__), np.intp)
        self._folded = [folded[number] for number in self._alphabetical.tolist()]
        self._accented: dict[str, list[str]] = {}
        for form in corpus.word.values:
            if not form.isascii():
                self._accented.setdefault(fold(form), []).append(form)

    def __len__(self) -> int:
        return len(self.lemmas)

    def __getitem__(self, number: int) -> Headword:
        return Headword(self.lemmas[number], self.pos[number], int(self.frequencies[number]))

    def number(self, lemma: str, pos: str) -> int | None:
        spelt_alike = self._between(fold(lemma), fold(lemma) + "\0").tolist()
        return next((number for number in spelt_alike if self[number][:2] == (lemma, pos)), None)

    def complete(self, typed: str, limit: int = 12) -> list[Headword]:
        """The headwords that the typed word is a form of, then those that start like it."""
        word = normalise(typed).strip()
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
        return [self[number] for number in dict.fromkeys([*first, *longer])][:limit]

    def _between(self, low: str, high: str) -> Ints:
        return self._alphabetical[bisect_left(self._folded, low) : bisect_left(self._folded, high)]
