from workbench.annotation.annotator import annotate
from workbench.reading.document import Document


def test_plurals_get_the_lemma_that_a_dictionary_has(english):
    text = "Lower taxes make better politics. These species have stripes and eat dry leaves."
    tokens = annotate([Document("", paragraphs=[text])], english)
    lemmas = dict(zip(tokens.word.tolist(), tokens.lemma.tolist(), strict=True))
    expected = {"taxes": "tax", "better": "good", "politics": "politics", "species": "species"}
    assert (expected | {"stripes": "stripe", "leaves": "leaf"}).items() <= lemmas.items()


def test_common_verbs_do_not_become_rare_ones(english):
    text = "She was singing while they installed the lamp."
    lemmas = annotate([Document("", paragraphs=[text])], english).lemma.tolist()
    assert (lemmas[2], lemmas[5]) == ("sing", "install")
