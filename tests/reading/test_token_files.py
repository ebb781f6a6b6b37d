import random

import pytest

from workbench.reading import token_runs
from workbench.tokens import DOCUMENT, PARAGRAPH, SENTENCE


def line(number, word, head="_", misc="_"):
    dep = "_" if head == "_" else "dep" if head else "root"
    return f"{number}\t{word}\t{word.lower()}\tX\tx\t_\t{head}\t{dep}\t_\t{misc}\n"


GOOD = line(1, "Dogs", 2) + line(2, "bark", 0)


def test_contractions_empty_nodes_and_no_final_blank_line(read):
    content = (
        line(1, "Vino", 0)
        + line("2-3", "del")
        + line(2, "de", 4)
        + line(3, "el", 4)
        + line("3.1", "gone")
        + line(4, "mar", 1, "Foo=1|SpaceAfter=No")
        + line(5, ".", 1).rstrip()
    )
    reading = read("a.txt", content)
    assert reading.column("word") == ["Vino", "de", "el", "mar", "."]
    assert reading.column("written") == ["_", "del", "", "_", "_"]
    assert reading.column("head") == [0, 2, 1, -3, -4]
    assert reading.column("space") == [True, False, True, False, True]


def test_documents_paragraphs_and_metadata(read):
    content = f"# newdoc id = one\n# meta::Genre = news\n{GOOD}\n{GOOD}\n# newpar\n{GOOD}\n"
    reading = read("a.conllu", f"{content}# newdoc\n{GOOD}")
    assert [(d.title, d.metadata) for d in reading.documents] == [
        ("one", {"genre": "news"}),
        ("a", {}),
    ]
    assert reading.column("begins")[::2] == [DOCUMENT, SENTENCE, PARAGRAPH, DOCUMENT]


@pytest.mark.parametrize(
    ("bad", "number", "cause"),
    [
        (line(1, "a", 0) + line(2, "b", 1).replace("\t", " "), 5, "spaces"),
        (line(1, "a", 0) + "2\tb\n", 5, "2 of the 10"),
        (line("1-3", "ab") + GOOD, 4, "range"),
        (line("2-1", "ab") + GOOD, 4, "range"),
        (line("1-2", "ab"), 4, "range"),
        (line("1-x", "ab") + GOOD, 4, "range"),
        (line(1, "a", 0) + line(2, "b", 3) + line(3, "c", 2), 5, "cycle"),
        (line(1, "a", 1), 4, "cycle"),
        (line(1, "a", 0) + line(2, "b", 7), 5, "head"),
        (line(1, "a", 0) + line(3, "b", 1), 5, "numbered"),
    ],
)
def test_only_the_bad_sentence_is_left_out(read, bad, number, cause):
    reading = read("a.conllu", f"{GOOD}\n{bad}\n{GOOD}\n")
    assert reading.column("word") == ["Dogs", "bark"] * 2
    (skipped,) = reading.skipped
    assert skipped.file == f"a.conllu, line {number}"
    assert cause in skipped.reason


def test_a_file_of_bad_sentences_is_summed_up(read):
    reading = read("a.conllu", "1 a a X x _ 0 root _ _\n\n" * 150)
    assert len(reading.skipped) == 101
    assert reading.skipped[-1].reason.startswith("50 more")


@pytest.mark.parametrize("block", [50, 700, 1 << 20])
def test_random_trees_come_back_whatever_the_block_size(read, monkeypatch, block):
    monkeypatch.setattr(token_runs, "BLOCK_BYTES", block)
    chance = random.Random(1)
    content, words, heads, begins = "", [], [], []
    for unit in [DOCUMENT, *chance.choices([SENTENCE, PARAGRAPH, DOCUMENT], k=60)]:
        order = chance.sample(range(1, (length := chance.randint(1, 15)) + 1), length)
        head = {word: chance.choice(order[:at] or [0]) for at, word in enumerate(order)}
        content += {SENTENCE: "", PARAGRAPH: "# newpar\n", DOCUMENT: "# newdoc\n"}[unit]
        for number in range(1, length + 1):
            words.append(chance.choice(["é", "#", "_", "10 000", "word"]))
            heads.append(head[number] and head[number] - number)
            begins.append(unit if number == 1 else 0)
            content += line(number, words[-1], head[number])
        content += "\n"
    reading = read("a.conllu", content + "broken\n")
    assert [reading.column(name) for name in ("word", "head", "begins")] == [words, heads, begins]
    assert reading.skipped[0].file == f"a.conllu, line {len(content.splitlines()) + 1}"


def test_an_endless_sentence_is_cut(read):
    reading = read("a.conllu", "".join(line(at + 1, "a", at) for at in range(4500)))
    starts = [at for at, begins in enumerate(reading.column("begins")) if begins]
    roots = [at for at, head in enumerate(reading.column("head")) if not head]
    assert starts == roots == [0, 2000, 4000]
    assert reading.column("dep")[2000] == "root"


VERTICAL = """<doc id="d1" Genre="news &amp; views">
<p>
<s>
The\tDT\tthe-x
dogs\tNNS\tdog-n
barked\tVVD\tbark-v
<g/>
.\tSENT\t.-x
</s>
<s>
R&amp;D\tNP\tR&amp;D-n
<\tSYM\t<-x
</s>
</p>
</doc>
"""


@pytest.mark.parametrize("block", [40, 1 << 20])
def test_a_vertical_file_named_xml(read, monkeypatch, block):
    monkeypatch.setattr(token_runs, "BLOCK_BYTES", block)
    reading = read("a.xml", VERTICAL + VERTICAL.replace("d1", "d2"))
    assert [document.title for document in reading.documents] == ["d1", "d2"]
    assert reading.documents[1].metadata == {"genre": "news & views"}
    assert reading.column("lemma") == ["the", "dog", "bark", ".", "R&D", "<"] * 2
    assert reading.column("tag") == ["DT", "NNS", "VVD", "SENT", "NP", "SYM"] * 2
    assert reading.column("begins") == [DOCUMENT, 0, 0, 0, SENTENCE, 0] * 2
    assert reading.column("space") == [True, True, False, True, True, True] * 2


def test_columns_in_another_order_and_no_structure(read):
    reading = read("a.txt", "Dogs\tdog\tNOUN\nsaw\tsee\tVERB\n.\t.\tPUNCT\nGo\t<unknown>\tVERB\n")
    assert reading.column("lemma") == ["dog", "see", ".", "Go"]
    assert reading.column("pos") == ["NOUN", "VERB", "PUNCT", "VERB"]
    assert reading.column("begins") == [DOCUMENT, 0, 0, SENTENCE]


@pytest.mark.parametrize("separator", "_/")
@pytest.mark.parametrize(
    "layout", ["{} {} {} {}\n{} {}\n", "{} {}\n{} {} {}\n{}", "{} {} {} {} {} {}"]
)
def test_tagged_text(read, separator, layout):
    words, tags = ["Add", "1/2", "a_b", ".", "Stir", "!"], ["VB", "CD", "NN", ".", "VB", "."]
    reading = read("a.txt", layout.format(*map(separator.join, zip(words, tags, strict=True))))
    assert (reading.column("word"), reading.column("tag")) == (words, tags)
    assert reading.column("begins") == [DOCUMENT, 0, 0, 0, SENTENCE, 0]
    assert set(reading.column("lemma") + reading.column("pos")) == {"_"}


def test_tei_words_keep_lemmas_and_tags(read):
    reading = read(
        "a.xml",
        '<TEI><text><p><s><w lemma="dog" pos="NOUN">Dogs</w> <w lemma="bark" pos="VERB">bark</w>'
        '<pc pos="PUNCT">.</pc></s><s><w lemma="go" pos="VERB">Go</w></s></p></text></TEI>',
    )
    assert reading.column("lemma") == ["dog", "bark", ".", "go"]
    assert reading.column("pos") == ["NOUN", "VERB", "PUNCT", "VERB"]
    assert reading.column("begins") == [DOCUMENT, 0, 0, SENTENCE]


def test_a_vertical_token_may_hold_a_space(read):
    reading = read("a.xml", "<doc>\nIn\tIN\tin\nNew York\tNP\tNew York\n.\tSENT\t.\n</doc>\n")
    assert reading.column("word") == ["In", "New York", "."]
