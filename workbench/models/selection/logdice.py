"""logDice, the score of a collocate. It does not depend on the size of the corpus."""

import numpy as np

from workbench.tokens import Floats, Ints


def log_dice(together: Ints | Floats, slot: Ints | Floats, word: Ints | Floats) -> Floats:
    """14 + log [ 2 f(h,r,w) / (f(h,r,*) + f(*,*,w)) ]; NaN for a pair that was never seen."""
    seen = np.where(together > 0, together, np.nan)
    scores: Floats = 14 + np.log2(2 * seen / (slot + word))
    return scores
