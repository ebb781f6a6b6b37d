"""The measures of Manning and Schütze, section 8.5, for one word against many.

X and Y are two words' sets of contexts, and p and q their distributions over contexts. Each measure
is written as a sum over the shared contexts alone, which is what makes it fast.
"""

from collections.abc import Callable
from math import log2

import numpy as np

from workbench.models.similarity.counts import Index, Profile
from workbench.tokens import Floats

SKEW = 0.99
_TINY = np.float32(1e-30)


def matching(x: Profile, y: Index) -> Floats:
    """|X∩Y|"""
    return y.shared_sum(x, lambda p, q: np.sign(q))


def dice(x: Profile, y: Index) -> Floats:
    """2|X∩Y| / (|X| + |Y|)"""
    return 2 * matching(x, y) / (len(x.context) + y.size)


def jaccard(x: Profile, y: Index) -> Floats:
    """|X∩Y| / |X∪Y|"""
    shared = matching(x, y)
    return shared / (len(x.context) + y.size - shared)


def overlap(x: Profile, y: Index) -> Floats:
    """|X∩Y| / min(|X|, |Y|)"""
    return matching(x, y) / np.minimum(len(x.context), y.size)


def binary_cosine(x: Profile, y: Index) -> Floats:
    """|X∩Y| / √(|X| |Y|)"""
    return matching(x, y) / np.sqrt(len(x.context) * y.size)


def cosine(x: Profile, y: Index) -> Floats:
    """x·y / (|x| |y|), which is the same for counts as for their distributions."""
    return y.shared_sum(x, np.multiply) / (np.linalg.norm(x.p) * y.length)


def kl(x: Profile, y: Index, alpha: float = SKEW) -> Floats:
    """Σ p log(p/q), with q smoothed to αq + (1-α)p. For α = 1 it is infinite where q = 0 < p."""
    if alpha == 1:
        finite = y.shared_sum(x, lambda p, q: p * np.log2(p / np.where(q > 0, q, p)))
        return np.where(matching(x, y) == len(x.context), finite, np.inf)
    odds = alpha / (1 - alpha)
    return -log2(1 - alpha) - y.shared_sum(x, lambda p, q: p * np.log2(1 + odds / p * q))


def information_radius(x: Profile, y: Index) -> Floats:
    """D(p‖m) + D(q‖m), with m = (p+q)/2. A context that only one word has adds its p, or its q."""
    return 2 - y.shared_sum(x, lambda p, q: _x_log_x(p + q) - _x_log_x(p) - _x_log_x(q))


def l1(x: Profile, y: Index) -> Floats:
    """Σ |p-q|, which is 2 - 2 Σ min(p, q)."""
    return 2 - 2 * y.shared_sum(x, np.minimum)


def _x_log_x(x: Floats) -> Floats:
    product: Floats = x * np.log2(x + _TINY)
    return product


MEASURES: dict[str, Callable[[Profile, Index], Floats]] = {
    "matching": matching,
    "dice": dice,
    "jaccard": jaccard,
    "overlap": overlap,
    "binary-cosine": binary_cosine,
    "cosine": cosine,
    "kl": kl,
    "irad": information_radius,
    "l1": l1,
}
DISTANCES = ("kl", "irad", "l1")


def similarities(method: str, x: Profile, y: Index, alpha: float = SKEW) -> Floats:
    """A measure with distances negated, and NaN for a word without contexts."""
    if not len(x.context):
        return np.full(len(y.size), np.nan)
    with np.errstate(invalid="ignore", divide="ignore"):
        values = kl(x, y, alpha) if method == "kl" else MEASURES[method](x, y)
    # Rounding off the noise of single precision keeps true ties tied.
    values = np.round(-values if method in DISTANCES else values, 6) + 0.0
    return np.where(y.size > 0, values, np.nan)


def nothing_shared(method: str, alpha: float = SKEW) -> float:
    """The similarity of two words that share no context."""
    x, y = (Profile(np.array([context]), np.ones(1, np.float32)) for context in (0, 1))
    return float(similarities(method, x, Index.of([y]), alpha)[0])
