"""What a decision is about. Keys are made of words, so that they outlast a rebuild."""

from typing import NamedTuple

KINDS = ("frames", "attachment", "selection", "similarity", "compounds")
ENTRY = "entry"
"""The kind of a key that stands for a whole headword; its item is empty."""
SETTINGS = "settings"
"""The kind, and the field, for a model's method and options; the item is the model's kind."""

POS_TAGS = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}
POS_NAMES = {tag: name for name, tag in POS_TAGS.items()}
_POS_SPELLINGS = {
    **{name: pos for pos, tag in POS_TAGS.items() for name in (pos, tag.lower())},
    **{"n": "noun", "v": "verb", "vb": "verb", "a": "adjective"},
}

REJECT, UNSURE = "reject", "unsure"
ACCEPTING = {
    "frames": ("accept",),
    "attachment": ("verb", "noun", "either"),
    "selection": ("accept",),
    "similarity": ("accept", "synonym", "antonym", "broader", "narrower"),
    "compounds": ("left", "right", "either"),
}
VERDICTS = {kind: (*verdicts, REJECT, UNSURE) for kind, verdicts in ACCEPTING.items()}


def pos_spelt(typed: str) -> str | None:
    """The part of speech that someone means by "Noun", "v." or "ADJ"."""
    return _POS_SPELLINGS.get(typed.strip().lower().rstrip("."))


class Key(NamedTuple):
    kind: str
    headword: str
    pos: str
    item: str

    @classmethod
    def entry(cls, headword: str, pos: str) -> "Key":
        return cls(ENTRY, headword, pos, "")
