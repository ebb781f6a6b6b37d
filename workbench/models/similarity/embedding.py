"""The default's word vectors: a word's grammatical relations, and the words near it.

Each of the two count matrices is weighted and reduced by an SVD. A word's two unit vectors are then
joined, so that a cosine is a weighted mean of two cosines.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import top
from workbench.models.similarity.counts import Counts
from workbench.models.similarity.rankers import unit
from workbench.models.similarity.spaces import as_sparse
from workbench.models.similarity.svd import left_vectors
from workbench.models.similarity.windows import window_ppmi
from workbench.models.similarity.words import CLASS_CODES, CLASSES, Word, Words
from workbench.tokens import Floats, Ints

FULL_SIZE = 40_000_000
WINDOW_SHARE = 0.36
HALF_TRUSTED = 10
"""The count at which a word's likeness to others is believed by half."""
CROWD, CROWD_AMONG, LEAST_CROWDING = 20, 10_000, 0.2
_ROWS_AT_ONCE = 1000


class Recipe(NamedTuple):
    relation_dimensions: int
    window_dimensions: int
    well_attested: float
    """A word's say in the SVD grows with its count up to here."""
    power: float
    """A dimension is weighted by its singular value to this power."""

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        """Less text supports fewer dimensions, and its weaker ones are mostly noise."""
        size = min(1, max(tokens, 100) / FULL_SIZE) ** 0.35
        return cls(round(400 * size), round(300 * size), 1 + 299 * size**1.4, 1.5 * (1 - size) ** 3)


def embed(corpus: Corpus, chosen: Arrays, relations: Arrays) -> Arrays:
    """Beside the unit `vector`s: each word's `scale`, and what `fold_in` needs."""
    words, recipe = Words(corpus, chosen), Recipe.for_size(len(corpus))
    k = recipe.relation_dimensions
    near = _reduce(window_ppmi(words), words.count, recipe.window_dimensions, recipe)[0]
    vector = np.zeros((len(words), k + near.shape[1]), np.float32)
    vector[:, k:] = unit(near) * WINDOW_SHARE**0.5
    del near

    say, singular = np.zeros(len(words), np.float32), np.ones((len(CLASSES), k), np.float32)
    # Parts of speech share few relations, so each has an SVD of its own.
    for number, pos in enumerate(CLASS_CODES):
        rows = np.flatnonzero(words.pos == pos)
        u, values, weight = _reduce(_weighted(words, relations, rows), words.count[rows], k, recipe)
        vector[rows, : len(values)] = unit(u) * (1 - WINDOW_SHARE) ** 0.5
        singular[number, : len(values)] = values
        vector[rows] = unit(vector[rows])
        part = np.linalg.norm(vector[rows, :k], axis=1)
        say[rows] = weight * np.linalg.norm(u, axis=1) / np.where(part > 0, part, 1)

    scale = np.zeros(len(words), np.float32)
    for pos in CLASS_CODES:
        rows, crowd = np.flatnonzero(words.pos == pos), vector[_crowd(words, pos)]
        for batch in np.array_split(rows, 1 + len(rows) // _ROWS_AT_ONCE):
            scale[batch] = _scale(vector[batch] @ crowd.T, words.count[batch])
    identity = {name: chosen[name] for name in ("lemma", "pos", "particle", "count")}
    return {**identity, "vector": vector, "scale": scale, "say": say, "singular": singular}


def _weighted(words: Words, relations: Arrays, rows: Ints) -> Any:
    """Some words' relations as √(count / √context total), as in canonical correlation analysis."""
    matrix = as_sparse(relations)[rows]
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    matrix = matrix[:, np.flatnonzero(holders >= _least_holders(words))]
    matrix.data = np.sqrt(matrix.data / np.sqrt(matrix.sum(axis=0))[matrix.indices])
    return matrix


def _least_holders(words: Words) -> int:
    """A context that fewer words have is left out."""
    return 2 + len(words.corpus) // 5_000_000


def _reduce(matrix: Any, count: Ints, k: int, recipe: Recipe) -> tuple[Floats, Floats, Floats]:
    """The rows of U, the singular values, and what each row of the matrix was multiplied by."""
    cells = np.diff(matrix.indptr)
    filled, weight = np.flatnonzero(cells), np.zeros(len(cells), np.float32)
    squares = np.add.reduceat(matrix.data**2, matrix.indptr[filled])
    weight[filled] = np.sqrt(count[filled].clip(1, recipe.well_attested) / squares)
    matrix.data *= np.repeat(weight, cells)
    u, singular = left_vectors(matrix, min(k, 3 + min(matrix.shape) // 8))
    # The last dimensions are the least exact, and fade out.
    u *= singular ** (1 + recipe.power) / np.hypot(singular, singular[-1:])
    return u, singular, weight


def _crowd(words: Words, pos: int) -> Ints:
    return np.flatnonzero(words.pos[: min(CROWD_AMONG, words.pool)] == pos)


def _scale(cosines: Floats, count: Ints) -> Floats:
    """What a word's cosines are multiplied by, from its cosines to the common words of its kind.

    A cosine of 0.5 says little among colours, which are all alike, and much for a word that stands
    alone. So it is measured against the word's nearest, leaving out the first, which is itself.
    """
    crowding = 1.0
    if cosines.shape[1] > CROWD:
        nearest = np.partition(cosines, -CROWD - 1, axis=1)[:, -CROWD - 1 :]
        crowding = ((nearest.sum(axis=1) - nearest.max(axis=1)) / CROWD).clip(LEAST_CROWDING)
    scale: Floats = np.sqrt(count / (count + HALF_TRUSTED) / crowding, dtype=np.float32)
    return scale


def fold_in(relations: Counts, arrays: Arrays, number: int) -> Floats:
    """The scaled vector of a word that the table lacks: xV = xAᵀUΣ⁻¹, for its relations x.

    Its nearest words stand in for its windows, and a compound takes after its last noun too.
    """
    words, table = relations.words, arrays["vector"]
    word, count = words.word(number), words.frequencies(np.array([number]))
    pos, singular = (
        CLASS_CODES[CLASSES.index(word.pos)],
        arrays["singular"][CLASSES.index(word.pos)],
    )
    vector = np.zeros(table.shape[1], np.float32)
    if not count:
        return vector
    cells = relations.sharing(number)
    row, column, own, theirs = (array[words.pos[cells.row] == pos] for array in cells)
    products = np.sqrt(own * theirs / np.bincount(column, theirs)[column])
    products *= np.bincount(column)[column] >= _least_holders(words)
    weights = (np.bincount(row, products, len(words)) * arrays["say"]).astype(np.float32)
    vector[: len(singular)] = unit((weights @ table)[: len(singular)] / singular**2)

    crowd = _crowd(words, pos)
    common = table[: crowd.max(initial=0) + 1]
    if vector.any():
        vector += unit(table[crowd[top((common @ vector)[crowd], 5)]].sum(axis=0)) / 2
    if word.earlier_nouns and (head := words.row(Word(word.text.split()[-1], "noun"))) >= 0:
        vector += table[head]
    vector = unit(vector)
    scaled: Floats = vector * _scale((common @ vector)[None, crowd], count)
    return scaled
