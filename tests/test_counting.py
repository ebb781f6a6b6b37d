from collections import Counter

import numpy as np
import pytest

from workbench.counting import Tally, find, offsets_of, ranges, top


@pytest.mark.parametrize("seed", range(5))
def test_a_tally_counts_like_a_counter(seed):
    random = np.random.default_rng(seed)
    batches = [random.integers(0, 50, size) << 33 for size in random.integers(0, 40, 3 * seed)]
    tally = Tally()
    for batch in batches:
        tally.add(batch)
    counted = Counter(key for batch in batches for key in batch.tolist())
    assert list(zip(*tally.totals(), strict=True)) == sorted(counted.items())


def test_ranges_and_offsets():
    assert ranges(np.array([5, 2, 0]), np.array([7, 2, 1])).tolist() == [5, 6, 0]
    assert offsets_of(np.array([0, 0, 2]), 4).tolist() == [0, 2, 2, 3, 3]


def test_find_is_not_fooled_by_a_narrow_type():
    ordered = np.array([1, 4, 255], np.uint8)
    assert find(ordered, np.array([4, 5, -1, 260])).tolist() == [1, -1, -1, -1]
    assert find(ordered[:0], np.array([1])).tolist() == [-1]


def test_top_prefers_the_earlier_of_equals():
    assert top(np.array([1, 3, 2, 3, 2]), 3).tolist() == [1, 3, 2]
    assert top(np.array([1.0, 2.0]), 5).tolist() == [1, 0]
