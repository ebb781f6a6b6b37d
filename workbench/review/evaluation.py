"""Scoring a method on the user's own decisions, without letting it learn from them."""

import zlib
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from workbench.keys import Key
from workbench.models.measures import Trials
from workbench.models.model import Knowledge, Model, Settings
from workbench.review.proposals import keys_of

FOLDS = 5


def scorable(model: Model, knowledge: Knowledge) -> list[Key]:
    """The decisions that say yes or no, and that were made one by one."""
    telling = {*model.positive, *model.negative}
    return [key for key, verdict in knowledge.seen_verdicts().items() if verdict in telling]


def decision_trials(
    model: Model, settings: Settings, knowledge: Knowledge, only: Collection[Key] | None = None
) -> Trials:
    """Cross-validation: each decision is put to the method as it would be without a fifth of
    the decisions, that one among them."""
    keys = [key for key in scorable(model, knowledge) if only is None or key in only]
    fold = np.array([_fold(key) for key in keys], int)
    score, predicted = np.full(len(keys), np.nan), np.zeros(len(keys), bool)
    for number in np.unique(fold).tolist():
        rest = knowledge.without([key for key in knowledge.verdicts if _fold(key) == number])
        if rest.verdicts and settings.method == "default":
            rest = replace(rest, lesson=model.study(rest) or None)
        rows = np.flatnonzero(fold == number)
        score[rows], predicted[rows] = model.judge([keys[r] for r in rows], settings, rest)
    truth = np.array([knowledge.verdicts[key] in model.positive for key in keys], bool)
    return Trials(score, predicted, truth)


def commoner_answer(trials: Trials) -> Trials:
    """The trivial baseline: the same answer to every question."""
    answer = 2 * trials.truth.sum() >= len(trials.truth)
    return Trials(np.zeros(len(trials.truth)), np.full(len(trials.truth), answer), trials.truth)


def draw_sample(
    model: Model, knowledge: Knowledge, size: int, drawn: Collection[Key] = ()
) -> list[Key]:
    """Candidates at random, whether or not they are proposed, or judged already."""
    rows = model.candidates(None, None, Settings(), knowledge)
    order = np.random.default_rng(len(drawn)).permutation(len(rows))[: size + len(drawn)]
    return [key for key in keys_of(model.kind, rows.iloc[order]) if key not in drawn][:size]


def _fold(key: Key) -> int:
    # The words in any order, so that a pair of similar words is hidden in both directions.
    words = sorted([key.headword, *key.item.split("/")[0].split()])
    return zlib.crc32(" ".join(words).encode()) % FOLDS
