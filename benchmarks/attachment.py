"""PP attachment: each method's accuracy beside the baselines, the review queue, and speed.

    python benchmarks/attachment.py PROJECT GOLD [--fit] [--only PART]

The project's own decisions are neither used nor changed. --fit prints the default's weights, fitted
to attachment-train.tsv; all accuracies are measured on attachment.tsv.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import Job, print_cpu_times
from workbench.annotation.annotator import annotate
from workbench.annotation.packs import fetch_pack, installed_pack
from workbench.corpus.lines import spell_out
from workbench.corpus.store import Corpus
from workbench.models.attachment.cases import Cases, index_cases
from workbench.models.attachment.default import place_cases
from workbench.models.attachment.model import Attachment
from workbench.models.attachment.notation import Case
from workbench.models.attachment.phrases import Phrases
from workbench.models.attachment.queues import Scored
from workbench.models.attachment.survey import parser_tally, survey
from workbench.models.measures import Measures
from workbench.models.model import Knowledge, Settings
from workbench.project import Project
from workbench.reading.document import Document, ReadOptions, SourceFile
from workbench.reading.sources import read_file
from workbench.tokens import Ints

MEASURES = (
    "accuracy",
    "accuracy without of",
    "coverage beyond threshold",
    "precision beyond threshold",
)


def read_gold(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def taught(model: Attachment, labelled: pd.DataFrame) -> Knowledge:
    """As after an import, which leaves out the cases that are labelled both ways."""
    answers = labelled["answer"].groupby(
        pd.Series(model.keys_of(labelled, running=False)).to_numpy()
    )
    knowledge = Knowledge(answers.first()[answers.nunique() == 1].to_dict())
    return replace(knowledge, lesson=model.study(knowledge) or None)


def print_accuracy(model: Attachment, gold: Path) -> None:
    test, train = read_gold(gold / "attachment.tsv"), read_gold(gold / "attachment-train.tsv")
    is_of = test["preposition"].str.lower() == "of"
    right = is_of == (test["answer"] == "noun")
    results: dict[str, Measures] = {
        "*of* to the noun, all else to the verb": dict(
            zip(MEASURES, (right.mean(), right[~is_of].mean()), strict=False)
        )
    }
    for method in (*model.methods[1:], "default"):
        results[f"`{method}`"] = model.evaluate(test, Settings(method), Knowledge())
    for count in (100, 1000, len(train)):
        knowledge = taught(model, train.sample(count, random_state=0))
        results[f"`default`, {count:,} decisions"] = model.evaluate(test, Settings(), knowledge)
    print("| Method | Accuracy | Without *of* | Coverage beyond 3 | Precision beyond 3 |")
    print("|---" * 5 + "|")
    for name, measures in results.items():
        cells = (f"{100 * x:.1f}" if (x := measures.get(key)) else "" for key in MEASURES)
        print(f"| {name} |", " | ".join(cells), "|")


def letters_before(corpus: Corpus, starts: Ints) -> Ints:
    """For each token, a number that another tokenisation of the same sentences gives it too."""
    lengths = np.array([len(word) for word in corpus.word.values])[corpus.word.codes]
    before, sizes = np.cumsum(lengths) - lengths, np.diff(starts)
    numbers: Ints = before + np.repeat((np.arange(len(sizes)) << 16) - before[starts[:-1]], sizes)
    return numbers


def governors(corpus: Corpus, starts: Ints) -> dict[int, int]:
    """From each preposition to the word that governs its phrase, as `letters_before` has them."""
    phrases = Phrases(corpus.part(np.arange(corpus.sentence_count)))
    number = letters_before(corpus, starts)
    return dict(
        zip(number[phrases.preposition].tolist(), number[phrases.governor].tolist(), strict=True)
    )


def print_queue(model: Attachment, gold: Path) -> None:
    """Parse the treebank's text, queue its cases, and see where the parser's errors fall."""
    read = read_file(SourceFile(gold / "en_ewt-ud-dev.conllu", "EWT"), ReadOptions())
    treebank = Corpus.of(annotate([found for found in read if isinstance(found, Document)], None))
    starts = treebank.sentence_starts
    texts = [spell_out(treebank, *starts[n : n + 2])[0] for n in range(treebank.sentence_count)]
    parsed = Corpus.of(
        annotate([Document("", paragraphs=texts)], installed_pack("en") or fetch_pack("en"))
    )
    truth, chosen = governors(treebank, starts), governors(parsed, parsed.paragraph_starts)

    surveyed = survey(parsed)
    cases = Cases(index_cases(parsed, surveyed))
    rows = np.arange(len(cases))
    words = list(map(Case, *cases.spell(cases.numbers(rows))))
    odds, leads = place_cases(surveyed, cases, model.default.odds(model.quads(words)))
    case, choice = cases.lines(rows)
    case, choice = case[leads[choice]], choice[leads[choice]]
    tally = parser_tally(surveyed, case, choice, len(rows))
    scored = Scored(rows, cases.numbers(rows), odds, tally, tally.sum(axis=0) > 0)
    in_order = np.argsort(np.argsort(scored.order("disagreements"))[case], kind="stable")
    case, choice = case[in_order], choice[in_order]

    number = letters_before(parsed, parsed.paragraph_starts)
    preposition, verb, noun, _ = number[surveyed["choice_slots"][choice]].T
    true, parser = (
        np.array([heads.get(p, -1) for p in preposition.tolist()]) for heads in (truth, chosen)
    )
    is_first = surveyed["choice_is_first"][choice]
    subsets = {
        "Straight after the object, and the verb's or the noun's": is_first
        & ((true == verb) | (true == noun)),
        "Straight after the object": is_first & (true >= 0),
        "Later phrases": ~is_first & (true >= 0),
        "All": true >= 0,
    }
    print(
        "\n| Phrases | Number | Parser right | Model right | Parser's errors in the first fifth |"
    )
    print("|---" * 5 + "|")
    for name, counted in subsets.items():
        wrong = (parser != true)[counted]
        right = (np.where(odds[case] > 0, verb, noun) == true)[counted]
        shares = (1 - wrong.mean(), right.mean(), wrong[: len(wrong) // 5].sum() / wrong.sum())
        print(f"| {name} | {len(wrong):,} |", " | ".join(f"{share:.1%}" for share in shares), "|")


def print_speed(model: Attachment, gold: Path) -> None:
    decided = Knowledge({Case("have", "cake", "with", "icing").key: "noun"})
    jobs: dict[str, Job] = {
        f"Compute the tables of {len(model.corpus):,} tokens": lambda: [
            bool(table.compute(model.corpus, *map(model.load, table.needs)))
            for table in model.tables
        ],
        "List *eat* after a verdict": lambda: model.candidates("eat", None, Settings(), decided),
        "List *have* after a verdict": lambda: model.candidates("have", None, Settings(), decided),
        "List every case": lambda: model.candidates(None, None, Settings(), decided),
    }
    print_cpu_times(jobs)


def print_weights(model: Attachment, gold: Path) -> None:
    train = read_gold(gold / "attachment-train.tsv")
    cases = list(map(Case.of, model.keys_of(train, running=True)))
    kinds = pd.DataFrame(model.default.kinds(model.quads(cases)), dtype=float)
    fitted = LogisticRegression(solver="newton-cholesky", fit_intercept=False).fit(
        kinds, model.truth(train)
    )
    for name, weight in zip(kinds, fitted.coef_[0] / np.log(2), strict=True):
        print(f'"{name}": {weight:.2f},')


def main() -> None:
    parts = {"accuracy": print_accuracy, "queue": print_queue, "speed": print_speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("gold", type=Path, help="the folder with attachment.tsv")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    wanted = [parts[arguments.only]] if arguments.only else list(parts.values())
    with Project.open(arguments.project) as project:
        for part in [print_weights] if arguments.fit else wanted:
            part(cast(Attachment, project.model("attachment")), arguments.gold)


if __name__ == "__main__":
    main()
