import numpy as np
import pytest

from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.frames.brent import ALPHA, estimate_error_rate, p_value
from workbench.models.frames.cues import default_cues, parse_cues
from workbench.models.frames.model import FrameModel
from workbench.models.frames.notation import TEXTBOOK_FRAMES
from workbench.models.model import Knowledge, Settings

BRENT = Settings("brent")


@pytest.mark.parametrize(("m", "p"), [(29, 0.0166), (28, 0.0295), (11, 0.9953)])
def test_worked_values(m, p):
    assert p_value(80, m, 0.25) == pytest.approx(p, abs=5e-5)
    assert (p_value(80, m, 0.25) < ALPHA) == (m == 29)


def test_the_error_rate_is_that_of_the_verbs_without_the_frame():
    random = np.random.default_rng(0)
    n = random.integers(20, 500, 1000)
    rates = np.where(np.arange(1000) < 800, 0.03, random.uniform(0.15, 0.8, 1000))
    assert estimate_error_rate(n, random.binomial(n, rates)) == pytest.approx(0.03, abs=0.004)


@pytest.fixture(scope="module")
def model(corpus_of, model_of):
    text = """
        They greet Peter, and then they sit down.
        We greet them before dinner.
        We greet the guests.
        She came Thursday, before the storm.
        I hope that he wins.
        I hope to win.
        She told him that the shop was shut.
        She told him to wait.
        She gave him the book.
    """
    return model_of(FrameModel, corpus_of(text))


def test_each_of_the_six_frames_has_its_cue(model):
    assert {cue.frame for cue in parse_cues(default_cues())} == set(TEXTBOOK_FRAMES)
    rows = model.candidates(None, None, BRENT, Knowledge())
    assert set(zip(rows["headword"], rows["item"], rows["count"], strict=True)) == {
        *(("greet", "NP NP", 2), ("come", "NP NP", 1), ("give", "NP NP NP", 1)),
        *(("hope", "NP S", 1), ("hope", "NP INF", 1)),
        *(("tell", "NP NP S", 1), ("tell", "NP NP INF", 1)),
    }


def test_a_set_error_rate_alpha_and_prior_knowledge(model):
    key, cues = Key("frames", "greet", "verb", "NP NP"), "NP NP\t(Peter | them)\t25%"

    def greet(knowledge, alpha=None):
        settings = Settings("brent", cues=cues, alpha=alpha)
        return model.candidates("greet", None, settings, knowledge).iloc[0]

    assert greet(Knowledge())["p"] == pytest.approx(3 * 0.25**2 * 0.75 + 0.25**3)
    assert not greet(Knowledge())["proposed"]
    assert greet(Knowledge(), alpha=0.16)["proposed"]
    assert greet(Knowledge(reference=frozenset([key])))["proposed"]
    assert greet(Knowledge({key: "accept"}))["proposed"]
    assert not greet(Knowledge({key: "reject"}, reference=frozenset([key])))["proposed"]


def test_no_cue_crosses_a_sentence(model):
    settings = Settings("brent", cues="NP\tPUNC CAP")
    assert model.candidates(None, None, settings, Knowledge()).empty


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("OBJ\tme him", "no cue"),
        ("NP NP\tOJB PUNC", "no class OJB"),
        ("NP NP\t(me | him PUNC", "not a pattern"),
        ("NP NP\tme\t25", "between 0 and 1"),
        ("NP NP\tme\nnp np\thim", "two rows"),
        ("NP XP\tme", "not a frame"),
        ("NP NP", "needs a name and a definition"),
    ],
)
def test_a_faulty_cue_table_names_its_fault(table, cause):
    with pytest.raises(WorkbenchError, match=cause):
        parse_cues(table)
