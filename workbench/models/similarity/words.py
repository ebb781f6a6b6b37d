"""The words that are compared: the commonest nouns, verbs, adjectives, adverbs and phrasal verbs."""

from functools import cached_property

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.keys import POS_TAGS
from workbench.models.counting import Tally, find, top
from workbench.models.relations import particles
from workbench.models.table import Table
from workbench.tokens import UNIVERSAL_POS, Ints, Mask

MOST_WORDS = 40_000
MOST_CONTEXT_WORDS = 60_000
# Names are legion, and few get an entry: one needs this many times the lines of another word.
NAME_HANDICAP = 4
LEAST_PHRASAL_COUNT = 5

NOUN, VERB, PROPN = (UNIVERSAL_POS.index(tag) for tag in ("NOUN", "VERB", "PROPN"))
CLASSES = tuple(POS_TAGS)
CLASS_CODES = np.array([UNIVERSAL_POS.index(tag) for tag in POS_TAGS.values()], np.uint8)
CLASS_OF = np.full(len(UNIVERSAL_POS), len(CLASSES))
"""For each universal part of speech, its place in CLASSES, or the place after them."""
CLASS_OF[CLASS_CODES] = range(len(CLASSES))
CLASS_OF[PROPN] = CLASS_OF[NOUN]


def choose_words(corpus: Corpus) -> Arrays:
    """A row a word, the commonest first. `particle` is -1 except for a phrasal verb."""
    size = len(corpus.lemma.values)
    spelt = np.array([_is_word(lemma) for lemma in corpus.lemma.values], bool)
    counts = np.stack([corpus.frequency(pos) for pos in CLASSES])
    names = corpus.frequency("PROPN")
    is_name = names > counts[CLASS_OF[NOUN]]
    counts[CLASS_OF[NOUN]] += names
    kind, lemma = np.nonzero(counts * spelt)

    tally = Tally()
    for part in corpus.parts():
        verbs, particle = _phrasal_uses(part)
        tally.add(part.lemma[verbs].astype(np.int64) * size + particle)
    pairs, uses = tally.totals()
    verb, particle = np.divmod(pairs, size)
    frequent = (uses >= LEAST_PHRASAL_COUNT) & spelt[verb] & spelt[particle]

    words = {
        "particle": np.concatenate([np.full(len(lemma), -1), particle[frequent]]),
        "count": np.concatenate([counts[kind, lemma], uses[frequent]]),
        "pos": np.concatenate([CLASS_CODES[kind], np.full(frequent.sum(), VERB, np.uint8)]),
        "lemma": np.concatenate([lemma, verb[frequent]]),
    }
    words["is_name"] = is_name[words["lemma"]] & (words["pos"] == NOUN)
    chosen = top(words["count"] / np.where(words["is_name"], NAME_HANDICAP, 1), MOST_WORDS)
    context_words = top(sum(map(corpus.frequency, UNIVERSAL_POS)) * spelt, MOST_CONTEXT_WORDS)
    return {
        **{name: column[chosen] for name, column in words.items()},
        "context_words": context_words[spelt[context_words]],
    }


WORDS = Table("similarity-words", choose_words)


class Words:
    """Looks words up in the WORDS table. A word's row is -1 if the table lacks it."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        self.corpus = corpus
        self.lemma: Ints = arrays["lemma"]
        self.pos: Ints = arrays["pos"]
        self.particle: Ints = arrays["particle"]
        self.count: Ints = arrays["count"]
        self.is_name: Mask = arrays["is_name"]
        self.context_words: Ints = arrays["context_words"]
        """The lemmas that count as contexts, of any part of speech, the commonest first."""
        self._lemmas = corpus.frequency("noun").size

    def __len__(self) -> int:
        return len(self.lemma)

    @cached_property
    def context_rank(self) -> Ints:
        """For each lemma, its place in `context_words`, or -1."""
        rank = np.full(self._lemmas, -1, np.int32)
        rank[self.context_words] = np.arange(len(self.context_words))
        return rank

    def of_tokens(self, part: Part) -> Ints:
        """Each token's row. A use of a frequent phrasal verb is no use of the plain verb."""
        rows = self._plain[CLASS_OF[part.pos.codes], part.lemma]
        verbs, particle = _phrasal_uses(part)
        phrasal = self._phrasal_rows(part.lemma[verbs], particle)
        rows[verbs[phrasal >= 0]] = phrasal[phrasal >= 0]
        return rows

    def row(self, word: str, pos: str) -> int:
        code = self.corpus.lemma.code
        if (lemma := code(word)) >= 0:
            return int(self._plain[CLASSES.index(pos), lemma])
        verb, _, particle = word.rpartition(" ")
        if pos != "verb" or min(code(verb), code(particle)) < 0:
            return -1
        return int(self._phrasal_rows(np.array([code(verb)]), np.array([code(particle)]))[0])

    def spell(self, rows: Ints) -> list[str]:
        values = self.corpus.lemma.values
        pairs = zip(self.lemma[rows].tolist(), self.particle[rows].tolist(), strict=True)
        return [values[a] if b < 0 else f"{values[a]} {values[b]}" for a, b in pairs]

    def classes(self, rows: Ints) -> list[str]:
        """ "noun", "verb" ..."""
        return [CLASSES[place] for place in CLASS_OF[self.pos[rows]].tolist()]

    @cached_property
    def _plain(self) -> Ints:
        rows = np.full((len(CLASSES) + 1, self._lemmas), -1, np.int32)
        plain = np.flatnonzero(self.particle < 0)
        rows[CLASS_OF[self.pos[plain]], self.lemma[plain]] = plain
        return rows

    @cached_property
    def _phrasal(self) -> tuple[Ints, Ints]:
        rows = np.flatnonzero(self.particle >= 0)
        keys = self.lemma[rows] * self._lemmas + self.particle[rows]
        return np.sort(keys), np.append(rows[np.argsort(keys)], -1)

    def _phrasal_rows(self, verb: Ints, particle: Ints) -> Ints:
        keys, rows = self._phrasal
        return rows[find(keys, verb.astype(np.int64) * self._lemmas + particle)]


def _is_word(lemma: str) -> bool:
    # Neither code nor numbers. A slash would also be taken for the one in "intravenous/adjective".
    return lemma.isalpha() or (lemma[:1].isalpha() and lemma.translate(_JOINERS).isalnum())


_JOINERS = str.maketrans("", "", "-' ")


def _phrasal_uses(part: Part) -> tuple[Ints, Ints]:
    """The rows of the verbs that have a particle, and the particles' lemmas."""
    particle = particles(part)
    verbs = np.flatnonzero((particle >= 0) & (part.pos.codes == VERB))
    return verbs, part.lemma[particle[verbs]]
