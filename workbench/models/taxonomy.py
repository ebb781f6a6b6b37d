"""WordNet 3.0's nouns and the classes above them, from the table in `resources`.

Nouns and classes are numbers here. Only a class's id, such as "food.n.01", belongs in a key.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from workbench.arrays import Arrays
from workbench.counting import expand, find_string, run_starts
from workbench.tokens import Ints, Mask, unpack_strings

CLASS_ID = re.compile(r"(\S+)\.n\.([0-9]{1,3})", re.IGNORECASE)


class Taxonomy:
    def __init__(self, arrays: Arrays) -> None:
        self.nouns = unpack_strings(arrays["nouns"])
        """Sorted, in lower case, with spaces between the words of "ice cream"."""
        self.sense_starts = _starts(arrays["senses_per_noun"])
        """Noun n has the senses from `sense_starts[n]` up to the next, the commonest first."""
        self.sense_class: Ints = arrays["sense_class"].astype(np.int64)
        self.sense_count: Ints = arrays["sense_count"].astype(np.int64)
        """How often each sense was seen in WordNet's tagged texts."""
        self.sense_capitalised: Mask = arrays["sense_capitalised"]
        self.topic: Ints = arrays["class_topic"]
        """Each class's lexicographer file, from 3 to 28: 5 is animals, 13 food, 18 people."""
        self.is_instance: Mask = arrays["class_is_instance"]
        self._class_noun = arrays["class_noun"]
        self._parent_starts = _starts(arrays["parents_per_class"])
        self._parent = arrays["parent"].astype(np.int64)

    def __len__(self) -> int:
        """The number of classes."""
        return len(self.topic)

    def __contains__(self, noun: str) -> bool:
        return self.noun(noun) >= 0

    def noun(self, word: str) -> int:
        """The number of a noun or of a multiword entry, in any letter case; -1 if there is none."""
        return find_string(self.nouns, word.lower())

    def numbers(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self.noun, words), np.int64)

    def senses(self, nouns: Ints) -> tuple[Ints, Ints]:
        """Every sense of some nouns: the noun's place in `nouns`, and the sense. -1 has none."""
        known = np.flatnonzero(nouns >= 0)
        starts = self.sense_starts
        places, senses = expand(starts[nouns[known]], starts[nouns[known] + 1])
        return known[places], senses

    def first_class(self, nouns: Ints) -> Ints:
        """The class of each noun's commonest sense; -1 for -1."""
        return np.where(nouns >= 0, self.sense_class[self.sense_starts[nouns.clip(0)]], -1)

    def parents(self, classes: Ints) -> tuple[Ints, Ints]:
        """The classes straight above some classes: the place in `classes`, and the parent."""
        places, links = expand(self._parent_starts[classes], self._parent_starts[classes + 1])
        return places, self._parent[links]

    def ancestors(self, classes: Ints) -> tuple[Ints, Ints]:
        """Each class and all above it, once: the place in `classes`, in order, and the ancestor."""
        return self._closure(np.arange(len(classes)), classes)

    def classes(self, nouns: Ints) -> tuple[Ints, Ints]:
        """All classes that contain some nouns, ancestors included: the place, and the class."""
        places, senses = self.senses(nouns)
        return self._closure(places, self.sense_class[senses])

    @cached_property
    def first_parent(self) -> Ints:
        """For each class, the one above it that makes the hierarchy a tree; -1 for the root."""
        starts = self._parent_starts
        return np.where(np.diff(starts) > 0, self._parent.take(starts[:-1], mode="clip"), -1)

    def name(self, number: int) -> str:
        """A class's first noun: "food"."""
        return self.nouns[int(self._class_noun[number])]

    def class_id(self, number: int) -> str:
        """As WordNet's users write it: "food.n.01", "ice_cream.n.01"."""
        sense = self._classes_of(int(self._class_noun[number])).index(number) + 1
        return f"{self.name(number).replace(' ', '_')}.n.{sense:02}"

    def class_number(self, class_id: str) -> int:
        """The class with this id, or with this sense of any of its nouns; -1 if there is none."""
        match = CLASS_ID.fullmatch(class_id.lower())
        noun = self.noun(match[1].replace("_", " ")) if match else -1
        if not match or noun < 0:
            return -1
        classes = self._classes_of(noun)
        return classes[int(match[2]) - 1] if 0 < int(match[2]) <= len(classes) else -1

    def _classes_of(self, noun: int) -> list[int]:
        start, stop = self.sense_starts[noun : noun + 2]
        classes: list[int] = self.sense_class[start:stop].tolist()
        return classes

    def _closure(self, places: Ints, classes: Ints) -> tuple[Ints, Ints]:
        levels = [places * len(self) + classes]
        while len(classes):
            rows, classes = self.parents(classes)
            places = places[rows]
            levels.append(places * len(self) + classes)
        pairs = np.sort(np.concatenate(levels))
        return np.divmod(pairs[run_starts(pairs)], len(self))


@cache
def wordnet() -> Taxonomy:
    table = files("workbench.resources") / "wordnet-nouns.npz"
    with table.open("rb") as stream, np.load(stream) as arrays:
        return Taxonomy(arrays)


def _starts(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
