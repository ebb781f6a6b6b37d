"""Derive the noun table in workbench/resources from WordNet 3.0's database files.

    python packaging/derive_taxonomy.py [FOLDER]

FOLDER is where Debian's wordnet-base puts them, unless given. Glosses are left out.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.tokens import Ints, pack_strings

RESOURCES = Path(__file__).parents[1] / "workbench" / "resources"
HYPERNYM, INSTANCE_OF = "@", "@i"
# The licence heads each database file, in numbered lines that start with two spaces.
LICENCE_INDENT = "  "


class Synset(NamedTuple):
    topic: int
    """The number of its lexicographer file."""
    words: list[tuple[str, int]]
    """As spelt, each with its lexical id."""
    parents: list[str]
    is_instance: bool


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text("ascii").splitlines():
        if not line.startswith(LICENCE_INDENT):
            yield line.partition("|")[0].split()


def read_synsets(folder: Path) -> dict[str, Synset]:
    synsets = {}
    for offset, topic, _, word_count, *rest in records(folder / "data.noun"):
        end = 2 * int(word_count, 16)
        words = [(rest[i], int(rest[i + 1], 16)) for i in range(0, end, 2)]
        pointers = list(zip(rest[end + 1 :: 4], rest[end + 2 :: 4], strict=True))
        parents = [target for kind, target in pointers if kind in (HYPERNYM, INSTANCE_OF)]
        is_instance = any(kind == INSTANCE_OF for kind, _ in pointers)
        synsets[offset] = Synset(int(topic), words, parents, is_instance)
    return synsets


def derive(folder: Path) -> dict[str, Any]:
    synsets = read_synsets(folder)
    number = {offset: n for n, offset in enumerate(synsets)}
    index = {row[0]: row[-int(row[2]) :] for row in records(folder / "index.noun")}
    nouns = sorted(index, key=spaced)
    noun_number = {noun: n for n, noun in enumerate(nouns)}
    tagged = {key: int(count) for key, _, count in records(folder / "cntlist.rev")}

    senses, counts, capitalised = [], [], []
    for noun in nouns:
        for offset in index[noun]:
            synset = synsets[offset]
            spellings = [(word, lex_id) for word, lex_id in synset.words if word.lower() == noun]
            senses.append(number[offset])
            counts.append(tagged.get(f"{noun}%1:{synset.topic:02}:{spellings[0][1]:02}::", 0))
            capitalised.append(all(word != noun for word, _ in spellings))

    classes = list(synsets.values())
    return {
        "nouns": pack_strings([spaced(noun) for noun in nouns]),
        "senses_per_noun": small([len(index[noun]) for noun in nouns]),
        "sense_class": small(senses),
        "sense_count": small(counts),
        "sense_capitalised": np.array(capitalised),
        "class_noun": small([noun_number[synset.words[0][0].lower()] for synset in classes]),
        "class_topic": small([synset.topic for synset in classes]),
        "class_is_instance": np.array([synset.is_instance for synset in classes]),
        "parents_per_class": small([len(synset.parents) for synset in classes]),
        "parent": small([number[parent] for synset in classes for parent in synset.parents]),
    }


def spaced(noun: str) -> str:
    return noun.replace("_", " ")


def small(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, np.min_scalar_type(max(numbers)))


def licence(folder: Path) -> str:
    lines = (folder / "data.noun").read_text("ascii").splitlines()
    heading = [line.strip() for line in lines if line.startswith(LICENCE_INDENT)]
    return "".join(line.partition(" ")[2] + "\n" for line in heading)


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive the noun table from WordNet 3.0.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/wordnet"))
    folder = parser.parse_args().folder
    if not (folder / "data.noun").is_file():
        parser.error(f"{folder} has no data.noun: install wordnet-base, or name its folder.")
    np.savez_compressed(RESOURCES / "wordnet-nouns.npz", **derive(folder))
    (RESOURCES / "wordnet-LICENSE.txt").write_text(licence(folder), "ascii")


if __name__ == "__main__":
    main()
