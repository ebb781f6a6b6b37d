"""A neighbourhood in groups and on a plane, so that the headword's senses fall apart."""

from typing import NamedTuple

import numpy as np

from workbench.models.similarity.neighbours import Search
from workbench.models.similarity.rankers import ByVectors, unit
from workbench.models.similarity.words import Word
from workbench.tokens import Floats, Ints

MOST_GROUPS = 8
MAPPED = 40


class Neighbourhood(NamedTuple):
    headword: Word
    words: list[Word]
    core: int
    """So many of the first words shape the map. Each other one has the place of its nearest."""
    groups: Ints
    points: Floats


def neighbourhood(search: Search, space: ByVectors, headword: Word, also: Word) -> Neighbourhood:
    """The corpus alone chooses the core, so that verdicts do not redraw the map."""
    words = search.words
    own = words.numbers([headword])
    found = next(search.neighbours(own, 10 * MAPPED))
    numbers = found.numbers[np.argsort(-found.similarity, kind="stable")]
    if words.number(also) not in numbers:
        numbers = np.append(numbers, words.number(also))
    centre, vectors = unit(space.vectors(own)[0]), unit(space.vectors(numbers))
    core = vectors[:MAPPED]
    groups = group(centre, core)
    points = lay_out(centre, core, groups)
    nearest = np.append(np.arange(len(core)), (vectors[MAPPED:] @ core.T).argmax(axis=1))
    spelt = [*map(words.word, numbers.tolist())]
    return Neighbourhood(headword, spelt, len(core), groups[nearest], points[nearest])


def group(headword: Floats, neighbours: Floats) -> Ints:
    """Each neighbour's group, numbered in order of first appearance.

    All the neighbours resemble the headword, so that part of their vectors is taken out. Then the
    two closest groups are joined for as long as that raises the modularity.
    """
    size = len(neighbours)
    rest = _apart_from(headword, neighbours)
    links = np.maximum(rest @ rest.T, 0).astype(float) ** 2
    np.fill_diagonal(links, 0)
    groups = np.arange(size)
    if not links.any():
        return np.zeros(size, int)
    links /= links.sum()
    gain = links - np.outer(links.sum(axis=0), links.sum(axis=0))
    while len(names := np.unique(groups)) > 1:
        member = (groups == names[:, None]).astype(float)
        members = member.sum(axis=1)
        joined = member @ gain @ member.T / np.outer(members, members)
        np.fill_diagonal(joined, -np.inf)
        if joined.max() <= 0 and len(names) <= MOST_GROUPS:
            break
        a, b = np.unravel_index(joined.argmax(), joined.shape)
        groups[groups == names[max(a, b)]] = names[min(a, b)]
    return np.unique(groups, return_inverse=True)[1]


def lay_out(headword: Floats, neighbours: Floats, groups: Ints) -> Floats:
    """A point a neighbour in the unit circle, around the headword.

    Each group has a sector, earlier words are nearer the middle, and like words lie side by side.
    """
    size = len(neighbours)
    rest = _apart_from(headword, neighbours)
    centres = unit(np.array([rest[groups == n].sum(axis=0) for n in range(groups.max() + 1)]))
    gap = max(1.0, size / 14) * (len(centres) > 1)
    angle, start = np.zeros(size), 0.0
    for number in _in_line(centres):
        members = np.flatnonzero(groups == number)
        angle[members[_in_line(rest[members])]] = start + np.arange(len(members))
        start += len(members) + gap
    angle *= 2 * np.pi / start
    radius = np.sqrt(0.1 + 0.9 * np.arange(1, size + 1) / size)
    points: Floats = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points


def _apart_from(headword: Floats, neighbours: Floats) -> Floats:
    return unit(neighbours - np.outer(neighbours @ headword, headword))


def _in_line(vectors: Floats) -> Ints:
    """The order of some vectors along the direction in which they differ most."""
    centred = vectors - vectors.mean(axis=0)
    return np.argsort(np.linalg.eigh(centred @ centred.T)[1][:, -1], kind="stable")
