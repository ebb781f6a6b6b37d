"""Noun compounds: [[door bell] manufacturer] branches left, and [woman [aid worker]] right."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.choice import Choice, margin, unstruck
from workbench.models.compounds import counts, default, lsi, notation
from workbench.models.compounds.default import Triples
from workbench.models.compounds.notation import bracket, key_of
from workbench.models.compounds.survey import SURVEY, pair_count
from workbench.models.model import Fact, Knowledge, Settings
from workbench.reading.text import normalise
from workbench.tokens import Floats, Ints, Mask, unpack_strings

SLOTS = ("first noun", "second noun", "head noun")
PAIRS = ((0, 1), (1, 2), (0, 2))
MOST_IN_SUMMARY = 10
LEAST_SHARE = 1 / 3000
"""English has a compound in 1,000 tokens. Far fewer, in another language, are English names."""


class Pair(NamedTuple):
    """What a method knows about two of a compound's nouns. None for what it does not use."""

    times: int | None = None
    """As a compound of just these two."""
    is_entry: bool = False
    class_times: int | None = None
    cosine: float | None = None


class Compounds(Choice):
    kind = notation.KIND
    methods = ("default", "adjacency", "dependency", "lsi-adjacency", "lsi-dependency")
    parts_of_speech = ("noun",)
    sides = ("left", "right")
    positive, negative = ("left",), ("right",)
    score_columns = ("word1", "word2", "word3")
    tables = (SURVEY,)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {item: row for row, item in enumerate(unpack_strings(self.load(SURVEY)["items"]))}

    def obstacle(self, settings: Settings) -> str | None:
        found = len(self.load(SURVEY)["anchors"])
        if self.corpus.language == "en" or found >= LEAST_SHARE * len(self.corpus):
            return None
        return (
            "Bracketing does not apply to this corpus: it is for languages that write a compound "
            "as separate nouns with the head last, as English does."
        )

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        """The commonest first, and of equally common ones the most doubtful."""
        surveyed = self.load(SURVEY)
        rows = np.arange(surveyed["nouns"].shape[1] if pos in (None, "noun") else 0)
        if headword is not None:
            code = self.corpus.lemma.code(headword)
            rows = rows[slice(*surveyed["nouns"][2].searchsorted(np.array([code, code + 1], "i4")))]
        codes = surveyed["nouns"][:, rows]
        words = [self.corpus.lemma.decode(place) for place in codes]
        items = list(map(" ".join, zip(*words, strict=True)))
        score, is_left = self._weigh(Triples(words, codes, rows), settings, knowledge)
        count = surveyed["line_starts"][rows + 1] - surveyed["line_starts"][rows]
        for key in knowledge.struck:
            if key.item in items:
                count[items.index(key.item)] = self._count(key, knowledge)
        prediction, strength = self.named(is_left), np.nan_to_num(abs(score))
        frame = pd.DataFrame(
            {
                "headword": pd.Series(words[2], dtype=object),
                "pos": "noun",
                "item": pd.Series(items, dtype=object),
                "count": count,
                "score": score,
                "proposed": strength >= margin(settings.threshold),
                "label": pd.Series(map(bracket, self._written(rows), prediction), dtype=object),
                "prediction": prediction,
            }
        )
        return frame.iloc[np.lexsort((strength, -count))].reset_index(drop=True)

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        return super().summary(headword, pos, knowledge).head(MOST_IN_SUMMARY)

    def evidence(self, key: Key, settings: Settings) -> Lines:
        surveyed, row = self.load(SURVEY), self._row_of.get(key.item)
        lines = slice(0) if row is None else slice(*surveyed["line_starts"][row : row + 2])
        return Lines(surveyed["anchors"][lines, None] + np.arange(3, dtype=np.int32), SLOTS)

    def written(self, key: Key) -> Sequence[str]:
        """The nouns as the corpus writes them: "sales tax rise", where the key has "sale"."""
        row = self._row_of.get(key.item)
        return key.item.split() if row is None else self._written(np.array([row]))[0]

    def _written(self, rows: Ints) -> list[tuple[str, str, str]]:
        surveyed, corpus = self.load(SURVEY), self.corpus
        first = surveyed["anchors"][surveyed["line_starts"][rows]]
        n1, n2 = (map(str.lower, corpus.word.at(first + place).tolist()) for place in (0, 1))
        return list(zip(n1, n2, corpus.lemma.decode(surveyed["nouns"][2, rows]), strict=True))

    def _count(self, key: Key, knowledge: Knowledge) -> int:
        return unstruck(self.evidence(key, Settings()).anchors, knowledge.struck, key)

    def keys_of(self, rows: pd.DataFrame, *, running: bool) -> list[Key]:
        lemma_of = self.lemmatise.of_running_word if running else self.lemmatise
        columns = (
            [lemma_of("-".join(normalise(cell).split()) or "_", "noun") for cell in rows[name]]
            for name in self.score_columns
        )
        return list(map(key_of, zip(*columns, strict=True)))

    def triples(self, keys: Sequence[Key]) -> Triples:
        def code(word: str) -> int:
            last = word.rpartition("-")[2]
            if last == word or self.corpus.lemma_count(word, "noun"):
                return self.corpus.lemma.code(word)
            return self.corpus.lemma.code(self.lemmatise(last, "noun"))

        words = [[key.item.split()[place] for key in keys] for place in range(3)]
        codes = np.array([list(map(code, place)) for place in words], np.int64)
        return Triples(
            words, codes, np.array([self._row_of.get(key.item, -1) for key in keys], int)
        )

    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        return self._weigh(self.triples(keys), settings, knowledge)

    def _weigh(
        self, triples: Triples, settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        """Ties go left. So does no evidence, but in the default, whose side follows the corpus."""
        surveyed, (family, _, model) = self.load(SURVEY), settings.method.rpartition("-")
        fallback = 0.0
        if family:
            score = lsi.compare(self.space(settings), triples.codes, model, _k(settings))
        elif model in counts.RIVAL:
            classes = self.load(counts.CLASS_PAIRS)
            score = counts.compare(surveyed, classes, triples.codes, _topics(triples), model)
        else:
            votes = self.votes(knowledge)
            score = default.odds(surveyed, triples, votes)
            fallback = default.default_side(surveyed, votes)
        return score, np.where(np.isnan(score), fallback, score) >= 0

    def space(self, settings: Settings) -> Arrays:
        return self.load(lsi.lsi_table(_k(settings), settings.unit))

    def pairs(self, key: Key, settings: Settings) -> dict[tuple[int, int], Pair]:
        """For each two places in the compound that the method looks at."""
        triples, (family, _, model) = self.triples([key]), settings.method.rpartition("-")
        found = {}
        for a, b in (PAIRS[0], counts.RIVAL[model]) if model in counts.RIVAL else PAIRS:
            first, second = triples.codes[a], triples.codes[b]
            times = int(pair_count(self.load(SURVEY), first, second)[0])
            if family:
                cosine = lsi.acceptability(self.space(settings), first, second, _k(settings))
                found[a, b] = Pair(cosine=float(cosine[0]))
            elif model in counts.RIVAL:
                topic = _topics(triples)[:, 0]
                in_classes = self.load(counts.CLASS_PAIRS)["pairs"][topic[a], topic[b]]
                found[a, b] = Pair(times, class_times=int(in_classes))
            else:
                listed = b == a + 1 and default.is_entry(triples.words[a][0], triples.words[b][0])
                found[a, b] = Pair(times, listed)
        return found

    def sweeps(
        self, keys: Sequence[Key], is_left: Mask, settings: Settings
    ) -> dict[str, lsi.Sweep]:
        """Accuracy against k on compounds whose side is known, for each LSI method."""
        if len(keys) < lsi.FOLDS:
            raise WorkbenchError(f"Choosing k takes {lsi.FOLDS} compounds or more: add some.")
        space, codes = self.space(settings), self.triples(keys).codes
        if space["rows"].shape[1] < lsi.SMALLEST_K:
            raise WorkbenchError("LSI compares documents, and this corpus has too few: add texts.")
        return {f"lsi-{model}": lsi.sweep(space, codes, is_left, model) for model in counts.RIVAL}

    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        return {
            key: [
                Fact(
                    *entry,
                    verdict,
                    key.item,
                    bracket(self.written(key), verdict),
                    self._count(key, knowledge),
                )
                for entry in self.entries(key, verdict)
            ]
            for key, verdict in accepted.items()
        }

    @classmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        return notation.normalise(key, lemmatise)

    @classmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        return key_of([new if (word, pos) == (old, "noun") else word for word in key.item.split()])


def _k(settings: Settings) -> int:
    return lsi.DEFAULT_K if settings.k is None else settings.k


def _topics(triples: Triples) -> Ints:
    return np.array(
        [counts.topics([w.rpartition("-")[2] for w in place]) for place in triples.words]
    )


MODEL = Compounds
