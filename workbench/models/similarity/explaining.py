"""Why two words are similar and how they differ: their contexts, and the lines behind each."""

import numpy as np
import pandas as pd

from workbench.corpus.examples import best_first
from workbench.corpus.lines import Lines
from workbench.counting import find, top
from workbench.models.relations import PREPOSITION
from workbench.models.selection.logdice import log_dice
from workbench.models.similarity.counts import Counts, find_uses, unit_of
from workbench.models.similarity.spaces import split_context
from workbench.models.similarity.words import Word
from workbench.tokens import Floats, Ints

# For each slot in order: its heading, and the pattern of "~" with the word in the slot.
SLOTS = (
    *(("subjects", "{} ~"), ("subject of", "~ {}")),
    *(("objects", "~ {}"), ("object of", "{} ~")),
    *(("indirect objects", "~ {}"), ("indirect object of", "{} ~")),
    *(("modifiers", "{} ~"), ("modifies", "~ {}")),
    *(("nouns before it", "{} ~"), ("nouns after it", "~ {}")),
    *(("possessors", "{}’s ~"), ("possessor of", "~’s {}")),
    *(("and/or", "~ and {}"), ("and/or", "{} and ~")),
    *(("complements", "~ … {}"), ("complement of", "{} … ~")),
    *(("verbs in its clause", "~ … {}"), ("in the clause after", "{} … ~")),
)
LABELS = ("word", "context")
MOST_SHARED, MOST_SLOTS, MOST_IN_SLOT = 100, 14, 8


def shared_contexts(counts: Counts, first: Word, second: Word) -> pd.DataFrame:
    """The contexts that are most typical of both words, as `_side_by_side` has them."""
    context, times, typical = _side_by_side(counts, first, second)
    both = np.flatnonzero(times.all(axis=0))
    # A context seen once with a word may be the parser's mistake.
    strength = typical.min(axis=0) + np.log2(times.min(axis=0).clip(1, 4))
    chosen = both[top(strength[both], MOST_SHARED)]
    rows = _described(counts, context[chosen], times[:, chosen])
    return rows[~rows["collocate"].isin([first.text, second.text])].reset_index(drop=True)


def differences(counts: Counts, first: Word, second: Word) -> pd.DataFrame:
    """Each word's typical collocates, relation by relation, from the first's to the second's.

    `side` is -1 for a collocate that leans to the first word, 1 to the second and 0 to neither.
    """
    context, times, typical = _side_by_side(counts, first, second)
    slots, slot = np.unique(split_context(context)[0], return_inverse=True)
    share = times / np.maximum(times.sum(axis=1, keepdims=True), 1)
    # What would be a count of 1 for the rarer word keeps a zero from counting for too much.
    margin = 1 / max(times.sum(axis=1).min(), 1)
    lean = np.log2((share[1] + margin) / (share[0] + margin))
    strength = typical + np.log2(times.clip(1, 4))
    chosen: list[int] = []
    for place in top(np.bincount(slot, share.sum(axis=0), len(slots)), MOST_SLOTS):
        rows = np.flatnonzero(slot == place)
        seen = [rows[times[side, rows] > 0] for side in (0, 1)]
        best = np.union1d(*(own[top(strength[n, own], MOST_IN_SLOT)] for n, own in enumerate(seen)))
        chosen.extend(best[np.argsort(lean[best], kind="stable")])
    side = np.where(abs(lean) > 1.5, np.sign(lean), 0)
    side = np.where(times.all(axis=0), side, np.sign(times[1] - times[0])).astype(int)
    return _described(counts, context[chosen], times[:, chosen]).assign(side=side[chosen])


def _side_by_side(counts: Counts, first: Word, second: Word) -> tuple[Ints, Floats, Floats]:
    """The contexts of either word; then counts and logDice, with a row for each word."""
    profiles = [counts.of(counts.words.number(word)) for word in (first, second)]
    context = np.union1d(*(profile.context for profile in profiles))
    times = np.zeros((2, len(context)))
    for row, profile in zip(times, profiles, strict=True):
        row[context.searchsorted(profile.context)] = profile.times
    column = find(counts.context, context)
    total = times.sum(axis=0)
    total[column >= 0] = counts.context_total[column[column >= 0]]
    typical = log_dice(times, times.sum(axis=1, keepdims=True), total)
    return context, times, np.nan_to_num(typical, nan=-np.inf)


def _described(counts: Counts, context: Ints, times: Floats) -> pd.DataFrame:
    words = [_describe(counts, code) for code in context.tolist()]
    return pd.DataFrame(words, columns=["relation", "collocate", "pattern"]).assign(
        first=times[0].astype(int), second=times[1].astype(int), context=context
    )


def _describe(counts: Counts, context: int) -> tuple[str, str, str]:
    words, space = counts.words, counts.space
    corpus = words.corpus
    if space.name == "word":
        text = words.word(context).text
        return ("near" if space.unit.isdigit() else f"in a {space.unit} with"), text, text
    if space.name == "document":
        start = getattr(corpus, f"{space.unit}_starts")[context : context + 1]
        title = corpus.documents.titles[corpus.document_of(start)[0]]
        return space.unit, title, title
    slot, rank = map(int, split_context(np.array(context)))
    lemma = words.context_words[rank]
    collocate = corpus.lemma.values[lemma]
    if slot < len(SLOTS):
        relation, pattern = SLOTS[slot]
        if corpus.frequency("PRON")[lemma] > corpus.frequency("noun")[lemma]:
            pattern = pattern.replace("{}’s", "{}")
        return relation, collocate, pattern.format(collocate)
    preposition = corpus.lemma.values[words.context_words[slot // 2 - PREPOSITION]]
    if slot % 2:
        return f"… {preposition} ~", collocate, f"{collocate} {preposition} ~"
    return f"~ {preposition} …", collocate, f"~ {preposition} {collocate}"


def context_lines(counts: Counts, first: Word, second: Word, context: int) -> Lines:
    """The lines of both words in a context, in turns, the best examples first."""
    both = (Lines(_uses_in(counts, word, context), LABELS) for word in (first, second))
    found = [best_first(counts.words.corpus, lines).slots for lines in both]
    turn = np.argsort(np.concatenate([np.arange(len(uses)) for uses in found]), kind="stable")
    return Lines(np.concatenate(found)[turn], LABELS)


def _uses_in(counts: Counts, word: Word, context: int) -> Ints:
    words, space = counts.words, counts.space
    corpus, positions = words.corpus, words.positions(word)
    if space.name == "document":
        positions = positions[unit_of(corpus, space.unit, positions) == context]
        return np.column_stack([positions, np.full(len(positions), -1)])
    if space.name == "word":
        partners = words.positions(words.word(context))
        unit = space.unit if space.is_product else "paragraph"
    else:
        lemma = words.context_words[split_context(np.array(context))[1]]
        partners, unit = corpus.lemma.positions(int(lemma)), "sentence"
    partner = find(unit_of(corpus, unit, partners), unit_of(corpus, unit, positions))
    positions = positions[partner >= 0]
    if space.is_product or not len(positions):
        return np.column_stack([positions, partners[partner[partner >= 0]]])
    token, contexts, partner = find_uses(words, space, word, positions)
    slots: Ints = np.column_stack([token, partner])[contexts == context]
    return slots[np.argsort(slots[:, 0], kind="stable")]
