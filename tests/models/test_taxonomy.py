import numpy as np
import pytest

from workbench.models.taxonomy import wordnet


def class_ids(noun):
    taxonomy = wordnet()
    _, classes = taxonomy.classes(taxonomy.numbers([noun]))
    return [taxonomy.class_id(number) for number in classes]


def test_a_noun_is_in_the_classes_above_each_of_its_senses_once():
    ids = class_ids("chicken")
    assert {"food.n.02", "bird.n.01", "entity.n.01"} <= set(ids)
    assert len(ids) == len(set(ids))


def test_multiword_entries_and_names_are_found():
    assert "ice cream" in wordnet()
    assert "cream ice cream" not in wordnet()
    assert "city.n.01" in class_ids("Paris")


def test_an_unknown_noun_has_no_class():
    nouns = wordnet().numbers(["blorf", "dog"])
    assert set(wordnet().classes(nouns)[0]) == {1}
    assert wordnet().first_class(nouns).tolist() == [-1, wordnet().class_number("dog.n.01")]


def test_ids_lead_back_to_their_classes():
    taxonomy = wordnet()
    for number in np.random.default_rng(0).integers(len(taxonomy), size=2000):
        assert taxonomy.class_number(taxonomy.class_id(number)) == number


@pytest.mark.parametrize("typed", ["food", "food.n.00", "food.n.04", "food.v.01", "blorf.n.01"])
def test_a_false_id_has_no_class(typed):
    assert wordnet().class_number(typed) == -1


def test_only_entity_has_no_parent():
    roots = np.flatnonzero(wordnet().first_parent < 0)
    assert [wordnet().class_id(root) for root in roots] == ["entity.n.01"]
