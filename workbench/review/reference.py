"""An existing dictionary, imported to be compared with the corpus. It gives no verdicts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.keys import ACCEPTING, ENTRY, KINDS, POS_TAGS, Key, pos_spelt
from workbench.reading.tables import read_table
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.decision_file import is_json, read_decisions
from workbench.review.importing import MergeFollower
from workbench.review.journal import Change, Journal
from workbench.review.knowledge import values_of
from workbench.review.typed_keys import KeyReader, kind_of, read_rows, verdict_of
from workbench.review.workspace import Workspace, corpus_if_built, frequency_of

HEADWORD_COLUMNS = ("headword", "lemma", "verb", "word")
ITEM_COLUMNS = {
    **dict.fromkeys(("frame", "frames"), "frames"),
    **dict.fromkeys(("related", "related word", "related words", "similar"), "similarity"),
    **dict.fromkeys(("synonym", "synonyms", "antonym", "antonyms"), "similarity"),
    **dict.fromkeys(("broader", "narrower"), "similarity"),
    **dict.fromkeys(("compound", "compounds"), "compounds"),
}
# A comma between a frame's slots is followed by something other than a new subject.
_FRAME_SEPARATOR = re.compile(r"[;|\n]|,(?=\s*NP\s+\w)", re.IGNORECASE)
_WORD_SEPARATOR = re.compile(r"[;|\n,]")


def listed_keys(project: Workspace, path: Path) -> list[Key]:
    """What a JSON export accepts, or a table lists."""
    project.journal.refresh()
    if is_json(path):
        listed = [
            key
            for key, name, value, *_ in read_decisions(path, project.language)
            if name == fields.VERDICT and value in ACCEPTING.get(key.kind, ())
        ]
    else:
        listed = _table_keys(project, path)
    if not listed:
        raise WorkbenchError(f"“{path}” lists no accepted item: choose another file.")
    return list(dict.fromkeys(map(MergeFollower(project.journal), listed)))


def set_reference(journal: Journal, name: str, keys: Sequence[Key]) -> set[Key]:
    """One undo step, which replaces the reference of this name; no keys remove it."""
    name, listed = normalise(name), _listed(journal)
    changes = [Change(key, fields.REFERENCE, None) for key in listed if listed[key] == name]
    changes += [Change(key, fields.REFERENCE, name) for key in keys]
    return journal.apply(f"{'importing' if keys else 'removing'} the reference {name}", changes)


def references(journal: Journal) -> dict[str, int]:
    """The items of each, by name."""
    return dict(sorted(Counter(_listed(journal).values()).items()))


def _listed(journal: Journal) -> dict[Key, str]:
    return {
        key: name
        for kind in (ENTRY, *KINDS)
        for key, name in values_of(journal.records(kind), fields.REFERENCE).items()
    }


def _is_header(names: set[str]) -> bool:
    return bool(names.intersection(HEADWORD_COLUMNS) and names & {"item", *ITEM_COLUMNS})


def _table_keys(project: Workspace, path: Path) -> list[Key]:
    table = read_table(path, ["headword", "item"], _is_header)
    headword_column = next(name for name in HEADWORD_COLUMNS if name in table.columns)
    read_key = KeyReader(project)

    def keys(row: dict[str, str]) -> Iterator[Key]:
        headword = row[headword_column]
        pos = row.get("pos") or row.get("part of speech") or "verb" * (headword_column == "verb")
        if "kind" in row and "item" in row:
            if normalise(row["item"]) and row.get("status") != "unreviewed":
                kind, verdict = kind_of(row["kind"]), normalise(row.get("verdict", ""))
                if not verdict or verdict_of(verdict, kind) in ACCEPTING[kind]:
                    yield read_key(kind, headword, pos, row["item"])
            return
        items = list(_items(row))
        for kind, item in items:
            guess = not pos and kind == "similarity"
            yield read_key(
                kind, headword, _commonest_pos(project, headword) if guess else pos, item
            )
        # The dictionary has this headword, though it says nothing that can be compared.
        is_bare = normalise(headword) and not items
        if is_bare and (known := pos_spelt(pos or _commonest_pos(project, headword))):
            yield Key.entry(project.lemmatise.of_phrase(headword, known), known)

    return [key for _, key in read_rows(path, table, keys)]


def _items(row: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    for column, cell in row.items():
        unnamed = "frames" if re.match(r"NP\b", cell, re.IGNORECASE) else "similarity"
        if kind := unnamed if column == "item" else ITEM_COLUMNS.get(column, ""):
            separator = _FRAME_SEPARATOR if kind == "frames" else _WORD_SEPARATOR
            yield from ((kind, item) for item in filter(normalise, separator.split(cell)))


def _commonest_pos(project: Workspace, word: str) -> str:
    corpus = corpus_if_built(project)
    if corpus is None:
        raise WorkbenchError("there is no part of speech: give one in a column named pos.")
    lemma = normalise(word).lower()
    return max(POS_TAGS, key=lambda pos: frequency_of(corpus, lemma, pos))
