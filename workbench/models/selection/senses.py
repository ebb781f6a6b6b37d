"""The senses of the corpus's nouns, and the classes that a sense may be shown under."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import expand, offsets_of, top
from workbench.models.selection.class_names import telling_classes
from workbench.models.selection.induced import induce
from workbench.models.taxonomy import wordnet
from workbench.models.vectors import WordVectors
from workbench.tokens import Floats, Ints, Mask

LEAST_COVERAGE = 0.6
"""If WordNet has less than this share of the noun tokens, all classes are induced."""
AMPLE_COVERAGE = 0.92
"""From here on, what WordNet lacks is mostly misspelt or mistagged, and forms no classes."""
GENERAL_MASS = 1000
"""A small corpus's P(c) leans on WordNet's own counts, as if they were so many fillers."""
RAREST_SENSE = 0.04
MOST_CLUSTERED = 8000
LEAST_CLUSTERED_FREQUENCY = 6


def wordnet_nouns(corpus: Corpus, lemmas: Ints) -> Ints:
    """Each lemma's number in WordNet, which knows English alone."""
    if corpus.language != "en":
        return np.full(len(lemmas), -1)
    return wordnet().numbers(corpus.lemma.decode(lemmas))


def gather_senses(corpus: Corpus, vectors: WordVectors, weight: Floats) -> Arrays:
    """What `Senses` reads. `weight` says how much each lemma counts as a filler of all slots.

    A noun that WordNet lacks has one sense, in induced classes. Those are numbered after WordNet's.
    """
    taxonomy, frequency = wordnet(), corpus.frequency("noun")
    nouns = np.flatnonzero(weight)
    numbers = wordnet_nouns(corpus, nouns)
    coverage = frequency[nouns[numbers >= 0]].sum() / max(frequency[nouns].sum(), 1)
    if coverage < LEAST_COVERAGE:
        numbers[:] = -1
    places, synsets, likelihood = likely_senses(numbers)
    sense, classes = telling_classes(synsets)

    lacking = nouns[(numbers < 0) & (frequency[nouns] >= LEAST_CLUSTERED_FREQUENCY)]
    lacking = lacking[vectors.rows(lacking, "noun") >= 0]
    lacking = lacking[top(frequency[lacking], MOST_CLUSTERED if coverage < AMPLE_COVERAGE else 0)]
    clusters = len(taxonomy) + induce(vectors.of(lacking, "noun"))
    induced = len(synsets) + np.repeat(np.arange(len(lacking)), clusters.shape[1])

    lemma = np.concatenate([nouns[places], lacking])
    likelihood = np.concatenate([likelihood, np.ones(len(lacking))])
    sense = np.concatenate([sense, induced])
    classes = np.concatenate([classes, clusters.ravel()])
    mass = weight[lemma] * likelihood
    prior = np.bincount(classes, mass[sense], len(taxonomy)).astype(float)
    general = GENERAL_MASS if len(synsets) else 0
    prior[: len(taxonomy)] += general * _general_prior()
    class_starts, order = offsets_of(sense, len(lemma)), np.argsort(lemma, kind="stable")
    return {
        "coverage": np.array([coverage]),
        "sense_starts": offsets_of(lemma, len(weight)).astype(np.int32),
        "sense_likelihood": likelihood[order],
        "sense_classes_from": class_starts[:-1][order],
        "sense_classes_to": class_starts[1:][order],
        "sense_classes": classes.astype(np.int32),
        "class_prior": prior / max(mass.sum() + general, 1),
    }


def _general_prior() -> Floats:
    taxonomy = wordnet()
    tagged = np.flatnonzero(taxonomy.sense_count)
    weight = np.sqrt(taxonomy.sense_count[tagged])
    sense, classes = telling_classes(taxonomy.sense_class[tagged])
    prior: Floats = np.bincount(classes, weight[sense], len(taxonomy)) / weight.sum()
    return prior


def likely_senses(numbers: Ints) -> tuple[Ints, Ints, Floats]:
    """The place in `numbers`, the class, and P(sense | noun), from WordNet's counts and order."""
    taxonomy = wordnet()
    places, senses = taxonomy.senses(numbers)
    rank = 1 + senses - taxonomy.sense_starts[numbers[places]]
    likelihood = (taxonomy.sense_count[senses] + 2 / rank) ** 0.75
    likelihood[taxonomy.sense_capitalised[senses]] /= 100
    likelihood /= np.bincount(places, likelihood)[places]
    likely = likelihood >= RAREST_SENSE
    return places[likely], taxonomy.sense_class[senses[likely]], likelihood[likely]


class Senses:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.coverage = float(arrays["coverage"][0])
        """The share of the corpus's noun tokens that WordNet has."""
        self.likelihood: Floats = arrays["sense_likelihood"]
        self.prior: Floats = arrays["class_prior"]
        """P(c), over the fillers of all slots."""

    def has(self, lemmas: Ints) -> Mask:
        starts = self._arrays["sense_starts"]
        found: Mask = starts[lemmas + 1] > starts[lemmas]
        return found

    def of(self, lemmas: Ints) -> tuple[Ints, Ints]:
        """The place in `lemmas`, and the sense."""
        starts = self._arrays["sense_starts"]
        return expand(starts[lemmas], starts[lemmas + 1])

    def mass(self, lemmas: Ints, weight: Floats) -> Floats:
        """For every class, the weight of these nouns that their senses put in it."""
        noun, senses = self.of(lemmas)
        sense, classes = self.classes(senses)
        shares = weight[noun] * self.likelihood[senses]
        return np.bincount(classes, shares[sense], len(self.prior)).astype(float, copy=False)

    def classes(self, senses: Ints) -> tuple[Ints, Ints]:
        """The place in `senses`, and the class."""
        starts, stops = self._arrays["sense_classes_from"], self._arrays["sense_classes_to"]
        places, rows = expand(starts[senses], stops[senses])
        return places, self._arrays["sense_classes"][rows]
