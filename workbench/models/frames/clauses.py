"""Each use of a verb with its arguments, read off a Universal Dependencies parse.

A passive counts for its active frame. A use whose object may be elsewhere in the sentence counts
for nothing. A use is *clear* if it has none of the forms that parsers often get wrong.
"""

from typing import NamedTuple

import numpy as np

from workbench.models.frames.notation import COMPLEMENTS
from workbench.models.frames.syntax import Syntax, either, holds
from workbench.tokens import Ints, Mask

QUOTES = ('"', "“", "”", "'", "„", "«", "»")
S, WH, INF, ING, ADJ = (COMPLEMENTS.index(name) for name in ("S", "WH", "INF", "ING", "ADJ"))


class Uses(NamedTuple):
    """An item a use. Slots are rows of the part, or -1."""

    verb: Ints
    subject: Ints
    particle: Ints
    first_object: Ints
    second_object: Ints
    objects: Ints
    """How many there are; a passive may leave one unsaid."""
    complement: Ints
    kind: Ints
    """The complement's place in COMPLEMENTS."""
    loose: Ints
    """A clause after the object that the parser did not give to the verb as a complement."""
    loose_kind: Ints
    stranded: Ints
    """A preposition whose object is no dependent of the verb."""
    passive: Mask
    bare: Mask
    """Whether an infinitive lacks "to", or a clause is a quotation."""
    clear: Mask
    complete: Mask
    """False if the use is clear only with a prepositional complement."""


def read_uses(syntax: Syntax) -> Uses:
    verbs = _Verbs(syntax)
    verbs.read_complement()
    verbs.read_objects()
    verbs.restore_passives()
    verbs.find_loose_clauses()
    if syntax.fixed_order:
        verbs.drop_gaps()
        verbs.doubt_intransitives()
        verbs.doubt_lookalikes()
    return Uses._make(map(np.concatenate, zip(verbs.uses(), _copulas(syntax), strict=True)))


class _Verbs:
    """The lexical verbs of a part. Arrays have an item a verb."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax, self.part = syntax, syntax.part
        part = self.part
        other_use = part.has_relation(
            "amod", "case", "mark", "compound", "fixed", "flat", "aux", "cop", "advmod", "nmod"
        )
        self.verb = verb = np.flatnonzero(part.pos.among("VERB") & ~other_use & (syntax.copula < 0))
        self.subject = syntax.subject[verb]
        self.quote = part.has_word(*QUOTES)
        self.before = np.minimum(syntax.left[either(self.subject, verb)], verb) - 1
        """The word before the verb and its subject."""
        # "There is" has no frame in a dictionary.
        self.counted = ~(part.has_lemma("be")[verb] & self.has_child(part.has_relation("expl")))
        self.clear = np.ones(len(verb), bool)
        self.complete = np.ones(len(verb), bool)
        self.stranded = self.child(syntax.bare_preposition)
        self.particle = self.child(part.dep.among("compound:prt", "expl:pv"))

    def child(self, wanted: Mask, *, last: bool = False) -> Ints:
        return self.part.child(wanted, last=last)[self.verb]

    def has_child(self, wanted: Mask) -> Mask:
        return self.part.has_child(wanted)[self.verb]

    def read_complement(self) -> None:
        syntax, part, verb = self.syntax, self.part, self.verb
        closed, is_open = part.has_relation("ccomp"), part.has_relation("xcomp")
        is_open &= ~syntax.predicate_phrase
        clause = self.child((closed | is_open | syntax.for_clause) & syntax.in_place)
        start, marker = syntax.left[clause], syntax.marker[clause]
        if syntax.fixed_order:
            # In "what do you want to see", the question word has left the clause.
            start = np.where(start > verb, start, np.minimum(verb + 1, clause))
        predicate = either(syntax.copula[clause], clause)
        verbal = part.pos.among("VERB", "AUX")[predicate]
        auxiliary = part.child(syntax.auxiliary)[clause]
        first_verb = either(auxiliary, predicate)
        has_to = syntax.has_to[clause] | part.tag.among("TO")[clause]
        finite = closed[clause] & ~has_to & (syntax.finite[clause] | (syntax.subject[clause] >= 0))
        relative = syntax.word_class("relative")[start]
        asks = syntax.word_class("question")[start] | relative
        if not syntax.fixed_order:
            asks |= part.has_feature("PronType=Int")[start]
        self.kind = np.select(
            [
                clause < 0,
                asks,
                finite | (closed[clause] & (not syntax.fixed_order)),
                has_to,
                syntax.ing[first_verb] & verbal,
                verbal & ~syntax.participle[first_verb],
                verbal | part.pos.among("ADJ")[clause],
            ],
            [0, WH, S, INF, ING, INF, ADJ],
        )
        quoted = self.quote[start - 1]
        if syntax.fixed_order:
            self.kind[syntax.set_off(verb, start) & ~(quoted & (self.kind == S))] = 0
            # "Found what he wanted" has an object, and "asked what he wanted" a question.
            self.clear &= ~((self.kind == WH) & (relative | part.has_lemma("when", "if")[start]))
            nominative = part.has_word("I", "he", "she", "we", "they", "you")[start]
            self.clear &= (
                (self.kind != S)
                | holds(part.has_lemma("that"), marker)
                | (nominative & (start == verb + 1))
            )
            self.clear &= (
                (self.kind != INF) | (syntax.subject[clause] < 0) | syntax.for_clause[clause]
            )
        self.bare = ((self.kind == INF) & (marker < 0)) | ((self.kind == S) & quoted)
        self.complement = np.where(self.kind > 0, clause, -1)
        self.start = start
        self.predicate_noun = np.where(
            (self.kind == 0) & holds(is_open & syntax.nominal, clause) & (marker < 0), clause, -1
        )
        # An unread complement leaves the rest of the frame in doubt.
        self.counted &= (clause < 0) | (self.kind > 0) | (self.predicate_noun >= 0)

        reported = self.child(closed & ~syntax.in_place, last=True)
        self.reports = (reported >= 0) & (clause < 0)
        self.kind[self.reports], self.complement[self.reports] = S, reported[self.reports]
        self.clear &= ~self.reports
        self.bare |= self.reports & self.quote[self.before]

    def read_objects(self) -> None:
        syntax, part, verb = self.syntax, self.part, self.verb
        is_object = part.has_relation("obj", "iobj") & ~syntax.word_class("date")
        first = self.child(is_object & syntax.in_place)
        last = self.child(is_object & syntax.in_place, last=True)
        self.fronted = self.has_child(is_object & ~syntax.in_place)
        # "The man that we rely on": the noun has moved, and its preposition has stayed.
        moved = self.child(
            part.has_relation("obl") & ~syntax.in_place & (syntax.preposition > syntax.head)
        )
        self.stranded = np.where(moved >= 0, syntax.preposition[moved], self.stranded)
        self.fronted |= moved >= 0
        second = either(np.where(last > first, last, -1), self.predicate_noun)
        if syntax.fixed_order:
            # "Said John" and "to the south lies the shelf": the only noun is the subject.
            inverted = syntax.tensed[verb] & (self.subject < 0) & (first >= 0)
            inverted &= self.reports | (
                ~syntax.conjunct[verb] & self.has_child(part.has_relation("obl") & ~syntax.follows)
            )
            inverted |= (self.subject < 0) & self.has_child(
                part.has_lemma("there", "here") & ~syntax.follows
            )
            self.subject[inverted], first[inverted] = first[inverted], -1
            second[(first >= 0) & syntax.set_off(first, second)] = -1
            # Any other finite verb without a subject is misparsed.
            self.counted &= (self.subject >= 0) | ~syntax.finite[verb] | syntax.conjunct[verb]
        self.first, self.second = either(first, second), np.where(first >= 0, second, -1)
        self.objects = (self.first >= 0).astype(np.int8) + (self.second >= 0)

        adverb = part.has_relation("advmod") & syntax.word_class("particle") & syntax.follows
        # In "ran out of money" the first of two prepositions is a particle.
        case = part.has_relation("case")
        stacked = np.zeros(len(part), bool)
        stacked[:-1] = case[:-1] & case[1:] & (syntax.head[:-1] == syntax.head[1:])
        stacked &= syntax.word_class("particle")
        phrase = self.child(part.has_child(stacked) & part.has_relation("obl") & syntax.follows)
        loose = either(self.child(adverb), np.where(phrase >= 0, part.child(stacked)[phrase], -1))
        adjacent = (loose == verb + 1) | (loose == self.first + 1)
        self.particle = either(self.particle, np.where(adjacent, loose, -1))

    def restore_passives(self) -> None:
        syntax, part, verb = self.syntax, self.part, self.verb
        marked = part.has_child(part.dep.among("aux:pass", "nsubj:pass", "csubj:pass"))
        unaided = syntax.participle & ~part.has_child(syntax.auxiliary) & (syntax.subject < 0)
        shared = unaided & syntax.conjunct & marked[syntax.head]
        reduced = (unaided & part.has_relation("acl", "advcl", "xcomp"))[verb]
        if syntax.fixed_order:
            marked &= syntax.participle
            perfect = syntax.conjunct & part.has_child(syntax.auxiliary)[syntax.head]
            self.counted &= reduced | ~(unaided & ~perfect & ~shared)[verb]
        self.passive = passive = (marked | shared)[verb] | reduced
        # A past tense or an adjective ("is gone") is easily taken for a passive.
        agent = self.child(part.dep.among("obl:agent"))
        eventive = self.has_child(part.dep.among("aux") & ~part.has_lemma("do"))
        self.clear &= ~passive | (agent >= 0) | eventive | (not syntax.fixed_order)
        self.counted &= ~(reduced & (self.objects > 0) & (self.predicate_noun < 0))

        above = syntax.head[verb]
        promoted = np.where(shared[verb], syntax.subject[above], self.subject)
        promoted = np.where(reduced & part.has_relation("acl")[verb], above, promoted)
        dummy = holds(part.has_lemma("it"), promoted) | self.has_child(part.has_relation("expl"))
        extraposed = self.child(part.dep.among("csubj:pass") & syntax.follows)
        moved = (extraposed >= 0) & (self.kind == 0)
        self.kind[moved], self.complement[moved] = S, extraposed[moved]
        # "It is hoped that" and "was relied on" promote no object of the verb itself.
        impersonal = moved | (dummy & np.isin(self.kind, (S, WH)))
        gains = passive & ~impersonal & ((self.stranded < 0) | self.fronted)
        self.counted &= ~gains | (self.objects < 2)
        self.second = np.where(gains, self.first, self.second)
        self.first = np.where(gains, promoted, self.first)
        self.objects += gains
        self.subject = np.where(passive, agent, self.subject)

    def find_loose_clauses(self) -> None:
        """In "convince the public that ...", a parser often gives the clause to the noun."""
        syntax, part = self.syntax, self.part
        that = part.has_lemma("that")[syntax.left] & (syntax.subject > syntax.left)
        clause = part.has_relation("acl", "advcl") & syntax.follows & (that | syntax.has_to)
        first = part.child(clause & ~syntax.set_off(syntax.head, syntax.left))
        loose = np.where((self.first > self.verb) & (self.objects == 1), first[self.first], -1)
        self.loose = np.where(self.kind == 0, loose, -1)
        self.loose_kind = np.where(self.loose < 0, 0, np.where(that[loose], S, INF))

    def drop_gaps(self) -> None:
        syntax, part, verb = self.syntax, self.part, self.verb
        head, start = syntax.head, syntax.left
        relative = syntax.word_class("relative") | (part.has_lemma("that") & syntax.pronoun)
        own_subject = (syntax.subject >= 0) & (start[syntax.subject] != start)
        fronts = relative[start] | (
            part.has_lemma("how")[start]
            & part.has_lemma("much", "many")[np.minimum(start + 1, len(part) - 1)]
        )
        gapped = fronts & own_subject
        plain_start = ~relative[start] & ~syntax.word_class("question")[start]
        plain_start &= ~part.pos.among("ADP")[start] | part.has_lemma("that")[start]
        gapped |= part.dep.among("acl:relcl") & plain_start
        gapped |= part.has_lemma("that")[start] & part.dep.among("acl:relcl") & own_subject
        # "A book to read", "easy to read", "what to read", "as we know", "more than he thought".
        gapped |= syntax.has_to & (syntax.nominal[head] | part.pos.among("ADJ")[head] | fronts)
        gapped |= syntax.has_to & part.has_lemma("be")[head]
        gapped |= part.has_lemma("as", "than")[start] & ~syntax.has_to
        gapped |= part.has_relation("parataxis")
        inherits = part.has_relation("xcomp", "ccomp") | (syntax.conjunct & (syntax.subject < 0))
        for _ in range(2):
            gapped |= inherits & gapped[head]
        gapped = gapped[verb] | self.fronted

        # A preposition that has lost nothing is a particle: "they moved on".
        particle = ~gapped & ~self.passive & (self.stranded >= 0)
        usable = holds(syntax.word_class("particle"), self.stranded) & (self.particle < 0)
        self.counted &= ~particle | usable
        self.particle = np.where(particle, self.stranded, self.particle)
        self.stranded[particle] = -1
        filled = (self.stranded >= 0) | ((self.objects > 0) & ~self.fronted)
        self.counted &= ~gapped | filled | (self.kind > 0) & ~self.fronted
        self.clear &= ~gapped | (self.objects > 0)
        self.clear &= self.stranded < 0

        # In "prevent and treat disease", one object serves both verbs.
        object_of = np.full(len(part), -1)
        object_of[verb] = self.first
        partner = self.child(syntax.conjunct & (syntax.subject < 0), last=True)
        takes_more = (object_of > syntax.rows) | part.has_child(
            part.has_relation("obl", "ccomp", "xcomp") & syntax.follows
        )
        alone = ~self.has_child(syntax.follows & ~part.has_relation("conj", "punct", "cc"))
        lends = alone & holds(takes_more, partner)
        borrows = syntax.conjunct[verb] & (object_of[head[verb]] > verb)
        self.counted &= ~(lends | borrows)

    def doubt_intransitives(self) -> None:
        """A verb with nothing after it has more often lost something than needs nothing."""
        syntax, part, verb = self.syntax, self.part, self.verb
        bare = (self.kind == 0) & (self.particle < 0) & (self.objects == 0)
        next_row = np.minimum(verb + 1, len(part) - 1)
        has_subject = self.subject >= 0
        # Nouns, titles and gerunds are often tagged as verbs.
        has_phrase = self.has_child(part.has_relation("obl", "advcl") & syntax.follows)
        controlled = part.has_relation("xcomp", "conj")[verb] | syntax.has_to[verb]
        self.counted &= ~bare | has_subject | has_phrase | controlled
        self.counted &= ~(bare & self.has_child(part.dep.among("compound")))
        sure_verb = (has_subject & syntax.finite[verb]) | (syntax.has_to[verb] & has_phrase)
        self.clear &= ~bare | sure_verb | syntax.ing[verb]

        # What "he said" reports may lie in another sentence.
        quote = self.quote
        turn = np.roll(part.has_word(",", "?", "!", ":"), 1) & quote
        self.counted &= ~(
            bare & (turn[self.before] | turn[verb - 1] | turn.take(verb + 2, mode="clip"))
        )
        # "Seems as if", "looks as far away": the complement is there, but has no slot.
        compared = part.has_word("as", "like") & ~part.has_relation("case")
        self.counted &= ~(bare & compared[next_row])
        runs_on = syntax.nominal | part.pos.among("VERB", "ADJ", "X", "PART")
        self.clear &= ~(bare & (runs_on | quote | part.has_word(":", "-"))[next_row])

        # "Mentions but omits", "demand more", "seems as if".
        unfinished = part.pos.among("ADP", "CCONJ") | part.has_word("—", "--", "as", "like")
        doubtful = ~sure_verb | (unfinished | syntax.word_class("degree"))[next_row]
        doubtful |= self.has_child(part.has_relation("obl") & syntax.follows)
        # "What memory means", "the quantity demanded".
        doubtful |= part.has_relation("ccomp", "acl", "csubj")[verb]
        after_noun = (self.subject == verb - 1) & ~syntax.pronoun[self.subject]
        like_participle = after_noun & part.tag.among("VBD")[verb]
        doubtful |= like_participle
        unmarked = part.has_relation("ccomp", "advcl")[verb] & (syntax.marker[verb] < 0)
        unmarked &= syntax.left[verb] == syntax.left[self.subject]
        self.counted &= ~(bare & like_participle & unmarked & ~has_phrase)
        self.complete &= ~(bare & doubtful)

    def doubt_lookalikes(self) -> None:
        syntax, part, verb = self.syntax, self.part, self.verb
        first, second, kind = self.first, self.second, self.kind
        plain = (kind == 0) & (self.particle < 0)
        # Only a particle can follow the object, while "on" before it may be a preposition.
        prepositional = holds(syntax.word_class("preposition"), self.particle)
        self.clear &= ~(prepositional & (first > self.particle))
        # "Put it there" has a place where the frame would need a preposition.
        place = syntax.word_class("place") & part.has_relation("advmod")
        self.counted &= ~(plain & self.has_child(place))

        determined = syntax.pronoun | part.has_child(part.dep.among("det", "nmod:poss"))
        adverbial = syntax.word_class("time") | part.has_lemma("way", "bit", "lot")
        adverbial |= syntax.word_class("degree")
        active = ~self.passive
        self.complete &= ~(active & (self.objects == 1) & plain) | (
            holds(determined & ~adverbial, first) | (syntax.has_to[verb] & ~adverbial[first])
        )
        light = holds(syntax.pronoun, first) & active
        self.clear &= (self.objects < 2) | (
            (light | (self.predicate_noun >= 0)) & holds(~adverbial, second)
        )
        # After a noun, a clause may be the noun's: "found the place where he grew up".
        after_object = (self.objects > 0) & (kind > 0)
        hearer = light & ~part.has_lemma("it")[first]
        self.clear &= ~(after_object & np.isin(kind, (S, WH))) | hearer | self.passive
        self.clear &= ~(after_object & np.isin(kind, (INF, ING))) | (
            (self.start == first + 1) | (self.start == verb + 1)
        )

    def uses(self) -> Uses:
        columns = (
            *(self.verb, self.subject, self.particle, self.first, self.second),
            *(self.objects, self.complement, self.kind, self.loose, self.loose_kind, self.stranded),
            *(self.passive, self.bare, self.clear, self.complete),
        )
        return Uses._make(column[self.counted] for column in columns)


def _copulas(syntax: Syntax) -> Uses:
    """UD hangs a copula from its predicate, which a dictionary sees as the verb's complement."""
    part = syntax.part
    predicate = np.flatnonzero((syntax.copula >= 0) & (part.pos.among("ADJ") | syntax.nominal))
    preposition = syntax.preposition[predicate]
    noun = syntax.nominal[predicate] & (preposition < 0)
    adjective = ~noun & (preposition < 0)
    none, no = np.full(len(predicate), -1), np.zeros(len(predicate), bool)
    return Uses(
        verb=syntax.copula[predicate],
        subject=syntax.subject[predicate],
        particle=none,
        first_object=np.where(noun, predicate, -1),
        second_object=none,
        objects=noun.astype(np.int8),
        complement=np.where(adjective, predicate, -1),
        kind=np.where(adjective, ADJ, 0),
        loose=none,
        loose_kind=np.zeros_like(none),
        stranded=preposition,
        passive=no,
        bare=no,
        clear=~no,
        complete=~no,
    )
