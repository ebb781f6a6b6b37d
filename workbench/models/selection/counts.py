"""The table of every pair of related words, filed under both, with the places where it occurs."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.part import Part
from workbench.corpus.store import Corpus
from workbench.counting import Tally, run_starts
from workbench.models.selection.extraction import (
    DEFINITE,
    INDEFINITE,
    MOST_LINKS,
    NAME,
    OWNED,
    SHAPES,
    SORTS,
    Extractor,
    is_plural,
)
from workbench.models.selection.grammar import Link
from workbench.models.table import Table
from workbench.tokens import Ints, Mask, pack_strings

RELATION_CODES = 2 * MOST_LINKS
# Further bits of a row's `flags`.
SPREAD, FROM_DEPENDENT = 1 << 6, 1 << 7


def count_pairs(corpus: Corpus) -> Arrays:
    """A slot is a headword with one relation; it has a row for each word that fills it.

    Slots are sorted by `slot_key`, and a slot's rows by `word`. A row's occurrences are `count`
    items of `position`, `to_dependent` and `to_marker`, from its `first` on.
    """
    extract, words = Extractor(corpus), SORTS * len(corpus.lemma.values)
    batches: dict[str, list[Ints]] = {
        name: [np.empty(0, dtype)]
        for name, dtype in zip(_OCCURRENCE, ("i8", "i4", "i2", "i2", "u1"), strict=True)
    }
    plurals, uses = Tally(), np.zeros((2, len(corpus.lemma.values)), np.int32)
    for part in corpus.parts():
        word, head, link, dependent, marker, shape = extract(part)
        key = (word[head] * MOST_LINKS + link) * words + word[dependent]
        values = (key, part.position[head], dependent - head, marker - head, shape)
        for batch, column in zip(batches.values(), values, strict=True):
            batch.append(column.astype(batch[0].dtype, copy=False))
        plural = is_plural(part)
        plurals.add(part.lemma[plural].astype(np.int64) << 32 | part.word[plural])
        for total, verbs in zip(uses, _transitive_and_bare(part), strict=True):
            np.add.at(total, part.lemma[verbs], np.int32(1))

    keys = np.concatenate(batches.pop("key"))
    order = np.argsort(keys)
    keys = keys[order]
    places = {name: np.concatenate(batches.pop(name))[order] for name in list(batches)}
    del order
    first = run_starts(keys).astype(np.int32)
    count, keys = np.diff(first, append=np.int32(len(keys))), keys[first]
    flags = _usual_shape(places.pop("shape"), first, count)
    flags |= _is_spread(corpus, places["position"], first) * np.uint8(SPREAD)
    return {
        **places,
        **_file_under_both(extract.links, words, keys, count, first, flags),
        "plural": _commonest_forms(plurals, len(corpus.lemma.values)),
        "with_object": uses[0],
        "without_object": uses[1],
    }


PAIRS = Table("selection-pairs", count_pairs)
_OCCURRENCE = ("key", "position", "to_dependent", "to_marker", "shape")


def _file_under_both(
    links: list[Link], words: int, keys: Ints, count: Ints, first: Ints, flags: Ints
) -> Arrays:
    names = sorted({name for link in links for name in (link.name, link.inverse)})
    code = {name: number for number, name in enumerate(names)}
    forward = np.array([code[link.name] for link in links], np.int16)
    backward = np.array([code[link.inverse] for link in links], np.int16)
    dependent = (keys % words).astype(np.int32)
    head, link = np.divmod(keys // words, MOST_LINKS)
    head, link = head.astype(np.int32), link.astype(np.int16)
    totals = {
        "as_head": np.bincount(head, count, words).astype(np.int32),
        "as_dependent": np.bincount(dependent, count, words).astype(np.int32),
    }

    # Names and pronouns fill slots, but only a name with an adjective has one of its own.
    mirrored = np.flatnonzero(dependent % SORTS < NAME).astype(np.int32)
    keys = np.concatenate([head, dependent[mirrored]], dtype=np.int64)
    keys *= RELATION_CODES
    keys += np.concatenate([forward[link], backward[link[mirrored]]])
    keys *= words
    word = np.concatenate([dependent, head[mirrored]])
    keys += word
    del head, link, dependent
    order = np.argsort(keys).astype(np.int32)
    keys = keys[order]
    keys //= words
    starts = run_starts(keys)
    pair = np.concatenate([np.arange(len(count), dtype=np.int32), mirrored])[order]
    return {
        **totals,
        "relations": pack_strings(names),
        "slot_key": keys[starts],
        "slot_starts": np.append(starts, len(keys)).astype(np.int32),
        "slot_total": np.add.reduceat(count[pair], starts, dtype=np.int32),
        "word": word[order],
        "count": count[pair],
        "first": first[pair],
        "flags": flags[pair] | (order >= len(count)) * np.uint8(FROM_DEPENDENT),
    }


def _usual_shape(shape: Ints, first: Ints, count: Ints) -> Ints:
    """The bits that most occurrences have; of the determiners, the commonest if any is usual."""
    usual = shape[first]
    repeated = np.flatnonzero(count > 1)
    shape, count = shape[np.repeat(count > 1, count)], count[repeated]
    starts = np.cumsum(count) - count
    votes = {bit: np.add.reduceat(shape & bit > 0, starts, dtype=np.int32) for bit in SHAPES}
    determiners = np.array([INDEFINITE, DEFINITE, OWNED], np.uint8)
    determined = np.array([votes.pop(bit) for bit in determiners.tolist()])
    usual[repeated] = determiners[determined.argmax(0)] * (2 * determined.sum(0) > count)
    for bit, total in votes.items():
        usual[repeated] |= (2 * total > count) * np.uint8(bit)
    return usual


def _is_spread(corpus: Corpus, position: Ints, first: Ints) -> Mask:
    """Whether each pair occurs in more than one document."""
    earliest, latest = np.minimum.reduceat(position, first), np.maximum.reduceat(position, first)
    spread: Mask = earliest < latest
    spread[spread] = corpus.document_of(earliest[spread]) < corpus.document_of(latest[spread])
    return spread


def _commonest_forms(forms: Tally, lemmas: int) -> Ints:
    keys, counts = forms.totals()
    keys = keys[np.lexsort((-counts, keys >> 32))]
    keys = keys[run_starts(keys >> 32)]
    commonest = np.full(lemmas, -1, np.int32)
    commonest[keys >> 32] = keys & 0xFFFFFFFF
    return commonest


def _transitive_and_bare(part: Part) -> tuple[Mask, Mask]:
    """Active verbs with an object, and those with no complement at all: "Mike ate".

    Left out are the clauses where an object may stand elsewhere: "the cake that Mike ate",
    "easy to eat", "cook and eat it".
    """
    has = part.has_child
    is_verb = part.pos.among("VERB")
    plain = is_verb & has(part.dep.among("nsubj")) & part.dep.among("root", "advcl", "parataxis")
    plain &= ~has(part.dep.among("compound:prt", "ccomp", "xcomp", "aux:pass", "expl"))
    plain &= ~has(is_verb & part.has_relation("conj") & ~has(part.has_relation("nsubj")))
    plain &= ~has(part.has_lemma('"', "“", "”", "?"))
    has_object = has(part.has_relation("obj", "iobj"))
    return plain & has_object, plain & ~has_object
