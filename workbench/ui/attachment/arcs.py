"""A sentence with both attachments drawn as arcs, and the counts behind λ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from workbench.corpus.lines import Lines, spell_out
from workbench.corpus.store import Corpus
from workbench.models.attachment.cases import SLOTS
from workbench.models.attachment.model import HeadCounts
from workbench.models.attachment.notation import Case, as_object
from workbench.models.attachment.phrases import nouns_before
from workbench.models.choice import SETTLED, probability
from workbench.ui.sketch import SMALL, Sketch
from workbench.ui.table import percent
from workbench.ui.theme import colours

RIVAL, GAP = "other noun", "…"
WORDS_AROUND = 30


class Word(NamedTuple):
    text: str
    """With the space after it, if there is one."""
    role: str = ""


@dataclass(frozen=True)
class Reading:
    case: Case
    score: float
    counts: Mapping[str, HeadCounts]


def sentence_of(corpus: Corpus, line: Lines) -> list[Word]:
    """The words of one line of evidence, with the slots and the other candidate nouns marked."""
    slots = line.slots[0].tolist()
    sentence = int(corpus.sentence_of(line.anchors)[0])
    start = max(int(corpus.sentence_starts[sentence]), min(slots) - WORDS_AROUND)
    stop = min(int(corpus.sentence_starts[sentence + 1]), max(slots) + WORDS_AROUND)
    roles = dict.fromkeys(nouns_before(corpus, slots[0]), RIVAL)
    roles |= zip(slots, SLOTS, strict=True)
    text, stretches = spell_out(corpus, start, stop)
    ends = [begin for begin, _ in stretches[1:]] + [len(text)]
    return [
        Word(text[begin:end], roles.get(position, ""))
        for position, ((begin, _), end) in enumerate(zip(stretches, ends, strict=True), start)
    ]


def _bare(case: Case) -> list[Word]:
    texts = (case.verb, as_object(case.noun), case.preposition, as_object(case.object))
    return [Word(f"{text} ", role) for text, role in zip(texts, Case._fields, strict=True)]


class Arcs(Sketch):
    def __init__(self) -> None:
        self._reading: Reading | None = None
        self._words: Sequence[Word] = ()
        super().__init__("Verb or noun?")

    def show_case(self, reading: Reading | None, words: Sequence[Word] = ()) -> None:
        """Without a sentence, the case's own four words are drawn."""
        self._reading, self._words = reading, words or (_bare(reading.case) if reading else ())
        self.renew(has_row=reading is not None)

    def draw(self, width: float, height: float) -> None:
        if self._reading is None:
            return
        line, score = self.measure().height(), self._reading.score
        rise = float(np.clip((height - 8.6 * line) / 2, 0.8 * line, 3 * line))
        baseline = rise + 1.9 * line
        places = self._write_sentence(width, baseline)
        verb = float(probability(np.nan_to_num(np.array(score))))
        start = next(x for role, x in places if role == "preposition")
        # The verb's arc goes over the sentence, as do those of other nouns; the noun's goes under.
        arcs = {"verb": (verb, -rise), RIVAL: (0.0, -rise / 2), "noun": (1 - verb, 0.7 * rise)}
        turn = np.linspace(0, np.pi, 40)
        for role, x in places:
            if role in arcs:
                (chance, reach), middle, colour = arcs[role], (start + x) / 2, _colour(role)
                gap = np.copysign(0.65 * line, reach)
                ys = baseline + gap + reach * np.sin(turn) ** 0.7
                self.stroke(middle + (start - x) / 2 * np.cos(turn), ys, colour, chance)
                if role != RIVAL:
                    text = role if np.isnan(score) else f"{role} {chance:.0%}"
                    y = baseline + reach + 1.9 * gap
                    self.write(text, middle, y, colour, size=SMALL, bold=chance > 0.5)
        self._write_counts(self._reading, width, baseline + 0.7 * rise + 2.7 * line)

    def _write_sentence(self, width: float, y: float) -> list[tuple[str, float]]:
        """Gives the middle of each marked word."""
        words = self._fitted(width - 8)
        widths = list(map(self._width, words))
        squeeze = min(1, (width - 8) / sum(widths))
        x, places = (width - squeeze * sum(widths)) / 2, []
        for word, wide in zip(words, widths, strict=True):
            text = word.text.rstrip()
            middle = x + squeeze * self._width(word._replace(text=text)) / 2
            room = squeeze * wide + 1
            self.write(text, middle, y, _colour(word.role), bold=word.role in SLOTS, room=room)
            places.append((word.role, middle))
            x += squeeze * wide
        return places

    def _fitted(self, room: float) -> list[Word]:
        """Unmarked words are left out until the rest fit: first those around the case."""
        words = list(self._words)
        marked = np.flatnonzero([word.role for word in words])
        places = np.arange(len(words))
        distance = abs(places[:, None] - marked).min(axis=1)
        distance += len(words) * ((places < marked[0]) | (places > marked[-1]))
        shown = _joined(words)
        for place in np.argsort(-distance, kind="stable")[: len(words) - len(marked)].tolist():
            if sum(map(self._width, shown)) <= room:
                break
            words[place] = Word("", GAP)
            shown = _joined(words)
        return shown

    def _width(self, word: Word) -> float:
        return self.measure(bold=word.role in SLOTS).horizontalAdvance(word.text)

    def _write_counts(self, reading: Reading, width: float, top: float) -> None:
        line, case, room = self.measure().height(), reading.case, width / len(reading.counts)
        for place, (side, counts) in enumerate(reading.counts.items()):
            x, seen = room * (place + 0.5), counts.with_preposition
            heading = f"{as_object(counts.counted_as)} + {case.preposition}"
            self.write(heading, x, top, _colour(side), bold=True, room=room)
            share = f" ({percent(seen / counts.total)})" if counts.total else ""
            facts = [f"{seen:,.1f}".removesuffix(".0") + f" of {counts.total:,.0f} uses{share}"]
            if counts.with_object is not None:
                facts.append(f"{counts.with_object:,.0f} with {counts.object_counted_as}")
            for number, fact in enumerate(facts, 1):
                self.write(fact, x, top + number * line, size=SMALL, room=room)
        self.write(_conclusion(reading.score), width / 2, top + 3.6 * line, bold=True, room=width)


def _joined(words: Sequence[Word]) -> list[Word]:
    """Each run of unmarked words as one, and each run of those left out as an ellipsis."""
    joined: list[Word] = []
    for role, run in groupby(words, lambda word: word.role):
        if role in ("", GAP):
            joined.append(Word(f"{GAP} " if role else "".join(word.text for word in run)))
        else:
            joined += run
    return joined


def _colour(role: str) -> str:
    """As in the lines of evidence."""
    return colours().nth(SLOTS.index(role)) if role in SLOTS else colours().muted


def _conclusion(score: float) -> str:
    if np.isnan(score):
        return "No evidence"
    side = "verb" if score > 0 else "noun"
    if abs(score) == SETTLED:
        return f"You gave it to the {side}"
    return f"λ = {score:+.2f}: the {side} is likelier" if score else "Either reading will do"
