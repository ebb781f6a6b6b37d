"""Selectional preference: for each relation of a headword, its classes and its collocates."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.errors import WorkbenchError
from workbench.keys import ACCEPTING, REJECT, Key
from workbench.models.measures import Contingency, Measures, Trials, ratings_of, ratio, spearman
from workbench.models.model import Fact, Knowledge, Model, Settings
from workbench.models.selection.class_names import class_name
from workbench.models.selection.classes import CLASSES, Classes
from workbench.models.selection.counts import PAIRS
from workbench.models.selection.extraction import SORT_NAMES
from workbench.models.selection.grammar import Item, checked_item, induced_id, item_of
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.plausibility import Plausibility
from workbench.models.selection.ranking import RESNIK, Ranking
from workbench.models.selection.scoring import YES_FROM, Scorer
from workbench.models.selection.sketch import Sketch
from workbench.models.selection.wording import plain_phrase, row_phrase
from workbench.models.taxonomy import wordnet
from workbench.models.vectors import WORD_VECTORS, WordVectors
from workbench.tokens import Floats, Ints, Mask

MOST_MEMBERS = 10


class Selection(Model):
    kind = "selection"
    methods = ("default", "resnik", "logdice")
    parts_of_speech = SORT_NAMES
    tables = (PAIRS, WORD_VECTORS, CLASSES)
    score_columns = ("headword", "relation", "word")
    gold_columns = ("rating",)
    positive = ACCEPTING[kind]
    negative = (REJECT,)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.corpus, self.load(PAIRS))

    @cached_property
    def classes(self) -> Classes:
        return Classes(self.pairs, self.load(CLASSES))

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.pairs, self.load(RESNIK))

    @cached_property
    def plausibility(self) -> Plausibility:
        return Plausibility(self.pairs, WordVectors(self.load(WORD_VECTORS)), self.classes.senses)

    def obstacle(self, settings: Settings) -> str | None:
        if settings.method == "resnik" and self.corpus.language != "en":
            return (
                "Resnik's method needs WordNet, which has English nouns only: "
                "use the default, which induces classes from the corpus."
            )
        return None

    def sketch(self, settings: Settings, knowledge: Knowledge) -> Sketch:
        ranking = self.ranking if settings.method == "resnik" else None
        return Sketch(self.pairs, self.classes, ranking, settings, knowledge)

    def scorer(self, settings: Settings, knowledge: Knowledge) -> Scorer:
        ranking = self.ranking if settings.method == "resnik" else None
        plausibility = self.plausibility if settings.method == "default" else None
        return Scorer(self.pairs, self.classes, self.lemmatise, ranking, plausibility, knowledge)

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        return self.sketch(settings, knowledge).candidates(headword, pos)

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        return self.sketch(Settings(), knowledge).summary(headword, pos)

    def evidence(self, key: Key, settings: Settings) -> Lines:
        item = item_of(key.pos, key.item)
        if item is None:
            return Lines.none()
        rows = self._rows(key, item, as_chosen=settings.method != "resnik")
        relation = item.relation
        role = relation.link.name if relation.from_head and not relation.is_preposition else ""
        return Lines(self.pairs.occurrences(rows), (key.pos, "preposition", role or "collocate"))

    def _rows(self, key: Key, item: Item, *, as_chosen: bool = True) -> Ints:
        slot = self.pairs.slot(self.pairs.word_of(key.headword, key.pos), item.relation.name)
        return self.classes.rows(slot, item, as_chosen=as_chosen)

    def score(self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        scorer = self.scorer(settings, knowledge)
        typed = zip(*(rows[name] for name in self.score_columns), strict=True)
        scores = [scorer.score(scorer.read(*words)) for words in typed]
        return pd.DataFrame({"score": np.array(scores, float)}, index=rows.index)

    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        rows = self.sketch(settings, knowledge).rows_for(keys)
        return rows["score"].to_numpy(float), rows["proposed"].eq(True).to_numpy(bool)

    def trials(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Trials:
        """A pair is plausible if it is rated in the upper half of the scale."""
        scores = self.score(gold, settings, knowledge)["score"].to_numpy()
        ratings = ratings_of(gold["rating"])
        threshold = YES_FROM[settings.method] if settings.threshold is None else settings.threshold
        middle = (ratings.min() + ratings.max()) / 2 if len(ratings) else 0
        return Trials(scores, scores >= threshold, ratings >= middle)

    def evaluate(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Measures:
        trials, ratings = self.trials(gold, settings, knowledge), ratings_of(gold["rating"])
        groups = gold.groupby(gold["relation"].str.strip().str.lower(), sort=False).indices
        return {
            "spearman": spearman(trials.score, ratings),
            **{f"spearman {r}": spearman(trials.score[i], ratings[i]) for r, i in groups.items()},
            "coverage": ratio(int((~np.isnan(trials.score)).sum()), len(gold)),
            **Contingency.of(trials.predicted, trials.truth).measures(),
        }

    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        items = {key: item_of(key.pos, key.item) for key in accepted}
        return {
            key: [self._fact(key, item, knowledge.struck.get(key))] if item else []
            for key, item in items.items()
        }

    def _fact(self, key: Key, item: Item, struck: Ints | None) -> Fact:
        pairs, relation = self.pairs, item.relation
        headword = pairs.word_of(key.headword, key.pos)
        slot = pairs.slot(headword, relation.name)
        rows = self.classes.rows(slot, item)
        count = pairs.counted(rows, struck)
        share = count / pairs.slot_total.item(slot) if slot >= 0 else None
        entry = (key.headword, key.pos, relation.name, item.filler)
        if item.is_class:
            members = pairs.spell(pairs.word[rows[:MOST_MEMBERS]]) or item.words
            label = ", ".join(members[:3]) if item.is_induced else class_name(item.filler)
            return Fact(*entry, label, count, share, tuple(members))
        if len(rows):
            label = row_phrase(pairs, relation, headword, int(rows[0]))
        else:
            label = plain_phrase(relation, key.headword, item.filler, self.corpus.language)
        return Fact(*entry, label, count, share, value_pos=relation.filler)

    @classmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        item = checked_item(key.pos, key.item)
        if item.is_class and item.relation.filler != "noun":
            raise WorkbenchError(
                f"“{key.item}” has a class of nouns where a {item.relation.filler} belongs: "
                "write a single word there."
            )
        if item.is_wordnet:
            if (number := wordnet().class_number(item.filler)) < 0:
                raise WorkbenchError(
                    f"WordNet has no class “{item.filler}”: copy its id from `workbench list`."
                )
            filler = wordnet().class_id(number)
        else:
            words = [lemmatise(word, item.relation.filler) for word in item.words]
            filler = induced_id(words) if item.is_induced else words[0]
        headword = lemmatise(key.headword, key.pos)
        return key._replace(headword=headword, item=str(item._replace(filler=filler)))

    @classmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        if (key.headword, key.pos) == (old, pos):
            key = key._replace(headword=new)
        item = item_of(key.pos, key.item)
        if item is None or item.relation.filler != pos or old not in item.words:
            return key
        words = [new if word == old else word for word in item.words]
        filler = induced_id(words) if item.is_induced else new
        return key._replace(item=str(item._replace(filler=filler)))


MODEL = Selection
