"""Prepositional phrase attachment: does "with a spoon" belong to "eat" or to "cake"?"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.counting import top
from workbench.keys import REJECT, Key
from workbench.models.attachment import classifiers, notation
from workbench.models.attachment.cases import CASES, SLOTS, Cases, number_prepositions
from workbench.models.attachment.counts import PREPOSITIONS, Heads
from workbench.models.attachment.default import CASES_AT_ONCE, EVIDENCE, ODDS, Evidence
from workbench.models.attachment.learning import FEWEST_TO_STUDY, Decisions, case_prints, fit_lesson
from workbench.models.attachment.notation import ANY, Case, as_object
from workbench.models.attachment.queues import Scored
from workbench.models.attachment.survey import SURVEY, Quads, parser_tally
from workbench.models.attachment.terms import term_name, terms_of
from workbench.models.attachment.textbook import (
    METHODS,
    PARSED_COUNTS,
    UNLABELLED_COUNTS,
    attraction,
)
from workbench.models.choice import EITHER, Choice, margin, unstruck
from workbench.models.measures import Contingency, Measures, ratio
from workbench.models.model import Fact, Knowledge, Settings
from workbench.reading.text import normalise
from workbench.tokens import Floats, Ints, Mask

DEFAULT = "default"
USUAL_THRESHOLD = 3.0
MOST_IN_SUMMARY = 12
PARSER_CHOICES = np.array(["verb", "noun", "other"], object)


class HeadCounts(NamedTuple):
    """What stands behind λ for the verb or for the noun."""

    counted_as: str
    with_preposition: float
    total: float
    with_object: float | None
    object_counted_as: str


class Attachment(Choice):
    kind = notation.KIND
    methods = (DEFAULT, *METHODS)
    parts_of_speech = sides = ("verb", "noun")
    positive, negative = ("verb",), ("noun",)
    score_columns = Case._fields
    tables = (SURVEY, CASES, PARSED_COUNTS, UNLABELLED_COUNTS, EVIDENCE, ODDS)
    _latest: tuple[Knowledge, Decisions] | None = None

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.load(CASES))

    @cached_property
    def default(self) -> Evidence:
        own = {**self.load(EVIDENCE), **self.load(ODDS)}
        return Evidence(own, self.load(PARSED_COUNTS), self.load(UNLABELLED_COUNTS))

    def decisions(self, knowledge: Knowledge) -> Decisions:
        latest = self._latest
        if latest is None or latest[0] is not knowledge:
            self._latest = latest = knowledge, Decisions(self.votes(knowledge))
        return latest[1]

    # The corpus's cases

    def scored(self, rows: Ints, settings: Settings, knowledge: Knowledge) -> Scored:
        """Those of these cases that the method sees."""
        place, choice, leads = self._lines(rows, settings)
        surveyed = self.load(SURVEY)
        seen = np.bincount(place, minlength=len(rows)) > 0
        if knowledge.struck:
            struck = [
                row << 32 | anchor
                for key, anchors in knowledge.struck.items()
                for row in self.cases.find(Case.of(key)).tolist()
                for anchor in anchors.tolist()
            ]
            lines = rows[place].astype(np.int64) << 32 | surveyed["choice_slots"][choice, 0]
            place, choice = (array[~np.isin(lines, struck)] for array in (place, choice))
        parsed = parser_tally(surveyed, place, choice, len(rows))
        rows, parsed, leads = rows[seen], parsed[:, seen], leads[seen]
        numbers = self.cases.numbers(rows)
        if settings.method != DEFAULT:
            return Scored(
                rows, numbers, self._textbook(self.cases.quads(rows), settings), parsed, leads
            )
        odds = self.load(ODDS)["odds"][rows].astype(float)
        if knowledge.lesson:
            odds += knowledge.lesson["shift"][rows]
        if knowledge.verdicts:
            odds = self.decisions(knowledge).apply(self.cases.prints(numbers), odds)
            for key, verdict in knowledge.verdicts.items():
                if verdict == REJECT and key.item.startswith(ANY):
                    leads &= ~np.isin(rows, self.cases.find(Case.of(key)))
        return Scored(rows, numbers, odds, parsed, leads)

    def frame(self, scored: Scored, threshold: float | None = None) -> pd.DataFrame:
        """As `candidates` gives it."""
        verb, noun, preposition, last = self.cases.spell(scored.numbers).tolist()
        if len(scored) and scored.rows[0] < 0:
            groups = list(map(Case, verb, noun, preposition, last))
            _, verb, pos, item = map(list, zip(*(group.key for group in groups), strict=True))
            label = [group.label for group in groups]
        else:
            pos = ["verb"] * len(verb)
            item = list(map(" ".join, zip(noun, preposition, last, strict=True)))
            later = self.cases.is_later[scored.rows].tolist()
            heads = [f"{word} …" if gap else word for word, gap in zip(verb, later, strict=True)]
            shown = (heads, map(as_object, noun), preposition, map(as_object, last))
            label = list(map(" ".join, zip(*shown, strict=True)))

        def text(values: Sequence[str] | np.ndarray) -> pd.Series:
            return pd.Series(values, dtype=object)

        return pd.DataFrame(
            {
                "headword": text(verb),
                "pos": text(pos),
                "item": text(item),
                "count": scored.lines,
                "score": scored.score,
                "proposed": scored.leads & (abs(scored.score) >= margin(threshold)),
                "label": text(label),
                "prediction": text(self.named(scored.score > 0)),
                "parser": text(PARSER_CHOICES[scored.parsed.argmax(axis=0)]),
                "doubt": scored.doubt,
            }
        )

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        """In the order of the review queue. A noun's cases stand under their verbs."""
        rows = self.cases.find(Case(headword or ANY, ANY, ANY, ANY))
        if pos not in (None, "verb") or not len(rows):
            is_noun = pos in (None, "noun") and headword is not None
            rows = self.cases.find(Case(ANY, headword or "", ANY, ANY)) if is_noun else rows[:0]
        scored = self.scored(rows, settings, knowledge)
        return self.frame(scored[scored.order("disagreements")], settings.threshold)

    def lists(self, key: Key) -> bool:
        case = Case.of(key)
        return key.pos == "verb" and ANY not in case and len(self.cases.find(case)) > 0

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        """The prepositions that the headword governs in most of their cases."""
        side = pos if pos in self.sides else "verb"
        word = headword if pos in self.sides else ""
        rows = self.cases.find(Case(word, word, ANY, ANY).group(side))
        groups = self.scored(rows, Settings(), knowledge).grouped(side)
        groups = groups[((groups.score > 0) == (side == "verb")) & (groups.lines > 1)]
        return self.frame(groups[top(groups.lines, MOST_IN_SUMMARY)])

    def evidence(self, key: Key, settings: Settings) -> Lines:
        case = Case.of(key)
        place, choice, leads = self._lines(self.cases.find(case), settings)
        choice = choice[leads[place]] if case.is_group else choice
        slots = self.load(SURVEY)["choice_slots"][choice]
        return Lines(slots[slots[:, 0].argsort()], SLOTS)

    def _lines(self, rows: Ints, settings: Settings) -> tuple[Ints, Ints, Mask]:
        """`Cases.lines` for the lines that a method counts, and whether each case leads."""
        place, choice = self.cases.lines(rows)
        if settings.method != DEFAULT:
            counted = self.load(SURVEY)["choice_is_first"][choice]
            return place[counted], choice[counted], np.ones(len(rows), bool)
        line_leads = self.load(ODDS)["leads"][choice]
        leads = np.zeros(len(rows), bool)
        leads[place[line_leads]] = True
        counted = line_leads | ~leads[place]
        return place[counted], choice[counted], leads

    # Any case

    def quads(self, cases: Sequence[Case]) -> Quads:
        verb, noun, last = (terms_of(self.corpus, [case[n] for case in cases]) for n in (0, 1, 3))
        prepositions = [case.preposition for case in cases]
        numbers = number_prepositions(self.corpus, self.load(SURVEY), prepositions)
        return Quads(verb, noun, numbers, last)

    def keys_of(self, rows: pd.DataFrame, *, running: bool) -> list[Key]:
        cells = (
            ["_".join(normalise(cell).split()) or "_" for cell in rows[name]]
            for name in Case._fields
        )
        cases = (
            case._replace(preposition=case.preposition.replace("_", " "))
            for case in map(Case, *cells)
        )
        return [notation.spell(case, self.lemmatise, running=running).key for case in cases]

    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        cases = list(map(Case.of, keys))
        quads, surveyed = self.quads(cases), self.load(SURVEY)
        is_known = surveyed["verb_uses"][quads.verb] + surveyed["noun_uses"][quads.noun] > 0
        is_known &= quads.preposition < PREPOSITIONS - 1
        if settings.method != DEFAULT:
            odds = self._textbook(quads, settings)
        else:
            odds = self._unaided(cases, quads)
            if knowledge.lesson:
                odds += self._learnt(knowledge.lesson["weights"], quads)
            before, odds = odds, self.decisions(knowledge).apply(case_prints(cases), odds)
            is_known |= odds != before
        for place, case in enumerate(cases):
            if case.is_group:
                group = self.scored(self.cases.find(case), settings, knowledge).grouped(
                    keys[place].pos
                )
                is_known[place], odds[place] = len(group), group.score.sum()
        return np.where(is_known, odds, np.nan), odds > 0

    def counts_behind(self, case: Case, settings: Settings) -> dict[str, HeadCounts]:
        """For "verb" and "noun", unless the case has ANY there."""
        is_default = settings.method == DEFAULT
        counts = self.load(PARSED_COUNTS if is_default else METHODS[settings.method][0])
        quads, found = self.quads([case]), {}
        for side in self.sides:
            heads, head = Heads(counts, side), getattr(quads, side)
            if (word := getattr(case, side)) != ANY:
                found[side] = HeadCounts(
                    term_name(int(head[0])) or word,
                    float(heads.with_preposition(head, quads.preposition)[0]),
                    float(heads.total(head)[0]),
                    float(self.default.with_object(side, quads)[0])
                    if is_default and not case.is_group
                    else None,
                    term_name(int(quads.object[0])) or f"“{as_object(case.object)}”",
                )
        return found

    def _unaided(self, cases: Sequence[Case], quads: Quads) -> Floats:
        """The default without decisions. A case of the corpus has the odds it is listed with."""
        odds, listed = self.default.odds(quads).astype(float), self.load(ODDS)["odds"]
        for place, case in enumerate(cases):
            if not case.is_group and len(row := self.cases.find(case)):
                odds[place] = listed[row[0]]
        return odds

    def _textbook(self, cases: Quads, settings: Settings) -> Floats:
        table, formula = METHODS[settings.method]
        return formula(*attraction(self.load(table), cases)).astype(float)

    def _learnt(self, weights: Floats, cases: Quads) -> Floats:
        return classifiers.by_words(weights, cases, self.load(EVIDENCE)["classes"])

    def study(self, knowledge: Knowledge) -> Arrays:
        """The `weights` of a correction, and the `shift` that it gives each case of the corpus."""
        decided = Decisions(self.votes(knowledge))
        taught = np.flatnonzero(~decided.is_group & (decided.votes != 0))
        if len(taught) < FEWEST_TO_STUDY:
            return {}
        cases, votes = [Case.of(decided.keys[place]) for place in taught], decided.votes[taught]
        quads = self.quads(cases)
        odds = self._unaided(cases, quads) + decided.pull(decided.prints[:, taught], votes)
        weights = fit_lesson(quads, votes > 0, odds, self.load(EVIDENCE)["classes"])
        blocks = np.array_split(np.arange(len(self.cases)), 1 + len(self.cases) // CASES_AT_ONCE)
        shifts = [self._learnt(weights, self.cases.quads(rows)) for rows in blocks]
        return {"weights": weights, "shift": np.concatenate(shifts)}

    def evaluate(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Measures:
        """Also the share of the cases that lie beyond the threshold, and how many are right."""
        score, predicted, truth = self.trials(gold, settings, knowledge)
        right = predicted == truth
        others = (gold["preposition"].str.strip().str.lower() != "of").to_numpy(bool)
        beyond = abs(score) > margin(settings.threshold, USUAL_THRESHOLD)
        return Contingency.of(predicted, truth).measures() | {
            "accuracy without of": ratio(int(right[others].sum()), int(others.sum())),
            "coverage beyond threshold": ratio(int(beyond.sum()), len(beyond)),
            "precision beyond threshold": ratio(int(right[beyond].sum()), int(beyond.sum())),
        }

    # The lexicon

    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        facts = {}
        for key, verdict in accepted.items():
            case = Case.of(key)
            count = unstruck(self.evidence(key, Settings()).anchors, knowledge.struck, key)
            facts[key] = [
                Fact(word, pos, "preposition", case.preposition, case.label_under(pos), count)
                for word, pos in self.entries(key, verdict)
            ]
        return facts

    @classmethod
    def entries(cls, key: Key, verdict: str) -> list[tuple[str, str]]:
        case = Case.of(key)
        heads = [(getattr(case, side), side) for side in cls.sides if verdict in (side, EITHER)]
        return [(word, pos) for word, pos in heads if word != ANY]

    @classmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        return notation.normalise(key, lemmatise)

    @classmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        case = Case.of(key)
        places = {"verb": ("verb",), "noun": ("noun", "object")}.get(pos, ())
        return case._replace(**{name: new for name in places if getattr(case, name) == old}).key


MODEL = Attachment
