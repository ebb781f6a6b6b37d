"""spaCy's MultiHashEmbed, MaxoutWindowEncoder and Tagger."""

from typing import Any

import numpy as np
from numba import njit

from workbench.annotation.tuned.product import COLUMNS, ROWS, Matrix, affine, multiply_rows, pack
from workbench.tokens import Ints


def layers(model: Any, name: str) -> list[Any]:
    """The layers of one kind in a Thinc model, from input to output."""
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def packed(layer: Any, columns: int = COLUMNS) -> Matrix:
    return pack(layer.get_param("W"), layer.get_param("b"), columns)


def padded(length: int) -> int:
    return length + -length % ROWS


class Network:
    def __init__(self, tok2vec: Any, tagger: Any) -> None:
        self._tables = layers(tok2vec, "hashembed")
        self._mixer, *self._encoder = map(
            _maxout_weights, layers(tok2vec, "maxout"), layers(tok2vec, "layernorm")
        )
        (softmax,) = layers(tagger, "softmax")
        self._tagger, self._tag_count = packed(softmax), softmax.get_dim("nO")
        self._width = tok2vec.get_dim("nO")

    def embed(self, features: Ints) -> Matrix:
        """A vector for each row of hashed features."""
        width, count = self._width, len(features)
        joined = np.zeros((padded(count), len(self._tables) * width), np.float32)
        for column, table in enumerate(self._tables):
            values, rows = np.unique(features[:, column], return_inverse=True)
            joined[:count, column * width : (column + 1) * width] = table.predict(values)[rows]
        vectors = np.zeros((len(joined), width), np.float32)
        _add_maxout(joined, *self._mixer, vectors)
        return vectors[:count]

    def encode(self, vectors: Matrix) -> Matrix:
        """Put vectors in context: each layer adds to a row what it sees in it and its neighbours.

        The result has a multiple of ROWS rows.
        """
        x = np.zeros((padded(len(vectors)) + 2, self._width), np.float32)
        x[1 : len(vectors) + 1] = vectors
        for weights in self._encoder:
            _add_maxout(x.copy(), *weights, x[1:-1])
        return x[1:-1]

    def tag(self, encoded: Matrix) -> Ints:
        best: Ints = affine(encoded, self._tagger)[:, : self._tag_count].argmax(axis=1)
        return best


def _maxout_weights(maxout: Any, norm: Any) -> tuple[Matrix, Matrix, Matrix]:
    """Reorder the outputs so that each of the three pieces is one run."""
    w, b = maxout.get_param("W"), maxout.get_param("b")
    by_piece = pack(w.transpose(1, 0, 2).reshape(b.size, -1), b.T.ravel())
    return by_piece, norm.get_param("G"), norm.get_param("b")


@njit(cache=True, fastmath={"reassoc", "nnan", "nsz"}, error_model="numpy")
def _add_maxout(x: Matrix, w: Matrix, gain: Matrix, bias: Matrix, y: Matrix) -> None:
    """y += layer norm of the greatest of three affine maps of x."""
    width = len(gain)
    pieces = np.empty((ROWS, len(w) * COLUMNS), np.float32)
    for row in range(0, len(y), ROWS):
        for panel in range(len(w)):
            multiply_rows(x, row, w, panel, pieces, 0)
        for r in range(ROWS):
            best, second, third = pieces[r], pieces[r, width:], pieces[r, 2 * width :]
            total = squares = np.float32(0)
            for j in range(width):
                best[j] = max(best[j], second[j], third[j])
            for j in range(width):
                total += best[j]
            mean = total / np.float32(width)
            for j in range(width):
                best[j] -= mean
                squares += best[j] * best[j]
            scale = np.float32(1) / np.sqrt(squares / np.float32(width) + np.float32(1e-8))
            _add_scaled(best, scale, gain, bias, y[row + r])


@njit(cache=True)
def _add_scaled(x: Matrix, scale: float, gain: Matrix, bias: Matrix, y: Matrix) -> None:
    """Kept apart from the reordered sums: here, the loop's form must not change the rounding."""
    for j in range(len(y)):
        y[j] += x[j] * scale * gain[j] + bias[j]
