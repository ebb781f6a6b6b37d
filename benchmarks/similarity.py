"""Similarity: accuracy, learning from a simulated reviewer, query time, and gensim's word2vec.

    python benchmarks/similarity.py PROJECT GOLD [--textbook] [--wordnet FOLDER] [--word2vec]

The project's own decisions are neither used nor changed.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.measuring import print_table, wall_seconds
from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.keys import KINDS, REJECT, Key
from workbench.models.measures import spearman
from workbench.models.model import Knowledge, Settings
from workbench.models.registry import model_class
from workbench.models.similarity.items import key_of
from workbench.models.similarity.model import Similarity
from workbench.models.similarity.spaces import SPACES
from workbench.models.similarity.words import Word
from workbench.models.table import Table, with_needs
from workbench.project import Project

SETS = {"SimLex": "simlex", "SimVerb": "simverb", "MEN": "men"}
Gold = dict[str, pd.DataFrame]
TESTED, TAUGHT, JUDGED, LEAST_COUNT = 600, 1200, 10, 100


class Reviewer:
    """Accepts a word that WordNet has in the same synset, one link away, or under one parent."""

    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Word, set[str]] = defaultdict(set)
        self._links: dict[str, set[str]] = defaultdict(set)
        self._parents: dict[str, set[str]] = defaultdict(set)
        for pos, ending in {"noun": "noun", "verb": "verb", "adjective": "adj"}.items():
            for line in (folder / f"data.{ending}").read_text().splitlines():
                if not line.startswith(" "):
                    self._read(line.split(" "), pos)

    def _read(self, fields: list[str], pos: str) -> None:
        synset, links_at = pos + fields[0], 4 + 2 * int(fields[3], 16)
        for lemma in fields[4:links_at:2]:
            self.synsets[Word(lemma.partition("(")[0].replace("_", " "), pos)].add(synset)
        for at in range(links_at + 1, links_at + 1 + 4 * int(fields[links_at]), 4):
            symbol, target = fields[at], pos + fields[at + 1]
            # Broader, narrower, antonym, similar, see also, verb group.
            if symbol in ("@", "~", "!", "&", "^", "$"):
                self._links[synset].add(target)
            if symbol == "@" or (symbol == "&" and fields[2] == "s"):
                self._parents[synset].add(target)

    def accepts(self, headword: Word, other: Word) -> bool:
        own, theirs = self.synsets.get(headword, set()), self.synsets.get(other, set())
        parents = {parent for synset in own for parent in self._parents[synset]}
        return any(s in own or self._links[s] & own or self._parents[s] & parents for s in theirs)


def figures(values: Iterable[float | None]) -> list[str]:
    return ["undefined" if value is None else f"{value:.3f}" for value in values]


def measure(model: Similarity, gold: Gold, settings: Settings) -> list[str]:
    """Spearman on each set, and the time for 50 neighbours once the tables are there."""
    measures = [model.evaluate(rows, settings, Knowledge())["spearman"] for rows in gold.values()]
    rows = np.random.default_rng(0).integers(0, model.words.pool, 201)
    times = [
        1000 * wall_seconds(partial(model.candidates, *word, settings, Knowledge()))
        for word in map(model.words.word, rows.tolist())
    ]
    space = "" if settings.method == "default" else str(settings.space)
    return [settings.method, space, *figures(measures), f"{np.percentile(times[1:], 95):.0f}"]


def ranking(model: Similarity, word: Word, knowledge: Knowledge) -> list[Word]:
    return [Word(item, word.pos) for item in model.candidates(*word, Settings(), knowledge)["item"]]


def simulate(model: Similarity, reviewer: Reviewer) -> None:
    """The reviewer judges a headword's first ten neighbours. How good are the next ten?"""
    words = model.words
    frequent = [words.word(row) for row in np.flatnonzero(words.count >= LEAST_COUNT).tolist()]
    known = [word for word in frequent if word in reviewer.synsets and word.text.islower()]
    chosen = [known[n] for n in np.random.default_rng(0).permutation(len(known))[: TESTED + TAUGHT]]
    tested, taught = chosen[: len(chosen) // 3], chosen[len(chosen) // 3 :]
    untaught = {w: model.candidates(w.text, w.pos, Settings(), Knowledge()) for w in chosen}
    plain = {word: [Word(item, word.pos) for item in untaught[word]["item"]] for word in chosen}

    def verdicts(headwords: Iterable[Word]) -> dict[Key, str]:
        return {
            key_of(word, other): "accept" if reviewer.accepts(word, other) else REJECT
            for word in headwords
            for other in plain[word][:JUDGED]
        }

    # A verdict that names a tested word would hand it an answer, as an inverse.
    held_out = {(word.text, word.pos) for word in tested}
    others = {k: v for k, v in verdicts(taught).items() if (k.item, k.pos) not in held_out}
    lesson = model.study(Knowledge(others))

    def by_frequency(word: Word, weight: float) -> list[Word]:
        rows = untaught[word]
        order = np.argsort(-(rows["score"] + weight * np.log2(rows["count"])).to_numpy())
        return [plain[word][place] for place in order]

    def precision(rankings: Iterable[list[Word]]) -> float:
        hits = []
        for word, ranked in zip(tested, rankings, strict=True):
            unseen = [other for other in ranked if other not in plain[word][:JUDGED]]
            hits += [reviewer.accepts(word, other) for other in unseen[:JUDGED]]
        return float(np.mean(hits))

    def after(word: Word, earlier: Knowledge) -> list[Word]:
        known = replace(earlier, verdicts={**earlier.verdicts, **verdicts([word])})
        return ranking(model, word, known)

    learnt = Knowledge(others, lesson=lesson)
    results = {
        "None": precision(plain[word] for word in tested),
        "None, but frequent words favoured, at the best of four weights": max(
            precision(by_frequency(word, weight) for word in tested)
            for weight in (0.02, 0.04, 0.08, 0.16)
        ),
        "Ten verdicts on this word": precision(after(word, Knowledge()) for word in tested),
        f"Verdicts on {len(taught)} other words": precision(
            ranking(model, word, learnt) for word in tested
        ),
        "Both": precision(after(word, learnt) for word in tested),
    }
    print_table(
        (f"Feedback, {len(tested)} headwords", "Precision of the next ten", "Against none"),
        ((name, f"{p:.3f}", f"{p / results['None']:.2f}x") for name, p in results.items()),
    )


def word2vec(corpus: Corpus, gold: Gold) -> list[str]:
    """Skip-gram on the lemmas that the models count, without punctuation, on one thread."""
    from gensim.models import Word2Vec

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sentences.txt"
        with path.open("w", encoding="utf-8") as file:
            for part in corpus.parts():
                kept = ~part.pos.among("PUNCT")
                lemmas = corpus.lemma.decode(part.lemma[kept])
                edges = np.append(0, np.cumsum(kept))[part.starts].tolist()
                file.writelines(f"{' '.join(lemmas[a:b]).lower()}\n" for a, b in pairwise(edges))
        start = time.process_time()
        vectors = Word2Vec(corpus_file=str(path), vector_size=100, sg=1, epochs=5, workers=1).wv
        seconds = time.process_time() - start
    measures = []
    for rows in gold.values():
        scores = [
            vectors.similarity(a, b) if a in vectors and b in vectors else np.nan
            for a, b in zip(rows["word1"], rows["word2"], strict=True)
        ]
        measures.append(spearman(np.array(scores), rows["rating"].to_numpy(float)))
    return ["gensim's skip-gram, 100 dimensions, 5 epochs", *figures(measures), f"{seconds:.1f}"]


def afresh(corpus: Corpus, gold: Gold) -> list[list[str]]:
    """Compute every model's tables again, in memory."""
    seconds: dict[Table, float] = {}
    tables: dict[Table, Arrays] = {}
    for table in with_needs(table for kind in KINDS for table in model_class(kind).tables):
        start = time.process_time()
        tables[table] = table.compute(corpus, *map(tables.get, table.needs), *table.arguments)
        seconds[table] = time.process_time() - start
    model = Similarity(corpus, tables.__getitem__)
    measures = [model.evaluate(rows, Settings(), Knowledge())["spearman"] for rows in gold.values()]
    own = sum(map(seconds.__getitem__, with_needs(Similarity.tables)))
    return [
        ["The default's tables", *figures(measures), f"{own:.1f}"],
        ["All five models' tables", *[""] * len(gold), f"{sum(seconds.values()):.1f}"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--textbook", action="store_true", help="every measure in every space")
    parser.add_argument("--wordnet", type=Path, help="WordNet's data files, to simulate feedback")
    parser.add_argument("--word2vec", action="store_true", help="train gensim's skip-gram too")
    arguments = parser.parse_args()
    gold = {
        name: Project.read_rows(arguments.gold / f"similarity-{stem}.tsv", ["rating"])
        for name, stem in SETS.items()
    }
    with Project.open(arguments.project) as project, threadpool_limits(1):
        model = project.model("similarity")
        assert isinstance(model, Similarity)
        methods = model.methods[1:] if arguments.textbook else ()
        settings = [Settings(), *(Settings(m, space) for space in SPACES for m in methods)]
        header = ("Method", "Space", *gold, "50 neighbours, 95th percentile, ms")
        print_table(header, (measure(model, gold, one) for one in settings))
        if arguments.wordnet:
            simulate(model, Reviewer(arguments.wordnet))
        if arguments.word2vec:
            rows = [word2vec(project.corpus, gold), *afresh(project.corpus, gold)]
            print_table(("System", *gold, "CPU time, s"), rows)


if __name__ == "__main__":
    main()
