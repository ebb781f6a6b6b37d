"""Reading a work list: the headwords that someone is to write."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from workbench.corpus.headwords import frequency
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.store import Corpus
from workbench.errors import WorkbenchError
from workbench.keys import POS_TAGS, Key
from workbench.reading.document import ReadOptions
from workbench.reading.failures import describe_failure
from workbench.reading.streams import open_file
from workbench.reading.tables import Sheet, read_sheets
from workbench.review.typed_keys import pos_of
from workbench.spreadsheet import unguard

WORD_COLUMNS = ("headword", "lemma", "word")
POS_COLUMNS = ("pos", "part of speech")
MOST_ROWS = 200_000
WORD_AND_POS = re.compile(r"(.+?)[\s,;/(]+(\w+)\.?\)?")
LONGEST_HEADWORD = 80
# A word with no part of speech is listed under each that has this share of its commonest's uses.
USUAL_SHARE = 0.1


def read_work_list(path: Path, corpus: Corpus) -> list[Key]:
    """A headword a row, perhaps with its part of speech after it; or a table with a header."""
    lemmatise = Lemmatiser(corpus)
    entries: list[Key] = []
    for word, pos in _typed_rows(path):
        lemmas = {each: lemmatise(word, each) for each in ([pos] if pos else POS_TAGS)}
        counts = {each: frequency(corpus, lemma, each) for each, lemma in lemmas.items()}
        most = max(counts.values())
        usual = [each for each, count in counts.items() if count and count >= USUAL_SHARE * most]
        entries += [Key.entry(lemmas[each], each) for each in usual or [pos or "noun"]]
    if not entries:
        raise WorkbenchError(f"“{path}” lists no headword: give a file with one on each line.")
    return list(dict.fromkeys(entries))


def _typed_rows(path: Path) -> list[tuple[str, str | None]]:
    try:
        with open_file(path, path.name, ReadOptions()) as file:
            sheets = read_sheets(file, [lambda names: not set(names).isdisjoint(WORD_COLUMNS)])
            rows = list(islice((row for sheet in sheets for row in _rows(sheet)), MOST_ROWS + 1))
    except Exception as error:
        raise WorkbenchError(f"“{path}” cannot be read. {describe_failure(error)}") from error
    if len(rows) > MOST_ROWS or any(len(word) > LONGEST_HEADWORD for word, _ in rows):
        raise WorkbenchError(
            f"“{path}” is no work list: give a file with up to {MOST_ROWS:,} headwords, one a line."
        )
    return rows


def _rows(sheet: Sheet) -> Iterator[tuple[str, str | None]]:
    names = sheet.columns
    word_at = next((names.index(name) for name in WORD_COLUMNS if name in names), 0)
    pos_at = next((names.index(name) for name in POS_COLUMNS if name in names), word_at + 1)
    for _, cells in sheet.rows:
        word, pos = unguard(cells[word_at]).strip(), _pos("".join(cells[pos_at : pos_at + 1]))
        if pos is None and (both := WORD_AND_POS.fullmatch(word)) and (pos := _pos(both[2])):
            word = both[1]
        if word:
            yield word, pos


def _pos(typed: str) -> str | None:
    try:
        return pos_of(typed, tuple(POS_TAGS))
    except WorkbenchError:
        return None
