import pytest

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.attachment import terms
from workbench.models.attachment.model import Attachment
from workbench.models.attachment.notation import Case


def key(headword, item, pos="verb"):
    return Key("attachment", headword, pos, item)


@pytest.fixture(scope="module")
def lemmatise(corpus_of):
    text = (
        "She ate cakes with spoons.\nWe signed agreements with them.\n"
        "It may rain, and he may leave the US in May with us and his friends."
    )
    return Lemmatiser(corpus_of(text))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (key("Ate", "Cakes  WITH spoons"), key("eat", "cake with spoon")),
        (key("signed", "agreements with them"), key("sign", "agreement with they")),
        (key("leave", "US in May"), key("leave", "US in May")),
        (key("rise", "3 to 86.5"), key("rise", "3 to 86.5")),
        (key("end", "venture with Maserati"), key("end", "venture with Maserati")),
        (key("eat", "cake out of spoon"), key("eat", "cake out of spoon")),
        (key("cakes", "* With *", "noun"), key("cake", "* with *", "noun")),
    ],
)
def test_typed_keys_come_to_one_form(lemmatise, typed, stored):
    assert Attachment.normalise(typed, lemmatise) == stored
    assert Attachment.normalise(stored, lemmatise) == stored
    assert Case.of(stored).key == stored


@pytest.mark.parametrize(
    "typed", [key("eat", "cake with"), key("eat", "* with spoon"), key("cake", "a with b", "noun")]
)
def test_a_malformed_key_is_refused(lemmatise, typed):
    with pytest.raises(WorkbenchError, match="with"):
        Attachment.normalise(typed, lemmatise)


def test_a_verdict_names_the_entries_that_get_the_preposition():
    case, verb, noun = key("eat", "cake with icing"), ("eat", "verb"), ("cake", "noun")
    found = [Attachment.entries(case, verdict) for verdict in ("verb", "noun", "either", "reject")]
    assert found == [[verb], [noun], [verb, noun], []]
    assert Attachment.entries(key("cake", "* with *", "noun"), "noun") == [noun]
    assert Attachment.entries(key("cake", "* with *", "noun"), "verb") == []


def test_respelling_keeps_parts_of_speech_apart():
    case = key("colour", "colour with colour")
    assert Attachment.respell(case, "colour", "color", "noun") == key("colour", "color with color")
    assert Attachment.respell(case, "colour", "color", "verb") == key("color", case.item)


def test_numbers_dates_and_names_are_folded():
    words = ("3.5", "1,200", "1989", "million", "March", "Sept.", "Monday", "Ford", "march", "I")
    assert [terms.word_class(word) for word in words] == [
        *(terms.NUMBER, terms.NUMBER, terms.YEAR, terms.AMOUNT, terms.MONTH, terms.MONTH),
        *(terms.WEEKDAY, terms.NAME, -1, -1),
    ]
