import random

import pytest

from workbench import tokens
from workbench.counting import find_string
from workbench.tokens import PackedStrings, pack_strings, unpack_strings


@pytest.mark.parametrize("seed", range(5))
def test_packed_strings_read_singly_as_they_unpack(seed, monkeypatch):
    monkeypatch.setattr(tokens, "UNPACKED_AT_ONCE", 3 * seed)
    draw = random.Random(seed)
    strings = sorted({"".join(draw.choices("aZ é\r字😀", k=draw.randrange(4))) for _ in range(40)})
    packed = pack_strings(strings)
    singly = PackedStrings(packed)
    assert [singly[n] for n in range(len(singly))] == list(unpack_strings(packed)) == strings
    assert singly[-1] == strings[-1]
    assert [find_string(singly, s) for s in [*strings, "b"]] == [*range(len(strings)), -1]
