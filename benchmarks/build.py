"""`workbench build` beside spaCy's own parallel parsing; and how a build grows with the corpus.

python benchmarks/build.py sample
python benchmarks/build.py corpus CORPUS_FOLDER SCRATCH_FOLDER
python benchmarks/build.py huge BUILT_PROJECT SCRATCH_FOLDER
"""

import argparse
import gzip
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from workbench.annotation.packs import fetch_pack
from workbench.building.cache import digest
from workbench.building.manifest import Manifest, Source
from workbench.corpus.shard import encode_shard, pieces_of
from workbench.project import Project
from workbench.reading.sample import read_sample
from workbench.tokens import PARAGRAPH, Strings, Tokens

WORKBENCH = (sys.executable, "-m", "workbench")
HUGE_TOKENS = 100_000_000
RESPELT_SHARE = 0.3
SPACY = """
import sys, spacy
from pathlib import Path
texts = [p for f in Path(sys.argv[2]).iterdir() for p in f.read_text("utf-8").split("\\n\\n")]
nlp = spacy.load(sys.argv[1], exclude=["ner"])
sum(len(doc) for doc in nlp.pipe(texts, batch_size=32, n_process=2))
"""


@dataclass
class Cost:
    seconds: float
    gigabytes: float
    """The peak of all the processes' resident memory together."""


def measure(*command: str | Path) -> Cost:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.1):
                raise SystemExit(f"Failed: {command}")
            return Cost(time.perf_counter() - started, peak / 1e9)


def beside_spacy() -> None:
    with TemporaryDirectory() as scratch:
        texts = Path(scratch, "texts")
        texts.mkdir()
        for number, speech in enumerate(read_sample()):
            paragraphs = getattr(speech, "paragraphs", [])
            (texts / f"{number}.txt").write_text("\n\n".join(paragraphs), "utf-8")
        ours = measure(*WORKBENCH, "build", Path(scratch, "project"), texts, "--jobs", "2")
        theirs = measure(sys.executable, "-c", SPACY, fetch_pack("en"), texts)
    print("| The sample | Seconds | Peak GB |\n|---|--:|--:|")
    print(f"| `workbench build`, every model | {ours.seconds:.1f} | {ours.gigabytes:.2f} |")
    print(f"| spaCy, `n_process=2`, parsing only | {theirs.seconds:.1f} | {theirs.gigabytes:.2f} |")
    print(f"| Ratio | {theirs.seconds / ours.seconds:.1f}x | |")


def growth(corpus: Path, scratch: Path) -> None:
    tenth = scratch / "tenth-texts"
    tenth.mkdir(parents=True)
    for file in corpus.glob("*.jsonl.gz"):
        with gzip.open(file, "rb") as lines:
            (tenth / file.stem).write_bytes(b"".join(list(lines)[::10]))
    print("| Corpus | Tokens | Seconds | Peak GB |\n|---|--:|--:|--:|")
    for name, texts in (("tenth", tenth), ("whole", corpus)):
        report(scratch / name, measure(*WORKBENCH, "build", scratch / name, texts))


def huge(built: Path, scratch: Path) -> None:
    """Index and model 100M tokens, made of varied copies of a project's shards."""
    old, new = Manifest.load(built), Manifest(scratch / "huge", language="en")
    (new.folder / "corpus").mkdir(parents=True)
    total = copy = 0
    while total < HUGE_TOKENS:
        for name in old.shards:
            with np.load(old.shard_path(name)) as arrays:
                pieces, tokens = pieces_of(arrays), Tokens.from_arrays(arrays)
            source = digest(f"{name} {copy}")
            pieces = [replace(p, source=source, document=n, number=0) for n, p in enumerate(pieces)]
            new.shard_path(source).write_bytes(encode_shard(pieces, vary(tokens, copy)))
            new.shards[source] = [source]
            new.sources.append(Source(source, source, source, source, {}, len(pieces), parsed=True))
            if (total := total + len(tokens)) >= HUGE_TOKENS:
                break
        copy += 1
    new.save()
    print("| Corpus | Tokens | Seconds | Peak GB |\n|---|--:|--:|--:|")
    report(new.folder, measure(*WORKBENCH, "build", new.folder))
    opening = measure(*WORKBENCH, "list", new.folder, "selection", "have")
    print(f"| opening it, to list *have* | | {opening.seconds:.1f} | {opening.gigabytes:.2f} |")
    shutil.rmtree(new.folder / "corpus")


def vary(tokens: Tokens, copy: int) -> Tokens:
    """Respell some words, and each paragraph's first: the vocabulary grows, and nothing repeats."""
    if not copy:
        return tokens
    chosen = np.random.default_rng(copy).random(len(tokens.lemma.values)) < RESPELT_SHARE
    respelt = chosen[tokens.lemma.codes] & tokens.pos.among("NOUN", "PROPN", "ADJ")
    respelt |= tokens.begins >= PARAGRAPH

    def respell(column: Strings) -> Strings:
        values = [*column.values, *(value + "x" * copy for value in column.values)]
        return Strings(values, column.codes + len(column.values) * respelt)

    return replace(tokens, word=respell(tokens.word), lemma=respell(tokens.lemma))


def report(folder: Path, cost: Cost) -> None:
    with Project.open(folder) as project:
        tokens = len(project.corpus)
    print(f"| {folder.name} | {tokens:,} | {cost.seconds:.0f} | {cost.gigabytes:.2f} |", flush=True)


if __name__ == "__main__":
    jobs = {"sample": beside_spacy, "corpus": growth, "huge": huge}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("job", choices=list(jobs))
    parser.add_argument("folders", type=Path, nargs="*")
    options = parser.parse_args()
    jobs[options.job](*options.folders)  # type: ignore[operator]
