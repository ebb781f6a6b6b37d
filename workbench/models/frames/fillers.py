"""Whether a slot takes "sb", "sth" or "doing sth", from the words that really fill it."""

from collections.abc import Sequence

import numpy as np

from workbench.corpus.store import Corpus
from workbench.models.frames.grammar import closed_class
from workbench.models.frames.notation import Filler
from workbench.models.taxonomy import wordnet
from workbench.tokens import Floats, Ints, Mask

PEOPLE, GROUPS = 18, 14
"""WordNet's lexicographer files."""
MOSTLY_PEOPLE, FEW_PEOPLE, MOSTLY_SELF = 0.77, 0.28, 0.6
SOME_ACTIONS, MOSTLY_ACTIONS = 0.2, 0.7


def _filler_by_lemma(corpus: Corpus) -> Ints:
    """EITHER for what may be people: names, "them", and groups such as "company"."""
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


def _set_words(corpus: Corpus, nouns: Ints, row: Ints, count: Ints) -> tuple[Ints, Ints]:
    """The rows in which one common noun fills most lines, and its word."""
    common = corpus.pos.table(["NOUN"])[corpus.pos.codes[nouns]]
    words = len(corpus.word.values)
    keys = row[common].astype(np.int64) * words + corpus.word.codes[nouns[common]]
    keys, lines = np.unique(keys, return_counts=True)
    return np.divmod(keys[2 * lines > count[keys // words]], words)


def typical_fillers(
    corpus: Corpus,
    position: Ints,
    places: Ints,
    row: Ints,
    actions: Sequence[Floats],
    idiomatic: Mask,
) -> Ints:
    """For each row and noun slot a `Filler`, or `~code` of a set word ("take *care* of sth").

    `places` has two objects and then two prepositions' objects. `actions` has each row's
    share of gerunds after its prepositions; `idiomatic` marks the rows that may have a set word.
    """
    by_lemma = _filler_by_lemma(corpus)
    size = len(actions[0])
    typical = np.zeros((size, places.shape[1]), np.int32)
    count = np.bincount(row)
    for slot, place in enumerate(places.T):
        filled = np.flatnonzero(place)
        filler = by_lemma[corpus.lemma.codes[position[filled] + place[filled]]]
        counts = np.bincount(row[filled] * len(Filler) + filler, minlength=size * len(Filler))
        unknown, things, people, selves, *_ = counts.reshape(size, len(Filler)).T
        # Names and groups are "sb" where people stand too: "advise the board", not "found a firm".
        people = people + np.minimum(unknown, people)
        typical[:, slot] = np.select(
            [
                selves > MOSTLY_SELF * np.bincount(row[filled], minlength=size),
                people > MOSTLY_PEOPLE * (people + things),
                people < FEW_PEOPLE * (people + things),
            ],
            [Filler.SELF, Filler.PERSON, Filler.THING],
        )
        # Only a noun without an article can stand in the label as it is.
        filled = filled[idiomatic[row[filled]]]
        nouns = position[filled] + place[filled]
        before = corpus.pos.codes[nouns - 1]
        bare = corpus.pos.table(["ADP" if slot >= 2 else "VERB"])[before]
        rows, words = _set_words(corpus, nouns[bare], row[filled[bare]], count)
        typical[rows, slot] = ~words
    typical[:, -2:][np.transpose(actions) > SOME_ACTIONS] = Filler.THING_OR_ACTION
    typical[:, -2:][np.transpose(actions) > MOSTLY_ACTIONS] = Filler.ACTION
    return typical
