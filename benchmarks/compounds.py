"""Compound bracketing: each method's accuracy beside always-left, and speed.

    python benchmarks/compounds.py PROJECT GOLD [--fit]

The project's own decisions are neither used nor changed. --fit prints weights for the default.
"""

import argparse
import time
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from workbench.models.compounds import default
from workbench.models.compounds.model import Compounds
from workbench.models.compounds.survey import SURVEY, survey
from workbench.models.model import Knowledge, Settings
from workbench.project import Project


def evidence(model: Compounds, gold: pd.DataFrame) -> pd.DataFrame:
    triples = model.triples(model.keys_of(gold, running=True))
    return pd.DataFrame(default.kinds(model.load(SURVEY), triples))


def print_accuracy(model: Compounds, gold: pd.DataFrame) -> None:
    is_left = model.truth(gold)
    sweeps = model.sweeps(model.keys_of(gold, running=True), is_left, Settings())
    folds = RepeatedStratifiedKFold(n_repeats=10, random_state=0)
    refitted = cross_val_score(
        LogisticRegression(fit_intercept=False), evidence(model, gold), is_left, cv=folds
    )
    held_out = {name: sweep.held_out for name, sweep in sweeps.items()} | {
        "default": refitted.mean()
    }
    print("| Method | Accuracy | With k or the weights chosen on other items | No evidence |")
    print(f"|---|---|---|---|\n| Always left | {is_left.mean():.1%} | | |")
    for method in (*model.methods[1:], "default"):
        score, predicted, _ = model.trials(gold, Settings(method), Knowledge())
        fair = f"{held_out[method]:.1%}" if method in held_out else ""
        accuracy, unscored = np.mean(predicted == is_left), np.isnan(score).mean()
        print(f"| `{method}` | {accuracy:.1%} | {fair} | {unscored:.1%} |")


def print_speed(model: Compounds) -> None:
    start = time.process_time()
    survey(model.corpus)
    counted = time.process_time()
    rows = model.candidates(None, None, Settings(), Knowledge())
    print("\n| Job | CPU seconds |\n|---|---|")
    print(f"| Find the compounds of {len(model.corpus):,} tokens | {counted - start:.3f} |")
    print(f"| Bracket all {len(rows):,} | {time.process_time() - counted:.3f} |")


def print_weights(model: Compounds, gold: pd.DataFrame) -> None:
    kinds = evidence(model, gold)
    fitted = LogisticRegression(fit_intercept=False).fit(kinds, model.truth(gold))
    weights = pd.Series(fitted.coef_[0] / np.log(2), kinds.columns)
    weights["any evidence"] -= default.default_side(model.load(SURVEY), {})
    for name, weight in weights.items():
        print(f'"{name}": {weight:.2f},')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("gold", type=Path, help="the folder with compounds.tsv")
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    gold = pd.read_csv(arguments.gold / "compounds.tsv", sep="\t", dtype=str, keep_default_na=False)
    with Project.open(arguments.project) as project:
        model = cast(Compounds, project.model("compounds"))
        if arguments.fit:
            print_weights(model, gold)
        else:
            print_accuracy(model, gold)
            print_speed(model)


if __name__ == "__main__":
    main()
