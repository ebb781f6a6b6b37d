"""The relations of a word sketch, as seen from the headword, and the notation of items.

An item is "relation: filler". The filler is a word, a WordNet class ("food.n.01"), or a class
induced from the corpus, which is known by its nouns ("{apple, bread, cake}").
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.models.taxonomy import CLASS_ID

AND_OR = "and/or"
# Any word or two may be a preposition, but for a slip in the name of another relation.
PREPOSITION = re.compile(r"(?!.*(?:obj|subj|modif|amod))[^\W\d_]+'?(?: [^\W\d_]+)?")
GOVERNORS = ("verb", "noun", "adjective")
"""The parts of speech that take a preposition."""


class Link(NamedTuple):
    """A relation between a head and a dependent: its name and heading from either end."""

    head: str
    dependent: str
    name: str
    heading: str
    inverse: str
    inverse_heading: str


# A headword's relations are shown in this order. {} stands for the headword.
LINKS = (
    Link("noun", "adjective", "modifier", "adjectives with {}", "modifies", "nouns with {}"),
    Link("verb", "noun", "object", "objects of {}", "object of", "verbs with {} as object"),
    Link("verb", "noun", "subject", "subjects of {}", "subject of", "verbs with {} as subject"),
    Link("verb", "adverb", "modifier", "adverbs with {}", "modifies verb", "verbs with {}"),
    Link(
        *("verb", "noun", "indirect object", "indirect objects of {}"),
        *("indirect object of", "verbs with {} as indirect object"),
    ),
    Link("noun", "noun", "noun modifier", "nouns that modify {}", "modifies", "nouns after {}"),
    Link(
        *("adjective", "adverb", "modifier", "adverbs with {}"),
        *("modifies adjective", "adjectives with {}"),
    ),
    Link("adjective", "noun", "subject", "who or what is {}", "predicate", "{} is …"),
    Link(
        "verb", "adjective", "complement", "adjectives after {}", "complement of", "verbs before {}"
    ),
    Link(
        "adverb", "adverb", "modifier", "adverbs before {}", "modifies adverb", "adverbs after {}"
    ),
    Link("noun", "noun", "possessor", "whose {}", "possessor of", "{}'s …"),
    *(
        Link(pos, pos, AND_OR, "{} and/or …", AND_OR, "{} and/or …")
        for pos in ("noun", "verb", "adjective", "adverb")
    ),
)


class Relation(NamedTuple):
    name: str
    pos: str
    """The headword's part of speech."""
    filler: str
    """The collocate's."""
    link: Link
    order: int

    @property
    def from_head(self) -> bool:
        return self.name == self.link.name and self.pos == self.link.head

    @property
    def is_preposition(self) -> bool:
        return self.order >= len(LINKS)

    @property
    def has_classes(self) -> bool:
        """Whether the headword selects nouns here. Beside another noun, a noun selects little."""
        return self.filler == "noun" and (self.pos != "noun" or self.name == self.link.name)

    def heading(self, headword: str) -> str:
        """In a lexicographer's words: "objects of eat", "rely on …"."""
        return (self.link.heading if self.from_head else self.link.inverse_heading).format(headword)

    def inverse(self) -> "Relation":
        name = self.link.inverse if self.from_head else self.link.name
        return self._replace(name=name, pos=self.filler, filler=self.pos)


def preposition_link(head: str, preposition: str) -> Link:
    return Link(
        *(head, "noun", preposition, f"{{}} {preposition} …"),
        *(f"{head} + {preposition}", f"{head} + {preposition} {{}}"),
    )


@lru_cache(maxsize=10_000)
def relation_of(pos: str, name: str) -> Relation | None:
    """None if a headword of this part of speech can have no such relation."""
    for order, link in enumerate(LINKS):
        if (link.head, link.name) == (pos, name):
            return Relation(name, pos, link.dependent, link, order)
        if (link.dependent, link.inverse) == (pos, name):
            return Relation(name, pos, link.head, link, order)
    if any(name in (link.name, link.inverse) for link in LINKS):
        return None
    if pos in GOVERNORS and PREPOSITION.fullmatch(name):
        return Relation(name, pos, "noun", preposition_link(pos, name), len(LINKS))
    head, _, preposition = name.partition(" + ")
    if pos == "noun" and head in GOVERNORS and PREPOSITION.fullmatch(preposition):
        return Relation(name, pos, head, preposition_link(head, preposition), len(LINKS) + 1)
    return None


class Item(NamedTuple):
    relation: Relation
    filler: str

    def __str__(self) -> str:
        return f"{self.relation.name}: {self.filler}"

    @property
    def is_wordnet(self) -> bool:
        return CLASS_ID.fullmatch(self.filler) is not None

    @property
    def is_induced(self) -> bool:
        return self.filler.startswith("{") and self.filler.endswith("}")

    @property
    def is_class(self) -> bool:
        return self.is_wordnet or self.is_induced

    @property
    def words(self) -> list[str]:
        """The words that the filler names."""
        if self.is_induced:
            return [noun.strip() for noun in self.filler[1:-1].split(",") if noun.strip()]
        return [] if self.is_wordnet else [self.filler]


def induced_id(nouns: Iterable[str]) -> str:
    return "{" + ", ".join(sorted(set(nouns))) + "}"


def item_of(pos: str, text: str) -> Item | None:
    name, _, filler = text.partition(":")
    relation = relation_of(pos, relation_as_typed(name))
    return Item(relation, filler.strip()) if relation and filler.strip("{}, ") else None


def relation_as_typed(name: str) -> str:
    return " ".join(name.lower().replace("+", " + ").split())


def relation_names(pos: str) -> list[str]:
    """The relations that a headword may have, prepositions aside."""
    ends = [
        end for link in LINKS for end in ((link.head, link.name), (link.dependent, link.inverse))
    ]
    return list(dict.fromkeys(name for owner, name in ends if owner == pos))


def checked_item(pos: str, text: str) -> Item:
    item = item_of(pos, text)
    if item is None:
        names = relation_names(pos) + ["a preposition"] * (pos in GOVERNORS)
        raise WorkbenchError(
            f"“{text}” is no selection item of this {pos}: write a relation "
            f"({', '.join(names)}), a colon, and then a word or a class."
        )
    return item
