"""Verb frames: each method's accuracy beside the commonest-frames baseline, and its speed.

    python benchmarks/frames.py PROJECT GOLD

The project's own decisions are neither used nor changed.
"""

import argparse
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from benchmarks.measuring import Job, print_cpu_times
from workbench.models.frames import gold
from workbench.models.frames.model import FrameModel
from workbench.models.frames.notation import TEXTBOOK_FRAMES
from workbench.models.measures import Measures
from workbench.models.model import Knowledge, Model, Settings
from workbench.project import Project

COMMONEST = 8
DRAWS = 1000
MEASURES = {
    "precision": "Precision",
    "recall": "Recall",
    "f": "F1",
    "best_f": "F1 at the best cut",
    "divergence": "Divergence",
}


def baseline(listed: pd.DataFrame) -> Measures:
    """Every verb gets the frames that most verbs of the gold file have, at their mean shares."""
    questions = gold.questions(listed)
    by_frame = questions.groupby("frame")
    verbs, share = by_frame["listed"].transform("sum"), by_frame["share"].transform("sum")
    common = questions["frame"].isin(by_frame["listed"].sum().nlargest(COMMONEST).index)
    lines = np.ceil(1000 * share * common).astype(int)
    return gold.Answers(verbs.to_numpy(float), lines.to_numpy()).measures(questions)


def print_accuracy(model: Model, listed: pd.DataFrame) -> None:
    six = listed[listed["frame"].isin(TEXTBOOK_FRAMES)]
    results = {
        f"The {COMMONEST} commonest frames for every verb": baseline(listed),
        "`default`": model.evaluate(listed, Settings(), Knowledge()),
        "`default`, threshold -1": model.evaluate(listed, Settings(threshold=-1), Knowledge()),
        "`brent`": model.evaluate(listed, Settings("brent"), Knowledge()),
        "`default`, on Brent's frames only": model.evaluate(six, Settings(), Knowledge()),
        "`brent`, on his frames only": model.evaluate(six, Settings("brent"), Knowledge()),
    }
    print("| Method |", " | ".join(MEASURES.values()), "|")
    print("|---" * (len(MEASURES) + 1) + "|")
    for name, measures in results.items():
        print(f"| {name} |", " | ".join(f"{measures[key] or 0:.3f}" for key in MEASURES), "|")


def print_bootstrap(model: Model, listed: pd.DataFrame) -> None:
    """How far the default's figures depend on which verbs were chosen."""
    questions, answers = cast(FrameModel, model).against(listed, Settings(), Knowledge())
    verbs = np.array(list(questions.groupby("verb").indices.values()))
    draws = []
    for drawn in np.random.default_rng(0).choice(verbs, (DRAWS, len(verbs))):
        rows = drawn.ravel()
        # A verb that is drawn twice counts as two.
        asked = questions.iloc[rows].assign(verb=np.arange(len(rows)) // drawn.shape[1])
        draws.append(gold.Answers(answers.score[rows], answers.count[rows]).measures(asked))
    ends = pd.DataFrame(draws)[list(MEASURES)].quantile([0.025, 0.975])
    cells = (f"{low:.3f} to {high:.3f}" for low, high in ends.T.to_numpy())
    print("| `default`, 95% interval |", " | ".join(cells), "|")


def print_speed(model: Model) -> None:
    jobs: dict[str, Job] = {
        f"Count the frames of {len(model.corpus):,} tokens": lambda: [
            table.compute(model.corpus) for table in model.tables
        ],
        "List *have* after a verdict": lambda: model.candidates(
            "have", None, Settings(), Knowledge()
        ),
        "List all verbs": lambda: model.candidates(None, None, Settings(), Knowledge()),
    }
    print_cpu_times(jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("gold", type=Path, help="the folder with frames.tsv")
    arguments = parser.parse_args()
    with Project.open(arguments.project) as project:
        model = project.model("frames")
        listed = pd.read_csv(arguments.gold / "frames.tsv", sep="\t", dtype=str)
        print_accuracy(model, listed)
        print_bootstrap(model, listed)
        print_speed(model)


if __name__ == "__main__":
    main()
