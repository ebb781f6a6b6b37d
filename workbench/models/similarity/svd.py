"""A lean randomised SVD for the default's vectors, in single precision."""

from typing import Any

import numpy as np

from workbench.tokens import Floats

ROUNDS = 3
# So many columns of a basis stay in the processor's cache together.
_BAND = 64


def left_vectors(matrix: Any, k: int) -> tuple[Floats, Floats]:
    """About the first k columns of U in A = UΣVᵀ, and their singular values; A is sparse.

    A random basis B is multiplied by AAᵀ a few times. The last product Y gives Nyström's
    approximation AAᵀ ≈ Y (BᵀY)⁻¹ Yᵀ, so V is never held.
    """
    # Stored by its longer side, A needs random access only to the smaller of B and AᵀB.
    size, matrix = matrix.shape[0], matrix.tocsc() if matrix.shape[0] < matrix.shape[1] else matrix
    product = np.random.default_rng(0).standard_normal((size, min(size, k + k // 16)), np.float32)
    for round_ in range(ROUNDS):
        basis = product @ _inverse_root(_gram(product))[0] if round_ else product
        product = np.empty_like(basis)
        for start in range(0, basis.shape[1], _BAND):
            band = slice(start, start + _BAND)
            product[:, band] = matrix @ (matrix.T @ basis[:, band])
    root = product @ _inverse_root(basis.T @ product, 1e-6)[0]
    rotation, singular = _inverse_root(_gram(root))
    return root @ rotation[:, :k], singular[:k]


def _gram(columns: Floats) -> Floats:
    # Squaring twice spreads the singular values too far for single precision.
    double: Floats = columns.astype(float)
    return double.T @ double


def _inverse_root(gram: Floats, noise: float = 1e-11) -> tuple[Floats, Floats]:
    """R with RᵀGR = I, and the roots of G's eigenvalues, the largest first; noise is left out."""
    values, axes = np.linalg.eigh(gram.astype(float))
    real = np.flatnonzero(values > noise * values.max(initial=0))[::-1]
    roots = np.sqrt(values[real])
    return (axes[:, real] / roots).astype(np.float32), roots.astype(np.float32)
