"""Resnik's model over the corpus: every WordNet class of a slot, with its association."""

from typing import NamedTuple

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import expand, find, offsets_of, run_starts
from workbench.models.selection import resnik
from workbench.models.selection.classes import batches
from workbench.models.selection.counts import PAIRS
from workbench.models.selection.extraction import SORTS
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.senses import wordnet_nouns
from workbench.models.table import Table
from workbench.models.taxonomy import wordnet
from workbench.tokens import Floats, Ints, pack_strings, unpack_strings


def class_priors(corpus: Corpus, pair_arrays: Arrays) -> Arrays:
    """The classes of each lemma, and P(c) for each relation. Classes are numbered anew."""
    pairs, taxonomy, size = Pairs(corpus, pair_arrays), wordnet(), len(corpus.lemma.values)
    nouns = np.flatnonzero(pair_arrays["as_dependent"][::SORTS] + pair_arrays["as_head"][::SORTS])
    places, classes = taxonomy.classes(wordnet_nouns(corpus, nouns))
    numbers, classes = np.unique(classes, return_inverse=True)
    starts = offsets_of(nouns[places], size)

    slots = pairs.with_classes(np.arange(len(pairs.slot_key)))
    keys = pairs.relation_key(slots)
    order = np.argsort(keys, kind="stable")
    relations, firsts = np.unique(keys[order], return_index=True)
    prior_keys, priors = [np.empty(0, np.int64)], [np.empty(0)]
    for relation, its_slots in zip(relations, np.split(slots[order], firsts[1:]), strict=False):
        _, rows = pairs.noun_rows(its_slots)
        lemmas, which = np.unique(pairs.word[rows] // SORTS, return_inverse=True)
        noun, links = _links(starts, lemmas)
        split = resnik.split_counts(np.bincount(which, pairs.count[rows]), noun)
        seen, which = np.unique(classes[links], return_inverse=True)
        prior_keys.append(relation * len(numbers) + seen)
        priors.append(np.bincount(which, split) / max(split.sum(), 1e-9))
    return {
        "numbers": numbers,
        "ids": pack_strings([taxonomy.class_id(number) for number in numbers.tolist()]),
        "lemma_starts": starts,
        "lemma_classes": classes.astype(np.int32),
        "prior_key": np.concatenate(prior_keys),
        "prior": np.concatenate(priors),
    }


RESNIK = Table("selection-resnik", class_priors, needs=(PAIRS,))


class Ranked(NamedTuple):
    """Each array has an item a class in a slot, sorted by both."""

    slot: Ints
    index: Ints  # type: ignore[assignment]
    """The class's place in `Ranking.ids`."""
    tokens: Ints
    """The fillers that are in the class."""
    p_c_given_v: Floats
    p_c: Floats
    association: Floats
    strength: Floats
    leaders: Ints
    """The rows of its commonest nouns, a column each; -1 where there are no more."""


class Ranking:
    LEADERS = 3

    def __init__(self, pairs: Pairs, arrays: Arrays) -> None:
        self._pairs, self._arrays = pairs, arrays
        self.numbers: Ints = arrays["numbers"]
        """WordNet's number for each class that has a noun of the corpus."""
        self.ids = unpack_strings(arrays["ids"])

    def classes(self, lemmas: Ints) -> tuple[Ints, Ints]:
        """The place in `lemmas`, and the class's index."""
        noun, links = _links(self._arrays["lemma_starts"], lemmas)
        return noun, self._arrays["lemma_classes"][links]

    def prior(self, slots: Ints, index: Ints) -> Floats:
        keys = self._pairs.relation_key(slots) * len(self.ids) + index
        prior: Floats = self._arrays["prior"][self._arrays["prior_key"].searchsorted(keys)]
        return prior

    def rank(self, slots: Ints) -> Ranked:
        parts = [self._rank(batch) for batch in batches(self._pairs, slots)]
        return Ranked(*map(np.concatenate, zip(*parts, strict=True)))

    def noun_association(self, ranked: Ranked, noun: str) -> tuple[float, str]:
        """A(v,n) in one slot's ranking, and the class that gives it, for any noun."""
        taxonomy = wordnet()
        _, numbers = taxonomy.classes(taxonomy.numbers([noun]))
        if not len(numbers) or np.isnan(ranked.association).all():
            return np.nan, ""
        places = find(self.numbers[ranked.index], numbers)
        of_classes = np.where(places >= 0, ranked.association[places], 0)
        best = taxonomy.class_id(numbers[of_classes.argmax()])
        return resnik.noun_association(of_classes), best

    def _rank(self, slots: Ints) -> Ranked:
        pairs = self._pairs
        places, rows = pairs.noun_rows(slots)
        commonest = np.argsort(-pairs.count[rows], kind="stable")
        places, rows = places[commonest], rows[commonest]
        counts = pairs.count[rows]
        noun, index = self.classes(pairs.word[rows] // SORTS)
        width = len(rows) + 1
        cells, noun = np.divmod(
            np.sort((places[noun] * len(self.ids) + index) * width + noun), width
        )
        firsts = run_starts(cells)
        v, index = np.divmod(cells[firsts], max(len(self.ids), 1))

        joint = np.add.reduceat(resnik.split_counts(counts, noun), firsts)
        p_c_given_v, p_c = joint / np.bincount(v, joint)[v], self.prior(slots[v], index)
        strength, association = resnik.preference(v, p_c_given_v, p_c)

        leaders = firsts[:, None] + np.arange(self.LEADERS)
        within = leaders < np.append(firsts[1:], len(cells))[: len(firsts), None]
        leaders = np.where(within, rows[noun[leaders * within]], -1)
        tokens = np.add.reduceat(counts[noun], firsts)
        return Ranked(slots[v], index, tokens, p_c_given_v, p_c, association, strength[v], leaders)


def _links(starts: Ints, lemmas: Ints) -> tuple[Ints, Ints]:
    return expand(starts[lemmas], starts[lemmas + 1])
