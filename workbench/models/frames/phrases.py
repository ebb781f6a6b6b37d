"""Which prepositional phrases belong to a verb's frame, and which are adjuncts.

A phrase is a complement if the verb takes its preposition more often than other verbs do. Since
adjuncts are free to stand before the verb, a preposition that often stands there needs more, and a
phrase that often does ("in fact", "for example") never counts.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.counting import Tally, find, run_starts
from workbench.models.frames.clauses import Uses
from workbench.models.frames.grammar import variants
from workbench.models.frames.syntax import Syntax, holds
from workbench.tokens import Floats, Ints, Mask

FRONTING_FACTOR = 5.0
"""How many times its usual rate is further asked of a preposition that always stands first."""
FRONTING_COST = 0.1
"""The further share of a verb's uses asked of phrases that always stand first."""
ADVERBIAL_FRONTING = 0.25
PRIOR_RATE, PRIOR_VERBS = 0.01, 5
RECLAIM_RATE, RECLAIM_RATIO = 0.04, 2.5
NEEDED_RATE = 0.35
"""A verb that has a preposition this often claims it from further off, and with any noun."""


class Phrases(NamedTuple):
    """Phrases that follow a verb. Places are relative to the verb, and 0 means none."""

    use: Ints
    preposition: Ints
    noun: Ints
    preposition_place: Ints
    noun_place: Ints
    host: Ints
    """The lemma of a noun that competes with the verb for the phrase, or -1."""
    hosted: Mask
    """Whether the parser gave it to that noun."""
    far: Mask
    """Given to another noun after the verb, set off by a comma, or fronted with "which"."""
    gerund: Mask
    argument: Mask
    """Annotated as one (`obl:arg`), or the predicate of a copula."""


def places(rows: Ints, verbs: Ints) -> Ints:
    """One byte a slot; a word too far from its verb goes unmarked."""
    distance = rows - verbs
    return np.where((rows >= 0) & (np.abs(distance) < 128), distance, 0).astype(np.int8)


def _pair(first: Ints, second: Ints) -> Ints:
    return (first.astype(np.int64) << 32) | (second.astype(np.int64) & 0xFFFFFFFF)


def _lookup(tally: Tally, keys: Ints) -> Ints:
    known, counts = tally.totals()
    found: Ints = np.append(counts, 0)[find(known, keys)]
    return found


class PhraseReader:
    """Reads the phrases of each part, and then judges them all by what it has seen."""

    def __init__(self, noun_frequency: Ints) -> None:
        self._noun_frequency = noun_frequency
        self._fronted, self._on_nouns = Tally(), Tally()

    def read(self, syntax: Syntax, uses: Uses, first_use: int) -> Phrases:
        part, head = syntax.part, syntax.head
        lemma = part.lemma.copy()
        for variant, usual in variants(part.corpus.language).items():
            if (code := part.corpus.lemma.code(usual)) >= 0:
                lemma[part.has_lemma(variant)] = code
        gerund = syntax.ing | part.has_child(syntax.ing & part.has_relation("aux", "cop"))
        if not syntax.fixed_order:
            gerund = ~syntax.finite & holds(part.pos.among("ADP"), syntax.marker)
        gerund &= part.has_relation("advcl", "acl") & ~syntax.has_to
        marker = np.where(gerund, syntax.marker, syntax.preposition)
        # "It depends on how you ask."
        asks = (syntax.word_class("question") | syntax.word_class("relative")) & ~part.has_lemma(
            "if"
        )
        opens = part.has_relation("mark") & np.roll(asks, -1) & ~syntax.word_class("conjunction")
        clause = part.has_relation("advcl") & opens[syntax.left]
        marker[clause] = syntax.left[clause]
        # "Regarded it as settled."
        bare = ~syntax.finite & (syntax.subject < 0)
        bare &= part.pos.among("ADJ") | ~part.has_child(syntax.follows)
        quality = bare & part.has_relation("advcl") & holds(part.has_lemma("as"), syntax.marker)
        marker[quality] = syntax.marker[quality]
        clause |= quality
        marker[holds(part.has_child(part.has_relation("fixed")), marker)] = -1
        marker[gerund & holds(syntax.word_class("conjunction"), marker)] = -1
        oblique = part.dep.among("obl", "obl:arg") | clause | (gerund & part.has_relation("advcl"))
        oblique = (oblique | syntax.predicate_phrase) & (marker >= 0)
        modifier = (part.dep.among("nmod") | (gerund & part.has_relation("acl"))) & (marker >= 0)

        fronted = np.flatnonzero(oblique & ~syntax.follows & ~syntax.pronoun)
        self._fronted.add(_pair(lemma[marker[fronted]], lemma[fronted]))
        on_noun = np.flatnonzero(modifier)
        self._on_nouns.add(_pair(lemma[head[on_noun]], lemma[marker[on_noun]]))

        # In "wait for him to leave", the subject of the infinitive is the object of "for".
        infinitive = np.flatnonzero(syntax.for_clause)
        subject, head = syntax.subject[infinitive], head.copy()
        head[subject], marker[subject] = head[infinitive], head[infinitive] + 1
        oblique[subject] = True

        use_of = np.full(len(part), -1)
        direct = np.flatnonzero(uses.first_object > uses.verb)
        use_of[uses.first_object[direct]] = direct
        is_verb = np.zeros(len(part), bool)
        is_verb[uses.verb] = True
        use_of[uses.verb] = np.arange(len(uses.verb))
        year = part.pos.among("NUM") & ~part.has_child(syntax.follows)
        temporal = syntax.word_class("time") | syntax.word_class("date") | year
        noun = np.flatnonzero(np.where(is_verb[head], oblique, modifier) & ~temporal)
        above = head[noun]
        deep = (use_of[above] < 0) & syntax.follows[above]
        use, preposition = use_of[np.where(deep, head[above], above)], marker[noun]
        moved = (noun < above) & syntax.fixed_order
        found = (use >= 0) & (~moved | syntax.word_class("relative")[noun] & (preposition < noun))
        noun, use, preposition = noun[found], use[found], preposition[found]
        verb, complement = uses.verb[use], uses.complement[use]
        far = (deep | moved)[found] | syntax.set_off(verb, preposition)
        kept = preposition != uses.particle[use]
        if syntax.fixed_order:
            # "From behind the door" has no phrase with "behind".
            stacked = part.has_relation("case")[preposition - 1] & (head[preposition - 1] == noun)
            kept &= ~stacked | (preposition - 1 == uses.particle[use])
            kept &= (complement < verb) | (noun < complement)
            # "By" brings in an agent or a means, unless it gives an amount.
            kept &= ~part.has_lemma("by")[preposition] | (uses.objects[use] == 0) & ~gerund[noun]
        noun, use, preposition, far = noun[kept], use[kept], preposition[kept], far[kept]
        hosted, direct_object = ~is_verb[head[noun]], uses.first_object[use]
        host = np.where(preposition == direct_object + 1, direct_object, -1)
        host = np.where(hosted, head[noun], np.where(host > uses.verb[use], host, -1))
        host = np.where(host >= 0, lemma[host], -1)

        stranded = np.flatnonzero(uses.stranded >= 0)
        left_behind = uses.stranded[stranded]
        use, preposition = np.append(use, stranded), np.append(preposition, left_behind)
        noun = np.append(noun, np.where(syntax.follows[left_behind], -1, head[left_behind]))
        order = np.lexsort((preposition, use))
        host = np.append(host, np.full(len(stranded), -1))[order]
        hosted, far = (np.pad(flag, (0, len(stranded)))[order] for flag in (hosted, far))
        use, preposition, noun = use[order], preposition[order], noun[order]
        argument = part.dep.among("obl:arg") | ((syntax.copula >= 0) & ~gerund & ~clause)
        return Phrases(
            (use + first_use).astype(np.int32),
            lemma[preposition].astype(np.int32),
            np.where(noun >= 0, lemma[noun], -1).astype(np.int32),
            places(preposition, uses.verb[use]),
            places(noun, uses.verb[use]),
            host.astype(np.int32),
            hosted,
            far,
            holds(gerund, noun),
            holds(argument, noun) & ~far,
        )

    def complements(self, phrases: Phrases, context: Ints, setting: Ints) -> tuple[Ints, Floats]:
        """The phrases that are complements, and the rate that chance would give each.

        A use's `setting`, from 0 to 3, says whether it has an object and whether a clause.
        `context` numbers it by its verb, its particle and that.
        """
        adverbial, fronting, own_fronting = self._fronting(phrases)
        direct = ~phrases.hosted & ~adverbial & ~phrases.far
        pair, pairs = pd.factorize(_pair(context[phrases.use], phrases.preposition))
        pair_context, preposition = pairs >> 32, pairs & 0xFFFFFFFF
        size = np.bincount(context)
        rate = np.bincount(pair, direct, len(pairs)) / size[pair_context]

        # The other verbs vote on the usual rate. No frequent verb outvotes the rest, and square
        # roots keep those that select the preposition from raising it.
        settings = np.zeros(len(size), int)
        settings[context] = setting
        weight = size / (size + 50)
        own, group = weight[pair_context], 4 * preposition + settings[pair_context]
        votes = np.bincount(group, own * np.sqrt(rate))[group] - own * np.sqrt(rate)
        voters = np.bincount(settings, weight, 4)[group % 4] - own
        usual = ((votes + PRIOR_VERBS * np.sqrt(PRIOR_RATE)) / (voters + PRIOR_VERBS)) ** 2
        # "Under the bed" seldom stands first, though "under the law" does.
        mobility = np.bincount(pair, own_fronting * direct) / np.bincount(pair, direct).clip(1)
        chance = usual[pair] * (1 + FRONTING_FACTOR * fronting) + FRONTING_COST * mobility[pair]

        # In "put the book on the table", the verb wants "on" far more than "book" does.
        # In "provide insight into it", the reverse. Either way, the parser is overruled.
        least = np.select([phrases.far | adverbial, phrases.hosted], [NEEDED_RATE, RECLAIM_RATE])
        wanted = rate[pair] > np.maximum(least, chance)
        rivals = np.flatnonzero(wanted & (phrases.host >= 0))
        host, hosted = phrases.host[rivals], phrases.hosted[rivals]
        with_host = _lookup(self._on_nouns, _pair(host, phrases.preposition[rivals]))
        host_rate = (with_host - hosted) / (self._noun_frequency[host] + 10)
        odds = np.where(hosted, RECLAIM_RATIO, 1 / RECLAIM_RATIO)
        wanted[rivals] = rate[pair[rivals]] > odds * host_rate

        chosen = np.flatnonzero(wanted | phrases.argument)
        # A preposition counts once a use.
        chosen = chosen[run_starts(_pair(phrases.use[chosen], phrases.preposition[chosen]))]
        return chosen, np.where(phrases.argument, 0, chance)[chosen]

    def _fronting(self, phrases: Phrases) -> tuple[Mask, Floats, Floats]:
        """Whether each phrase is an adverbial, and how often its preposition and it are fronted."""
        which, keys = pd.factorize(_pair(phrases.preposition, phrases.noun))
        after = np.bincount(which, ~phrases.far)
        before = _lookup(self._fronted, keys)
        adverbial = (before >= 3) & (before > ADVERBIAL_FRONTING * (before + after))
        preposition = keys >> 32
        later = np.bincount(preposition, after)
        known, counts = self._fronted.totals()
        first = np.bincount(known >> 32, counts, len(later))[: len(later)]
        share = (first / (first + later + 20))[preposition]
        own_share = (before + 5 * share) / (before + after + 5)
        return adverbial[which], share[which], own_share[which]
