"""The table of every verb's frames, with the lines that were counted for each."""

from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workbench.arrays import Arrays
from workbench.corpus.store import Column, Corpus
from workbench.counting import find, offsets_of, places_in_runs, run_starts
from workbench.models.frames.clauses import S, read_uses
from workbench.models.frames.fillers import typical_fillers
from workbench.models.frames.grammar import noise_rate
from workbench.models.frames.notation import COMPLEMENTS, Filler, Frame, shape_of
from workbench.models.frames.phrases import PhraseReader, Phrases, places
from workbench.models.frames.scoring import BASIC_SHAPES, confusions, miss_rate
from workbench.models.frames.syntax import NOMINAL, Syntax, class_bits, either
from workbench.models.table import Table
from workbench.tokens import Floats, Ints, Mask, pack_strings

# The columns of `places`. A phrase has two: its preposition, then its object.
SUBJECT, PARTICLE, OBJECT, SECOND_OBJECT, PHRASE, SECOND_PHRASE, COMPLEMENT = 0, 1, 2, 3, 4, 6, 8
NOUN_SLOTS = (OBJECT, SECOND_OBJECT, PHRASE + 1, SECOND_PHRASE + 1)

PART_TOKENS = 200_000
"""Few enough for the rules' many masks to stay in the processor's cache."""
IDIOM_DOCUMENTS = 10
RECLAIM_SHARE = 0.15
SECOND_PHRASE_LIFT = 1.5
PERSONAL_ADJUNCTS = 0.5
"""Adjuncts are mostly places and manners, so chance gives fewer phrases such as "to sb"."""
ONLY_PASSIVE, ONLY_SPEECH = 0.85, 0.7

Columns = dict[str, NDArray[Any]]


def count_frames(corpus: Corpus) -> Arrays:
    """Lines are sorted by row, and rows (a verb with a frame) by verb and then by notation.

    A line has `position`, `places`, `passive` and `clear`. A row has `starts` (into the lines),
    `verb`, `frame`, and its totals. A frame has `notation` and `noise`.
    """
    reader = PhraseReader(np.sum([corpus.frequency(pos) for pos in (*NOMINAL, "ADJ")], axis=0))
    uses, phrases = _read(corpus, reader)
    _reclaim_clauses(uses)
    _add_phrases(uses, phrases, reader)
    del phrases
    frames, frame = _name_frames(corpus, uses)
    notations = [str(one) for one in frames]
    shapes = [shape_of(notation) for notation in notations]

    key = uses["verb"].astype(np.int64) * len(notations) + frame
    # Sorting numbers is many times faster than sorting their places.
    order = np.sort(pd.factorize(key, sort=True)[0] << 32 | np.arange(len(key))) & 0xFFFFFFFF
    starts = run_starts(key[order])
    del key
    lines = {name: uses.pop(name)[order] for name in ("position", "places", "passive", "clear")}
    first = order[starts]
    count = np.diff(starts, append=len(order))
    row = np.repeat(np.arange(len(starts), dtype=np.int32), count)

    def share(flag: Mask) -> Floats:
        return np.bincount(row[flag[order]], minlength=len(starts)) / count

    document = corpus.document_of(lines["position"])
    new_document = np.ones(len(row), bool)
    new_document[1:] = document[1:] != document[:-1]
    new_document[starts] = True
    documents = np.bincount(row[new_document], minlength=len(starts))
    slots = np.array([f.objects + len(f.prepositions) + bool(f.complement) for f in frames], int)
    fillers = typical_fillers(
        corpus,
        lines["position"],
        lines["places"][:, NOUN_SLOTS],
        row,
        actions=[share(gerund) for gerund in uses["gerund"].T],
        idiomatic=(documents >= IDIOM_DOCUMENTS) & (slots[frame[first]] > 1),
    )
    last_phrase = 2 + (uses["prepositions"][first, 1] >= 0)
    personal = fillers[np.arange(len(first)), last_phrase] == Filler.PERSON
    verb = uses["verb"][first]
    passives = np.bincount(row[lines["passive"]], minlength=len(starts))
    participle = np.full(len(starts), -1, np.int32)
    if corpus.language == "en":
        participle[row[lines["passive"]]] = corpus.word.codes[lines["position"][lines["passive"]]]
        participle[passives <= ONLY_PASSIVE * (count + 1)] = -1
    spread = np.sort(
        verb[row[new_document]].astype(np.int64) * corpus.document_count + document[new_document]
    )
    spread = spread[run_starts(spread)]
    return {
        **lines,
        "starts": np.append(starts, len(order)),
        "verb": verb,
        "frame": frame[first],
        "clear_count": np.bincount(row[lines["clear"]], minlength=len(starts)),
        "passive_count": passives,
        "participle": participle,
        "confused": _confused(frames, verb, frame[first], count),
        "documents": documents,
        "verb_documents": np.bincount(spread // corpus.document_count)[verb],
        "by_chance": uses["by_chance"][first] * np.where(personal, PERSONAL_ADJUNCTS, 1),
        "fillers": fillers,
        "bare": share(uses["bare"]) > np.where(uses["kind"][first] == S, ONLY_SPEECH, 0.5),
        "offsets": offsets_of(verb, len(corpus.lemma.values)),
        "notation": pack_strings(notations),
        "noise": np.array([noise_rate(shape) for shape in shapes]),
        "basic": np.array([shape in BASIC_SHAPES for shape in shapes], bool),
    }


def _read(corpus: Corpus, reader: PhraseReader) -> tuple[Columns, Phrases]:
    batches: list[Columns] = []
    phrases = []
    total, classes = 0, class_bits(corpus)
    for part in corpus.parts(PART_TOKENS):
        syntax = Syntax(part, classes)
        part = syntax.part
        uses = read_uses(syntax)
        phrases.append(reader.read(syntax, uses, total))
        total += len(uses.verb)
        slots = np.zeros((len(uses.verb), COMPLEMENT + 1), np.int8)
        for slot, rows in (
            (SUBJECT, uses.subject),
            (PARTICLE, uses.particle),
            (COMPLEMENT, either(uses.complement, uses.loose)),
            (OBJECT, uses.first_object),
            (SECOND_OBJECT, uses.second_object),
        ):
            slots[:, slot] = places(rows, uses.verb)
        batches.append(
            {
                "position": part.position[uses.verb].astype(np.int32),
                "verb": part.lemma[uses.verb].astype(np.int32),
                "particle": np.where(uses.particle >= 0, part.lemma[uses.particle], -1).astype(
                    np.int32
                ),
                "objects": uses.objects,
                "kind": uses.kind.astype(np.int8),
                "loose_kind": uses.loose_kind.astype(np.int8),
                "places": slots,
                "passive": uses.passive,
                "bare": uses.bare,
                "clear": uses.clear,
                "complete": uses.complete,
            }
        )
    joined = {name: np.concatenate([b.pop(name) for b in batches]) for name in list(batches[0])}
    return joined, Phrases(*map(np.concatenate, zip(*phrases, strict=True)))


def _number(*columns: Ints) -> Ints:
    """Number the distinct combinations of some columns, whose values are -1 or more."""
    number = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        used = np.bincount(column + 1) > 0
        number = number * used.sum() + (np.cumsum(used) - 1)[column + 1]
    numbers: Ints = pd.factorize(number)[0].astype(np.int32)
    return numbers


def _reclaim_clauses(uses: Columns) -> None:
    """A loose clause is a complement if the verb often has such a one after its object."""
    verb, kind, loose_kind = uses["verb"], uses["kind"], uses.pop("loose_kind")
    size = verb.max(initial=0) + 1
    transitive = (uses["objects"] == 1) & ~uses["passive"]
    seen = np.bincount(
        verb[transitive].astype(np.int64) * len(COMPLEMENTS) + kind[transitive],
        minlength=size * len(COMPLEMENTS),
    ).reshape(size, -1)
    loose = np.flatnonzero(loose_kind)
    seen = seen[verb[loose]]
    taken = seen[np.arange(len(loose)), loose_kind[loose]] > RECLAIM_SHARE * seen.sum(axis=1)
    kind[loose[taken]] = loose_kind[loose[taken]]
    uses["clear"][loose[taken]] = False
    uses["places"][loose[~taken], COMPLEMENT] = 0


def _add_phrases(uses: Columns, phrases: Phrases, reader: PhraseReader) -> None:
    """Give each use its first two complement phrases, or one if a clause follows."""
    transitive = uses["objects"] > 0
    setting = (transitive + 2 * (uses["kind"] > 0)).astype(np.int8)
    context = _number(uses["verb"], uses["particle"], setting)
    chosen, chance = reader.complements(phrases, context, setting)
    use = phrases.use[chosen]
    rank = places_in_runs(use)
    room = np.where(uses["kind"] > 0, 1 - transitive, 2 - 2 * (uses["objects"] == 2))

    size = len(context)
    uses["prepositions"] = np.full((size, 2), -1, np.int32)
    uses["gerund"] = np.zeros((size, 2), bool)
    uses["by_chance"] = np.zeros(size, np.float32)
    for number, slot in enumerate((PHRASE, SECOND_PHRASE)):
        taken = (rank == number) & (room[use] > number)
        phrase, user = chosen[taken], use[taken]
        # Chance adds this phrase to some of the uses that have the rest of the frame.
        rest = _number(context, uses["kind"], uses["prepositions"][:, 0])
        by_chance = chance[taken] * np.bincount(rest)[rest[user]]
        if number:
            # A second phrase must also go with the first, or it would only split that frame.
            pair = _number(rest[user], phrases.preposition[phrase])
            kept = np.bincount(pair)[pair] > SECOND_PHRASE_LIFT * by_chance
            phrase, user, by_chance = phrase[kept], user[kept], by_chance[kept]
        uses["by_chance"][user] = by_chance
        uses["prepositions"][user, number] = phrases.preposition[phrase]
        uses["gerund"][user, number] = phrases.gerund[phrase]
        uses["places"][user, slot] = phrases.preposition_place[phrase]
        uses["places"][user, slot + 1] = phrases.noun_place[phrase]
    uses["clear"] &= uses.pop("complete") | (uses["prepositions"][:, 0] >= 0)


def _name_frames(corpus: Corpus, uses: Columns) -> tuple[list[Frame], Ints]:
    """The frames in the order of their notations, and each use's place among them."""
    columns = (uses["particle"], uses["objects"], *uses["prepositions"].T, uses["kind"])
    number = _number(*columns)
    example = np.zeros(number.max(initial=-1) + 1, int)
    example[number] = np.arange(len(number))

    def spell(code: int, column: Column = corpus.lemma) -> str:
        word = column.values[code].lower() if code >= 0 else ""
        return word.replace("(", "").replace(")", "").strip()

    particles = {code: spell(code) for code in np.unique(uses["particle"][example]).tolist()}
    # A reflexive particle is known by its commonest form: Spanish "se" has the lemma "él".
    for code in particles.keys() - {-1}:
        if corpus.frequency("PRON")[code]:
            found = uses["particle"] == code
            words = corpus.word.codes[uses["position"][found] + uses["places"][found, PARTICLE]]
            particles[code] = spell(int(np.bincount(words).argmax()), corpus.word)
    frames = [
        Frame(
            particles[particle], objects, tuple(filter(None, map(spell, words))), COMPLEMENTS[kind]
        )
        for particle, objects, *words, kind in zip(
            *(c[example].tolist() for c in columns), strict=True
        )
    ]
    index = {frame: place for place, frame in enumerate(sorted(set(frames), key=str))}
    return list(index), np.array([index[frame] for frame in frames], np.int32)[number]


def _confused(frames: list[Frame], verb: Ints, frame: Ints, count: Ints) -> Floats:
    """For each row, the lines that it may have had from the verb's similar frames."""
    index = {one: number for number, one in enumerate(frames)}
    sources = [[(index[f], share) for f, share in confusions(one) if f in index] for one in frames]
    base = verb.astype(np.int64) * len(frames)
    lines = np.zeros(len(verb))
    for nth in zip_longest(*sources, fillvalue=(0, 0.0)):
        source, share = map(np.array, zip(*nth, strict=True))
        lines += share[frame] * np.append(count, 0)[find(base + frame, base + source[frame])]
    # A verb whose preposition or clause was missed seems to need nothing after it.
    missed = np.bincount(verb, count * np.array([miss_rate(f) for f in frames])[frame])[verb]
    lines += missed * (frame == index.get(Frame(), -1))
    return lines


FRAMES = Table("frames", count_frames)
