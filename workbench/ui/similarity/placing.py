"""Room for labels on a map, so that none covers another."""

import numpy as np

from workbench.tokens import Floats

_STEPS = np.stack(np.meshgrid(np.arange(-40, 41) * 8.0, np.arange(-40, 41) * 4.0), -1).reshape(
    -1, 2
)
_NEAREST_FIRST = _STEPS[np.argsort(np.hypot(*_STEPS.T), kind="stable")]


def place(wanted: Floats, sizes: Floats, reach: Floats) -> Floats:
    """The free centre nearest to each wanted one, in pixels, within ±`reach` if there is room.

    Earlier labels choose first, so adding one at the end moves no other.
    """
    centres = np.zeros_like(wanted)
    for number, size in enumerate(sizes):
        start = np.clip(wanted[number], size / 2 - reach, reach - size / 2)
        centres[number] = start
        for steps in np.split(_NEAREST_FIRST, [100, 1000]):
            tried = start + steps
            apart = abs(tried[:, None] - centres[:number]) >= (sizes[:number] + size) / 2
            free = apart.any(axis=2).all(axis=1)
            inside = free & (abs(tried) + size / 2 <= reach).all(axis=1)
            if free.any():
                centres[number] = tried[(inside if inside.any() else free).argmax()]
            if inside.any():
                break
    return centres
