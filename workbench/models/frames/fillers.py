"""Whether a slot takes "sb", "sth" or "doing sth", from the words that really fill it."""

from collections.abc import Sequence

import numpy as np

from workbench.corpus.store import Corpus
from workbench.models.frames.grammar import closed_class
from workbench.models.frames.notation import Filler
from workbench.models.taxonomy import wordnet
from workbench.tokens import Ints, Mask

PEOPLE, GROUPS = 18, 14
"""WordNet's lexicographer files."""
MOSTLY_PEOPLE, FEW_PEOPLE, MOSTLY_SELF = 0.7, 0.25, 0.6


def _filler_by_lemma(corpus: Corpus) -> Ints:
    """EITHER for what tells nothing: names, "them", and groups such as "company"."""
    filler = np.full(len(corpus.lemma.values), Filler.EITHER, np.int8)
    if corpus.language == "en":
        taxonomy = wordnet()
        nouns = np.flatnonzero(corpus.frequency("NOUN"))
        first = taxonomy.first_class(taxonomy.numbers(corpus.lemma.decode(nouns)))
        nouns, topic = nouns[first >= 0], taxonomy.topic[first[first >= 0]]
        filler[nouns[topic != GROUPS]] = Filler.THING
        filler[nouns[topic == PEOPLE]] = Filler.PERSON
    for name, kind in (
        ("person", Filler.PERSON),
        ("thing", Filler.THING),
        ("reflexive", Filler.SELF),
    ):
        filler[corpus.lemma.table(closed_class(corpus.language, name))] = kind
    return filler


def typical_fillers(
    corpus: Corpus, position: Ints, places: Ints, row: Ints, actions: Sequence[Mask]
) -> Ints:
    """A `Filler` for each row and noun slot. `actions` marks the gerunds of the last two slots."""
    by_lemma = _filler_by_lemma(corpus)
    size = len(actions[0])
    typical = np.zeros((size, places.shape[1]), np.int8)
    for slot, place in enumerate(places.T):
        filled = np.flatnonzero(place)
        filler = by_lemma[corpus.lemma.codes[position[filled] + place[filled]]]
        counts = np.bincount(row[filled] * len(Filler) + filler, minlength=size * len(Filler))
        _, things, people, selves, _ = counts.reshape(size, len(Filler)).T
        typical[:, slot] = np.select(
            [
                selves > MOSTLY_SELF * np.bincount(row[filled], minlength=size),
                people > MOSTLY_PEOPLE * (people + things),
                people < FEW_PEOPLE * (people + things),
            ],
            [Filler.SELF, Filler.PERSON, Filler.THING],
        )
    typical[:, -2:][np.transpose(actions)] = Filler.ACTION
    return typical
