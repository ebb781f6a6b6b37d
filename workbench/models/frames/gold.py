"""Comparing frames with a gold file of verbs, frames and shares."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.models.measures import Contingency, Measures, Trials, precision_recall, ratings_of
from workbench.tokens import Floats, Ints


def questions(gold: pd.DataFrame) -> pd.DataFrame:
    """Each verb of the file with each frame of the file, whether it is `listed`, and its share."""
    typed = (
        gold.reindex(columns=["share"], fill_value="")["share"].astype(str).str.removesuffix("%")
    )
    numbers = pd.Series(ratings_of(typed.replace("", "0"), "share"), gold.index)
    shares = numbers.groupby([gold["verb"], gold["frame"]]).sum()
    every = shares.reindex(pd.MultiIndex.from_product(shares.index.levels))
    return pd.DataFrame({"listed": every.notna(), "share": every.fillna(0)}).reset_index()


def divergence(p: Floats, q: Floats) -> float:
    """Jensen and Shannon's, of two sets of weights: from 0 to 1, and 1 if either is empty."""
    if not (p.sum() and q.sum()):
        return 1.0
    p, q = p / p.sum(), q / q.sum()
    mean = (p + q) / 2
    return float(sum(x[x > 0] @ np.log2(x[x > 0] / mean[x > 0]) for x in (p, q)) / 2)


class Answers(NamedTuple):
    """An item a question."""

    score: Floats
    count: Ints  # type: ignore[assignment]
    """The lines of the frames that are proposed."""

    def trials(self, questions: pd.DataFrame) -> Trials:
        return Trials(self.score, self.count > 0, questions["listed"].to_numpy())

    def measures(self, questions: pd.DataFrame) -> Measures:
        trials = self.trials(questions)
        _, precision, recall = precision_recall(trials)
        f = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
        share = questions["share"].to_numpy(float)
        by_verb = [
            divergence(share[rows], self.count[rows].astype(float))
            for rows in questions.groupby("verb").indices.values()
            if share[rows].any()
        ]
        return {
            **Contingency.of(trials.predicted, trials.truth).measures(),
            "best_f": float(f.max()) if len(f) else None,
            "divergence": float(np.mean(by_verb)) if by_verb else None,
        }
