"""The rows of the Attachment tab. It uses no Qt, and so can work in the background."""

from dataclasses import dataclass, field
from itertools import islice
from typing import cast

import numpy as np
import pandas as pd

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.attachment.model import Attachment
from workbench.models.attachment.notation import ANY, KIND, Case, spell
from workbench.models.attachment.queues import Scored
from workbench.models.choice import SETTLED
from workbench.models.model import Knowledge, Settings
from workbench.project import Project
from workbench.tokens import Floats, Ints, Mask

MOST_ROWS = 3_000
MOST_RESCORED = 20_000
"""Of more cases than this, only those in the table are scored again after a verdict."""
MOST_IN_BULK = 100_000


def model_of(project: Project) -> Attachment:
    return cast(Attachment, project.model(KIND))


@dataclass
class Listing:
    project: Project
    settings: Settings
    headword: Case
    typed: Case
    """The filters. Both have ANY where they let every word pass."""
    queue: str
    group_by: str
    """Either "verb" or "noun"; empty for single cases."""
    unaided: dict[Key, float]
    """The method's scores for decided cases, without the decisions. It fills as they come."""
    wanted: Key | None = None
    """A case that must be listed even if the queue is cut short."""

    queued: int = 0
    """How many rows the queue has before it is cut short."""
    scores: Floats = field(default_factory=lambda: np.empty(0))
    judged: Floats = field(default_factory=lambda: np.empty(0))
    right: Mask = field(default_factory=lambda: np.empty(0, bool))
    _kept: Ints | None = None
    _lacking: list[Case] | None = None

    def fetch(self) -> pd.DataFrame:
        model, knowledge = model_of(self.project), self.project.knowledge(KIND)
        if self._kept is None:
            every = model.scored(self._rows(model), self.settings, knowledge)
            self.scores = every.score[every.leads & (abs(every.score) < SETTLED)]
            shown = self._queue(model, every.grouped(self.group_by) if self.group_by else every)
            if len(every) > MOST_RESCORED and not self.group_by:
                self._kept = shown.rows
        else:
            shown = model.scored(self._kept, self.settings, knowledge)
            shown = shown[shown.order(self.queue)]
        self._compare(model, knowledge)
        rows = model.frame(shown)
        if self.queue == "all" and (lacking := self._decided_elsewhere(model, knowledge)):
            added = [(*case.key[1:], 0, np.nan, False, case.label) for case in lacking]
            rows = pd.concat(
                [rows, pd.DataFrame(added, columns=rows.columns[:7])], ignore_index=True
            )
        return rows.assign(kind=KIND, verdict="")

    def beyond(self, threshold: float) -> dict[Key, str]:
        """The model's verdict on each open case that passes the filters, in whichever queue."""
        model, knowledge = model_of(self.project), self.project.knowledge(KIND)
        every = model.scored(self._rows(model), self.settings, knowledge)
        is_open = np.isnan(model.decisions(knowledge).settle(model.cases.prints(every.numbers)))
        sure = every[every.leads & is_open & (abs(every.score) >= threshold)]
        if len(sure) > MOST_IN_BULK:
            raise WorkbenchError(
                f"{len(sure):,} cases lie beyond the threshold, and one step takes "
                f"{MOST_IN_BULK:,} at most: raise the threshold, or filter by a word."
            )
        keys = (Case(*words).key for words in model.cases.spell(sure.numbers).T.tolist())
        verdicts = zip(keys, model.named(sure.score > 0), strict=True)
        return {key: verdict for key, verdict in verdicts if key not in knowledge.verdicts}

    def _pattern(self, model: Attachment) -> Case:
        """The headword and the filters together; where they clash, no word matches."""
        both = zip(self.headword, spell(self.typed, model.lemmatise), strict=True)
        return Case(*(a if b in (ANY, a) else b if a == ANY else "" for a, b in both))

    def _rows(self, model: Attachment) -> Ints:
        return model.cases.find(self._pattern(model))

    def _queue(self, model: Attachment, scored: Scored) -> Scored:
        decisions = model.decisions(self.project.knowledge(KIND))
        decided = decisions.is_decided(model.cases.prints(scored.numbers))
        queued = scored[scored.is_disputed | decided | (self.queue != "disagreements")]
        self.queued = len(queued)
        order = queued.order(self.queue)
        wanted = model.cases.find(Case.of(self.wanted)) if self.wanted else np.empty(0, int)
        return queued[
            order[(np.arange(len(order)) < MOST_ROWS) | np.isin(queued.rows[order], wanted)]
        ]

    def _compare(self, model: Attachment, knowledge: Knowledge) -> None:
        decided = model.decisions(knowledge)
        if new := [key for key in decided.keys if key not in self.unaided]:
            scores, _ = model.judge(new, self.settings, Knowledge())
            self.unaided.update(zip(new, scores.tolist(), strict=True))
        counted = ~decided.is_group & (decided.votes != 0)
        judged = np.fromiter(map(self.unaided.__getitem__, decided.keys), float)[counted]
        self.judged, self.right = judged, (judged > 0) == (decided.votes[counted] > 0)

    def _decided_elsewhere(self, model: Attachment, knowledge: Knowledge) -> list[Case]:
        """Decided rows of the kind that is listed, which the corpus lacks."""
        if self._lacking is None:
            pattern = self._pattern(model)
            lacking = (
                case
                for case in map(Case.of, knowledge.verdicts)
                if case.grouped_by == self.group_by
                and all(word in (ANY, own) for word, own in zip(pattern, case, strict=True))
                and not len(model.cases.find(case))
            )
            self._lacking = list(islice(lacking, MOST_ROWS))
        return self._lacking
