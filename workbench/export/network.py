"""Entries as formats with links want them: all side by side, and no link that leads nowhere."""

from collections import Counter
from collections.abc import Iterable, Sequence

from workbench.export.entry import Entry, Item, Lexicon, Sense, name_part

Tree = str | tuple["Tree", ...]


class Network:
    """Phrasal verbs and compounds are entries of their own, after the one that they stand in."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.entries: list[Entry] = []
        self.parents: dict[str, Entry] = {}
        """By the id of a phrasal verb or a compound."""
        self.compounds: dict[str, Item] = {}
        """By the id of a compound's entry."""
        for main in lexicon.entries:
            self.entries += main.with_subentries()
            self.parents.update((each.id, main) for each in main.subentries)
            for item in (item for each in main.with_subentries() for item in each.items):
                if item.kind == "compounds" and compound_id(item) not in self.compounds:
                    entry = Entry(compound_id(item), item.fact.value, "noun", [Sense(items=[item])])
                    entry.time = item.time
                    self.entries.append(entry)
                    self.parents[entry.id], self.compounds[entry.id] = main, item
        self.homographs = homograph_numbers(self.entries)
        self._by_word = {(entry.headword, entry.pos): entry for entry in lexicon.entries}
        self._related = {
            (entry.id, item.key): sense
            for entry in lexicon.entries
            for sense in entry.senses
            for item in sense.items
            if item.kind == "similarity"
        }

    def find(self, word: str, pos: str) -> Entry | None:
        return self._by_word.get((word, pos))

    def target(self, item: Item) -> tuple[Entry, Sense] | None:
        """The entry of a related word, and its sense that points back, or else its first."""
        entry = self.find(item.fact.value, item.fact.value_pos)
        return (entry, self._related.get((entry.id, item.key), entry.senses[0])) if entry else None

    def components(self, entry: Entry) -> list[Entry]:
        """Those words of a phrasal verb or compound that have entries, in order."""
        if entry.id not in self.parents:
            return []
        words = entry.headword.split() if entry.id in self.compounds else []
        found = [*filter(None, (self.find(word, "noun") for word in words)), self.parents[entry.id]]
        return list({each.id: each for each in found}.values())


def compound_id(item: Item) -> str:
    return f"compound.{name_part(item.fact.value)}"


def homograph_numbers(entries: Sequence[Entry]) -> dict[str, int]:
    """By id, for the entries that share their spelling with another."""
    spellings, seen, numbers = Counter(entry.headword for entry in entries), Counter[str](), {}
    for entry in entries:
        if spellings[entry.headword] > 1:
            seen[entry.headword] += 1
            numbers[entry.id] = seen[entry.headword]
    return numbers


def bracketing(compound: Item) -> Iterable[Tree]:
    """The parts of a compound; flat if either bracketing will do."""
    match compound.fact.value.split(), compound.fact.relation:
        case [first, second, third], "left":
            return (first, second), third
        case [first, second, third], "right":
            return first, (second, third)
    return compound.fact.value.split()
