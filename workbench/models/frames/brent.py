"""Brent's (1993) method: cues, and a binomial test against their error rates.

A verb is seen n times, m of them with a cue whose error rate is ε. If it lacked the cue's frame,
the chance of so many would be

    p = sum over r = m..n of C(n, r) ε^r (1-ε)^(n-r)

and the frame is proposed when p < α.
"""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import offsets_of, run_starts
from workbench.models.frames.cues import LONGEST_PATTERN, built_in_classes, parse_cues
from workbench.models.table import Table
from workbench.tokens import Floats, Ints, pack_strings

ALPHA = 0.02
KNOWN_ODDS = 10
"""For a frame that the verb is known to have, α is this many times larger."""
SAMPLE = 200
"""A verb counts as this many uses at most when error rates are estimated."""
PRIOR_ERROR_RATE, PRIOR_USES = 0.005, 200


def p_value(n: Ints | int, m: Ints | int, error_rate: Floats | float) -> Floats:
    from scipy.special import bdtrc

    p: Floats = bdtrc(m - 1, n, error_rate)
    return p


def estimate_error_rate(n: Ints, m: Ints) -> float:
    """ε from all verbs' counts, as the rate among the verbs that seem to lack the frame.

    Those verbs have binomial counts, and the others may have any rate. Expectation maximisation
    tells the two groups apart.
    """
    from scipy.special import betaln

    uses = np.minimum(n, SAMPLE)
    hits = m * uses / n
    at_any_rate = betaln(hits + 1, uses - hits + 1)
    rate, lacking_share = PRIOR_ERROR_RATE, 0.5
    for _ in range(30):
        by_error = hits * np.log(rate) + (uses - hits) * np.log1p(-rate)
        odds = np.exp(np.minimum(by_error - at_any_rate, 50)) * lacking_share / (1 - lacking_share)
        lacking = odds / (1 + odds)
        rate = (lacking @ hits + PRIOR_USES * PRIOR_ERROR_RATE) / (lacking @ uses + PRIOR_USES)
        lacking_share = (lacking.sum() + 1) / (len(n) + 2)
    return float(rate)


def count_cues(corpus: Corpus, cue_table: str) -> Arrays:
    """Lines and rows as in `inventory.count_frames`. A frame's `noise` is its cue's error rate."""
    cues = parse_cues(cue_table)
    classes = built_in_classes(corpus)
    allowed = {
        step: np.any([corpus.word.table(step), *(classes[c] for c in step & classes.keys())], 0)
        for cue in cues
        for pattern in cue.patterns
        for step in pattern
    }
    found = []
    for part in corpus.parts():
        verbs = np.flatnonzero(part.pos.among("VERB"))
        room = part.starts[np.searchsorted(part.starts, verbs, side="right")] - verbs
        for number, cue in enumerate(cues):
            length = np.zeros(len(verbs), int)
            for pattern in cue.patterns:
                fits = np.flatnonzero(room > len(pattern))
                for distance, step in enumerate(pattern, 1):
                    fits = fits[allowed[step][part.word[verbs[fits] + distance]]]
                length[fits] = len(pattern)
            cued = verbs[length > 0]
            key = part.lemma[cued].astype(np.int64) * len(cues) + number
            found.append((key, part.position[cued], length[length > 0]))

    key, position, length = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(key, kind="stable")
    starts = run_starts(key[order])
    verb, frame = np.divmod(key[order[starts]], len(cues))
    seen = corpus.frequency("VERB")
    hits = np.zeros((len(cues), len(seen)), np.int32)
    hits[frame, verb] = np.diff(starts, append=len(key))
    distances = np.arange(1, LONGEST_PATTERN + 1, dtype=np.int8)[: length.max(initial=0)]
    return {
        "position": position[order],
        "places": distances * (distances <= length[order, None]),
        "starts": np.append(starts, len(key)),
        "verb": verb,
        "frame": frame,
        "offsets": offsets_of(verb, len(seen)),
        "notation": pack_strings([cue.frame for cue in cues]),
        "noise": np.array(
            [
                cue.error_rate or estimate_error_rate(seen[seen > 0], m[seen > 0])
                for cue, m in zip(cues, hits, strict=True)
            ]
        ),
    }


def cue_table(text: str) -> Table:
    return Table("frame-cues", count_cues, arguments=(text,))
