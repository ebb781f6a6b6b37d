"""What every model has in common: it proposes candidates, and shows the lines behind each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.keys import ACCEPTING, Key
from workbench.models.measures import Contingency, Measures, Trials
from workbench.models.table import Table
from workbench.tokens import Floats, Ints, Mask

if TYPE_CHECKING:
    import pandas as pd

CANDIDATE_COLUMNS = ("headword", "pos", "item", "count", "score", "proposed", "label")


@dataclass(frozen=True)
class Settings:
    """A method and its options. None stands for the method's own default."""

    method: str = "default"
    space: str | None = None
    unit: str | None = None
    """What words occur together in: a window's width, sentence, paragraph or document."""
    k: int | None = None
    alpha: float | None = None
    threshold: float | None = None
    cues: str | None = None
    """The text of Brent's cue table."""


@dataclass(frozen=True, eq=False)
class Knowledge:
    """A snapshot of what the user has said about one kind. It never changes."""

    verdicts: Mapping[Key, str] = field(default_factory=dict)
    """Oldest first."""
    bulk: frozenset[Key] = frozenset()
    """Verdicts given by a threshold, unseen: never to be learnt from or scored on."""
    struck: Mapping[Key, Ints] = field(default_factory=dict)
    """The anchors of lines that are not to be counted for a key."""
    names: Mapping[Key, str] = field(default_factory=dict)
    """The user's own wording for a label."""
    reference: frozenset[Key] = frozenset()
    """What an imported dictionary lists."""
    compounds: frozenset[str] = frozenset()
    """The items of the accepted compounds, whatever the kind."""
    lesson: Arrays | None = None
    """What `Model.study` gave. In the window it may lag a few verdicts behind."""

    def seen_verdicts(self) -> dict[Key, str]:
        """Those that were given one by one, oldest first."""
        return {key: verdict for key, verdict in self.verdicts.items() if key not in self.bulk}

    def without(self, keys: Sequence[Key]) -> Knowledge:
        """As if these had never been judged, for scoring a method on them."""
        hidden = set(keys)
        verdicts = {key: verdict for key, verdict in self.verdicts.items() if key not in hidden}
        return replace(self, verdicts=verdicts, reference=self.reference - hidden, lesson=None)


class Fact(NamedTuple):
    """What an accepted key puts in the lexicon."""

    headword: str
    pos: str
    """With `headword`, the entry that it goes under, which need not be the key's own."""
    relation: str
    """frames: ""; attachment: "preposition"; selection: the grammatical relation; similarity:
    the verdict, as seen from this entry; compounds: the verdict."""
    value: str
    """The frame's notation, the preposition, the class id or collocate, the word, the compound."""
    label: str
    """As a reader should see it: "advise sb to do sth", "[[door bell] manufacturer]"."""
    count: int  # type: ignore[assignment]
    share: float | None = None
    members: tuple[str, ...] = ()
    """The nouns behind a class; empty for anything else."""
    value_pos: str = ""
    """The part of speech of `value`, where that is a word which may have an entry."""
    phrasal: str = ""
    """For a frame with a particle, the sub-entry: "give up"."""


class Model(ABC):
    """One kind of proposal, over one corpus. Methods may be called from several threads."""

    kind: ClassVar[str]
    methods: ClassVar[tuple[str, ...]]
    """The first is "default"."""
    parts_of_speech: ClassVar[tuple[str, ...]]
    """Those that its headwords can have."""
    tables: ClassVar[tuple[Table, ...]]
    """What a build computes: all that the default method needs."""
    score_columns: ClassVar[tuple[str, ...]]
    """The columns that `score` reads."""
    gold_columns: ClassVar[tuple[str, ...]]
    """The further columns that a gold file has."""
    positive: ClassVar[tuple[str, ...]]
    negative: ClassVar[tuple[str, ...]]
    """The verdicts that count as yes and as no when decisions are used to evaluate."""

    def __init__(self, corpus: Corpus, load: Callable[[Table], Arrays]) -> None:
        self.corpus = corpus
        self.load = load
        """Gives a table's arrays, read-only; one that the build did not make is computed first."""
        self.lemmatise = Lemmatiser(corpus)
        self._items_of = lru_cache(maxsize=1000)(self._list_items)

    def obstacle(self, settings: Settings) -> str | None:
        """One sentence on why this method does not apply to this corpus, if it does not."""
        return None

    @abstractmethod
    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        """CANDIDATE_COLUMNS and then the model's own, best first; None means all.

        Rows below the threshold are there too, with `proposed` false. `label` is the item in a
        lexicographer's words.
        """

    def lists(self, key: Key) -> bool:
        """Whether the key is among the default's candidates, below the threshold or not."""
        return key.item in self._items_of(key.headword, key.pos)

    def _list_items(self, headword: str, pos: str) -> set[str]:
        return set(self.candidates(headword, pos, Settings(), Knowledge())["item"])

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        """What the headword's entry page offers for review, as `candidates` gives it."""
        rows = self.candidates(headword, pos, Settings(), knowledge)
        return rows[rows["proposed"]]

    @abstractmethod
    def evidence(self, key: Key, settings: Settings) -> Lines:
        """The very lines that were counted, struck ones too; none for a key that is not found."""

    def best_line(self, key: Key) -> Lines | None:
        """The best example in the default's evidence, where the model has it at hand."""
        return None

    @abstractmethod
    def score(self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        """`score` (NaN for no evidence), and `prediction` if the model chooses between two sides.

        `rows` has just the `score_columns`, as typed.
        """

    @abstractmethod
    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        """Each key's score (NaN for no evidence), and whether the method says yes to it."""

    @abstractmethod
    def trials(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Trials:
        """A gold file, all strings, as yes-or-no questions."""

    def evaluate(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Measures:
        """The six measures; a model adds those that are usual for its task."""
        trials = self.trials(gold, settings, knowledge)
        return Contingency.of(trials.predicted, trials.truth).measures()

    def study(self, knowledge: Knowledge) -> Arrays:
        """Learning that is too slow to follow every verdict. It comes back as `lesson`."""
        return {}

    @abstractmethod
    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        """What keys with these verdicts put in the lexicon, even if the corpus lacks them."""

    @classmethod
    @abstractmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        """A key as typed, brought to its stored form; WorkbenchError if its item is malformed.

        `pos` is valid already, and the text has been through `reading.text.normalise`.
        """

    @classmethod
    @abstractmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        """The key with the lemma `old` of this part of speech replaced wherever it stands."""

    @classmethod
    def entries(cls, key: Key, verdict: str) -> list[tuple[str, str]]:
        """The headwords, with parts of speech, that `facts` puts an accepted key under."""
        return [(key.headword, key.pos)] if verdict in ACCEPTING[cls.kind] else []


def no_candidates(*own_columns: str) -> pd.DataFrame:
    import pandas as pd

    types = {"count": int, "score": float, "proposed": bool}
    columns = (*CANDIDATE_COLUMNS, *own_columns)
    return pd.DataFrame({name: np.empty(0, types.get(name, object)) for name in columns})
