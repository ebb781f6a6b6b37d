"""What the window tells about a frame beyond its row: its fillers, its reasons, its spread."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.corpus.store import Corpus
from workbench.counting import top
from workbench.keys import Key
from workbench.models.frames.methods import Cued, Method
from workbench.models.frames.scoring import DOUBTFUL_WEIGHT
from workbench.models.model import Knowledge
from workbench.tokens import Ints, Mask

FILLERS_SHOWN = 6
LINES_ASKED = 20_000
MOST_GROUPS = 12


class Slot(NamedTuple):
    name: str
    fillers: list[tuple[str, float]]
    """The commonest words, each with its share of the lines that fill the slot."""


def slots_of(method: Method, key: Key, knowledge: Knowledge) -> list[Slot]:
    """Pronouns and the like tell little about a slot, so they get only the room that is left."""
    row, corpus = method.row(key), method.corpus
    if row < 0:
        return []
    lines = method.lines(row, LINES_ASKED)
    lines = lines[~np.isin(lines.anchors, knowledge.struck.get(key, []))]
    slots = []
    for name, positions in zip(lines.labels, lines.slots.T, strict=True):
        positions = positions[positions >= 0]
        if name not in ("verb", "particle", "preposition") and len(positions):
            content = corpus.pos.at(positions).among("NOUN", "PROPN", "VERB", "ADJ")
            lemmas, counts = np.unique(corpus.lemma.codes[positions[content]], return_counts=True)
            words = [(corpus.lemma.value(lemmas[n]), counts[n]) for n in top(counts, FILLERS_SHOWN)]
            forms, counts = np.unique(corpus.word.codes[positions[~content]], return_counts=True)
            others = top(counts, max(FILLERS_SHOWN - len(words), 1))
            words += [(corpus.word.value(forms[n]), counts[n]) for n in others]
            words.sort(key=lambda filler: -filler[1])
            slots.append(Slot(name, [(word, count / len(positions)) for word, count in words]))
    return slots


def reasons(method: Method, key: Key, knowledge: Knowledge) -> str:
    """The figures behind a row's score, in words."""
    row = method.row(key)
    if row < 0:
        return "The corpus has no line for this frame."
    totals = {name: int(column[row]) for name, column in method.totals(knowledge).items()}
    figures = {name: float(column[row]) for name, column in method.scores(knowledge).items()}
    count, uses = totals["count"], totals["uses"]
    if not count:
        return "All its lines have been struck out."
    if isinstance(method, Cued):
        chance = f"{figures['p']:.2g}" if figures["p"] > 1e-6 else "under one in a million"
        said = [
            f"The cue follows {count:,} of {uses:,} uses. If it only erred, at its rate of "
            f"{figures['error_rate']:.2%}, the chance of so many would be {chance}."
        ]
    else:
        evidence, expected = _amount(figures["evidence"]), _amount(figures["expected"])
        said = [
            f"Found in {count:,} of {uses:,} counted uses, {totals['clear']:,} of them clear. "
            f"That weighs {evidence}, against the {expected} "
            "that misparses and adjuncts alone would give."
        ]
        undiscounted = totals["clear"] + DOUBTFUL_WEIGHT * (count - totals["clear"])
        if figures["evidence"] < undiscounted and totals["documents"] < count / 2:
            said.append("Its lines crowd into few documents.")
    if abs(figures["prior"]) >= 0.05:
        change = "raise" if figures["prior"] > 0 else "lower"
        said.append(
            f"Your decisions or dictionary {change} the score by {abs(figures['prior']):.1f}."
        )
    return " ".join(said)


def _amount(lines: float) -> str:
    return f"{lines:,.0f}" if lines >= 10 else f"{lines:.1f}"


class Split(NamedTuple):
    """A verb's lines by frame and by some metadata of their documents."""

    groups: list[str]
    items: list[str]
    counts: Ints
    """A row a group, a column an item."""
    uses: Ints
    """The verb's uses in each group."""


def split_by(method: Method, verb: str, field: str, knowledge: Knowledge) -> Split:
    corpus, rows = method.corpus, method.rows_of(verb)
    names, group = document_groups(corpus, field)
    unstruck = method.unstruck(knowledge)
    counts = np.zeros((len(names), len(rows)), int)
    for column, row in enumerate(rows):
        counted: Mask | slice = unstruck.get(row, slice(None))
        positions = method.table["position"][method.span(row)][counted]
        counts[:, column] = np.bincount(group[corpus.document_of(positions)], minlength=len(names))
    uses = counts.sum(axis=1)
    if isinstance(method, Cued):
        everywhere = corpus.document_of(corpus.occurrences(verb, "verb"))
        uses = np.bincount(group[everywhere], minlength=len(names))
    items = [method.notations[method.table["frame"][row]] for row in rows]
    seen = np.flatnonzero(uses)
    return Split([names[n] for n in seen], items, counts[seen], uses[seen])


def document_groups(corpus: Corpus, field: str) -> tuple[list[str], Ints]:
    """Few enough groups for a chart, and each document's: runs of years, or the largest values."""
    typed = corpus.documents.metadata[field]
    values = sorted(set(typed) - {""})
    ordered = all(value[:1].isdigit() for value in values)
    if all(value.isdecimal() for value in values):
        values.sort(key=lambda value: (len(value), value))
    name_of = {value: value for value in values}
    if len(values) > MOST_GROUPS and ordered:
        for start, stop in pairwise(np.linspace(0, len(values), MOST_GROUPS + 1).astype(int)):
            run = values[start:stop]
            name_of |= dict.fromkeys(run, f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0])
    elif len(values) > MOST_GROUPS:
        size = dict.fromkeys(typed, 0)
        for value, tokens in zip(typed, np.diff(corpus.document_starts).tolist(), strict=True):
            size[value] += tokens
        values.sort(key=lambda value: -size[value])
        name_of |= dict.fromkeys(values[MOST_GROUPS - 1 :], "(others)")
    name_of[""] = "(none)"
    names = list(dict.fromkeys(name_of[value] for value in [*values, ""]))
    number = {name: place for place, name in enumerate(names)}
    return names, np.array([number[name_of[value]] for value in typed])
