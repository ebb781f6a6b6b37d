"""How far two reviewers agree."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self


class Agreement(NamedTuple):
    """Cohen's κ = (p_o − p_e) / (1 − p_e).

    p_o is the share of items with the same verdict, and p_e = Σ p_ours(v) · p_theirs(v) is the
    share that chance would give.
    """

    compared: int
    observed: float
    kappa: float | None
    """None if both gave one and the same verdict throughout."""

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]]) -> Self:
        n = len(pairs)
        ours, theirs = (Counter(verdicts) for verdicts in zip(*pairs, strict=True))
        p_o = sum(one == other for one, other in pairs) / n
        p_e = sum(ours[verdict] * theirs[verdict] for verdict in ours) / n**2
        return cls(n, p_o, (p_o - p_e) / (1 - p_e) if p_e < 1 else None)

    @property
    def kappa_text(self) -> str:
        return "undefined" if self.kappa is None else f"{self.kappa:.3f}"
