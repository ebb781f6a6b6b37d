"""Resnik's selectional preference, as in Manning and Schütze, section 8.4.

    P(v,c) = (1/N) · sum over nouns n in c of C(v,n) / |classes(n)|
    P(c|v) = P(v,c) / P(v)          P(c) = sum over v of P(v,c)
    S(v)   = sum over c of P(c|v) log [ P(c|v) / P(c) ]
    A(v,c) = P(c|v) log [ P(c|v) / P(c) ] / S(v)
    A(v,n) = max over the classes c of n of A(v,c)

Here v is a headword with one relation. Only nouns that WordNet has are counted.
"""

from typing import NamedTuple

import numpy as np

from workbench.tokens import Floats, Ints

# Rounding leaves a trace of strength where P(c|v) and P(c) are the same.
NO_STRENGTH = 1e-9


def split_counts(counts: Ints | Floats, noun: Ints) -> Floats:
    """C(v,n) / |classes(n)| for each membership of a noun in a class; `noun` indexes `counts`."""
    shares: Floats = counts[noun] / np.bincount(noun)[noun]
    return shares


class Preference(NamedTuple):
    strength: Floats
    """S(v), for each v."""
    association: Floats
    """A(v,c), for each pair; NaN where S(v) is 0."""


def preference(v: Ints, p_c_given_v: Floats, p_c: Floats) -> Preference:
    """The arguments have an item for each pair (v,c) with P(c|v) above 0."""
    terms = p_c_given_v * np.log2(p_c_given_v / p_c)
    strength = np.bincount(v, terms).astype(float)
    return Preference(strength, terms / np.where(strength > NO_STRENGTH, strength, np.nan)[v])


def noun_association(of_its_classes: Floats) -> float:
    """A(v,n), from A(v,c) for the classes of n. One that v was never seen with has A(v,c) = 0."""
    return float(of_its_classes.max()) if len(of_its_classes) else np.nan
