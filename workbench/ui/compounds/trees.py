"""Both trees of a compound, each with the evidence for its pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.models.choice import SETTLED, probability
from workbench.models.compounds.model import Pair
from workbench.review.wording import plural
from workbench.ui.sketch import SMALL, Sketch
from workbench.ui.theme import colours

NO_EVIDENCE = "no evidence"


@dataclass(frozen=True)
class Bracketing:
    nouns: Sequence[str]
    score: float
    prediction: str
    is_odds: bool
    """Whether the score can be read as a probability."""
    pairs: Mapping[tuple[int, int], Pair]


def describe(pair: Pair) -> str:
    if pair.cosine is not None:
        return NO_EVIDENCE if np.isnan(pair.cosine) else f"cosine {pair.cosine:.2f}"
    facts = [plural(pair.times, "time")] if pair.times else []
    if pair.is_entry:
        facts.append("in WordNet")
    if pair.class_times and not pair.times:
        facts.append(f"unseen; classes {pair.class_times:,}")
    return ", ".join(facts) or NO_EVIDENCE


class Trees(Sketch):
    def __init__(self) -> None:
        self._shown: Bracketing | None = None
        super().__init__("Left or right?")

    def show_compound(self, bracketing: Bracketing | None) -> None:
        self._shown = bracketing
        self.renew(has_row=bracketing is not None)

    def draw(self, width: float, height: float) -> None:
        shown = self._shown
        if shown is None:
            return
        line = self.measure().height()
        left = float(probability(np.nan_to_num(np.array(shown.score))))
        baseline = min(max(height - 7 * line, 3.5 * line), 7 * line)
        for place, (side, chance) in enumerate((("left", left), ("right", 1 - left))):
            is_chosen = side == shown.prediction and not np.isnan(shown.score)
            colour = colours().accent if is_chosen else colours().muted
            middle, room = width * (1 + 2 * place) / 4, width / 2 - 12
            title = f"{side} {chance:.0%}" if shown.is_odds and not np.isnan(shown.score) else side
            self.write(title, middle, 0.6 * line, colour, bold=is_chosen)
            x1, x2, x3 = self._write_nouns(shown.nouns, middle, baseline, room)
            top, low = 1.4 * line, baseline - 0.7 * line
            fork, single = ((x1 + x2) / 2, x3) if side == "left" else ((x2 + x3) / 2, x1)
            other = x1 if side == "left" else x3
            strength, half = (0.9 if is_chosen else 0.3), (top + low) / 2
            self.stroke([fork, middle, single], [half, top, low], colour, strength)
            self.stroke([other, fork, x2], [low, half, low], colour, strength)

            y = baseline + 1.4 * line
            for (a, b), pair in shown.pairs.items():
                if ((a, b) == (0, 1)) == (side == "left"):
                    self.write(
                        f"{shown.nouns[a]} {shown.nouns[b]}", middle, y, bold=True, room=room
                    )
                    self.write(describe(pair), middle, y + 0.9 * line, size=SMALL, room=room)
                    y += 2 * line
        self.write(_conclusion(shown), width / 2, baseline + 5.8 * line, bold=True, room=width)

    def _write_nouns(
        self, nouns: Sequence[str], middle: float, y: float, room: float
    ) -> list[float]:
        """Gives the middle of each."""
        widths = np.array([self.measure().horizontalAdvance(noun) + 8 for noun in nouns])
        widths *= min(room / widths.sum(), 1.5)
        xs: list[float] = (middle - widths.sum() / 2 + widths.cumsum() - widths / 2).tolist()
        for place, (noun, x) in enumerate(zip(nouns, xs, strict=True)):
            self.write(noun, x, y, colours().nth(place), room=widths[place] - 3)
        return xs


def _conclusion(shown: Bracketing) -> str:
    if np.isnan(shown.score):
        return f"No evidence: {shown.prediction} is the default side"
    if abs(shown.score) == SETTLED:
        return f"You bracketed it {shown.prediction}"
    return f"It branches {shown.prediction}" if shown.score else "A tie, and ties go left"
