"""Selection: plausibility, object drop, classes for unknown nouns, and query time.

    python benchmarks/selection.py PROJECT GOLD [--fit [SMALLER_PROJECT ...]]

The projects' own decisions are neither used nor changed.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score

from benchmarks.measuring import Job, print_table, wall_seconds
from workbench.keys import Key
from workbench.models.measures import spearman
from workbench.models.model import Knowledge, Settings
from workbench.models.selection.class_names import telling_classes
from workbench.models.selection.extraction import SORTS
from workbench.models.selection.guess import guess_classes
from workbench.models.selection.model import Selection
from workbench.models.selection.plausibility import TOP, Signs, Weights
from workbench.models.selection.strength import STRENGTHS, strength_frame
from workbench.models.taxonomy import wordnet
from workbench.project import Project
from workbench.tokens import Floats, Mask

RELATIONS = ("object", "subject", "modifier")
FOLDS, PENALTY, SMALLER_WEIGHT = 5, 0.05, 0.15
GUESSED, TIMED = 400, 100
NOTHING = Knowledge()


def correlations(gold: pd.DataFrame, scores: Floats, unseen: Mask) -> list[float | str]:
    ratings = gold["rating"].to_numpy(float)
    subsets = [(gold["relation"] == name).to_numpy() for name in RELATIONS]
    subsets += [subset & unseen for subset in subsets]
    return [spearman(scores[subset], ratings[subset]) or "none" for subset in subsets]


def print_correlations(rows: Iterable[Sequence[object]]) -> None:
    print_table(["Spearman", *RELATIONS, *(f"{name}, unseen" for name in RELATIONS)], rows)


def plausibility(model: Selection, gold: pd.DataFrame) -> None:
    scores = {
        method: model.score(gold, Settings(method), NOTHING)["score"].to_numpy()
        for method in model.methods
    }
    unseen = np.isnan(scores["logdice"])
    print_correlations([method, *correlations(gold, scores[method], unseen)] for method in scores)
    print(f"\n{unseen.mean():.0%} of the pairs are unseen.")


def object_drop(model: Selection, gold: pd.DataFrame) -> None:
    verbs = gold.merge(strength_frame(model.pairs, model.load(STRENGTHS)))
    drops = verbs["drops_object"] == "yes"
    names = {"strength": "S(v)", "corrected": "S(v), corrected", "dropped": "share without object"}
    print_table(
        [f"Object drop, {len(verbs)} verbs", "AUC"],
        [[title, float(roc_auc_score(drops, verbs[name]))] for name, title in names.items()],
    )


def unknown_nouns(model: Selection) -> None:
    """Nouns that WordNet has are treated as unknown. A guess is right if they are in that class."""
    taxonomy, frequency = wordnet(), model.corpus.frequency("noun")
    rows = []
    for low, high in ((5, 20), (20, 100), (100, 1000)):
        lemmas = np.flatnonzero((frequency >= low) & (frequency < high))
        lemmas = lemmas[taxonomy.numbers(model.corpus.lemma.decode(lemmas)) >= 0]
        lemmas = np.random.default_rng(0).permutation(lemmas)[:GUESSED]
        truths, answers = [], []
        for lemma in lemmas.tolist():
            if guesses := guess_classes(model.pairs, model.classes, lemma * SORTS):
                _, senses = taxonomy.senses(taxonomy.numbers([model.corpus.lemma.values[lemma]]))
                truths.append(set(telling_classes(taxonomy.sense_class[senses])[1].tolist()))
                answers.append([taxonomy.class_number(guess.class_id) for guess in guesses])
        if truths:
            tried = list(zip(truths, answers, strict=True))
            right = [np.mean([bool(truth & {*said[:n]}) for truth, said in tried]) for n in (1, 3)]
            commonest = Counter(c for truth in truths for c in truth).most_common(1)[0][1]
            share = len(truths) / len(lemmas)
            rows.append([f"{low} to {high - 1}", share, *right, commonest / len(truths)])
    print_table(
        ["Noun's frequency", "answered", "first right", "one of 3", "one class for all"], rows
    )


def query_time(model: Selection) -> None:
    corpus, words = model.corpus, []
    for pos in model.parts_of_speech:
        commonest = np.argsort(-corpus.frequency(pos), kind="stable")[: TIMED // 4]
        words += [(lemma, pos) for lemma in corpus.lemma.decode(commonest)]

    def evidence(headword: str, pos: str) -> Job:
        items = model.summary(headword, pos, NOTHING)["item"].tolist() or [""]
        return partial(model.evidence, Key(model.kind, headword, pos, items[0]), Settings())

    jobs: dict[str, list[Job]] = {
        f"candidates, {method}": [
            partial(model.candidates, *word, Settings(method), NOTHING) for word in words
        ]
        for method in model.methods
    }
    jobs["word sketch"] = [partial(model.summary, *word, NOTHING) for word in words]
    jobs["evidence"] = [evidence(*word) for word in words]
    rows = []
    for name, calls in jobs.items():
        calls[0]()
        times = [1000 * wall_seconds(call) for call in calls]
        rows.append([name, *(f"{time:.1f}" for time in np.percentile(times, [50, 95, 100]))])
    print_table([f"{len(words)} commonest words, ms", "median", "95th percentile", "worst"], rows)


class Sample(NamedTuple):
    """Gold pairs as some corpus sees them; `count` is NaN where it lacks a word."""

    count: Floats  # type: ignore[assignment]
    signs: Floats
    rating: Floats
    weight: Floats

    def where(self, rows: Mask) -> "Sample":
        return Sample(*(column[rows] for column in self))


def sample_of(model: Selection, gold: pd.DataFrame, weight: float) -> Sample:
    scorer, pairs = model.scorer(Settings(), NOTHING), model.pairs
    count, signs = np.full(len(gold), np.nan), np.zeros((len(gold), len(Signs._fields)))
    for place, typed in enumerate(gold[list(model.score_columns)].to_numpy()):
        pair = scorer.read(*typed).from_selector()
        selector, filler = scorer.words(pair)
        if min(selector, filler) >= 0:
            row = pairs.row(pairs.slot(selector, pair.relation.name), filler)
            count[place] = pairs.count[row] if row >= 0 else 0
            signs[place] = model.plausibility.signs(pair.relation, selector, filler)
    return Sample(count, signs, gold["rating"].to_numpy(float) / TOP, np.full(len(gold), weight))


def fitted(sample: Sample) -> Weights:
    """Least cross-entropy, with the rating read as a probability."""
    sample = sample.where(~np.isnan(sample.count))

    def weights(flat: Floats) -> Weights:
        return Weights(tuple(flat[:-3].tolist()), *flat[-3:].tolist())

    def loss(flat: Floats) -> float:
        logit = weights(flat).logit(sample.count, sample.signs)
        entropy = np.logaddexp(0, logit) - sample.rating * logit
        return float(sample.weight @ entropy + PENALTY * flat[:-3] @ flat[:-3])

    start = np.array([*np.zeros(len(Signs._fields)), 0, 0.3, 0])
    return weights(minimize(loss, start, method="BFGS").x.round(3))


def fit(models: Sequence[Selection], gold: pd.DataFrame) -> None:
    """Print the weights, and the first corpus's figures on headwords that a fit has not seen."""
    samples = [sample_of(m, gold, SMALLER_WEIGHT if n else 1) for n, m in enumerate(models)]
    pooled = Sample(*map(np.concatenate, zip(*samples, strict=True)))
    fold, scores = pd.factorize(gold["headword"])[0] % FOLDS, np.empty(len(gold))
    for held in range(FOLDS):
        weights = fitted(pooled.where(np.tile(fold != held, len(samples))))
        tested = samples[0].where(fold == held)
        scores[fold == held] = weights.logit(tested.count, tested.signs)
    unseen = ~(samples[0].count > 0)
    print_correlations([["default, cross-validated", *correlations(gold, scores, unseen)]])
    print(f"\n{fitted(pooled)}")


def selection_of(folder: Path) -> Selection:
    with Project.open(folder) as project:
        model = project.model("selection")
    assert isinstance(model, Selection)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the selection model.")
    parser.add_argument("project", type=Path)
    parser.add_argument("gold", type=Path, help="folder with selection.tsv and object-drop.tsv")
    parser.add_argument("--fit", nargs="*", type=Path, metavar="SMALLER_PROJECT")
    arguments = parser.parse_args()
    model = selection_of(arguments.project)
    gold = Project.read_rows(arguments.gold / "selection.tsv", model.score_columns)
    if arguments.fit is not None:
        fit([model, *map(selection_of, arguments.fit)], gold)
        return
    plausibility(model, gold)
    object_drop(model, Project.read_rows(arguments.gold / "object-drop.tsv", ["verb"]))
    unknown_nouns(model)
    query_time(model)


if __name__ == "__main__":
    main()
