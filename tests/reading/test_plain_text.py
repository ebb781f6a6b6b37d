import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.reading.text import LONGEST_PARAGRAPH, clean_paragraphs, normalise
from workbench.reading.wrapping import split_paragraphs


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("cafe\u0301", "café"),
        ("it’s ʼem", "it's 'em"),
        ("oﬃce ﬂoor", "office floor"),
        ("co\u00adop\u200bera\u200dtion", "cooperation"),
        (" a\u00a0b\t\fc\r\n  d\x00 ", "a b c d"),
        ("\x1b[32mgreen\x1b[0m", "green"),
        ("می\u200cروم", "می\u200cروم"),
        ("half \ud83d", "half"),
    ],
)
def test_normalise(typed, clean):
    assert normalise(typed) == clean


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ae\u2028\u2003\x85\x00\u212b \n\r\f-.\u0301\u00ad\u200b\u200d’ﬁA"))
def test_paragraphs_are_always_clean(text):
    for paragraph in split_paragraphs(text):
        assert paragraph
        assert paragraph == normalise(paragraph) == " ".join(paragraph.split())
        assert unicodedata.is_normalized("NFC", paragraph)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, prose, encoding, line_end):
    assert read("a.txt", (line_end * 2).join(prose).encode(encoding)).paragraphs == prose


@pytest.mark.parametrize("text", ["café", "It’s fine", "The café was naïve.", "El niño comió"])
def test_short_windows_files(read, text):
    assert read("a.txt", text.encode("cp1252")).paragraphs == [normalise(text)]


@pytest.mark.parametrize("width", range(20, 130, 3))
def test_hard_wrapped_lines(prose, width):
    assert split_paragraphs("\n\n".join(textwrap.fill(text, width) for text in prose)) == prose


def test_wrapped_paragraphs_marked_only_by_indentation(prose):
    text = "\n".join(textwrap.fill(text, 60, initial_indent="   ") for text in prose)
    assert split_paragraphs(text) == prose


def test_a_paragraph_or_a_word_on_each_line(prose):
    assert split_paragraphs("\n".join(["A Heading", *prose])) == ["A Heading", *prose]
    assert split_paragraphs("apple\npear\nplum") == ["apple", "pear", "plum"]


def test_breaks_inside_words_and_between_pages():
    text = "The govern-\nment is a well-\nknown govern\u00ad\nment, a\n\f\ngovernment of sorts."
    assert split_paragraphs(text) == [
        "The government is a well-known government, a government of sorts."
    ]


@pytest.mark.parametrize(
    ("unit", "ending"), [("It rained all day. ", "day."), ("on and ", ("on", "and")), ("x", "x")]
)
def test_five_million_characters_in_one_line(unit, ending):
    text = unit * (5_000_000 // len(unit))
    pieces = clean_paragraphs([text])
    assert all(len(piece) <= LONGEST_PARAGRAPH and piece.endswith(ending) for piece in pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
