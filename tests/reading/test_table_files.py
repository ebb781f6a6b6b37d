import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.writers import workbook
from workbench.errors import WorkbenchError
from workbench.reading.document import Document
from workbench.reading.tables import Table, read_table

ROWS = [["null", "007"], ["café", "NA"]]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_title_rows_empty_rows_and_odd_headers(saved, delimiter, encoding):
    content = "My words, checked; twice\r\n\r\n Word #ITEM\r\nnull#007\r\n#\r\ncafé # NA"
    path = saved("a.csv", content.replace("#", delimiter).encode(encoding))
    assert read_table(path, ["word", "item"]) == Table(["word", "item"], ROWS, [4, 6])


def test_workbook_cells_are_strings_and_every_sheet_counts(saved):
    content = workbook(
        [["Notes"]], [["Title"], [], ["Word", "n"], [True, 7.0]], [["n", "word"], [0.5]]
    )
    table = read_table(saved("a.xlsx", content), ["word"])
    assert table == Table(["word", "n"], [["true", "7"], ["", "0.5"]], [4, 2])


def test_stray_quotation_marks_swallow_no_rows(saved):
    rows = [["a", '"'], ["b", "c"], ["d", '"'], ["e", '"Hi," she said'], ['"f', "g"]]
    path = saved("a.tsv", "\n".join(map("\t".join, [["x", "y"], *rows])))
    assert read_table(path, ["x", "y"]).rows == rows


def test_spaces_typed_before_quoted_cells(saved):
    assert read_table(saved("a.csv", 'x, y\n"a", "b, c"'), ["x", "y"]).rows == [["a", "b, c"]]


def test_one_column_may_hold_commas(saved):
    assert read_table(saved("a.csv", "word\na, b\nc, d\n"), ["word"]).rows == [["a, b"], ["c, d"]]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.lists(st.text('a ,;\t"\n', max_size=6), min_size=2, max_size=2), max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_csv_writes_comes_back(tmp_path_factory, rows, delimiter):
    rows = [["key", *(cell.strip() for cell in row)] for row in rows]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([["x", "y", "z"], *rows])
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    path.write_bytes(out.getvalue().encode())
    assert read_table(path, ["x", "y"]).rows == rows


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("word,other\na,b\n", 'no column named "item"'),
        ("word,item,item\na,b,c\n", "two columns"),
        ("word,item\na,b\nc,d,e\n", "[Rr]ow 3 has more cells"),
        ("", "is empty"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(5),
)
def test_faults_are_named(saved, content, cause):
    with pytest.raises(WorkbenchError, match=cause):
        read_table(saved("a.csv", content), ["word", "item"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Stories\n\nTitle;YEAR;Text\nRain;1990.0;It rained, and rained.\n;;\n"),
        ("a.csv", 'Our stories\ntitle,year,story\nRain,1990,"It rained, and rained."\n'),
        ("a.csv", "title,year,text\nRain,1990,It rained, and rained.\n"),
        ("a.txt", "title\tyear\ttext\nRain\t1990\tIt rained, and rained.\n"),
        ("a.jsonl", '{"Title": "Rain", "meta": {"year": 1990}, "body": "It rained, and rained."}'),
        ("a.json", '{"all": [{"title": "Rain", "year": 1990, "text": "It rained, and rained."}]}'),
        (
            "a.xlsx",
            workbook(
                [["Notes"], ["Kept by me"]],
                [["title", "year", "text"], ["Rain", 1990, "It rained, and rained."]],
            ),
        ),
    ],
    ids=range(7),
)
def test_other_columns_become_metadata(read, name, content):
    reading = read(name, content)
    assert reading.documents == [Document("Rain", {"year": "1990"}, ["It rained, and rained."])]
    assert not reading.skipped


def test_a_table_without_a_header_loses_no_row(read):
    assert (
        len(read("a.csv", "1,It rained all day.\n2,Then it stopped\n3,And so on.\n").documents) == 3
    )


def test_an_ambiguous_text_column_is_asked_for(read):
    content = "id,Question,Answer\n1,Why is it wet?,It rained all day.\n"
    reading = read("a.csv", content)
    assert "--text-column" in reading.reason
    assert reading.skipped[0].columns[:2] == ("question", "answer")
    assert read("a.csv", content, text_column=" ANSWER").paragraphs == ["It rained all day."]
    assert 'no column "reply"' in read("a.csv", content, text_column="reply").reason


def test_bad_json_lines_are_named_and_the_rest_read(read):
    reading = read("a.jsonl", '{"text": "One."}\n{"text": \n\n{"id": 3}\n{"text": "Two."}\n')
    assert reading.paragraphs == ["One.", "Two."]
    assert [skipped.file for skipped in reading.skipped] == ["a.jsonl, line 2", "a.jsonl, line 4"]
