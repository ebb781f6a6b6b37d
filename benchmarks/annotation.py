"""Annotation on one core beside spaCy without NER, and how far the two agree.

    python benchmarks/annotation.py DATA [--words N]

DATA holds corpus/*.jsonl.gz. The text is an equal share from the start of each file. Every run
starts with a freshly loaded model and empty caches, and times are CPU times.
"""

import argparse
import gzip
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measuring import cpu_seconds
from workbench.annotation.annotator import annotate
from workbench.annotation.lemmas import mend_lemmas
from workbench.annotation.packs import fetch_pack
from workbench.annotation.stock import StockPipeline, load_spacy
from workbench.annotation.tuned.pipeline import TunedPipeline
from workbench.reading.document import Document
from workbench.tokens import Tokens

BATCH_SIZES = (8, 16, 32, 64, 256)
WORDS_A_CALL = 50_000
WARM_UP = ["The first call compiles or loads the kernels."]
COMPARED = ("word", "lemma", "pos", "tag", "dep", "feats", "head", "begins")
MENDED = "lemma as stored, with spaCy's faults mended"


def read_paragraphs(file: Path, most_words: int) -> Iterator[str]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        for line in lines:
            for words in filter(None, map(str.split, json.loads(line)["text"].split("\n"))):
                yield " ".join(words)
                most_words -= len(words)
                if most_words <= 0:
                    return


def count_words(paragraphs: Sequence[str]) -> int:
    return sum(paragraph.count(" ") + 1 for paragraph in paragraphs)


def time_spacy(model: Path, paragraphs: list[str], batch_size: int) -> float:
    nlp = load_spacy(model)
    return cpu_seconds(lambda: sum(map(len, nlp.pipe(paragraphs, batch_size=batch_size))))


def time_workbench(model: Path, calls: list[list[str]]) -> float:
    annotate([Document("", paragraphs=WARM_UP)], model)
    return cpu_seconds(lambda: [annotate([Document("", paragraphs=call)], model) for call in calls])


def differences(model: Path, calls: list[list[str]]) -> tuple[int, dict[str, int]]:
    """spaCy's tokens, and in each column how many differ before the conversion to UD."""
    stock, tuned = StockPipeline(load_spacy(model)), TunedPipeline(load_spacy(model))
    total, wrong = 0, dict.fromkeys([*COMPARED, MENDED], 0)
    for call in calls:
        theirs, ours = stock.parse_text(call), tuned.parse_text(call)
        total += len(theirs)
        for name in COMPARED:
            wrong[name] += len(by_place(theirs, name) - by_place(ours, name))
        wrong[MENDED] += len(by_place(theirs, "lemma") - by_place(mend_lemmas(ours), "lemma"))
    return total, wrong


def by_place(tokens: Tokens, column: str) -> set[tuple[int, object]]:
    """A column by the offset in characters, so that one token cut otherwise shifts no others."""
    ends = np.cumsum([len(word) for word in tokens.word.tolist()])
    return set(zip(ends.tolist(), getattr(tokens, column).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--words", type=int, default=300_000)
    options = parser.parse_args()
    files = sorted((options.data / "corpus").glob("*.jsonl.gz"))
    paragraphs = [p for file in files for p in read_paragraphs(file, options.words // len(files))]
    words, model = count_words(paragraphs), fetch_pack("en")
    step = max(len(paragraphs) * WORDS_A_CALL // words, 1)
    calls = [paragraphs[start : start + step] for start in range(0, len(paragraphs), step)]

    threadpool_limits(1)
    batch_size = min(BATCH_SIZES, key=partial(time_spacy, model, paragraphs[::10]))
    theirs, ours = time_spacy(model, paragraphs, batch_size), time_workbench(model, calls)
    print(f"| {words:,} words | Words a second | Ratio |\n|---|---|---|")
    print(f"| spaCy without NER, batches of {batch_size} | {words / theirs:,.0f} | 1 |")
    print(
        f"| Lexicon Workbench, with conversion to UD | {words / ours:,.0f} | {theirs / ours:.1f} |"
    )

    total, wrong = differences(model, calls)
    print(f"\n| {total:,} tokens | Differ from spaCy's | Agree |\n|---|---|---|")
    for name, count in wrong.items():
        print(f"| {name} | {count} | {1 - count / total:.4%} |")


if __name__ == "__main__":
    main()
