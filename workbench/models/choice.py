"""What attachment and compounds share: each case is a choice between two structures."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import ClassVar

import numpy as np
import pandas as pd

from workbench.corpus.lemmas import STRAY_SHARE
from workbench.corpus.store import Corpus
from workbench.counting import find
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.measures import Trials
from workbench.models.model import Knowledge, Model, Settings
from workbench.tokens import Floats, Ints, Mask

EITHER = "either"
SETTLED = 20.0
"""The score of a case that the user has decided, in bits: no model goes beyond it."""


class Choice(Model):
    """Scores favour the `positive` side above 0, and the `negative` side below."""

    gold_columns = ("answer",)
    sides: ClassVar[tuple[str, str]]

    @abstractmethod
    def keys_of(self, rows: pd.DataFrame, *, running: bool) -> list[Key]:
        """The keys of typed rows; `running` reads "found" as a form of "find"."""

    def score(self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        keys = self.keys_of(rows, running=True)
        if knowledge.verdicts and settings.method == "default":
            # An import leaves "found" alone, and that decision must still settle this row.
            imported = self.keys_of(rows, running=False)
            keys = [
                b if b in knowledge.verdicts else a for a, b in zip(keys, imported, strict=True)
            ]
        score, first_side = self.judge(keys, settings, knowledge)
        return pd.DataFrame({"score": score, "prediction": self.named(first_side)}, rows.index)

    def trials(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Trials:
        scored = self.score(gold[list(self.score_columns)], settings, knowledge)
        predicted = scored["prediction"].to_numpy() == self.sides[0]
        return Trials(scored["score"].to_numpy(float), predicted, self.truth(gold))

    def truth(self, gold: pd.DataFrame) -> Mask:
        """Whether each row's answer is the first side."""
        answers = [answer.strip().lower() for answer in gold["answer"]]
        if strays := sorted(set(answers) - set(self.sides)):
            raise WorkbenchError(
                f"The gold file has the answer “{strays[0]}”: use {' or '.join(self.sides)}."
            )
        return np.array([answer == self.sides[0] for answer in answers], bool)

    @classmethod
    def named(cls, first_side: Mask) -> np.ndarray:
        return np.array(cls.sides[::-1], object).take(first_side.astype(int))

    @classmethod
    def votes(cls, knowledge: Knowledge) -> dict[Key, int]:
        """Those that the user has seen: 1 for the first side, -1 for the other, 0 for either."""
        vote = {cls.sides[0]: 1, cls.sides[1]: -1, EITHER: 0}
        return {key: vote[said] for key, said in knowledge.seen_verdicts().items() if said in vote}


class Ballot:
    """Votes summed by group, such as a verb with its preposition."""

    DOUBTERS = 2
    """As if so many had voted "either" in each group: one decision is only a hint."""

    def __init__(self, groups: Ints, votes: Ints) -> None:
        self._groups, group = np.unique(groups, return_inverse=True)
        size = len(self._groups) + 1
        self._net, self._cast = np.bincount(group, votes, size), np.bincount(group, None, size)

    def lean(self, groups: Ints, own: Ints | None = None) -> Floats:
        """Between -1 and 1. `own` is a vote in each of these groups that is to be left out."""
        group = find(self._groups, groups)
        net, cast = self._net[group], self._cast[group] + self.DOUBTERS
        leaning: Floats = net / cast if own is None else (net - own) / (cast - 1)
        return leaning


def fingerprints(words: Iterable[str]) -> Ints:
    """Numbers that tell words apart, whether the corpus has them or not, within one process."""
    return np.fromiter(map(hash, words), np.int64)


def combined(*columns: Ints) -> Ints:
    """One fingerprint for several."""
    return reduce(lambda mixed, column: mixed * 1_000_003 + column, columns)


def margin(threshold: float | None, usual: float = 0) -> float:
    """A threshold is a distance from 0, to either side."""
    return usual if threshold is None else abs(threshold)


def probability(bits: Floats) -> Floats:
    """Of the first side, from log odds."""
    chance: Floats = 1 / (1 + np.exp2(-np.clip(bits, -SETTLED, SETTLED)))
    return chance


def key_words(corpus: Corpus, codes: Ints, pos: str, spell: Callable[[str], str]) -> list[str]:
    """These lemmas as an import would spell them, so that keys survive a round trip.

    The parser leaves a few plurals unlemmatised and takes a few nouns for names. `spell` is slow,
    so it is asked only about lemmas that could be such strays.
    """
    forms = dict(zip(corpus.word.values, corpus.word.counts.tolist(), strict=True))

    def is_sound(word: str, own: int, as_name: int) -> bool:
        lower = word.lower()
        if word == lower:
            return word == word.upper() or own >= STRAY_SHARE * forms.get(word, 0)
        return pos == "noun" and as_name > forms.get(lower, 0)

    counts = (corpus.frequency(tag)[codes].tolist() for tag in (pos, "PROPN"))
    return [
        word if is_sound(word, own, as_name) else spell(word)
        for word, own, as_name in zip(corpus.lemma.decode(codes), *counts, strict=True)
    ]


def unstruck(anchors: Ints, struck: Mapping[Key, Ints], key: Key) -> int:
    return int(np.count_nonzero(~np.isin(anchors, struck[key]))) if key in struck else len(anchors)
