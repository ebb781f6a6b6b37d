"""The default's plausibility of a pair, seen or not, from 0 to 10.

    borrowed     = exp(weights · signs that words like these go together)
    plausibility = 10 · logistic(slope · ln(count + borrowed) + weights · other signs)

The weights were fitted to people's ratings; `benchmarks/selection.py --fit` prints them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.counting import top
from workbench.models.selection.affinity import fit_affinity
from workbench.models.selection.extraction import NAME, SORTS
from workbench.models.selection.grammar import Relation
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.senses import Senses
from workbench.models.selection.wording import row_phrase
from workbench.models.taxonomy import wordnet
from workbench.models.vectors import WordVectors
from workbench.tokens import Floats, Ints

TOP = 10.0
MOST_FILLERS = MOST_SENTENCES = 2000
LIKE = 0.25
"""The cosine from which a word is named as being like another."""


class Signs(NamedTuple):
    """About a selecting word and its filler. The first five give the borrowed count."""

    like_fillers: float
    """How often the selector was seen with words like the filler."""
    like_selectors: float
    """And the filler with words like the selector."""
    same_classes: float
    """How much the selector favours the filler's classes."""
    affinity: float
    person: float
    """Whether the filler is a person, times the share of pronouns and names among subjects."""
    selector_frequency: float
    filler_rate: float
    """How much more often than other words the filler stands in this relation."""
    same_sentence: float
    """How much more often than by chance the two words share a sentence."""
    corpus_size: float


BORROWING = Signs._fields.index("selector_frequency")


class Weights(NamedTuple):
    of_signs: tuple[float, ...]
    borrowed_bias: float
    slope: float
    bias: float

    def logit(self, count: Floats, signs: Floats) -> Floats:
        """`signs` has a row a pair."""
        terms = signs * self.of_signs
        borrowed = np.exp(terms[:, :BORROWING].sum(1) + self.borrowed_bias)
        logit: Floats = self.slope * np.log(count + borrowed) + terms[:, BORROWING:].sum(1)
        return logit + self.bias


WEIGHTS = Weights(
    of_signs=(0.645, 0.294, 1.827, 0.799, 1.796, -0.141, 0.043, 0.135, -0.116),
    borrowed_bias=-1.271,
    slope=0.292,
    bias=1.069,
)


class _Company(NamedTuple):
    """The other words in a slot, beside one that might fill it."""

    rows: Ints
    cosine: Floats
    total: int
    people: float


class Plausibility:
    def __init__(self, pairs: Pairs, vectors: WordVectors, senses: Senses) -> None:
        self._pairs, self._vectors, self._senses = pairs, vectors, senses
        self._affinity = cache(lambda relation: fit_affinity(pairs, vectors, relation))
        self._person = wordnet().class_number("person.n.01")

    def score(self, relation: Relation, selector: int, filler: int, count: int) -> float:
        signs = np.array([self.signs(relation, selector, filler)])
        return float(TOP / (1 + np.exp(-WEIGHTS.logit(np.array([count], float), signs)[0])))

    def signs(self, relation: Relation, selector: int, filler: int) -> Signs:
        pairs, affinity = self._pairs, self._affinity(relation)
        fillers = self._company(relation, selector, filler)
        selectors = self._company(relation.inverse(), filler, selector)
        same_classes, person = self._class_fit(relation, fillers.rows, filler)
        h, d = self._vector(selector, relation.pos), self._vector(filler, relation.filler)
        return Signs(
            like_fillers=self._borrowed(fillers),
            like_selectors=self._borrowed(selectors),
            same_classes=same_classes,
            affinity=np.log(max(float(h @ affinity.w @ d), 0) + 0.5),
            person=person * fillers.people * (relation.name == "subject"),
            selector_frequency=np.log1p(pairs.frequency(selector)),
            filler_rate=np.log(
                (selectors.total + 1) / (affinity.rate * pairs.frequency(filler) + 1)
            ),
            same_sentence=self._same_sentence(selector // SORTS, filler // SORTS),
            corpus_size=np.log(max(len(pairs.corpus), 100_000) / 1e6),
        )

    def alike(self, relation: Relation, headword: int, filler: int) -> list[str]:
        """A few phrases of the corpus in which a word like the filler stands in its place."""
        pairs, company = self._pairs, self._company(relation, headword, filler)
        lent = np.log1p(pairs.count[company.rows]) * company.cosine**3
        best = top(lent, min(3, int((company.cosine >= LIKE).sum())))
        return [
            f"{row_phrase(pairs, relation, headword, row)} ({pairs.count[row]:,})"
            for row in company.rows[best].tolist()
        ]

    def _vector(self, word: int, pos: str) -> Floats:
        vector: Floats = self._vectors.of(np.array([word // SORTS]), pos)[0]
        return vector

    def _company(self, relation: Relation, headword: int, filler: int) -> _Company:
        pairs = self._pairs
        _, rows = pairs.rows(np.array([pairs.slot(headword, relation.name)]))
        count, is_word = pairs.count[rows], pairs.word[rows] % SORTS < NAME
        total, people = int(count.sum()), count[~is_word].sum()
        rows = rows[is_word & (pairs.word[rows] != filler)]
        rows = rows[top(pairs.count[rows], MOST_FILLERS)]
        others = self._vectors.of(pairs.word[rows] // SORTS, relation.filler)
        cosine = others @ self._vector(filler, relation.filler)
        return _Company(rows, cosine.clip(0), total, people / (total + 5))

    def _borrowed(self, company: _Company) -> float:
        return float(np.log(np.sqrt(self._pairs.count[company.rows]) @ company.cosine**2 + 0.03))

    def _class_fit(self, relation: Relation, rows: Ints, filler: int) -> tuple[float, float]:
        """The mean log lift of the filler's classes in the slot, and P(person | filler)."""
        if relation.filler != "noun":
            return 0, 0
        pairs, senses = self._pairs, self._senses
        weight = np.sqrt(pairs.count[rows])
        own = senses.mass(np.array([filler // SORTS]), np.ones(1))
        classes = np.flatnonzero(own > 0)
        others = senses.mass(pairs.word[rows] // SORTS, weight)[classes]
        lift = (others + 1) / (weight.sum() * senses.prior[classes] + 1)
        return own[classes] @ np.log(lift) / (own[classes].sum() + 0.5), own[self._person]

    def _same_sentence(self, first: int, second: int) -> float:
        corpus = self._pairs.corpus
        rare, common = sorted(map(corpus.lemma.positions, (first, second)), key=len)
        asked = rare[:: 1 + len(rare) // MOST_SENTENCES]
        sentences = corpus.sentence_of(asked)
        before, after = (common.searchsorted(corpus.sentence_starts[sentences + n]) for n in (0, 1))
        share = np.count_nonzero(after - before > (first == second)) / max(len(asked), 1)
        together = share * len(rare)
        return float(np.log((together + 1) / (len(rare) * len(common) / corpus.sentence_count + 1)))
