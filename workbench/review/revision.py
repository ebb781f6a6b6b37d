"""Where the corpus and a dictionary part ways: the reports for revising one."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from workbench.errors import WorkbenchError
from workbench.keys import ACCEPTING, ENTRY, KINDS, REJECT, Key
from workbench.models.model import Settings
from workbench.review import fields
from workbench.review.knowledge import values_of
from workbench.review.proposals import Proposals, keys_of
from workbench.review.workspace import Workspace

COLUMNS = ["kind", "headword", "pos", "item", "verdict", "count", "label"]
LEAST_FOR_A_HEADWORD = 5
"""A word that is rarer than this is not reported as a missing headword."""
SIMILAR_WORDS_COMPARED = 2000
"""Of so many headwords, at most, the similar words are compared with the earlier ones."""


def unlisted(project: Workspace, kind: str) -> pd.DataFrame:
    """What is proposed or accepted for the reference's headwords, and is not in it."""
    listed = _reference(project, kind)
    if not listed:
        return _rows([])
    proposals = project.proposals(kind)
    rows = _proposed(proposals, {(key.headword, key.pos) for key in listed})
    keys = keys_of(kind, rows)
    rows = rows[np.array([key not in listed for key in keys], bool) & (rows["count"] > 0)]
    return rows[rows["verdict"] != REJECT][COLUMNS]


def missing(project: Workspace, kind: str) -> pd.DataFrame:
    """The headwords that the reference lacks, of those parts of speech that it has."""
    covered = {key.pos for key in _reference(project, kind)}
    kinds = (ENTRY, *KINDS) if covered else ()
    listed = {key[1:3] for each in kinds for key in _reference(project, each)}
    rows = []
    for pos in covered:
        lemmas, frequency = project.corpus.lemma.values, project.corpus.frequency(pos)
        for code in np.flatnonzero(frequency >= LEAST_FOR_A_HEADWORD).tolist():
            lemma = lemmas[code]
            if (lemma, pos) not in listed and any(map(str.isalpha, lemma)):
                rows.append((ENTRY, lemma, pos, "", "", int(frequency[code]), lemma))
    return _rows(rows)


def unattested(project: Workspace, kind: str) -> pd.DataFrame:
    """What the reference lists and the corpus never shows."""
    return _without_evidence(project, kind, _reference(project, kind))


def unsupported(project: Workspace, kind: str) -> pd.DataFrame:
    """What was accepted, and has no evidence now."""
    verdicts = values_of(project.journal.records(kind), fields.VERDICT)
    accepted = [key for key, verdict in verdicts.items() if verdict in ACCEPTING[kind]]
    return _without_evidence(project, kind, accepted)


def new(project: Workspace, kind: str) -> pd.DataFrame:
    """What is proposed now, and was not before the corpus last changed."""
    earlier = project.earlier_model(kind)
    if earlier is None or earlier.obstacle(Settings()):
        return _rows([])
    now = project.proposals(kind)
    before = Proposals(earlier, project.journal, project.folder, patient=False)
    # Every word has similar words, so only those that someone has worked on are worth comparing.
    headwords = _worked_on(project) if kind == "similarity" else None
    rows, old = _proposed(now, headwords), _proposed(before, headwords)
    known = set(keys_of(kind, old[old["proposed"].to_numpy(bool)]))
    unknown = np.array([key not in known for key in keys_of(kind, rows)], bool)
    return rows[unknown & rows["proposed"].to_numpy(bool)][COLUMNS]


REPORTS: dict[str, Callable[[Workspace, str], pd.DataFrame]] = {
    "unlisted": unlisted,
    "missing": missing,
    "unattested": unattested,
    "new": new,
    "unsupported": unsupported,
}


def report(project: Workspace, name: str, kinds: Iterable[str]) -> pd.DataFrame:
    """COLUMNS, kind by kind with the commonest first. A missing headword has the kind "entry"."""
    if name not in REPORTS:
        raise WorkbenchError(f"There is no report “{name}”: use one of {', '.join(REPORTS)}.")
    tables = (
        REPORTS[name](project, kind).sort_values(
            ["count", "headword", "pos", "item"], ascending=[False, True, True, True]
        )
        for kind in kinds
    )
    return _stack(tables).drop_duplicates(COLUMNS[:4], ignore_index=True)


def _stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table for table in tables if len(table)] or [_rows([])], ignore_index=True)


def _rows(rows: Iterable[tuple[object, ...]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=COLUMNS)


def _reference(project: Workspace, kind: str) -> dict[Key, str]:
    return values_of(project.journal.records(kind), fields.REFERENCE)


def _worked_on(project: Workspace) -> set[tuple[str, str]]:
    keys = (key for kind in (ENTRY, *KINDS) for key in project.journal.records(kind))
    headwords = list(dict.fromkeys((key.headword, key.pos) for key in keys))
    return set(headwords[:SIMILAR_WORDS_COMPARED])


def _proposed(proposals: Proposals, headwords: set[tuple[str, str]] | None) -> pd.DataFrame:
    model = proposals.model
    if headwords is None or model.kind != "similarity":
        rows = proposals.candidates(None, None, Settings(), everything=False)
        pairs = zip(rows["headword"].tolist(), rows["pos"].tolist(), strict=True)
        return rows[np.array([headwords is None or pair in headwords for pair in pairs], bool)]
    found = [proposals.summary(*pair) for pair in sorted(headwords)]
    return _stack(found).reindex(columns=[*COLUMNS, "proposed"])


def _without_evidence(project: Workspace, kind: str, keys: Iterable[Key]) -> pd.DataFrame:
    if not (keys := list(keys)):
        return _rows([])
    proposals, settings = project.proposals(kind), Settings()
    model, knowledge = proposals.model, proposals.knowledge()

    def lacks(key: Key) -> bool:
        anchors = model.evidence(key, settings).anchors
        struck = knowledge.struck.get(key)
        return not len(anchors) or (struck is not None and bool(np.isin(anchors, struck).all()))

    lacking = dict.fromkeys(filter(lacks, keys), ACCEPTING[kind][0])
    facts = model.facts(lacking, knowledge) if kind == "frames" else {}
    return _rows(
        (*key, knowledge.verdicts.get(key, ""), 0, facts[key][0].label if facts else key.item)
        for key in lacking
    )
