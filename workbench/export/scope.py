"""Which keys and headwords an export covers."""

from collections.abc import Collection, Iterable, Mapping

from workbench.corpus.headwords import Headwords
from workbench.export.entry import Headword
from workbench.keys import ACCEPTING, ENTRY, KINDS, POS_TAGS, SETTINGS, Key
from workbench.models.registry import model_class
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.decision_file import Decision, decisions_of
from workbench.review.edits import merges
from workbench.review.journal import Journal, Record
from workbench.review.workspace import Workspace, corpus_if_built, frequency_of

COMMONEST_IN_A_DRAFT = 100


def accepted_keys(journal: Journal, kind: str, wanted: set[Headword] | None) -> dict[Key, str]:
    """With their verdicts: those that put something under one of these headwords."""
    records = journal.records(kind)
    if wanted is not None and len(wanted) == 1:
        ((lemma, _),) = wanted
        records = {k: r for k, r in records.items() if k.headword == lemma or lemma in k.item}
    if not records:
        return {}
    model = model_class(kind)
    return {
        key: said.value
        for key, record in records.items()
        if (said := record.get(fields.VERDICT)) and said.value in ACCEPTING[kind]
        if wanted is None or not wanted.isdisjoint(model.entries(key, said.value))
    }


def written_headwords(journal: Journal, wanted: set[Headword] | None) -> set[Headword]:
    """Those with a sense or an example of their own."""
    written = {
        (key.headword, key.pos)
        for key, record in journal.records(ENTRY).items()
        if wanted is None or key[1:3] in wanted
        if any(name.startswith((fields.DEFINES, fields.PIN)) for name in record)
    }
    return written - merges(journal).keys()


def entry_headwords(
    journal: Journal, kinds: Iterable[str], wanted: set[Headword] | None = None
) -> set[Headword]:
    """Those that have an entry. No corpus is needed to find them."""
    found = written_headwords(journal, wanted)
    for kind in kinds:
        if accepted := accepted_keys(journal, kind, wanted):
            found.update(*map(model_class(kind).entries, accepted, accepted.values()))
    return found if wanted is None else found & wanted


def typed_headwords(project: Workspace, text: str) -> set[Headword]:
    """Words with commas between them, each in every part of speech that it has."""
    words, corpus = filter(None, map(normalise, text.split(","))), corpus_if_built(project)
    typed = {
        (lemma, pos)
        for word in words
        for pos in POS_TAGS
        for lemma in (word, project.lemmatise(word, pos))
    }
    return entry_headwords(project.journal, KINDS, typed) | {
        (lemma, pos) for lemma, pos in typed if frequency_of(corpus, lemma, pos)
    }


def decisions_within(
    journal: Journal, headwords: Iterable[Headword] | None, kinds: Collection[str]
) -> list[Decision]:
    wanted = None if headwords is None else {(lemma, pos) for lemma, pos in headwords}
    records: dict[Key, Record] = {}
    if wanted is None:
        records.update((k, r) for k, r in journal.records(SETTINGS).items() if k.item in kinds)
    for kind in (ENTRY, *kinds):
        if wanted is None:
            records.update(journal.records(kind))
        else:
            reaching = {} if kind == ENTRY else accepted_keys(journal, kind, wanted)
            records.update(
                (key, record)
                for key, record in journal.records(kind).items()
                if key[1:3] in wanted or key in reaching or _merged_into(key, record) in wanted
            )
    return decisions_of(records)


def _merged_into(key: Key, record: Record) -> Headword | None:
    said = record.get(fields.MERGED_INTO)
    return (said.value, key.pos) if said else None


def flagged_headwords(journal: Journal, flag: str) -> set[Headword]:
    """Those that are on the work list, or done."""
    return _headwords({k: r for k, r in journal.records(ENTRY).items() if flag in r})


def draft_headwords(project: Workspace) -> set[Headword]:
    """Those that have been worked on or are on the work list; failing any, the commonest."""
    worked_on = set[Headword]().union(
        *(
            _headwords({k: r for k, r in records.items() if r.keys() != {fields.REFERENCE}})
            for records in map(project.journal.records, (ENTRY, *KINDS))
        )
    )
    return worked_on or set(commonest_headwords(project, COMMONEST_IN_A_DRAFT))


def commonest_headwords(project: Workspace, count: int) -> list[Headword]:
    headwords = Headwords(project.corpus)
    return list(zip(headwords.lemmas[:count], headwords.pos[:count], strict=True))


def _headwords(records: Mapping[Key, Record]) -> set[Headword]:
    return {(key.headword, key.pos) for key in records}
