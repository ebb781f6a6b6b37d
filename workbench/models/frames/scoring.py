"""How sure a frame read off the parse is:

    score = log (evidence / expected)

The evidence is the frame's lines, less for those in doubt. Expected is what misparses and adjuncts
alone would give a verb of this frequency. So 0 is the threshold for every verb and frame.
"""

from collections.abc import Iterator

import numpy as np

from workbench.models.frames.notation import Frame
from workbench.tokens import Floats, Ints, Mask

DOUBTFUL_WEIGHT = 0.3
STRAY_LINES = 1.0
"""Expected of any verb, however rare: one line proves nothing."""
KNOWN_BONUS = 2.0
"""A frame that the verb is known to have needs a quarter of the evidence."""
BASIC_SHAPES = ("NP", "NP NP", "NP PP", "NP NP PP")
BASIC_SLOPE = 0.4
CONFUSION = 0.03
SHIFT_INERTIA = 3.0
Z = 1.96


def evidence(count: Ints, clear: Ints, documents: Ints, uses: Ints, verb_documents: Ints) -> Floats:
    """No document gives more lines than the verb has on average, and one among many gives few."""
    spread = (documents - 1 + 1 / verb_documents) * uses / verb_documents
    # Doubtful lines back up clear ones, and prove little alone.
    doubtful = np.minimum(DOUBTFUL_WEIGHT * (count - clear), 2 * clear + 2)
    lines: Floats = np.minimum(clear + doubtful, np.maximum(spread, 1))
    return lines


def expected(uses: Ints, noise: Floats, borrowed: Floats) -> Floats:
    """`borrowed` lines come from adjuncts and similar frames, and vary by chance."""
    lines: Floats = uses * noise + borrowed + np.sqrt(borrowed) / 2 + STRAY_LINES
    return lines


def confusions(frame: Frame) -> Iterator[tuple[Frame, float]]:
    """The frames that a parser mistakes for this one, each with the share of its lines that go."""
    particle, objects, prepositions, complement = frame
    if particle or prepositions or complement or objects == 2:
        yield frame._replace(objects=objects + 1), CONFUSION
        yield frame._replace(objects=objects - 1), CONFUSION
    if particle and (objects or not prepositions):
        yield Frame("", 0, (particle,), complement), CONFUSION
    if len(prepositions) == 1 and not (particle or objects):
        # The lines that remain of "put on a coat" are a large part of those that were recognised.
        yield Frame(prepositions[0], 1, (), complement), 15 * CONFUSION
    if len(prepositions) == 2:
        for word in prepositions:
            yield frame._replace(prepositions=(word,)), CONFUSION / 2


def miss_rate(frame: Frame) -> float:
    """The share of a frame's lines in which a parser finds nothing after the verb."""
    if frame.particle or frame.objects:
        return 0
    return CONFUSION if frame.prepositions else CONFUSION / 3 * bool(frame.complement)


def score(evidence: Floats, expected: Floats, basic: Mask) -> Floats:
    """Most verbs have the basic frames, so a lack of evidence tells less against those."""
    scores = np.log2(np.maximum(evidence, 0.01) / expected)
    return np.where(basic & (scores < 0), BASIC_SLOPE * scores, scores)


def frame_shifts(frame: Ints, scores: Floats, accepted: Mask, frames: int) -> Floats:
    """What verdicts add to each frame's scores for all verbs: a step of logistic regression."""
    chance = 1 / (1 + np.exp(-scores))
    surprise = np.bincount(frame, accepted - chance, frames)
    weight = np.bincount(frame, chance * (1 - chance), frames)
    shifts: Floats = np.clip(surprise / (weight + SHIFT_INERTIA), -KNOWN_BONUS, KNOWN_BONUS)
    return shifts


def share_interval(count: Ints, uses: Ints) -> tuple[Floats, Floats]:
    """Wilson's 95% interval."""
    centre = count + Z**2 / 2
    half = Z * np.sqrt(count * (uses - count) / np.maximum(uses, 1) + Z**2 / 4)
    total = uses + Z**2
    return np.maximum(centre - half, 0) / total, np.minimum((centre + half) / total, 1)
