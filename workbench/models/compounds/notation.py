"""Keys for compounds: the item is the three nouns, and the headword the last of them."""

from collections.abc import Sequence

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import Key

KIND = "compounds"


def key_of(nouns: Sequence[str]) -> Key:
    return Key(KIND, nouns[-1], "noun", " ".join(nouns))


def bracket(nouns: Sequence[str], side: str) -> str:
    first, second, third = nouns
    if side == "left":
        return f"[[{first} {second}] {third}]"
    return f"[{first} [{second} {third}]]" if side == "right" else f"[{first} {second} {third}]"


def normalise(key: Key, lemmatise: Lemmatiser) -> Key:
    nouns = [lemmatise(word, "noun") for word in key.item.split()]
    if len(nouns) != 3 or "[" in key.item:
        raise WorkbenchError(
            f"“{key.item}” is no compound of three nouns: write them without brackets, "
            "as in “door bell manufacturer”."
        )
    if (lemmatise(key.headword, "noun"), key.pos) != (nouns[-1], "noun"):
        raise WorkbenchError(
            f"“{key.item}” belongs under its last noun: make the headword “{nouns[-1]}” "
            "and pos “noun”."
        )
    return key_of(nouns)
