"""What all five models say about one headword, as one list under headings."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.errors import NotReady
from workbench.keys import KINDS, Key
from workbench.models.model import no_candidates
from workbench.models.registry import model_class
from workbench.project import DEFAULTS, Project
from workbench.review.proposals import LEADING
from workbench.review.wording import plural
from workbench.ui.review_table import GROUP, identified

HEADINGS = {
    "frames": "Frames",
    "attachment": "Prepositions",
    "selection": "Collocates",
    "similarity": "Similar words",
    "compounds": "Compounds",
}


class Sketch(NamedTuple):
    figures: str
    rows: pd.DataFrame
    waiting: bool
    """Whether a model has yet to arrive."""


def sketch_of(project: Project, entry: Key) -> Sketch:
    corpus = project.corpus
    uses = corpus.occurrences(entry.headword, entry.pos)
    documents = np.count_nonzero(np.diff(uses.searchsorted(corpus.document_starts)))
    figures = (
        f"{1e6 * len(uses) / len(corpus):,.1f} per million · "
        f"in {documents:,} of {plural(corpus.document_count, 'document')}"
    )
    parts, waiting = [], False
    for kind in KINDS:
        try:
            if entry.pos in model_class(kind).parts_of_speech:
                parts.append(_summary(project, kind, entry))
        except NotReady:
            waiting = True
    parts = [part for part in parts if len(part)] or [no_candidates("kind", "verdict")]
    return Sketch(figures, identified(pd.concat(parts, ignore_index=True)), waiting)


def _summary(project: Project, kind: str, entry: Key) -> pd.DataFrame:
    proposals = project.proposals(kind)
    if proposals.model.obstacle(DEFAULTS):
        return no_candidates()
    rows = proposals.summary(entry.headword, entry.pos)
    relations = rows.get("relation", [""] * len(rows))
    headings = [
        r[0].upper() + r[1:] if r and isinstance(r, str) else HEADINGS[kind] for r in relations
    ]
    kept = [name for name in (*LEADING, "prediction") if name in rows]
    detail = rows["item"] if kind == "frames" else rows.get("members", "")
    return rows[kept].assign(**{GROUP: headings, "detail": detail})
