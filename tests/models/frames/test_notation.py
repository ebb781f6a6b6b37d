import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.errors import WorkbenchError
from workbench.models.frames.notation import COMPLEMENTS, Frame, parse_frame

WORDS = st.sampled_from(["on", "up", "für", "out of", "s", "np"])


@settings(derandomize=True, database=None)
@given(
    st.just("") | WORDS,
    st.integers(0, 2),
    st.lists(WORDS, max_size=2),
    st.sampled_from(COMPLEMENTS),
)
def test_notation_reads_back(particle, objects, prepositions, complement):
    frame = Frame(particle, objects, tuple(prepositions), complement)
    assert parse_frame(str(frame)) == frame


@pytest.mark.parametrize("typed", ["np prt(UP) np", "NP NP PRT (up)", " NP + PRT( up ) + NP "])
def test_notation_as_people_type_it(typed):
    assert str(parse_frame(typed)) == "NP PRT(up) NP"


@pytest.mark.parametrize("typed", ["", "S", "NP PP", "NP PP()", "NP S NP", "NP NP NP NP", "NP X"])
def test_what_is_no_frame(typed):
    with pytest.raises(WorkbenchError, match="not a frame"):
        parse_frame(typed)


def test_labels():
    nouns = ["sb", "sth", "doing sth", "sth"]
    assert parse_frame("NP NP PP(from)").label("stop", nouns) == "stop sb from doing sth"
    assert parse_frame("NP PRT(up) NP").label("ring", nouns) == "ring sb up"
    assert parse_frame("NP NP INF").label("let", nouns, bare=True) == "let sb do sth"
    assert parse_frame("NP NP INF").passive_label("said", nouns) == "be said to do sth"
