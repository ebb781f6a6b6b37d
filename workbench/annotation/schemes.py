"""Telling sets of dependency labels apart."""

from collections.abc import Iterable

# Labels of spaCy's English models that Universal Dependencies 2 lacks.
_SPACY_ENGLISH = frozenset(
    {"acomp", "agent", "attr", "auxpass", "csubjpass", "dative", "dobj", "intj", "neg"}
    | {"npadvmod", "nsubjpass", "oprd", "pcomp", "pobj", "poss", "preconj", "predet", "prep"}
    | {"prt", "quantmod", "relcl"}
)


def is_spacy_english(labels: Iterable[str]) -> bool:
    return not _SPACY_ENGLISH.isdisjoint(labels)


def is_universal(labels: Iterable[str]) -> bool:
    """Whether all the labels of a parser are those of Universal Dependencies."""
    return {"nsubj", "obj", "obl"} <= {label.partition(":")[0] for label in labels}
