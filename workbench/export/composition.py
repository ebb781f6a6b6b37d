"""Entries from the journal and the models."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat

from workbench.export.entry import (
    Entry,
    Example,
    Headword,
    Item,
    Sense,
    dictionary_order,
    entry_id,
    name_part,
)
from workbench.export.illustration import best_examples, pinned_examples
from workbench.export.scope import accepted_keys, draft_headwords, written_headwords
from workbench.keys import ACCEPTING, KINDS, Key
from workbench.models.model import Fact, Settings
from workbench.models.registry import model_class
from workbench.review import fields
from workbench.review.edits import merges
from workbench.review.journal import Journal, Record, Said
from workbench.review.proposals import Proposals, keys_of
from workbench.review.workspace import (
    Workspace,
    corpus_if_built,
    frequency_of,
    proposals_or_stand_in,
)

NOTHING_SAID = Said("", "", "")
KIND_ORDER = {kind: place for place, kind in enumerate(KINDS)}


def compose(
    project: Workspace, headwords: Iterable[Headword] | None, kinds: Collection[str], draft: bool
) -> list[Entry]:
    """In dictionary order. A headword with no item, sense or example has no entry."""
    journal, corpus = project.journal, corpus_if_built(project)
    wanted = None if headwords is None else {(lemma, pos) for lemma, pos in headwords}
    drafted: Collection[Headword] = ()
    if draft and corpus:
        drafted = draft_headwords(project) if wanted is None else wanted

    items: dict[Headword, list[Item]] = defaultdict(list)
    for kind in dict.fromkeys(kinds):
        for item in _items(project, kind, wanted, drafted):
            items[item.fact[:2]].append(item)
    for headword in written_headwords(journal, wanted):
        items.setdefault(headword, [])

    variants = defaultdict(list)
    for (variant, pos), lemma in merges(journal).items():
        variants[lemma, pos].append(variant)
    entries = []
    for lemma, pos in sorted(items, key=dictionary_order):
        own = items[lemma, pos]
        entry = _entry(journal, lemma, pos, _distinct(own) if draft else own)
        entry.frequency = frequency_of(corpus, lemma, pos)
        entry.variants = variants.get((lemma, pos), ())
        entries.append(entry)
    return entries


def _items(
    project: Workspace, kind: str, wanted: set[Headword] | None, drafted: Collection[Headword]
) -> Iterator[Item]:
    accepted = accepted_keys(project.journal, kind, wanted)
    drafted = [pair for pair in drafted if pair[1] in model_class(kind).parts_of_speech]
    if not accepted and not drafted:
        return
    proposals = proposals_or_stand_in(project, kind)
    records, knowledge = project.journal.records(kind), proposals.knowledge(studied=False)
    facts = {
        key: kept
        for key, found in proposals.model.facts(accepted, knowledge).items()
        if (kept := [fact for fact in found if wanted is None or fact[:2] in wanted])
    }
    for key, fact in _unreviewed(proposals, drafted):
        facts.setdefault(key, []).append(fact)
    pinned = {key: pinned_examples(records.get(key, {})) for key in facts}
    best = best_examples(proposals.model, knowledge, [key for key in facts if not pinned[key]])
    for key, found in facts.items():
        record = records.get(key, {})
        said = record.get(fields.VERDICT, NOTHING_SAID)
        note = record.get(fields.NOTE, NOTHING_SAID).value
        for fact in found:
            # The lines of a key do not show the inverse that follows from it.
            inverse = fact[:2] != key[1:3] and (fact.value, fact.value_pos) == key[1:3]
            examples = () if inverse else pinned[key] or best.get(key, ())
            yield Item(key, said.value, fact, examples, note, said.reviewer, said.time)


def _unreviewed(proposals: Proposals, headwords: Iterable[Headword]) -> Iterator[tuple[Key, Fact]]:
    """What open proposals would put under these headwords, if the user agreed with the model."""
    model = proposals.model
    for headword in () if model.obstacle(Settings()) else headwords:
        rows = proposals.summary(*headword)
        rows = rows[rows["verdict"] == ""]
        sides = rows["prediction"] if "prediction" in rows else repeat(ACCEPTING[model.kind][0])
        assumed = dict(zip(keys_of(model.kind, rows), sides, strict=False))
        for key, facts in model.facts(assumed, proposals.knowledge()).items():
            yield from ((key, fact) for fact in facts if fact[:2] == headword)


def _entry(journal: Journal, lemma: str, pos: str, items: list[Item]) -> Entry:
    record = journal.record(Key.entry(lemma, pos))
    senses = {
        name: Sense(name, sense.definition, sense.register, sense.domain)
        for name, sense in (fields.senses(record) if record else {}).items()
    } or {"": Sense()}
    first = next(iter(senses.values()))
    for example, name in zip(pinned_examples(record), _pin_senses(record), strict=True):
        senses.get(name, first).examples.append(example)

    times = [said.time for said in record.values()]
    for item in sorted(items, key=_item_order):
        own = journal.record(item.key)
        times += [said.time for said in own.values()]
        home = senses.get(own.get(fields.SENSE, NOTHING_SAID).value, first)
        if item.examples and item.examples[0].pinned:
            item = _hand_over_examples(item, _pin_senses(own), home, senses)
        home.items.append(item)

    entry = Entry(entry_id(lemma, pos), lemma, pos, list(senses.values()))
    entry.note = record.get(fields.NOTE, NOTHING_SAID).value
    entry.time = max(times, default="")
    if any(item.fact.phrasal for item in items):
        _split_off_phrasal_verbs(entry)
    return entry


def _pin_senses(record: Record) -> list[str]:
    return [pin.sense for pin in fields.pins(record).values()] if record else []


def _hand_over_examples(
    item: Item, names: list[str], home: Sense, senses: Mapping[str, Sense]
) -> Item:
    """Give other senses the examples that the user moved there."""
    first = next(iter(senses.values()))
    staying: list[Example] = []
    for example, name in zip(item.examples, names, strict=False):
        sense = senses.get(name, first) if name else home
        (staying if sense is home else sense.examples).append(example)
    return item._replace(examples=tuple(staying))


def _distinct(items: list[Item]) -> list[Item]:
    """A proposal adds nothing to an accepted item that says the same."""
    accepted = {(item.kind, item.fact.label) for item in items if item.verdict}
    return [item for item in items if item.verdict or (item.kind, item.fact.label) not in accepted]


def _item_order(item: Item) -> tuple[int, str, bool, int, str, Key]:
    fact = item.fact
    group = "" if item.kind == "compounds" else fact.relation
    return KIND_ORDER[item.kind], group, item.unreviewed, -fact.count, fact.value, item.key


def _split_off_phrasal_verbs(entry: Entry) -> None:
    """A later sense whose frames are all phrasal goes along whole, with its definition."""
    senses: dict[str, list[Sense]] = defaultdict(list)
    for sense in entry.senses:
        verbs = {item.fact.phrasal for item in sense.items if item.kind == "frames"}
        if sense is not entry.senses[0] and len(verbs) == 1:
            senses[verbs.pop()].append(sense)
            continue
        for verb in verbs - {""}:
            own = [item for item in sense.items if item.fact.phrasal == verb]
            senses[verb].append(Sense(sense.id, items=own))
        sense.items = [item for item in sense.items if not item.fact.phrasal]
        senses[""].append(sense)
    entry.senses = senses.pop("")
    entry.subentries = [
        Entry(f"{entry.id}.p{name_part(verb)}", verb, entry.pos, senses[verb], time=entry.time)
        for verb in sorted(senses)
    ]
