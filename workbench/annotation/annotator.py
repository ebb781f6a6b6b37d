"""Documents to token columns in Universal Dependencies."""

import gc
import threading
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.annotation import given
from workbench.annotation.lemmas import mend_lemmas
from workbench.annotation.packs import parser_labels
from workbench.annotation.schemes import is_spacy_english
from workbench.errors import WorkbenchError
from workbench.reading.document import Document
from workbench.tokens import DOCUMENT, PARAGRAPH, UNSET, Tokens

if TYPE_CHECKING:
    from workbench.annotation.stock import StockPipeline
    from workbench.annotation.tuned.pipeline import TunedPipeline

_loaded: dict[Path, "StockPipeline | TunedPipeline"] = {}
# A Dask worker runs tasks in threads, and a pipeline's caches cannot be shared between them.
_parsing = threading.Lock()


def needs_model(document: Document) -> bool:
    """False if the file brought a parse."""
    return document.tokens is None or bool(document.tokens.dep.among(UNSET).all())


def annotate(documents: list[Document], model: Path | None) -> Tokens:
    """All the documents' tokens, in order. The result depends on the arguments alone."""
    runs = []
    for (unparsed, raw), group in groupby(documents, lambda d: (needs_model(d), d.tokens is None)):
        run = list(group)
        brought = [document.tokens for document in run if document.tokens is not None]
        if not unparsed:
            runs += _convert_parsed(brought)
        elif model is None:
            raise WorkbenchError(
                f"“{run[0].title}” is not parsed: choose a language pack or a model folder."
            )
        else:
            with _parsing:
                runs.append(_parse_text(run, model) if raw else _parse_tokens(brought, model))
    tokens = Tokens.concatenate(runs)
    tokens.space[np.flatnonzero(tokens.begins >= PARAGRAPH) - 1] = True
    return tokens


def _parse_text(documents: list[Document], model: Path) -> Tokens:
    tokens = _pipeline(model).parse_text([p for document in documents for p in document.paragraphs])
    first_paragraphs = np.cumsum([0, *(len(document.paragraphs) for document in documents[:-1])])
    tokens.begins[np.flatnonzero(tokens.begins == PARAGRAPH)[first_paragraphs]] = DOCUMENT
    return _finished(tokens, model)


def _parse_tokens(documents: list[Tokens], model: Path) -> Tokens:
    pipeline = _pipeline(model)
    tokens = _joined(documents)
    hints = [replace(d, tag=given.usable_tags(d, pipeline.tags)) for d in documents]
    parsed = pipeline.parse_sentences(_joined(hints))
    return given.fill_from_model(tokens, _finished(parsed, model))


def _finished(parsed: Tokens, model: Path) -> Tokens:
    english = is_spacy_english(parser_labels(model))
    return _in_universal(mend_lemmas(parsed) if english else parsed, english)


def _convert_parsed(documents: list[Tokens]) -> list[Tokens]:
    def has_spacy_labels(document: Tokens) -> bool:
        dep = document.dep
        return is_spacy_english(dep.values[code] for code in np.unique(dep.codes).tolist())

    return [
        _in_universal(_joined(list(run)), spacy_english)
        for spacy_english, run in groupby(documents, has_spacy_labels)
    ]


def _in_universal(tokens: Tokens, spacy_english: bool) -> Tokens:
    tokens = given.fill_without_model(tokens)
    if spacy_english:
        from workbench.annotation.universal import to_universal

        return to_universal(tokens)
    return tokens


def _joined(documents: list[Tokens]) -> Tokens:
    tokens = Tokens.concatenate(documents)
    tokens.begins[np.cumsum([0, *map(len, documents[:-1])])] = DOCUMENT
    return tokens


def _pipeline(model: Path) -> "StockPipeline | TunedPipeline":
    """The one pipeline that this process keeps."""
    from workbench.annotation.stock import StockPipeline, load_spacy
    from workbench.annotation.tuned.pipeline import TunedPipeline, can_tune

    if model not in _loaded or _loaded[model].is_full():
        if _loaded:
            _loaded.clear()
            gc.collect()  # A pipeline holds cycles, and would stay in memory beside the next.
        nlp = load_spacy(model)
        _loaded[model] = TunedPipeline(nlp) if can_tune(nlp) else StockPipeline(nlp)
    return _loaded[model]
