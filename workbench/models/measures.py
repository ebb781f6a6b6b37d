"""Measures of evaluation. An empty denominator gives None, which is shown as "undefined"."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from workbench.errors import WorkbenchError
from workbench.tokens import Floats, Mask

Measures = dict[str, float | None]


class Trials(NamedTuple):
    """Yes-or-no questions: a method's score (NaN for no evidence), its answer, the truth."""

    score: Floats
    predicted: Mask
    truth: Mask


@dataclass(frozen=True)
class Contingency:
    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def of(cls, predicted: Mask, truth: Mask) -> Self:
        tn, fn, fp, tp = np.bincount(2 * predicted.astype(int) + truth, minlength=4).tolist()
        return cls(tp, fp, fn, tn)

    def f(self, alpha: float = 0.5) -> float | None:
        """F = 1 / (α/P + (1-α)/R); 0 where both are defined and there is no hit."""
        if not (self.tp + self.fp and self.tp + self.fn):
            return None
        return ratio(self.tp, self.tp + alpha * self.fp + (1 - alpha) * self.fn)

    def measures(self, alpha: float = 0.5) -> Measures:
        total = self.tp + self.fp + self.fn + self.tn
        return {
            "precision": ratio(self.tp, self.tp + self.fp),
            "recall": ratio(self.tp, self.tp + self.fn),
            "f": self.f(alpha),
            "fallout": ratio(self.fp, self.fp + self.tn),
            "accuracy": ratio(self.tp + self.tn, total),
            "error": ratio(self.fp + self.fn, total),
        }


class Curve(NamedTuple):
    """Precision and recall of saying yes from each threshold up, the highest threshold first."""

    threshold: Floats
    precision: Floats
    recall: Floats


def ratio(numerator: float, denominator: float) -> float | None:
    return numerator / denominator if denominator else None


def precision_recall(trials: Trials) -> Curve:
    scored = ~np.isnan(trials.score)
    negated, level = np.unique(-trials.score[scored], return_inverse=True)
    hits = np.cumsum(np.bincount(level, trials.truth[scored]))
    return Curve(-negated, hits / np.cumsum(np.bincount(level)), hits / max(trials.truth.sum(), 1))


def ratings_of(cells: Iterable[str], name: str = "rating") -> Floats:
    """A gold file's ratings, with a decimal point or a decimal comma."""
    ratings = []
    for cell in cells:
        try:
            ratings.append(float(str(cell).replace(",", ".")))
        except ValueError:
            ratings.append(np.nan)
        if not np.isfinite(ratings[-1]):
            raise WorkbenchError(f"The {name} “{cell}” is no number: write it like 7.5.")
    return np.array(ratings)


def spearman(scores: Floats, ratings: Floats) -> float | None:
    """Rank correlation, with the pairs that have no score (NaN) ranked last."""
    ranks = [_ranks(np.where(np.isnan(scores), -np.inf, scores)), _ranks(ratings)]
    if len(scores) < 2 or not all(np.ptp(rank) for rank in ranks):
        return None
    return float(np.asarray(np.corrcoef(ranks))[0, 1])


def _ranks(values: Floats) -> Floats:
    _, level, ties = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(ties) - (ties - 1) / 2)[level]
    return ranks
