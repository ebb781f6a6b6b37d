"""One model's candidates beside the decisions on them."""

import shutil
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd

from workbench.arrays import Arrays, load_arrays, save_arrays
from workbench.errors import WorkbenchError
from workbench.keys import POS_TAGS, Key
from workbench.models.measures import Contingency, Measures
from workbench.models.model import CANDIDATE_COLUMNS, Knowledge, Model, Settings
from workbench.review.journal import Journal, Record
from workbench.review.knowledge import gather_knowledge

LEADING = ("kind", "headword", "pos", "item", "verdict", "count", "score", "proposed", "label")


class Proposals:
    def __init__(self, model: Model, journal: Journal, cache: Path, *, patient: bool) -> None:
        """If `patient`, every answer waits for the slow learning from the latest verdicts."""
        self.model = model
        self._journal, self._cache, self._patient = journal, cache, patient
        self._records: tuple[Mapping[Key, Record], ...] = ()
        self._knowledge = Knowledge()
        self._studied = ""
        self._lagging = False
        self._lock = threading.RLock()

    def knowledge(self, *, studied: bool = True) -> Knowledge:
        """Counts and examples need no lesson, and so need not wait until it is `studied`."""
        with self._lock:
            records = (self._journal.records(self.model.kind), self._journal.records("compounds"))
            if [*map(id, records)] != [*map(id, self._records)]:
                gathered = gather_knowledge(*records, self.model.corpus)
                self._knowledge = replace(gathered, lesson=self._knowledge.lesson)
                self._records, self._lagging = records, True
            if self._patient and studied and self._lagging:
                self._lagging = False
                self.study()
            return self._knowledge

    def study(self) -> bool:
        knowledge = replace(self.knowledge(), lesson=None)
        taught = [(*key, verdict) for key, verdict in knowledge.seen_verdicts().items()]
        subject = sha256(repr((taught, sorted(knowledge.reference))).encode()).hexdigest()[:16]
        if subject == self._studied:
            return False
        lesson = self._lesson(subject, knowledge) if taught else None
        with self._lock:
            self._studied = subject
            if not lesson and not self._knowledge.lesson:
                return False
            self._knowledge = replace(self._knowledge, lesson=lesson or None)
        return True

    def _lesson(self, subject: str, knowledge: Knowledge) -> Arrays:
        prefix = f"lesson-{self.model.kind}-"
        if (kept := load_arrays(self._cache / f"{prefix}{subject}")) is not None:
            return kept
        if lesson := self.model.study(knowledge):
            # A read-only project merely learns again next time.
            with suppress(OSError):
                for old in self._cache.glob(f"{prefix}*"):
                    shutil.rmtree(old)
                save_arrays(self._cache / f"{prefix}{subject}", lesson.items())
        return lesson

    def check(self, settings: Settings) -> None:
        if settings.method not in self.model.methods:
            raise WorkbenchError(
                f"There is no method “{settings.method}” for {self.model.kind}: "
                f"use one of {', '.join(self.model.methods)}."
            )
        if obstacle := self.model.obstacle(settings):
            raise WorkbenchError(obstacle)

    def candidates(
        self, headword: str | None, pos: str | None, settings: Settings, everything: bool
    ) -> pd.DataFrame:
        self.check(settings)
        if pos is not None and pos not in POS_TAGS:
            raise WorkbenchError(f"“{pos}” is no part of speech: use {', '.join(POS_TAGS)}.")
        knowledge = self.knowledge()
        rows = self.model.candidates(headword, pos, settings, knowledge)
        rows = self._with_decisions(rows, headword, pos, knowledge)
        if not everything:
            rows = rows[rows["proposed"].to_numpy(bool) | (rows["verdict"].to_numpy() != "")]
        return rows.reset_index(drop=True)

    def summary(self, headword: str, pos: str) -> pd.DataFrame:
        """What the entry page offers for review, and all that is decided for the headword."""
        self.check(Settings())
        knowledge = self.knowledge()
        rows = self.model.summary(headword, pos, knowledge)
        if self._undisplayed(rows, headword, pos, knowledge):
            more = self.model.candidates(headword, pos, Settings(), knowledge)
            wanted = {key.item for key in self._undisplayed(rows, headword, pos, knowledge)}
            rows = pd.concat([rows, more[more["item"].isin(wanted)]], ignore_index=True)
        return self._with_decisions(rows, headword, pos, knowledge)

    def score(self, rows: pd.DataFrame, settings: Settings) -> pd.DataFrame:
        """The rows again, with the model's answer added. The model sees no other column.

        A `score` that the rows have already is kept, as `earlier score`.
        """
        self.check(settings)
        asked = rows[list(self.model.score_columns)]
        answer = self.model.score(asked, settings, self.knowledge())

        def set_aside(name: str) -> str:
            if name in answer.columns:
                while name in rows.columns:
                    name = f"earlier {name}"
            return name

        kept = rows.rename(columns=set_aside)
        return kept.assign(**{name: answer[name].to_numpy() for name in answer.columns})

    def evaluate(self, gold: pd.DataFrame, settings: Settings, f_weight: float) -> Measures:
        self.check(settings)
        # A spreadsheet leaves columns without names behind.
        gold = gold.loc[:, ~gold.columns.duplicated()]
        measures = self.model.evaluate(gold, settings, self.knowledge())
        if f_weight != 0.5 and "f" in measures:
            trials = self.model.trials(gold, settings, self.knowledge())
            measures["f"] = Contingency.of(trials.predicted, trials.truth).f(f_weight)
        return measures

    def _undisplayed(
        self, rows: pd.DataFrame, headword: str | None, pos: str | None, knowledge: Knowledge
    ) -> list[Key]:
        decided = [
            key
            for key in knowledge.verdicts
            if headword in (None, key.headword) and pos in (None, key.pos)
        ]
        shown = set(keys_of(self.model.kind, rows)) if decided else set()
        return [key for key in decided if key not in shown]

    def _with_decisions(
        self, rows: pd.DataFrame, headword: str | None, pos: str | None, knowledge: Knowledge
    ) -> pd.DataFrame:
        if lacking := self._undisplayed(rows, headword, pos, knowledge):
            counts = [len(self.model.evidence(key, Settings())) for key in lacking]
            added = pd.DataFrame(
                [
                    (*key[1:], count, np.nan, False, key.item)
                    for key, count in zip(lacking, counts, strict=True)
                ],
                columns=CANDIDATE_COLUMNS,
            )
            rows = pd.concat([rows, added], ignore_index=True)
        verdicts, labels = np.full(len(rows), "", object), rows["label"]
        if knowledge.verdicts or knowledge.names:
            keys = keys_of(self.model.kind, rows)
            verdicts[:] = [knowledge.verdicts.get(key, "") for key in keys]
            if knowledge.names:
                labels = list(map(knowledge.names.get, keys, labels))
        rows = rows.assign(kind=self.model.kind, verdict=verdicts, label=labels)
        own = [name for name in rows.columns if name not in LEADING]
        return rows[[*LEADING, *own]].reset_index(drop=True)


def keys_of(kind: str, rows: pd.DataFrame) -> list[Key]:
    columns = (rows[name].tolist() for name in ("headword", "pos", "item"))
    return [Key(kind, *words) for words in zip(*columns, strict=True)]
