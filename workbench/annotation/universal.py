"""spaCy's English parses as Universal Dependencies v2, in the manner of the English Web Treebank.

spaCy makes prepositions and "be" the heads of their phrases; UD puts content words there. Each
step below changes one construction throughout a batch, and leaves every sentence a tree.
"""

from dataclasses import replace

import numpy as np

from workbench.annotation.forest import Forest, Labels
from workbench.tokens import Mask, Strings, Tokens

RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "dep",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
FIXED_PAIRS = (
    *("according to", "as if", "as of", "as though", "as to", "because of", "due to"),
    *("instead of", "prior to", "rather than", "so that", "such as"),
)
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM")
PREPOSITIONS = ("prep", "agent", "dative")
SUBJECTS = ("nsubj", "nsubjpass")


def to_universal(tokens: Tokens) -> Tokens:
    """Convert the `head`, `dep` and `pos` of whole sentences parsed by an English spaCy model."""
    parse = _EnglishParse(tokens)
    parse.flatten_coordination()
    parse.split_comma_splices()
    parse.raise_objects()
    parse.demote_prepositions()
    parse.demote_copulas()
    parse.join_fixed_pairs()
    parse.head_amounts()
    parse.flatten_names()
    parse.refine_labels()
    parse.mend_parts_of_speech()
    return replace(
        tokens,
        head=(parse.head - parse.rows).astype(tokens.head.dtype),
        dep=parse.dep.to_strings(RENAMED),
        pos=parse.pos.to_strings(),
    )


class _EnglishParse(Forest):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens.head, tokens.dep)
        self.pos = Labels(tokens.pos)
        self.tag = Labels(tokens.tag)
        self.word = Labels(Strings([w.lower() for w in tokens.word.values], tokens.word.codes))
        self.is_be = tokens.lemma.among("be")

    def flatten_coordination(self) -> None:
        """Conjuncts hang from the first; a conjunction or comma from the conjunct after it."""
        head, rows = self.head, self.rows
        is_later = self.dep.among("conj") & (head < rows)
        later = np.flatnonzero(is_later)
        next_conjunct = self.first_child(is_later)
        links = np.flatnonzero(self.dep.among("cc") | (self.word.among(",") & (head < rows)))
        links = links[next_conjunct[head[links]] > links]
        links = links[~is_later[links] & (head[links] < links)]
        head[links] = next_conjunct[head[links]]
        head[later] = self.chain_ends(later, head[later])[later]

    def split_comma_splices(self) -> None:
        """spaCy makes the first of two juxtaposed clauses a complement of the second."""
        head, dep = self.head, self.dep
        is_fronted = dep.among("ccomp") & (self.rows < head)
        complete = self.has_child(
            dep.among("dobj", "attr", "acomp", "xcomp", "ccomp", "oprd", "auxpass") & ~is_fronted
        )
        first = np.flatnonzero(is_fronted)
        second = head[first]

        def between(*marks: str) -> Mask:
            places = np.flatnonzero(self.word.among(*marks))
            found: Mask = places.searchsorted(second) > places.searchsorted(first)
            return found

        unquoted = (complete | self.is_be)[second] & ~between('"', "”", "'", "’")
        spliced = first[unquoted | between(";", ":")]
        dep[spliced] = "parataxis"
        leading = self.first_child(dep.among("parataxis") & is_fronted)
        main = np.flatnonzero((leading >= 0) & (head == self.rows))
        head[spliced] = np.where(
            np.isin(head[spliced], main), leading[head[spliced]], head[spliced]
        )
        head[main] = leading[main]
        dep[main] = "parataxis"
        dep[leading[main]] = "ROOT"

    def raise_objects(self) -> None:
        """In "want him to go" and "found him guilty", *him* is the first verb's object."""
        head, dep, tag = self.head, self.dep, self.tag
        tensed = tag.among("VBD", "VBP", "VBZ", "MD")
        full_clause = tensed | self.has_child(
            (dep.among("aux", "auxpass") & tensed)
            | dep.among("mark", "expl")
            | (dep.among(*SUBJECTS) & self.word.among("i", "he", "she", "we", "they"))
            | tag.among("WRB", "WP")
        )
        small = dep.among("ccomp") & ~full_clause & (head < self.rows)
        small &= self.pos.among("VERB", "AUX")[head] & ~self.is_be[head]
        subject = self.first_child(dep.among(*SUBJECTS) & small[head])
        clauses = np.flatnonzero(subject > head)
        head[subject[clauses]] = head[clauses]
        dep[subject[clauses]] = "dobj"
        dep[clauses] = "xcomp"

    def demote_prepositions(self) -> None:
        """A preposition becomes the `case` of its noun, or the `mark` of its clause."""
        head, dep, pos = self.head, self.dep, self.pos
        is_preposition = self.tag.among("IN", "TO", "RP")
        dep[dep.among("dative") & ~is_preposition] = "iobj"
        can_govern = dep.among(*PREPOSITIONS) | is_preposition
        # The best complement wins: a noun, a clause, then another preposition ("out of").
        complement = self.first_child(
            dep.among("pobj") & (can_govern | ~pos.among("VERB", "AUX", "NOUN", "PROPN"))[head],
            dep.among("pcomp"),
            dep.among("amod") & can_govern[head] & (head < self.rows),
            dep.among("prep") & can_govern[head] & (head == self.rows - 1),
        )
        is_clause = dep.among("pcomp") & pos.among("VERB", "AUX")
        markers = np.flatnonzero(complement >= 0)
        phrase = self.promote(markers, complement[markers])
        dep[markers] = "case"
        dep[markers[is_clause[phrase]]] = "mark"
        # The second word of "because of" and "instead of" is a childless complement.
        dep[dep.among("pcomp") & is_preposition] = "case"

        has_marker = np.zeros(len(head), bool)
        has_marker[phrase] = True
        is_phrase = dep.among(*PREPOSITIONS) | (has_marker & dep.among("advmod", "npadvmod"))
        nominal = pos.among(*NOMINAL) | (
            pos.among("ADJ") & dep.among(*SUBJECTS, "dobj", *PREPOSITIONS)
        )
        on_noun, is_agent = nominal[head], dep.among("agent")
        dep[dep.among("nmod") & ~pos.among("SYM")] = "compound"
        dep[is_phrase] = "obl"
        dep[is_agent] = "obl:agent"
        dep[is_phrase & on_noun] = "nmod"
        dep[is_phrase & is_clause] = "advcl"
        dep[is_phrase & is_clause & on_noun] = "acl"
        dep[dep.among("npadvmod") & on_noun] = "nmod:unmarked"
        dep[dep.among("relcl") & pos.among("VERB", "AUX")[head]] = "advcl:relcl"

    def demote_copulas(self) -> None:
        """The predicate heads "is happy", "is a doctor" and "is in town", but not "there is"."""
        head, dep, rows = self.head, self.dep, self.rows
        existential = self.has_child(dep.among("expl"))
        dep[dep.among("attr") & existential[head]] = "nsubj"
        of_copula = (self.is_be & ~existential & ~dep.among("aux", "auxpass"))[head]
        of_copula &= head != rows
        follows = of_copula & (head < rows)
        has_clause = self.has_child(dep.among("ccomp", "xcomp") & follows)
        adverb = dep.among("advmod") & ~has_clause[head]
        predicate = self.first_child(
            dep.among("attr", "acomp") & follows,
            dep.among("attr", "acomp") & of_copula,
            dep.among("obl") & follows & ~has_clause[head],
            adverb & (follows | (of_copula & self.word.among("here", "there", "where", "how"))),
        )

        has_predicate = predicate >= 0
        subjects = dep.among("nsubj", "csubj")
        spare = dep.among("attr") & has_predicate[head] & (predicate[head] != rows)
        dep[spare & ~self.has_child(subjects)[head]] = "nsubj"
        # "It is hard to say": the clause is the real subject.
        dummy = subjects & self.word.among("it") & (has_predicate & has_clause)[head]
        dep[dep.among("ccomp", "xcomp") & follows & self.has_child(dummy)[head]] = "csubj"
        dep[dummy] = "expl"
        copulas = np.flatnonzero(has_predicate)
        self.promote(copulas, predicate[copulas])
        dep[copulas] = "cop"

    def join_fixed_pairs(self) -> None:
        """The first word of "such as" is the marker, and the second is `fixed` to it."""
        head, dep = self.head, self.dep
        pairs = [pair.split() for pair in FIXED_PAIRS]
        second = np.flatnonzero(dep.among("case", "mark", "cc")[1:] & (head[1:] == head[:-1])) + 1
        second = second[(head[second] != second - 1) & (head[second] != second)]
        among = self.word.among
        second = second[
            np.any([among(a, at=second - 1) & among(b, at=second) for a, b in pairs], axis=0)
        ]
        second = second[~np.isin(second - 1, second)]
        dep.codes[second - 1] = dep.codes[second]
        head[second] = second - 1
        dep[second] = "fixed"

    def head_amounts(self) -> None:
        """The currency sign heads "$ 5"."""
        signs = self.dep.among("nmod", "quantmod") & self.tag.among("$")
        sign = self.first_child(signs & self.pos.among("NUM")[self.head])
        numbers = np.flatnonzero(sign >= 0)
        self.promote(numbers, sign[numbers])
        self.dep[numbers] = "nummod"

    def flatten_names(self) -> None:
        """The first word heads "Mary Ann Evans". "The Security Council" stays a compound."""
        head, dep = self.head, self.dep
        is_name = self.tag.among("NNP")
        is_part = dep.among("compound") & is_name & is_name[head] & (self.rows < head)
        parts = np.flatnonzero(is_part)
        last = self.chain_ends(parts, head[parts])[parts]
        first = self.rows.copy()
        np.minimum.at(first, last, parts)
        unbroken = np.bincount(last, minlength=len(head)) == self.rows - first
        bare = ~self.has_child(dep.among("det", "poss", "nummod")) & ~dep.among("compound")
        chosen = (unbroken & bare)[last]
        parts, last = parts[chosen], last[chosen]
        head[parts] = last
        dep[parts] = "flat"
        ends = np.unique(last)
        self.promote(ends, first[ends])
        dep[ends] = "flat"

    def refine_labels(self) -> None:
        dep, pos = self.dep, self.pos
        dep[dep.among("aux") & self.tag.among("TO")] = "mark"
        dep[dep.among("neg") & self.tag.among("DT")] = "det"
        dep[dep.among("quantmod") & pos.among("NUM")] = "compound"
        # The hearer in "told him that ..." is an indirect object even when it is the only one.
        has_clause = self.has_child(dep.among("ccomp") & (self.head < self.rows))
        dep[dep.among("dobj") & (has_clause & ~self.has_child(dep.among("iobj")))[self.head]] = (
            "iobj"
        )

    def mend_parts_of_speech(self) -> None:
        dep, pos, tag = self.dep, self.pos, self.tag
        auxiliary = dep.among("aux", "auxpass", "cop")
        verbal = pos.among("VERB", "AUX")
        pos[verbal & auxiliary] = "AUX"
        pos[verbal & ~auxiliary & ~tag.among("MD")] = "VERB"
        # A copula that lacks its predicate ("so it is") is still a copula.
        pos[verbal & self.is_be & ~self.has_child(dep.among("expl"))] = "AUX"
        preposition = tag.among("IN")
        pos[preposition & dep.among("case", "obl", "nmod")] = "ADP"
        pos[preposition & dep.among("mark")] = "SCONJ"
        pos[dep.among("prt") & tag.among("RP", "IN")] = "ADP"
        pos[tag.among("WRB")] = "ADV"
        pos[tag.among("WP$")] = "PRON"
        pos[tag.among("DT", "PDT") & ~self.word.among("this", "that", "these", "those")] = "DET"
