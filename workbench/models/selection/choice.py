"""Choosing a few classes that describe a list of nouns and do not repeat each other.

Resnik's ranking repeats one chain (food, matter, substance), and lets one noun's stray senses in.
Here each noun's sense is first estimated from the *other* nouns. Then the class with the highest
P(c|v) log [ P(c|v) / P(c) ] is taken and its nouns are removed, again and again.
"""

from typing import NamedTuple

import numpy as np

from workbench.counting import run_starts
from workbench.models.selection.senses import Senses
from workbench.tokens import Floats, Ints, Mask

MOST_CLASSES = 8
LEAST_NOUNS = 3
LEAST_SHARE = 0.025
LEAST_LIFT = 3
LEAST_GAIN = 10.0
"""In bits, summed over the class's nouns: less arises by chance."""
SENSE_ROUNDS = 2
SMOOTHING = 1.5
SURE_SENSE = 0.5
NEARLY_ALL, ALL = 0.75, 0.999


class Choice(NamedTuple):
    """The first array has an item a noun, the others an item a chosen class."""

    of_noun: Ints
    """The place of the noun's class in the other arrays, or -1."""
    group: Ints
    number: Ints
    gain: Floats


def choose_classes(senses: Senses, group: Ints, lemma: Ints, weight: Floats) -> Choice:
    """Each group of weighted nouns gets its own classes. They come by group, the best first."""
    total = np.bincount(group, weight).astype(float)
    noun_of_sense, sense = senses.of(lemma)
    link_sense, number = senses.classes(sense)

    # A cell is a class in a group; a member is a noun in a cell; a link is one sense of a member.
    width = len(sense) + 1
    keys = (group[noun_of_sense].astype(np.int64) * len(senses.prior))[link_sense] + number
    keys = np.sort(keys * width + link_sense)
    keys, link_sense = np.divmod(keys, width)
    # Most cells have too few links to matter, to the choice or to a sense.
    sizes = np.diff(run_starts(keys), append=len(keys))
    kept = np.repeat(sizes >= LEAST_NOUNS, sizes)
    keys, link_sense = keys[kept], link_sense[kept]
    members = run_starts(keys * width + noun_of_sense[link_sense])
    noun, cells = noun_of_sense[link_sense[members]], run_starts(keys[members])
    link_member, cell = _run_numbers(members, len(keys)), _run_numbers(cells, len(members))
    cell_group, cell_number = np.divmod(keys[members[cells]], len(senses.prior))
    expected = total[cell_group] * senses.prior[cell_number]

    likelihood = posterior = senses.likelihood[sense]
    for _ in range(SENSE_ROUNDS):
        own = weight[noun] * np.bincount(link_member, posterior[link_sense])
        others = np.bincount(cell, own)[cell] - own
        support = np.ones(len(sense))
        lift = (others + SMOOTHING) / (expected[cell] + SMOOTHING)
        np.maximum.at(support, link_sense, lift[link_member])
        posterior = likelihood * support
        posterior /= np.bincount(noun_of_sense, posterior)[noun_of_sense]
    belongs = np.bincount(link_member, posterior[link_sense]) > SURE_SENSE
    noun, cell = noun[belongs], cell[belongs]

    cell_of_noun, gains = _take_greedily(noun, cell, weight, cell_group, expected, total)

    chosen = np.flatnonzero(gains)
    chosen = chosen[np.lexsort((-gains[chosen], cell_group[chosen]))]
    place = np.full(len(cells) + 1, -1)
    place[chosen] = np.arange(len(chosen))
    return Choice(place[cell_of_noun], cell_group[chosen], cell_number[chosen], gains[chosen])


def _take_greedily(
    noun: Ints, cell: Ints, weight: Floats, group: Ints, expected: Floats, total: Floats
) -> tuple[Ints, Floats]:
    """`noun` and `cell` are memberships. Gives each noun's cell, and each cell's gain if taken."""
    size = len(group)
    cell_of_noun, gains = np.full(len(weight), -1), np.zeros(size)
    least = np.maximum(LEAST_SHARE * total[group], LEAST_LIFT * expected)

    def best_of(cells: Ints, merit: Floats) -> Ints:
        cells = cells[np.lexsort((-merit[cells], group[cells]))]
        return cells[run_starts(group[cells])]

    def holding(cells: Ints, share: float) -> Mask:
        """The cells that have such a share of the nouns of their group's cell among `cells`."""
        named, inside = np.zeros(size, bool), np.zeros(len(weight), bool)
        named[cells] = True
        inside[noun[named[cell]]] = True
        held = np.bincount(cell, (weight * inside)[noun], size)
        whole = np.bincount(group[cells], held[cells], len(total))
        enough: Mask = held > share * whole[group]
        return enough

    for _ in range(MOST_CLASSES):
        mass = np.bincount(cell, weight[noun], size)
        able = (np.bincount(cell, minlength=size) >= LEAST_NOUNS) & (mass >= least)
        gain = np.zeros(size)
        gain[able] = mass[able] * np.log2(mass[able] / expected[able])
        able &= gain >= LEAST_GAIN
        if not able.any():
            break
        # "Clothing" says more than "covering", if it has nearly the same nouns.
        best = best_of(np.flatnonzero(able), gain)
        best = best_of(np.flatnonzero(able & holding(best, NEARLY_ALL)), -expected)
        gains[best] = gain[best]
        taken = gains[cell] > 0
        cell_of_noun[noun[taken]] = cell[taken]
        # The classes above a chosen one would only repeat it.
        left = (able & ~holding(best, ALL))[cell] & (cell_of_noun[noun] < 0)
        noun, cell = noun[left], cell[left]
    return cell_of_noun, gains


def _run_numbers(starts: Ints, length: int) -> Ints:
    return np.repeat(np.arange(len(starts)), np.diff(starts, append=length))
