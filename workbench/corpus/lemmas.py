"""From a word as someone typed it to the lemma that the corpus has for it."""

from functools import lru_cache

import numpy as np

from workbench.corpus.store import Corpus
from workbench.keys import POS_TAGS
from workbench.reading.text import normalise

# For forms that the corpus lacks, though it may have their lemma: ending, replacement.
ENGLISH_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")),
    "verb": (
        *(("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")),
        *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    ),
}
TOKENS_ASKED = 300
# A parser leaves a few forms unlemmatised. Below this share of its tokens, a form is no lemma.
STRAY_SHARE = 0.05


class Lemmatiser:
    """Works without a corpus too: it then only normalises."""

    def __init__(self, corpus: Corpus | None) -> None:
        self.corpus = corpus
        self.lemma = lru_cache(maxsize=100_000)(self._lemma)

    def __call__(self, typed: str, pos: str) -> str:
        """The word in the form that keys have. `pos` is "noun" ... or a universal tag.

        A word that is a lemma already is left alone: the verb "found" does not become "find".
        """
        return self.lemma(typed, pos, True)

    def of_phrase(self, typed: str, pos: str) -> str:
        """The same for any number of words. Of a phrasal verb, only the verb inflects."""
        words = _cited(typed, pos).split()
        if pos == "verb" and words:
            return " ".join([self(words[0], pos), *map(str.lower, words[1:])])
        return " ".join(self(word, pos) for word in words)

    def of_running_word(self, form: str, pos: str) -> str:
        """The likeliest lemma of a word from running text: here "found" is "find"."""
        return self.lemma(form, pos, False)

    def _lemma(self, typed: str, pos: str, prefer_itself: bool) -> str:
        word = _cited(typed, pos)
        lower = word.lower()
        corpus = self.corpus
        if corpus is None:
            return lower
        own, name = corpus.lemma_count(lower, pos), corpus.lemma_count(word, "PROPN")
        if pos == "noun" and word != lower and name > corpus.word.count(lower):
            return word
        lemma, count = self._commonest_lemma(corpus, {word, lower}, pos)
        if own and (not count or (prefer_itself and own >= STRAY_SHARE * count)):
            return lower
        if count:
            return lemma
        if pos == "noun" and name:
            return word
        return self._guess(corpus, lower, pos)

    def _guess(self, corpus: Corpus, word: str, pos: str) -> str:
        """For a form that the corpus lacks: its stem, or a name that was typed in another case."""
        stems = self._stems(corpus, word, pos)
        counts = {stem: corpus.lemma_count(stem, pos) for stem in stems}
        if pos == "noun" and not corpus.word.count(word):
            names = (word.capitalize(), word.title(), word.upper())
            counts |= {name: corpus.lemma_count(name, "PROPN") for name in names if name != word}
        if pos == "noun" and len(stems) > 1 and not any(counts.values()):
            from workbench.annotation.lemmas import noun_counts

            return next((stem for stem in stems if stem in noun_counts()), word)
        return max(counts, key=counts.__getitem__)

    @staticmethod
    def _commonest_lemma(corpus: Corpus, forms: set[str], pos: str) -> tuple[str, float]:
        """The lemma that these forms most often have, and about how often."""
        tag = POS_TAGS.get(pos, pos)
        tags = corpus.pos.table([tag, "AUX"] if tag == "VERB" else [tag])
        votes: dict[int, float] = {}
        for form in sorted(forms):
            positions = corpus.word.positions(corpus.word.code(form))
            step = 1 + len(positions) // TOKENS_ASKED
            asked = positions[::step]
            lemmas = corpus.lemma.codes[asked[tags[corpus.pos.codes[asked]]]]
            for code, count in zip(*np.unique(lemmas, return_counts=True), strict=True):
                votes[int(code)] = votes.get(int(code), 0) + step * int(count)
        if not votes:
            return "", 0
        best = max(votes, key=votes.__getitem__)
        return corpus.lemma.value(best), votes[best]

    @staticmethod
    def _stems(corpus: Corpus, word: str, pos: str) -> list[str]:
        stems = [word]
        endings = ENGLISH_ENDINGS.get(pos, ()) if corpus.language == "en" else ()
        for ending, replacement in endings:
            stem = word.removesuffix(ending)
            if stem != word and len(stem) > 2 and not word.endswith("ss"):
                stems.append(stem + replacement)
                if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                    stems.append(stem[:-1])
        return stems


def _cited(typed: str, pos: str) -> str:
    """Word lists often give a verb as "to tell"."""
    word = normalise(typed)
    return word[3:] if pos == "verb" and word[:3].lower() == "to " else word
