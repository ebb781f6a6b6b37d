"""A noun's likely class, from the words that select it: what is eaten and ripe is food."""

from typing import NamedTuple

import numpy as np

from workbench.counting import ranks_in_groups, top
from workbench.models.selection.choice import choose_classes
from workbench.models.selection.classes import Classes
from workbench.models.selection.extraction import NAME, NOUN, SORTS
from workbench.models.selection.grammar import induced_id
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.wording import row_phrase
from workbench.models.taxonomy import wordnet
from workbench.tokens import Floats, Ints

SELECTORS = 60
FILLERS_EACH = 200
PEERS = 40
PEER_MASS = 100
SHOWN = 5


class Guess(NamedTuple):
    class_id: str
    share: float
    """How much of the evidence speaks for it."""
    nouns: list[str]
    """Those of the class that the same words select."""
    phrases: list[str]
    """The noun with the words that select it."""


def guess_classes(pairs: Pairs, classes: Classes, noun: int) -> list[Guess]:
    """The likeliest first. The noun's own senses, if it has any, are not looked at."""
    own = pairs.slots_of(noun)
    places, rows = pairs.rows(own)
    telling = _informativeness(pairs, own[places], rows) * (pairs.word[rows] % SORTS < NAME)
    best = top(telling, SELECTORS)
    best = best[telling[best] > 0]
    distinct, which = pairs.relations(own[places[best]])
    relations = [distinct[place] for place in which.tolist()]
    rows, words = rows[best], pairs.word[rows[best]].tolist()
    selecting = np.array(
        [pairs.slot(word, r.inverse().name) for word, r in zip(words, relations, strict=True)], int
    )

    selector, fillers = pairs.rows(selecting)
    filler = pairs.word[fillers]
    usable = (filler % SORTS == NOUN) & (filler != noun) & classes.senses.has(filler // SORTS)
    selector, fillers = selector[usable], fillers[usable]
    vote = _informativeness(pairs, selecting[selector], fillers)
    vote *= ranks_in_groups(selector, vote) < FILLERS_EACH
    vote *= (telling[best] / np.sqrt(np.bincount(selector, vote**2, len(best)) + 1))[selector]
    lemmas, peer = np.unique(pairs.word[fillers] // SORTS, return_inverse=True)
    votes = np.bincount(peer, vote)
    peers = top(votes, PEERS)
    peers = peers[votes[peers] > 0]
    if not len(peers):
        return []
    weight = votes[peers] / votes[peers].sum()
    choice = choose_classes(classes.senses, np.zeros_like(peers), lemmas[peers], PEER_MASS * weight)

    guesses = []
    for place, number in enumerate(choice.number.tolist()):
        members = choice.of_noun == place
        nouns = pairs.corpus.lemma.decode(lemmas[peers[members]][:SHOWN])
        support = np.bincount(selector, vote * np.isin(peer, peers[members]))
        phrases = [
            row_phrase(pairs, relations[each], noun, int(rows[each]))
            for each in top(support, min(SHOWN, int((support > 0).sum()))).tolist()
        ]
        class_id = wordnet().class_id(number) if number < len(wordnet()) else induced_id(nouns)
        guesses.append(Guess(class_id, float(weight[members].sum()), nouns, phrases))
    return sorted(guesses, key=lambda guess: -guess.share)


def _informativeness(pairs: Pairs, slots: Ints, rows: Ints) -> Floats:
    bits: Floats = np.log1p(pairs.count[rows]) * np.log2(pairs.lift(slots, rows)).clip(0)
    return bits
