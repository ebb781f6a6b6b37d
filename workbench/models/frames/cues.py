"""Brent's cues: patterns of surface words after a verb, in a table that users can edit.

A row has a name, a definition and perhaps an error rate, with tabs between them. A name that starts
with NP is a frame, and its definition is a pattern; any other names a class of words. In a pattern
`(a | b)` is a choice of words or classes, and `;` separates whole alternatives.
"""

import re
from typing import NamedTuple

import numpy as np

from workbench.corpus.store import Corpus
from workbench.errors import WorkbenchError
from workbench.models.frames.grammar import resource
from workbench.models.frames.notation import parse_frame
from workbench.tokens import Mask

BUILT_IN = ("CAP", "PUNC", "VERB")
LONGEST_PATTERN = 8
_STEP = re.compile(r"\(([^()]+)\)|([^\s()|]+)")

Pattern = tuple[frozenset[str], ...]
"""For each word after the verb, the words and built-in classes that it may be."""


class Cue(NamedTuple):
    frame: str
    patterns: tuple[Pattern, ...]
    error_rate: float | None
    """None if it is to be estimated from the corpus."""


def default_cues() -> str:
    return resource("cues.tsv")


def cue_rows(text: str) -> list[list[str]]:
    """Name, definition and error rate of each row."""
    rows = ([cell.strip() for cell in line.split("\t")] for line in text.splitlines())
    return [[*row, "", ""][:3] for row in rows if any(row)]


def parse_cues(text: str) -> list[Cue]:
    """The cues in the order of their frames."""
    classes = {name: {name} for name in BUILT_IN}
    frames = {}
    for name, definition, rate in cue_rows(text):
        if not name or not definition:
            raise WorkbenchError(f"The row “{name or definition}” needs a name and a definition.")
        if re.match(r"NP\b", name, re.IGNORECASE):
            frame = str(parse_frame(name))
            if frame in frames:
                raise WorkbenchError(f"{frame} has two rows: join their patterns with “;”.")
            frames[frame] = (definition, rate)
        else:
            classes[name] = set(re.findall(r"[^\s,|]+", definition))
    if not frames:
        raise WorkbenchError("The cue table has no cue: add a row for a frame such as NP NP.")
    return [
        Cue(
            frame,
            tuple(_pattern(typed, classes) for typed in definition.strip("; ").split(";")),
            _error_rate(rate, frame),
        )
        for frame, (definition, rate) in sorted(frames.items())
    ]


def _pattern(typed: str, classes: dict[str, set[str]]) -> Pattern:
    steps = [re.findall(r"[^\s|]+", choice or word) for choice, word in _STEP.findall(typed)]
    if _STEP.sub("", typed).strip() or not all(steps) or not 0 < len(steps) <= LONGEST_PATTERN:
        raise WorkbenchError(
            f"“{typed.strip()}” is not a pattern: write up to {LONGEST_PATTERN} words or classes "
            "in a row, with choices in brackets, as in “(OBJ | CAP) to VERB”."
        )
    for name in (name for step in steps for name in step):
        if name not in classes and name.isupper() and len(name) > 1:
            raise WorkbenchError(f"There is no class {name}: add a row that lists its words.")
    return tuple(frozenset().union(*(classes.get(n, {n}) for n in step)) for step in steps)


def _error_rate(typed: str, frame: str) -> float | None:
    if not typed:
        return None
    try:
        rate = float(typed.removesuffix("%").replace(",", ".")) / (100 if "%" in typed else 1)
    except ValueError:
        rate = 0
    if not 0 < rate < 1:
        raise WorkbenchError(
            f"The error rate of {frame} is “{typed}”: give a number between 0 and 1, or nothing."
        )
    return rate


def built_in_classes(corpus: Corpus) -> dict[str, Mask]:
    """For each class, the word codes that are in it. VERB is the plain forms of verbs."""
    words = corpus.word.values
    as_verb = corpus.frequency("VERB") + corpus.frequency("AUX")
    verbs = np.flatnonzero(as_verb > corpus.lemma.counts / 4)
    return {
        "CAP": np.array([word[:1].isupper() and word != "I" for word in words], bool),
        "PUNC": corpus.word.table(".,;:!?"),
        "VERB": corpus.word.table(corpus.lemma.decode(verbs)),
    }
