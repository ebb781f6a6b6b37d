import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from workbench.annotation import annotator
from workbench.annotation.annotator import annotate, needs_model
from workbench.annotation.stock import StockPipeline
from workbench.annotation.tuned import pipeline
from workbench.errors import WorkbenchError
from workbench.reading.document import Document
from workbench.tokens import DOCUMENT, PARAGRAPH, SENTENCE, STRING_COLUMNS, Strings, Tokens

STORY = Document("story", paragraphs=["She sat on the chairs. It broke.", "Oh no"])


def brought(words, head=None, sentences=(), **columns):
    """A document of ready tokens; each column is a string of values between spaces."""
    size = len(words.split())
    begins = np.zeros(size, np.uint8)
    begins[[0, *sentences]] = SENTENCE
    strings = dict.fromkeys(STRING_COLUMNS, Strings.unset(size))
    strings |= {
        name: Strings.of(text.split()) for name, text in (columns | {"word": words}).items()
    }
    head = np.array(head or [0] * size, np.int32)
    return Document("", tokens=Tokens(**strings, head=head, space=begins < 0, begins=begins))


def spaced(column):
    return " ".join(column.tolist())


def test_raw_text_comes_out_in_universal_dependencies(english):
    tokens = annotate([STORY], english)
    assert spaced(tokens.lemma[:6]) == "she sit on the chair ."
    assert spaced(tokens.pos[:6]) == "PRON VERB ADP DET NOUN PUNCT"
    assert spaced(tokens.dep[:6]) == "nsubj root case det obl punct"
    assert tokens.head[:6].tolist() == [1, 0, 2, 1, -3, -4]
    assert tokens.begins.tolist() == [DOCUMENT, 0, 0, 0, 0, 0, SENTENCE, 0, 0, PARAGRAPH, 0]
    assert np.flatnonzero(~tokens.space).tolist() == [4, 7]


def test_documents_of_all_kinds_stay_in_order(english):
    parsed = brought("Es regnet", [1, 0], dep="nsubj root")
    tokens = annotate([STORY, STORY, parsed, brought("It rains"), parsed, STORY], english)
    starts = tokens.begins == DOCUMENT
    assert spaced(tokens.word[starts]) == "She She Es It Es She"
    assert tokens.space[np.flatnonzero(starts) - 1].all()
    assert parsed.tokens.begins[0] == SENTENCE


def test_the_threads_of_a_cluster_worker_do_not_mix_up_their_words(english):
    def tags_of(stem):
        words = [f"{stem}{n}{['ing', 's', 'ly', 'ed'][n % len(stem) % 4]}" for n in range(3000)]
        return annotate([Document(stem, paragraphs=[" ".join(words)])], english).tag.tolist()

    stems = ["Ab", "cde", "Fghi", "jklmn", "Opqrst", "uvwxyza"]
    tags_of("loaded")
    with ThreadPoolExecutor(len(stems)) as pool:
        together = list(pool.map(tags_of, stems))
    annotator._loaded.clear()
    assert together == list(map(tags_of, stems))


def test_given_tokens_sentences_and_lemmas_are_kept(english):
    given = brought("I can't . We saw New-York", sentences=[5], lemma="me _ _ _ SEE _")
    tokens = annotate([given], english)
    assert spaced(tokens.word) == "I can't . We saw New-York"
    assert tokens.begins.tolist() == [DOCUMENT, 0, 0, 0, 0, SENTENCE]
    assert tokens.dep.tolist().count("root") == 2
    assert tokens.lemma[[0, 3, 4]].tolist() == ["me", "we", "SEE"]


def test_penn_tags_decide_lemma_and_part_of_speech(english):
    words = "They found the book"
    tagged = brought(words, tag="PRP VBP DT NNP")
    tokens = annotate([brought(words), tagged], english)
    assert spaced(tokens.lemma) == "they find the book they found the book"
    assert spaced(tokens.pos) == "PRON VERB DET NOUN PRON VERB DET PROPN"


def test_other_tag_sets_are_kept_but_not_trusted(english):
    """In CLAWS, MD is an ordinal number and no modal."""
    tokens = annotate([brought("The first cats slept", tag="AT MD NN2 VVD")], english)
    assert spaced(tokens.tag) == "AT MD NN2 VVD"
    assert spaced(tokens.pos) == "DET ADJ NOUN VERB"
    assert spaced(tokens.lemma) == "the first cat sleep"


def test_a_parse_is_kept_and_its_gaps_are_filled():
    given = brought(
        "Cats and mice purr",
        [3, 1, -2, 0],
        dep="nsubj cc conj ROOT",
        lemma="cat _ mouse _",
        pos="_ CONJ NOUN word",
        tag="NNS _ _ _",
    )
    assert not needs_model(given)
    tokens = annotate([given], None)
    assert spaced(tokens.lemma) == "cat and mouse purr"
    assert spaced(tokens.pos) == "NOUN CCONJ NOUN X"
    assert spaced(tokens.dep) == "nsubj cc conj root"
    assert tokens.head.tolist() == [3, 1, -2, 0]


def test_a_parse_with_spacys_labels_is_converted_without_spacy():
    given = brought("sit on it", [0, -1, -1], dep="ROOT prep pobj", tag="VB IN PRP")
    script = (
        "import pickle, sys; from workbench.annotation.annotator import annotate;"
        "tokens = annotate([pickle.load(sys.stdin.buffer)], None);"
        "print(*tokens.dep.tolist(), 'spacy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(given))
    assert output.split() == [b"root", b"case", b"obl", b"False"]


def test_unparsed_text_needs_a_model():
    assert needs_model(STORY)
    assert needs_model(brought("It rains", tag="PRP VBZ"))
    with pytest.raises(WorkbenchError, match=r"story.*language pack"):
        annotate([STORY], None)


def test_a_damaged_model_is_named(tmp_path):
    with pytest.raises(WorkbenchError, match="damaged"):
        annotate([STORY], tmp_path)


def test_the_stored_bytes_do_not_depend_on_the_caches(english, monkeypatch):
    annotate([Document("", paragraphs=["no chairs broke. Oh, it sat on the She"])], english)
    expected, warm = annotate([STORY], english).to_arrays(), annotator._loaded[english]
    assert isinstance(warm, pipeline.TunedPipeline)
    monkeypatch.setattr(pipeline, "MOST_WORDS", 5)
    found = annotate([STORY], english).to_arrays()
    assert annotator._loaded[english] is not warm
    assert all(np.array_equal(found[name], expected[name]) for name in expected)


def test_an_unknown_architecture_takes_spacys_path(english, monkeypatch):
    expected = annotate([STORY], english)
    monkeypatch.setattr(annotator, "_loaded", {})
    monkeypatch.setattr(pipeline, "can_tune", lambda nlp: False)
    found = annotate([STORY], english)
    assert isinstance(annotator._loaded[english], StockPipeline)
    assert all(vars(found)[n].tolist() == column.tolist() for n, column in vars(expected).items())
