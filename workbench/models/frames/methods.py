"""The two methods over their tables: a verb's rows, their scores, and their lines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.counting import find_string, run_starts
from workbench.keys import Key
from workbench.models.frames import brent, scoring
from workbench.models.frames.cues import LONGEST_PATTERN
from workbench.models.frames.inventory import SUBJECT, Columns
from workbench.models.frames.notation import FILLER_WORDS, UNKNOWN_FILLERS, Frame, parse_frame
from workbench.models.model import Knowledge
from workbench.tokens import Floats, Ints, Mask, unpack_strings

COMPLEMENT_NAMES = {"INF": "infinitive", "ING": "-ing form", "ADJ": "adjective"}
ONLY_IT, FEWEST_SUBJECTS, SUBJECTS_ASKED = 0.65, 5, 200


class Method(ABC):
    """A row is a verb with a frame. A verb's rows lie together, in the order of their frames."""

    def __init__(self, corpus: Corpus, table: Arrays) -> None:
        self.corpus, self.table = corpus, table
        self.notations = unpack_strings(table["notation"])
        self.row = lru_cache(maxsize=100_000)(self._row)
        self.totals = lru_cache(maxsize=2)(self._totals)
        self.scores = lru_cache(maxsize=2)(self._scores)

    def rows_of(self, verb: str) -> range:
        code = self.corpus.lemma.code(verb)
        return range(*self.table["offsets"][code : code + 2]) if code >= 0 else range(0)

    def frame_number(self, notation: str) -> int:
        return find_string(self.notations, notation)

    def _row(self, key: Key) -> int:
        """-1 for a key that the corpus lacks."""
        rows, frame = self.rows_of(key.headword), self.frame_number(key.item)
        row = rows.start + int(self.table["frame"][rows.start : rows.stop].searchsorted(frame))
        return row if row in rows and self.table["frame"][row] == frame else -1

    def rows(self, keys: list[Key]) -> Ints:
        return np.fromiter(map(self.row, keys), int, len(keys))

    def frame(self, row: int) -> Frame:
        return parse_frame(self.notations[self.table["frame"][row]])

    def span(self, row: int, at_most: int | None = None) -> slice:
        """All of a row's lines, or so many from all over the corpus."""
        start, stop = self.table["starts"][row : row + 2].tolist()
        return slice(start, stop, -(-(stop - start) // at_most) if at_most else 1)

    def lines(self, row: int, at_most: int | None = None) -> Lines:
        span = self.span(row, at_most)
        position, places = self.table["position"][span], self.table["places"][span]
        used = np.flatnonzero(places.any(axis=0))
        slots = np.where(places[:, used] != 0, position[:, None] + places[:, used], -1)
        names = self._slot_names(row)
        return Lines(
            np.column_stack([position, slots]), ("verb", *(names[n] for n in used.tolist()))
        )

    def unstruck(self, knowledge: Knowledge) -> dict[int, Mask]:
        """For each row with struck lines, the lines that still count."""
        return {
            row: ~np.isin(self.table["position"][self.span(row)], anchors)
            for key, anchors in knowledge.struck.items()
            if (row := self.row(key)) >= 0
        }

    def _totals(self, knowledge: Knowledge) -> Columns:
        """Each row's `count` and its verb's `uses`, without the struck lines."""
        count = np.diff(self.table["starts"])
        for row, counted in self.unstruck(knowledge).items():
            count[row] = counted.sum()
        return {"count": count, "uses": self._uses(count)}

    def known(self, knowledge: Knowledge) -> Ints:
        """The rows that the user has accepted, or that a dictionary lists unopposed."""
        verdicts = {**dict.fromkeys(knowledge.reference, "accept"), **knowledge.seen_verdicts()}
        rows = self.rows([key for key, verdict in verdicts.items() if verdict == "accept"])
        return rows[rows >= 0]

    def _by_verb(self, values: Ints) -> Ints:
        """For each row, the sum over its verb's rows."""
        starts = run_starts(self.table["verb"])
        return np.repeat(np.add.reduceat(values, starts), np.diff(starts, append=len(values)))

    @abstractmethod
    def _slot_names(self, row: int) -> Sequence[str]: ...

    @abstractmethod
    def _uses(self, count: Ints) -> Ints: ...

    @abstractmethod
    def _scores(self, knowledge: Knowledge) -> Columns:
        """For each row `score`, and the figures that it comes from."""

    @abstractmethod
    def label(self, verb: str, row: int) -> str: ...


class Parsed(Method):
    """Frames read off the parse."""

    def _slot_names(self, row: int) -> Sequence[str]:
        frame = self.frame(row)
        first, second = (*frame.prepositions, "", "")[:2]
        return (
            *("subject", "particle", "first object" if frame.objects == 2 else "object"),
            "second object",
            *("preposition", f"after “{first}”"),
            *("preposition", f"after “{second}”"),
            COMPLEMENT_NAMES.get(frame.complement, "clause"),
        )

    def _uses(self, count: Ints) -> Ints:
        return self._by_verb(count)

    def _totals(self, knowledge: Knowledge) -> Columns:
        table = self.table
        clear, passive, documents = (
            table[name].copy() for name in ("clear_count", "passive_count", "documents")
        )
        for row, counted in self.unstruck(knowledge).items():
            span = self.span(row)
            clear[row] = table["clear"][span][counted].sum()
            passive[row] = table["passive"][span][counted].sum()
            documents[row] = len(
                run_starts(self.corpus.document_of(table["position"][span][counted]))
            )
        return {
            **super()._totals(knowledge),
            "clear": clear,
            "passive": passive,
            "documents": documents,
        }

    def _scores(self, knowledge: Knowledge) -> Columns:
        table, totals = self.table, self.totals(knowledge)
        evidence = scoring.evidence(
            totals["count"],
            totals["clear"],
            totals["documents"],
            totals["uses"],
            table["verb_documents"],
        )
        weight = evidence / np.maximum(totals["count"], 1)
        expected = scoring.expected(
            totals["uses"],
            table["noise"][table["frame"]],
            weight * (table["confused"] + table["by_chance"]),
        )
        score = scoring.score(evidence, expected, table["basic"][table["frame"]])

        judged = {k: v for k, v in knowledge.seen_verdicts().items() if v in ("accept", "reject")}
        rows = self.rows(list(judged))
        accepted = np.array([verdict == "accept" for verdict in judged.values()], bool)[rows >= 0]
        rows = rows[rows >= 0]
        shift = scoring.frame_shifts(
            table["frame"][rows], score[rows], accepted, len(self.notations)
        )
        prior = shift[table["frame"]]
        prior[self.known(knowledge)] += scoring.KNOWN_BONUS
        return {"score": score + prior, "evidence": evidence, "expected": expected, "prior": prior}

    def label(self, verb: str, row: int) -> str:
        table = self.table
        frame = self.frame(row)
        words = self.corpus.word.values
        fillers = [
            FILLER_WORDS[code] if code >= 0 else words[~code]
            for code in table["fillers"][row].tolist()
        ]
        if (participle := table["participle"][row]) >= 0 and frame.objects:
            return frame.passive_label(words[participle].lower(), fillers)
        if frame.complement in ("S", "WH"):
            verb = self._impersonal(row) or verb
        return frame.label(verb, fillers, bare=table["bare"][row])

    def _impersonal(self, row: int) -> str:
        """The start of "it seems that ...", if most subjects are "it"."""
        corpus, span = self.corpus, self.span(row, SUBJECTS_ASKED)
        if span.stop - span.start < FEWEST_SUBJECTS:
            return ""
        verbs, subjects = self.table["position"][span], self.table["places"][span, SUBJECT]
        verbs = verbs[corpus.lemma.codes[verbs + subjects] == corpus.lemma.code("it")]
        if len(verbs) > ONLY_IT * np.count_nonzero(subjects):
            for tense in ("VBZ", "VBD"):
                if len(found := verbs[corpus.tag.at(verbs).among(tense)]):
                    return f"it {corpus.word.value(corpus.word.codes[found[0]]).lower()}"
        return ""


class Cued(Method):
    """Brent's method. The score is -log p, so that the threshold is -log α."""

    def _slot_names(self, row: int) -> Sequence[str]:
        return ["cue"] * LONGEST_PATTERN

    def _uses(self, count: Ints) -> Ints:
        uses: Ints = self.corpus.frequency("VERB")[self.table["verb"]]
        return uses

    def _scores(self, knowledge: Knowledge) -> Columns:
        totals, error_rate = self.totals(knowledge), self.table["noise"][self.table["frame"]]
        p = brent.p_value(totals["uses"], totals["count"], error_rate)
        prior: Floats = np.zeros(len(p))
        prior[self.known(knowledge)] = np.log2(brent.KNOWN_ODDS)
        score = prior - np.log2(np.maximum(p, np.finfo(float).tiny))
        return {"score": score, "p": p, "error_rate": error_rate, "prior": prior}

    def label(self, verb: str, row: int) -> str:
        frame = self.frame(row)
        hearer = frame.objects > 1 or (frame.objects and frame.complement)
        return frame.label(verb, ["sb", "sth", "sth", "sth"] if hearer else UNKNOWN_FILLERS)
