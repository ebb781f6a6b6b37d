"""Similar words, by the default or by any textbook measure in any space."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.errors import WorkbenchError
from workbench.keys import ACCEPTING, POS_TAGS, REJECT, Key, pos_spelt
from workbench.models.measures import Contingency, Measures, Trials, ratings_of, ratio, spearman
from workbench.models.model import Fact, Knowledge, Model, Settings, no_candidates
from workbench.models.similarity import embedding, items, lsi
from workbench.models.similarity.counts import Counts, Index, index_table
from workbench.models.similarity.examples import BEST_LINES, SLOTS, lines_of
from workbench.models.similarity.feedback import Feedback, PairCues
from workbench.models.similarity.items import accepts, inverse, key_of, label_of, pair_of
from workbench.models.similarity.neighbours import PROPOSED, SHORTLIST, Neighbours, Search
from workbench.models.similarity.rankers import ByCounts, ByVectors, Ranker
from workbench.models.similarity.spaces import RELATION_SPACE, Space
from workbench.models.similarity.textbook import MEASURES, SKEW
from workbench.models.similarity.words import CLASS_OF, CLASSES, WORDS, Word, Words
from workbench.models.vectors import WORD_VECTORS
from workbench.reading.text import normalise
from workbench.tokens import Floats, Ints, Mask

# Below this share of a lemma's tokens, a rare part of speech is most likely the tagger's mistake.
STRAY_SHARE, STRAY_COUNT = 0.1, 50


class Similarity(Model):
    kind = items.KIND
    methods = ("default", *MEASURES, "lsi")
    parts_of_speech = CLASSES
    tables = (WORDS, RELATION_SPACE.table, WORD_VECTORS, BEST_LINES)
    score_columns = ("word1", "word2", "pos")
    gold_columns = ("rating",)
    positive = ACCEPTING[kind]
    negative = (REJECT,)

    @cached_property
    def words(self) -> Words:
        return Words(self.corpus, self.load(WORDS))

    @cached_property
    def relations(self) -> Counts:
        return Counts(self.words, RELATION_SPACE, self.load(RELATION_SPACE.table))

    @cached_property
    def default(self) -> ByVectors:
        arrays = self.load(WORD_VECTORS)
        fold_in = partial(embedding.fold_in, self.relations, arrays)
        return ByVectors(self.words, arrays, fold_in, arrays["singular"].shape[1])

    @cached_property
    def _pair_cues(self) -> PairCues:
        return PairCues(self.default, self.relations)

    @staticmethod
    def space(settings: Settings) -> Space:
        if settings.method == "default":
            if settings.space not in (None, RELATION_SPACE.name) or settings.unit:
                raise WorkbenchError(
                    "The default method has spaces of its own: to choose a space or a unit, "
                    "choose a textbook method too, such as cosine."
                )
            return RELATION_SPACE
        usual = "document" if settings.method == "lsi" else "word" if settings.unit else "relation"
        return Space.named(settings.space or usual, settings.unit)

    def counts(self, space: Space) -> Counts:
        if space == RELATION_SPACE:
            return self.relations
        return Counts(self.words, space, self.load(space.table))

    def obstacle(self, settings: Settings) -> str | None:
        if self.space(settings) == Space("document", "document") and self.corpus.document_count < 2:
            return "The corpus is one document: choose the paragraph as the unit, or another space."
        return None

    def search(self, settings: Settings, knowledge: Knowledge) -> Search:
        space, threshold = self.space(settings), settings.threshold
        if settings.method == "default":
            feedback = (
                Feedback(self._pair_cues, knowledge)
                if knowledge.verdicts or knowledge.lesson
                else None
            )
            return Search(self.words, self.default, knowledge, feedback, threshold=threshold)
        ranker = self._textbook(settings, space)
        return Search(
            self.words, ranker, knowledge, is_topical=space.is_topical, threshold=threshold
        )

    def _textbook(self, settings: Settings, space: Space) -> Ranker:
        k = lsi.DEFAULT_K if settings.k is None else settings.k
        alpha = SKEW if settings.alpha is None or settings.method != "kl" else settings.alpha
        if not 1 <= k <= lsi.LARGEST_K:
            raise WorkbenchError(f"k is {k}: give a number from 1 to {lsi.LARGEST_K}.")
        if not 0 < alpha <= 1:
            raise WorkbenchError(f"Alpha is {alpha:g}: give a number above 0 and at most 1.")
        counts = self.counts(space)
        if settings.method != "lsi":
            return ByCounts(
                counts, lambda: Index(self.load(index_table(space))), settings.method, alpha
            )
        reduced = self.load(lsi.lsi_table(space, k))
        return ByVectors(self.words, reduced, partial(lsi.fold_in, counts, reduced))

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        search = self.search(settings, knowledge)
        headwords = self._headwords(headword, pos, knowledge)
        found = list(search.neighbours(headwords, PROPOSED if headword is None else SHORTLIST))
        if not any(len(neighbours.numbers) for neighbours in found):
            return no_candidates("similarity", "inverse")
        own = np.repeat(headwords, [len(neighbours.numbers) for neighbours in found])
        rows = Neighbours(*map(np.concatenate, zip(*found, strict=True)))
        table = self._table(own, rows, knowledge)
        return table.take(np.argsort(-rows.score, kind="stable")).reset_index(drop=True)

    def _headwords(self, headword: str | None, pos: str | None, knowledge: Knowledge) -> Ints:
        words, said = self.words, items.verdicts_by_word(knowledge)
        wanted = [name for name in CLASSES if pos in (None, name)]
        if headword is None:
            kinds = CLASS_OF[words.pos[: words.pool]]
            plain = np.isin(kinds, [*map(CLASSES.index, wanted)]) & ~words.is_name[: words.pool]
            own = [*said, *(Word(compound, "noun") for compound in sorted(knowledge.compounds))]
            own = [word for word in own if word.pos in wanted]
            return np.union1d(np.flatnonzero(plain), words.numbers(own))
        readings = [Word(headword, name) for name in wanted]
        counts = words.frequencies(words.numbers(readings))
        least = max(1, min(STRAY_COUNT, STRAY_SHARE * counts.max(initial=0)))
        return words.numbers(
            word for word, n in zip(readings, counts, strict=True) if n >= least or word in said
        )

    def _table(self, headwords: Ints, rows: Neighbours, knowledge: Knowledge) -> pd.DataFrame:
        numbers, places = np.unique([headwords, rows.numbers], return_inverse=True)
        spelt = [self.words.word(number) for number in numbers.tolist()]
        text, pos = (np.array(column, object) for column in zip(*spelt, strict=True))
        own, other = places.reshape(2, -1)
        item, label = text[other], text[other]
        for row in np.flatnonzero(pos[own] != pos[other]).tolist():
            pair = spelt[own[row]], spelt[other[row]]
            item[row], label[row] = key_of(*pair).item, label_of(*pair)

        count, derived = self.words.frequencies(rows.numbers), np.full(len(own), "", object)
        said = items.verdicts_by_word(knowledge)
        is_judged = np.array([word in said for word in spelt])
        for row in np.flatnonzero(is_judged[own] & is_judged[other]).tolist():
            verdict = said[spelt[own[row]]].get(spelt[other[row]])
            derived[row] = verdict.verdict if verdict and verdict.derived else ""
        for key, anchors in knowledge.struck.items():
            first, second = self.words.numbers(pair_of(key))
            count[(headwords == first) & (rows.numbers == second)] = self._count(key, anchors)
        columns = {"headword": text[own], "pos": pos[own], "item": item, "count": count}
        return pd.DataFrame(
            {
                **columns,
                "score": _rounded(rows.score),
                "proposed": rows.proposed | np.isin(derived, self.positive),
                "label": label,
                "similarity": _rounded(rows.similarity),
                "inverse": derived,
            }
        )

    def _count(self, key: Key, struck: Ints | None) -> int:
        other = pair_of(key)[1]
        if struck is None:
            return self.words.frequency(other)
        return int(np.isin(self.words.positions(other), struck, invert=True).sum())

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        rows = super().summary(headword, pos, knowledge)
        return rows[(np.arange(len(rows)) < 10) | rows["inverse"].isin(self.positive)]

    def evidence(self, key: Key, settings: Settings) -> Lines:
        """The lines of the similar word."""
        return lines_of(self.words, pair_of(key)[1])

    def best_line(self, key: Key) -> Lines | None:
        row = self.words.row(pair_of(key)[1])
        anchor = self.load(BEST_LINES)["anchor"][row] if row >= 0 else -1
        return Lines(np.array([[anchor]]), SLOTS) if anchor >= 0 else None

    def score(self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        search = self.search(settings, knowledge)
        pairs = self._typed_pairs(rows)
        return pd.DataFrame({"score": _scores(search, pairs)}, index=rows.index)

    def _typed_pairs(self, rows: pd.DataFrame) -> list[tuple[Word, Word]]:
        pairs = []
        for first, second, typed in zip(*(rows[name] for name in self.score_columns), strict=True):
            pos = pos_spelt(typed) or ""
            if typed.strip() and not pos:
                raise WorkbenchError(f"“{typed}” is no part of speech: use {', '.join(POS_TAGS)}.")
            pairs.append((self._reading(first, pos), self._reading(second, pos)))
        return pairs

    def _reading(self, typed: str, pos: str) -> Word:
        """A typed word; in its commonest reading if the corpus lacks it as this part of speech."""
        word = pair_of(Key(self.kind, "", pos, normalise(typed)))[1]
        spellings = (word.text, word.text.capitalize())
        for kinds in ([word.pos], CLASSES) if word.pos else (CLASSES,):
            readings = [
                items.lemma_of(Word(text, kind), self.lemmatise)
                for kind in kinds
                for text in spellings
            ]
            counts = self.words.frequencies(self.words.numbers(readings))
            if counts.any():
                return readings[0 if word.pos in kinds[:1] and counts[0] else counts.argmax()]
        return readings[0]

    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        return _judge(self.search(settings, knowledge), [*map(pair_of, keys)])

    def trials(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Trials:
        """A pair is similar if it is rated above the median, and said to be if it scores so."""
        scores = self.score(gold, settings, knowledge)["score"].to_numpy()
        ratings = ratings_of(gold["rating"])
        known = scores[~np.isnan(scores)]
        threshold = settings.threshold
        if threshold is None:
            threshold = np.nextafter(np.median(known), np.inf) if len(known) else 0
        middle = np.median(ratings) if len(ratings) else 0
        return Trials(scores, scores >= threshold, ratings > middle)

    def evaluate(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Measures:
        trials = self.trials(gold, settings, knowledge)
        return {
            "spearman": spearman(trials.score, ratings_of(gold["rating"])),
            "coverage": ratio(int((~np.isnan(trials.score)).sum()), len(gold)),
            **Contingency.of(trials.predicted, trials.truth).measures(),
        }

    def study(self, knowledge: Knowledge) -> Arrays:
        return Feedback(self._pair_cues, knowledge).study()

    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        facts = {}
        for key, verdict in accepted.items():
            headword, other = pair_of(key)
            count = self._count(key, knowledge.struck.get(key))
            facts[key] = [_fact(headword, other, verdict, count)]
            reverse = key_of(other, headword)
            if reverse not in accepted and knowledge.verdicts.get(reverse) != REJECT:
                count = self.words.frequency(headword)
                facts[key].append(_fact(other, headword, inverse(verdict), count))
        return facts

    @classmethod
    def entries(cls, key: Key, verdict: str) -> list[tuple[str, str]]:
        return [(word.text, word.pos) for word in pair_of(key)] if accepts(verdict) else []

    @classmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        return items.normalise(key, lemmatise)

    @classmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        return key_of(*(items.respell(word, Word(old, pos), new) for word in pair_of(key)))


def _rounded(scores: Floats) -> Floats:
    """Without the digits that single precision makes up."""
    return np.round(scores.astype(float), 6)


def _fact(headword: Word, other: Word, verdict: str, count: int) -> Fact:
    label = label_of(headword, other)
    return Fact(*headword, verdict, other.text, label, count, value_pos=other.pos)


def _scores(search: Search, pairs: Sequence[tuple[Word, Word]]) -> Floats:
    first, second = (search.words.numbers(pair[side] for pair in pairs) for side in (0, 1))
    scores = np.empty(len(pairs))
    for headword, rows in pd.Series(first).groupby(first).indices.items():
        scores[rows] = search.scores(int(headword), second[rows])
    return _rounded(scores)


def _judge(search: Search, pairs: Sequence[tuple[Word, Word]]) -> tuple[Floats, Mask]:
    """A method says yes to the words that it proposes."""
    first, second = (search.words.numbers(pair[side] for pair in pairs) for side in (0, 1))
    headwords = np.unique(first)
    proposed = {
        headword: found.numbers[found.proposed]
        for headword, found in zip(headwords, search.neighbours(headwords, PROPOSED), strict=True)
    }
    said = [other in proposed[headword] for headword, other in zip(first, second, strict=True)]
    return _scores(search, pairs), np.array(said, bool)


MODEL = Similarity
