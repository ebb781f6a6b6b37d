"""A frame as notation, `NP NP PP(on)`, and as a learner's dictionary has it, "advise sb on sth"."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from workbench.errors import WorkbenchError

COMPLEMENTS = ("", "S", "WH", "INF", "ING", "ADJ")
TEXTBOOK_FRAMES = ("NP NP", "NP S", "NP INF", "NP NP S", "NP NP INF", "NP NP NP")


class Filler(IntEnum):
    """What typically fills a noun slot."""

    EITHER = 0
    THING = 1
    PERSON = 2
    SELF = 3
    ACTION = 4
    THING_OR_ACTION = 5


FILLER_WORDS = ("sb/sth", "sth", "sb", "oneself", "doing sth", "(doing) sth")
UNKNOWN_FILLERS = (FILLER_WORDS[Filler.EITHER],) * 4
COMPLEMENT_WORDS = {
    "": "",
    "S": "that …",
    "WH": "what/how …",
    "INF": "to do sth",
    "ING": "doing sth",
    "ADJ": "+ adjective",
}
BARE_WORDS = COMPLEMENT_WORDS | {"INF": "do sth", "S": "+ speech"}
_SLOT = re.compile(r"\s*(?:(PP|PRT)\s*\(\s*([^()]*?)\s*\)|(NP|S|WH|INF|ING|ADJ)\b)[\s,+]*", re.I)


class Frame(NamedTuple):
    """The slots after the subject, in the order that the notation has them."""

    particle: str = ""
    objects: int = 0
    prepositions: tuple[str, ...] = ()
    complement: str = ""

    def __str__(self) -> str:
        particle = [f"PRT({self.particle})"] if self.particle else []
        phrases = [f"PP({word})" for word in self.prepositions]
        return " ".join(
            ["NP", *particle, *["NP"] * self.objects, *phrases, self.complement]
        ).strip()

    def label(
        self, verb: str, nouns: Sequence[str] = UNKNOWN_FILLERS, *, bare: bool = False
    ) -> str:
        """`nouns` are for two objects and then two prepositions; `bare` drops "to" or "that"."""
        words = [verb, *nouns[: self.objects]]
        words.insert(2, self.particle)
        words += [
            f"{word} {noun}" for word, noun in zip(self.prepositions, nouns[2:], strict=False)
        ]
        words.append((BARE_WORDS if bare else COMPLEMENT_WORDS)[self.complement])
        return " ".join(filter(None, words))

    def passive_label(self, participle: str, nouns: Sequence[str]) -> str:
        """ "be based on sth", for a frame that is hardly used in the active."""
        promoted = self._replace(objects=self.objects - 1)
        return promoted.label(f"be {participle}", [nouns[1], *nouns[1:]])


def shape_of(notation: str) -> str:
    """The notation without the words in brackets."""
    return re.sub(r"\([^()]*\)", "", notation)


@lru_cache(maxsize=50_000)
def parse_frame(typed: str) -> Frame:
    """Read notation in any letter case, and with the particle in any place."""
    slots = [((a or b).upper(), word.lower()) for a, word, b in _SLOT.findall(typed)]
    names = [name for name, _ in slots]
    order = " ".join(name for name in names if name != "PRT")
    if (
        _SLOT.sub("", typed)
        or not re.fullmatch(r"NP( NP){0,2}( PP){0,2}( (S|WH|INF|ING|ADJ))?", order)
        or names.count("PRT") > 1
        or not all(word for name, word in slots if name in ("PP", "PRT"))
    ):
        raise WorkbenchError(
            f"“{typed}” is not a frame: write NP for the subject, then any of PRT(word), NP, "
            "PP(word) and one of S, WH, INF, ING or ADJ, as in “NP NP PP(to)”."
        )
    return Frame(
        dict(slots).get("PRT", ""),
        names.count("NP") - 1,
        tuple(word for name, word in slots if name == "PP"),
        order.rpartition(" ")[2] if order.endswith(COMPLEMENTS[1:]) else "",
    )
