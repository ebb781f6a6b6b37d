"""What importing and exporting need of a project, which may have no text yet."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.headwords import frequency
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.store import Corpus
from workbench.errors import NotReady
from workbench.models.model import Model
from workbench.models.registry import model_class
from workbench.models.table import Table
from workbench.review.journal import Journal
from workbench.review.proposals import Proposals
from workbench.tokens import DOCUMENT, STRING_COLUMNS, Strings, Tokens


class Workspace(Protocol):
    folder: Path
    journal: Journal

    @property
    def language(self) -> str | None: ...

    @property
    def corpus(self) -> Corpus: ...

    @property
    def lemmatise(self) -> Lemmatiser: ...

    def proposals(self, kind: str) -> Proposals: ...

    def earlier_model(self, kind: str) -> Model | None: ...


def corpus_if_built(project: Workspace) -> Corpus | None:
    try:
        return project.corpus
    except NotReady:
        return None


def frequency_of(corpus: Corpus | None, lemma: str, pos: str) -> int:
    return frequency(corpus, lemma, pos) if corpus else 0


def proposals_or_stand_in(project: Workspace, kind: str) -> Proposals:
    """Without text, a model over no words can still say what a decision means."""
    if corpus_if_built(project):
        return project.proposals(kind)
    model = _model_without_text(kind, project.language or "en")
    return Proposals(model, project.journal, project.folder, patient=False)


@cache
def _model_without_text(kind: str, language: str) -> Model:
    stop = dict.fromkeys(STRING_COLUMNS, "_") | {"word": ".", "lemma": ".", "pos": "PUNCT"}
    tokens = Tokens(
        **{name: Strings.of([value]) for name, value in (stop | {"dep": "root"}).items()},
        head=np.zeros(1, np.int32),
        space=np.zeros(1, bool),
        begins=np.full(1, DOCUMENT, np.uint8),
    )
    corpus = Corpus.of(tokens, language)

    @cache
    def load(table: Table) -> Arrays:
        return table.compute(corpus, *map(load, table.needs), *table.arguments)

    return model_class(kind)(corpus, load)
