"""Which reader a file needs. What it holds counts for more than what it is called."""

from collections.abc import Callable

from workbench.reading import conllu, records
from workbench.reading.streams import OpenFile, Results
from workbench.reading.wrapping import split_paragraphs

Reader = Callable[[OpenFile], Results]


def read_text(file: OpenFile) -> Results:
    yield from file.document(split_paragraphs(file.text()))


def choose_reader(file: OpenFile) -> Reader:
    if file.ending in (".conllu", ".conll") or conllu.looks_like_conllu(file.opening):
        return conllu.read_conllu
    if file.ending in (".jsonl", ".ndjson") or records.looks_like_json_lines(file.opening):
        return records.read_json_lines
    if file.ending in (".csv", ".tsv"):
        return records.read_corpus_table
    return read_text


def package_reader(names: list[str]) -> Reader | None:
    return records.read_corpus_table if "xl/workbook.xml" in names else None
