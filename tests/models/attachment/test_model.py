from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from workbench.corpus.lines import render
from workbench.models.attachment.model import Attachment
from workbench.models.attachment.notation import ANY, Case
from workbench.models.choice import SETTLED
from workbench.models.model import Knowledge, Settings
from workbench.project import Project
from workbench.review.proposals import keys_of

DEFAULT, NOTHING = Settings(), Knowledge()
SPOON, FORK = Case("eat", "cake", "with", "spoon"), Case("eat", "pie", "with", "fork")
TEXT = """
She ate the cake with a spoon.
He ate a cake with a spoon.
They ate the pie with a fork.
We bought a cake with nuts.
We bought a book of poems.
She put the book on the table in the kitchen.
He is a member of the club.
I like the way in which she sings.
"""


@pytest.fixture(scope="module")
def model(corpus_of, model_of):
    return model_of(Attachment, corpus_of(TEXT))


@pytest.fixture(scope="module")
def speeches_model(built_folder):
    with Project.open(built_folder) as project:
        yield project.model("attachment")


def scores(model, knowledge, settings=DEFAULT):
    rows = model.candidates(None, None, settings, knowledge)
    return dict(zip(map(Case.of, keys_of("attachment", rows)), rows["score"], strict=True))


def score(model, rows, knowledge=NOTHING, settings=DEFAULT):
    typed = pd.DataFrame([row.split() for row in rows], columns=Case._fields)
    return model.score(typed, settings, knowledge)


def test_a_case_has_its_lines_with_all_four_words_marked(model):
    lines = render(model.corpus, model.evidence(SPOON.key, DEFAULT))
    marked = [[line.text[mark.start : mark.end] for mark in line.marks] for line in lines]
    assert marked == [["ate", "cake", "with", "spoon"]] * 2
    assert len(model.evidence(SPOON.group("verb").key, DEFAULT)) == 3
    assert len(model.evidence(SPOON.group("noun").key, DEFAULT)) == 3
    assert len(model.evidence(SPOON._replace(object="ladle").key, DEFAULT)) == 0
    assert Case("be", "member", "of", "club") in scores(model, NOTHING)
    assert model.candidates("like", None, DEFAULT, NOTHING).empty


def test_only_the_default_treats_later_phrases_with_each_noun_to_their_left(model):
    rows = model.candidates("put", None, DEFAULT, NOTHING).set_index("item")
    assert set(rows.index) == {"book on table", "book in kitchen", "table in kitchen"}
    assert rows.loc[["book in kitchen", "table in kitchen"], "proposed"].sum() == 1
    textbook = model.candidates("put", None, Settings("hindle-rooth"), NOTHING)
    assert textbook["item"].tolist() == ["book on table"]


def test_a_nouns_cases_stand_under_their_verbs(model):
    assert set(model.candidates("cake", "noun", DEFAULT, NOTHING)["headword"]) == {"eat", "buy"}
    assert model.candidates("cake", "adjective", DEFAULT, NOTHING).empty


@pytest.mark.parametrize(("verdict", "sign"), [("verb", 1), ("noun", -1)])
def test_a_decision_settles_its_case_and_moves_those_of_its_words(model, verdict, sign):
    before, after = scores(model, NOTHING), scores(model, Knowledge({SPOON.key: verdict}))
    assert after.pop(SPOON) == sign * SETTLED
    moved = {case: np.sign(after[case] - before[case]) for case in after}
    assert {case: way for case, way in moved.items() if way} == {
        FORK: sign,
        Case("buy", "cake", "with", "nut"): sign,
    }


def test_bulk_verdicts_and_textbook_methods_learn_nothing(model):
    knowledge = Knowledge({SPOON.key: "noun"})
    assert scores(model, replace(knowledge, bulk=frozenset([SPOON.key]))) == scores(model, NOTHING)
    assert scores(model, knowledge, Settings("ratio")) == scores(model, NOTHING, Settings("ratio"))


def test_a_group_verdict_yields_to_a_cases_own_and_to_a_later_group(model):
    by_verb, by_noun = SPOON.group("verb").key, SPOON.group("noun").key
    after = scores(model, Knowledge({FORK.key: "verb", by_verb: "noun"}))
    assert (after[SPOON], after[FORK]) == (-SETTLED, SETTLED)
    assert scores(model, Knowledge({by_verb: "noun", by_noun: "verb"}))[SPOON] == SETTLED
    assert scores(model, Knowledge({by_noun: "verb", by_verb: "noun"}))[SPOON] == -SETTLED
    assert not model.candidates("eat", None, DEFAULT, Knowledge({by_verb: "reject"}))[
        "proposed"
    ].any()


def test_words_that_the_corpus_lacks_have_no_score_until_decisions_speak(model):
    rows = ["zap blick with wug", "zap dax with fep"]
    unknown = score(model, rows)
    assert unknown["score"].isna().all()
    assert set(unknown["prediction"]) <= {"verb", "noun"}
    learnt = score(model, rows, Knowledge({Case(*rows[0].split()).key: "verb"}))["score"]
    assert learnt[0] == SETTLED > learnt[1]


def test_a_struck_line_is_not_counted(model):
    knowledge = Knowledge(struck={SPOON.key: model.evidence(SPOON.key, DEFAULT).anchors[:1]})
    rows = model.candidates("eat", None, DEFAULT, knowledge).set_index("item")
    assert rows.loc["cake with spoon", "count"] == 1
    assert model.facts({SPOON.key: "verb"}, knowledge)[SPOON.key][0].count == 1


def test_the_lexicon_gets_the_preposition_under_its_governor(model):
    facts = model.facts({SPOON.key: "either"}, NOTHING)[SPOON.key]
    assert [(fact.headword, fact.value, fact.label, fact.count) for fact in facts] == [
        ("eat", "with", "eat cake with spoon", 2),
        ("cake", "with", "cake with spoon", 2),
    ]


@pytest.mark.parametrize("method", Attachment.methods)
def test_a_corpus_without_phrases_gives_nothing(corpus_of, model_of, method):
    model = model_of(Attachment, corpus_of("Stop."))
    assert model.candidates(None, None, Settings(method), NOTHING).empty
    assert model.summary("stop", "verb", NOTHING).empty
    assert score(model, ["eat cake with spoon"], settings=Settings(method))["score"].isna().all()


@pytest.mark.parametrize("method", Attachment.methods)
def test_real_text_gives_clear_cases_their_side(speeches_model, method):
    rows = ["sent bills to Congress", "protect rights of workers"]
    found = score(speeches_model, rows, settings=Settings(method))
    assert found["prediction"].tolist() == ["verb", "noun"]


def test_listed_cases_agree_with_their_keys_lines_and_scores(speeches_model):
    model = speeches_model
    rows = model.candidates(None, None, DEFAULT, NOTHING)
    assert (rows["parser"] != rows["prediction"]).head(100).all()
    assert rows["count"].head(100).is_monotonic_decreasing
    keys = keys_of("attachment", rows)
    assert [model.normalise(key, model.lemmatise) for key in keys] == keys
    assert [len(model.evidence(key, DEFAULT)) for key in keys] == rows["count"].tolist()
    assert model.judge(keys, DEFAULT, NOTHING)[0].tolist() == rows["score"].tolist()


def test_the_summary_lists_a_headwords_prepositions(speeches_model):
    rows = speeches_model.summary("access", "noun", NOTHING)
    assert rows.loc[0, ["item", "label", "prediction"]].tolist() == [
        "* to *",
        "access to sth",
        "noun",
    ]


def test_the_lesson_generalises_from_cases_that_the_corpus_lacks(speeches_model):
    model = speeches_model
    verbs = np.unique(model.cases.spell(model.cases.numbers(np.arange(len(model.cases))))[0])
    taught = {Case(verb, f"n{n}", "of", "1999").key: "verb" for n, verb in enumerate(verbs[:250])}
    knowledge = Knowledge(taught)
    assert model.study(Knowledge(dict(list(taught.items())[:10]))) == {}
    knowledge = replace(knowledge, lesson=model.study(knowledge))
    unrelated = [f"{verbs[-1]} plan of 2001"]
    assert score(model, unrelated, knowledge)["score"][0] > score(model, unrelated)["score"][0] + 1
    row = model.cases.find(Case(verbs[-1], ANY, ANY, ANY))[:1]
    key = Case(*model.cases.spell(model.cases.numbers(row))[:, 0]).key
    listed = model.scored(row, DEFAULT, knowledge).score
    assert model.judge([key], DEFAULT, knowledge)[0] == pytest.approx(listed, abs=1e-4)
