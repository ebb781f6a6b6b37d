"""Verb frames as candidates."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from workbench.arrays import Arrays
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.frames import brent, gold
from workbench.models.frames.cues import default_cues, parse_cues
from workbench.models.frames.inventory import FRAMES
from workbench.models.frames.methods import Cued, Method, Parsed
from workbench.models.frames.notation import parse_frame, shape_of
from workbench.models.frames.scoring import share_interval
from workbench.models.measures import Measures, Trials
from workbench.models.model import Fact, Knowledge, Model, Settings
from workbench.models.table import Table
from workbench.tokens import Floats, Ints, Mask


def threshold_of(settings: Settings) -> float:
    """The score that a frame must pass to be proposed."""
    if settings.alpha is not None and not 0 < settings.alpha < 1:
        raise WorkbenchError(f"α is {settings.alpha:g}: give a number between 0 and 1.")
    if settings.threshold is not None:
        return settings.threshold
    return float(-np.log2(settings.alpha or brent.ALPHA)) if settings.method == "brent" else 0.0


class FrameModel(Model):
    kind = "frames"
    methods = ("default", "brent")
    parts_of_speech = ("verb",)
    tables = (FRAMES,)
    score_columns = ("verb", "frame")
    gold_columns = ()  # A `share` column is used if it is there.
    positive = ("accept",)
    negative = ("reject",)

    def __init__(self, corpus: Corpus, load: Callable[[Table], Arrays]) -> None:
        super().__init__(corpus, load)
        self._method = lru_cache(maxsize=4)(self._open)

    def _open(self, name: str, cues: str | None) -> Method:
        if name != "brent":
            return Parsed(self.corpus, self.load(FRAMES))
        cues = cues or default_cues()
        parse_cues(cues)  # A mistake is reported here, not from a worker process.
        return Cued(self.corpus, self.load(brent.cue_table(cues)))

    def method(self, settings: Settings) -> Method:
        return self._method(settings.method, settings.cues if settings.method == "brent" else None)

    def obstacle(self, settings: Settings) -> str | None:
        if settings.method == "brent" and self.corpus.language != "en" and not settings.cues:
            return "Brent's cues are English words: use the default method, or write other cues."
        return None

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, knowledge: Knowledge
    ) -> pd.DataFrame:
        method = self.method(settings)
        rows = range(len(method.table["verb"])) if headword is None else method.rows_of(headword)
        wanted = np.arange(rows.start, rows.stop if pos in (None, "verb") else rows.start)
        return self._describe(wanted, settings, knowledge)

    def summary(self, headword: str, pos: str, knowledge: Knowledge) -> pd.DataFrame:
        """A dictionary gives a verb's commonest frame first."""
        rows = super().summary(headword, pos, knowledge)
        return rows.sort_values("count", ascending=False, kind="stable")

    def verbs_with(self, frame: str, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        """The candidates of every verb for one frame, as typed; "NP PP" is any preposition."""
        method = self.method(settings)
        rows = np.flatnonzero(np.isin(method.table["frame"], _frames_like(method, frame)))
        return self._describe(rows, settings, knowledge)

    def _describe(self, rows: Ints, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        method = self.method(settings)
        totals, scores = method.totals(knowledge), method.scores(knowledge)
        score = scores["score"][rows]
        count, proposed = totals["count"][rows], _proposed(method, rows, settings, knowledge)
        order = np.lexsort((-count, -score))
        rows, score, count, proposed = rows[order], score[order], count[order], proposed[order]
        verbs = self.corpus.lemma.decode(method.table["verb"][rows])
        uses = totals["uses"][rows]
        low, high = share_interval(count, uses)
        columns = {
            "headword": verbs,
            "pos": "verb",
            "item": [method.notations[frame] for frame in method.table["frame"][rows].tolist()],
            "count": count,
            "score": score,
            "proposed": proposed,
            "label": list(map(method.label, verbs, rows.tolist())),
            "share": count / np.maximum(uses, 1),
            "share_low": low,
            "share_high": high,
        }
        if isinstance(method, Cued):
            own = {"uses": uses, "error_rate": scores["error_rate"][rows], "p": scores["p"][rows]}
        else:
            passive = totals["passive"][rows] / np.maximum(count, 1)
            own = {"documents": totals["documents"][rows], "passive": passive}
        return pd.DataFrame({**columns, **own})

    def evidence(self, key: Key, settings: Settings) -> Lines:
        method = self.method(settings)
        row = method.row(key)
        return method.lines(row) if row >= 0 else Lines.none()

    def _look_up(
        self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge
    ) -> gold.Answers:
        """A frame without its bracketed words stands for all frames of that shape."""
        method = self.method(settings)
        count, scores = method.totals(knowledge)["count"], method.scores(knowledge)["score"]
        like = {frame: _frames_like(method, frame) for frame in set(rows["frame"])}
        answers = gold.Answers(np.full(len(rows), np.nan), np.zeros(len(rows), int))
        for place, (verb, frame) in enumerate(zip(rows["verb"], rows["frame"], strict=True)):
            found = np.array(method.rows_of(self.lemmatise(verb, "verb")), int)
            found = found[np.isin(method.table["frame"][found], like[frame]) & (count[found] > 0)]
            if len(found):
                answers.score[place] = scores[found].max()
                answers.count[place] = count[found] @ _proposed(method, found, settings, knowledge)
        return answers

    def score(self, rows: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> pd.DataFrame:
        return pd.DataFrame({"score": self._look_up(rows, settings, knowledge).score}, rows.index)

    def judge(
        self, keys: Sequence[Key], settings: Settings, knowledge: Knowledge
    ) -> tuple[Floats, Mask]:
        method = self.method(settings)
        rows = method.rows(list(keys))
        score, says_yes = np.full(len(rows), np.nan), np.zeros(len(rows), bool)
        score[rows >= 0] = method.scores(knowledge)["score"][rows[rows >= 0]]
        says_yes[rows >= 0] = _proposed(method, rows[rows >= 0], settings, knowledge)
        return score, says_yes

    def against(
        self, listed: pd.DataFrame, settings: Settings, knowledge: Knowledge
    ) -> tuple[pd.DataFrame, gold.Answers]:
        verbs = [self.lemmatise(verb, "verb") for verb in listed["verb"]]
        questions = gold.questions(listed.assign(verb=verbs, frame=listed["frame"].map(_spell)))
        return questions, self._look_up(questions, settings, knowledge)

    def trials(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Trials:
        questions, answers = self.against(gold, settings, knowledge)
        return answers.trials(questions)

    def evaluate(self, gold: pd.DataFrame, settings: Settings, knowledge: Knowledge) -> Measures:
        questions, answers = self.against(gold, settings, knowledge)
        return answers.measures(questions)

    def facts(self, accepted: Mapping[Key, str], knowledge: Knowledge) -> dict[Key, list[Fact]]:
        method = self.method(Settings())
        totals = method.totals(knowledge)
        facts = {}
        for key in accepted:
            verb, frame, row = key.headword, parse_frame(key.item), method.row(key)
            count = int(totals["count"][row]) if row >= 0 else 0
            label = method.label(verb, row) if row >= 0 else frame.label(verb)
            facts[key] = [
                Fact(
                    *(verb, key.pos, "", key.item, knowledge.names.get(key, label), count),
                    share=count / int(totals["uses"][row]) if count else None,
                    phrasal=f"{verb} {frame.particle}" if frame.particle else "",
                )
            ]
        return facts

    @classmethod
    def normalise(cls, key: Key, lemmatise: Lemmatiser) -> Key:
        if key.pos != "verb":
            raise WorkbenchError(f"Only verbs have frames: change “{key.pos}” to “verb”.")
        return key._replace(
            headword=lemmatise(key.headword, "verb"), item=str(parse_frame(key.item))
        )

    @classmethod
    def respell(cls, key: Key, old: str, new: str, pos: str) -> Key:
        return key._replace(headword=new) if (key.headword, key.pos) == (old, pos) else key


def _proposed(method: Method, rows: Ints, settings: Settings, knowledge: Knowledge) -> Mask:
    passes: Mask = method.scores(knowledge)["score"][rows] > threshold_of(settings)
    return passes & (method.totals(knowledge)["count"][rows] > 0)


def _spell(typed: str) -> str:
    """The notation of a frame whose PP and PRT may lack their words."""
    filled = re.sub(r"\b(PP|PRT)\b(?!\s*\()", r"\1(*)", typed, flags=re.IGNORECASE)
    return str(parse_frame(filled if "(" not in typed else typed)).replace("(*)", "")


def _frames_like(method: Method, typed: str) -> list[int]:
    frame = _spell(typed)
    if "(" in frame:
        return [method.frame_number(frame)]
    return [number for number, name in enumerate(method.notations) if shape_of(name) == frame]


MODEL = FrameModel
