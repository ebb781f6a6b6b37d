"""The key, sign and meaning of each verdict."""

from typing import NamedTuple

from workbench.keys import ACCEPTING, REJECT, UNSURE, VERDICTS


class Wording(NamedTuple):
    letter: str
    meaning: str


WORDINGS = {
    "accept": Wording("A", "It belongs in the lexicon"),
    "verb": Wording("V", "The phrase goes with the verb"),
    "noun": Wording("N", "The phrase goes with the noun"),
    "left": Wording("L", "The first two words belong together"),
    "right": Wording("G", "The last two words belong together"),
    "either": Wording("E", "Both readings are possible"),
    "synonym": Wording("S", "It means the same"),
    "antonym": Wording("O", "It means the opposite"),
    "broader": Wording("B", "It is a more general word"),
    "narrower": Wording("N", "It is a more specific word"),
    REJECT: Wording("R", "It does not belong in the lexicon"),
    UNSURE: Wording("U", "Come back to it later"),
}


def verdict_for(kind: str, typed: str) -> str | None:
    """By its letter, or by its number among the accepting verdicts."""
    numbered = {str(number): verdict for number, verdict in enumerate(ACCEPTING[kind], 1)}
    lettered = {WORDINGS[verdict].letter: verdict for verdict in VERDICTS[kind]}
    return (numbered | lettered).get(typed.upper())


def sign(verdict: str) -> str:
    return {REJECT: "✕", UNSURE: "?"}.get(verdict, "✓")
