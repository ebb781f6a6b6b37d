"""What the default learns from decisions: some things at once, and more in a slow lesson."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from workbench.counting import find
from workbench.keys import Key
from workbench.models.attachment import classifiers
from workbench.models.attachment.notation import ANY, Case
from workbench.models.attachment.survey import Quads
from workbench.models.choice import SETTLED, Ballot, combined, fingerprints, probability
from workbench.tokens import Floats, Ints, Mask

_ANY = hash(ANY)
FULL_PULL = 1.25
"""The bits by which many decisions that agree move the other cases of their word."""
FEWEST_TO_STUDY = 200
LESSON_BITS = 20
FREEDOM = 0.05
"""The inverse strength of the lesson's regularisation. Weaker regularisation does harm."""


def case_prints(cases: Sequence[Case]) -> Ints:
    """The fingerprints of the verbs, the nouns, the prepositions and the objects: a row each."""
    return fingerprints(chain.from_iterable(cases)).reshape(-1, len(Case._fields)).T


@lru_cache(maxsize=1 << 17)
def _key_prints(key: Key) -> bytes:
    """Remembered, since every verdict brings a new snapshot of all the earlier ones."""
    return fingerprints(Case.of(key)).tobytes()


class Decisions:
    """Votes are 1 for the verb, -1 for the noun and 0 for either. Cases come as `case_prints`."""

    def __init__(self, votes: Mapping[Key, int]) -> None:
        self.keys = list(votes)
        self.votes = np.fromiter(votes.values(), np.int64)
        self.prints = np.frombuffer(b"".join(map(_key_prints, votes)), np.int64).reshape(-1, 4).T
        self.is_group = self.prints[-1] == _ANY
        single, single_votes = self.prints[:, ~self.is_group], self.votes[~self.is_group]
        self._ballot = Ballot(np.concatenate(_groups(single)), np.tile(single_votes, 2))
        self._decided, self._age = np.unique(combined(*self.prints), return_index=True)

    def pull(self, prints: Ints, own: Ints | None = None) -> Floats:
        """The bits from decisions on other cases of the verb or the noun with the preposition."""
        by_verb, by_noun = (self._ballot.lean(groups, own) for groups in _groups(prints))
        return FULL_PULL * (by_verb + by_noun)

    def settle(self, prints: Ints) -> Floats:
        """The vote on each case itself, or else the latest on a group that it is in; or NaN."""
        ages = np.append(self._age, -1)
        own, *groups = (ages[find(self._decided, k)] for k in (combined(*prints), *_groups(prints)))
        votes: Floats = np.append(self.votes, np.nan)[np.where(own >= 0, own, np.maximum(*groups))]
        return votes

    def is_decided(self, prints: Ints) -> Mask:
        """Whether each has a verdict of its own."""
        return find(self._decided, combined(*prints)) >= 0

    def apply(self, prints: Ints, odds: Floats) -> Floats:
        if not self.keys:
            return odds
        settled = self.settle(prints)
        return np.where(np.isnan(settled), odds + self.pull(prints), SETTLED * settled)


def _groups(prints: Ints) -> tuple[Ints, Ints]:
    verb, noun, preposition, _ = prints
    star = np.full_like(verb, _ANY)
    return combined(verb, star, preposition, star), combined(star, noun, preposition, star)


def fit_lesson(cases: Quads, is_verb: Mask, odds: Floats, classes: Ints) -> Floats:
    """Weights for `classifiers.by_words` that correct `odds` toward the decisions."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    hashed = classifiers.features(cases, classes, LESSON_BITS)
    used, column = np.unique(hashed, return_inverse=True)
    words = classifiers.design_matrix(column.reshape(hashed.shape).astype(np.int32), len(used))
    # scikit-learn has no offset, so the odds are a feature whose weight two heavy rows pin to 1.
    nats = np.append(odds / classifiers.BITS_PER_NAT, [1, 1])[:, None]
    matrix = sparse.hstack([sparse.vstack([words, sparse.csr_array((2, len(used)))]), nats])
    pin = probability(classifiers.BITS_PER_NAT * np.array([1.0, -1.0])) * 1e5
    classifier = LogisticRegression(C=FREEDOM, solver="liblinear", fit_intercept=False, tol=1e-6)
    classifier.fit(matrix.tocsr(), [*is_verb, True, False], np.append(np.ones(len(odds)), pin))
    weights = np.zeros(1 << LESSON_BITS, np.float32)
    weights[used] = classifiers.BITS_PER_NAT * classifier.coef_[0, :-1]
    return weights
