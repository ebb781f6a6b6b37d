"""How plausible any pair is, seen or not, by each method, and why."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import REJECT, Key
from workbench.models.model import Knowledge
from workbench.models.selection.class_names import telling_classes
from workbench.models.selection.classes import Classes
from workbench.models.selection.extraction import SORT_NAMES
from workbench.models.selection.grammar import Item, Relation, relation_as_typed, relation_of
from workbench.models.selection.listing import class_label
from workbench.models.selection.logdice import log_dice
from workbench.models.selection.pairs import Pairs
from workbench.models.selection.plausibility import TOP, Plausibility
from workbench.models.selection.ranking import Ranked, Ranking
from workbench.models.selection.senses import likely_senses
from workbench.models.selection.sketch import decided_classes
from workbench.models.selection.wording import plain_phrase
from workbench.models.taxonomy import wordnet
from workbench.tokens import Ints

YES_FROM = {"default": TOP / 2, "logdice": 0.0, "resnik": 0.01}
CLASS_PULL = 0.5
"""How far a verdict on a class moves its nouns towards the end of the scale."""
RARE = 1e-6
THIN_SLOT = 50
MOST_STEPS_UP = 5
MAIN_SENSE = 0.2
STRAY_READING = 0.05


class Pair(NamedTuple):
    headword: str
    relation: Relation
    filler: str

    @property
    def key(self) -> Key:
        item = Item(self.relation, self.filler)
        return Key("selection", self.headword, self.relation.pos, str(item))

    def inverse(self) -> "Pair":
        return Pair(self.filler, self.relation.inverse(), self.headword)

    def from_selector(self) -> "Pair":
        """Only nouns have classes, so it is the adjective that selects the noun it modifies."""
        sides = (self, self.inverse())
        return max(sides, key=lambda side: (side.relation.has_classes, side.relation.from_head))


class Judgement(NamedTuple):
    phrase: str
    score: float
    reasons: list[str]
    thin: bool
    """Whether the relation is so rare that a pair's absence says little."""


@dataclass(frozen=True)
class Scorer:
    """With neither `ranking` nor `plausibility`, the method is logDice."""

    pairs: Pairs
    classes: Classes
    lemmatise: Lemmatiser
    ranking: Ranking | None
    plausibility: Plausibility | None
    knowledge: Knowledge
    _ranked: dict[int, Ranked] = field(default_factory=dict)

    def read(self, headword: str, relation: str, filler: str, pos: str = "") -> Pair:
        """Words as typed. Where the relation leaves the part of speech open, the corpus decides."""
        name = relation_as_typed(relation)
        readings = [
            Pair(self.lemmatise(headword, each), found, self.lemmatise(filler, found.filler))
            for each in SORT_NAMES
            if pos in ("", each) and (found := relation_of(each, name))
        ]
        if not readings:
            raise WorkbenchError(
                f"“{relation}” is no relation: use object, subject, modifier, a preposition, "
                "or another one that `workbench list` shows."
            )
        # By custom "subject" is a verb's and "modifier" a noun's, if the words can be read so.
        usual = min(readings, key=lambda reading: reading.relation.order)
        best = max([usual, *readings], key=self._fit)
        is_stray = self._fit(usual) < STRAY_READING * self._fit(best)
        return best if is_stray or usual.relation.is_preposition else usual

    def _fit(self, pair: Pair) -> int:
        """How common the rarer word is with the part of speech that this reading gives it."""
        return min(map(self.pairs.frequency, self.words(pair)))

    def score(self, pair: Pair) -> float:
        return self.judge(pair, explain=False).score

    def judge(self, pair: Pair, *, explain: bool = True) -> Judgement:
        pairs = self.pairs
        slot, row = self._find(pair)
        count = (
            pairs.counted(np.array([row]), self.knowledge.struck.get(pair.key)) if row >= 0 else 0
        )
        reasons = [_seen(count)]
        if self.plausibility:
            score = self._plausible(self.plausibility, pair, count, reasons, explain)
        elif self.ranking:
            score = self._associated(self.ranking, pair, reasons)
        elif count:
            slots, rows = np.array([slot]), np.array([row])
            totals = pairs.slot_total[slots], pairs.word_total(slots, rows)
            score = float(log_dice(np.array([count]), *totals)[0])
        else:
            score = np.nan
        phrase = plain_phrase(pair.relation, pair.headword, pair.filler, pairs.corpus.language)
        selecting, _ = self._find(pair.from_selector())
        uses = int(pairs.slot_total[selecting]) if selecting >= 0 else 0
        return Judgement(phrase, score, reasons, thin=not count and uses < THIN_SLOT)

    def words(self, pair: Pair) -> tuple[int, int]:
        word_of, relation = self.pairs.word_of, pair.relation
        return word_of(pair.headword, relation.pos), word_of(pair.filler, relation.filler)

    def _find(self, pair: Pair) -> tuple[int, int]:
        headword, filler = self.words(pair)
        slot = self.pairs.slot(headword, pair.relation.name)
        return slot, self.pairs.row(slot, filler)

    def _associated(self, ranking: Ranking, pair: Pair, reasons: list[str]) -> float:
        pair = pair.from_selector()
        slot, _ = self._find(pair)
        if slot < 0 or not pair.relation.has_classes:
            return np.nan
        if slot not in self._ranked:
            self._ranked[slot] = ranking.rank(np.array([slot]))
        score, class_id = ranking.noun_association(self._ranked[slot], pair.filler)
        if class_id:
            reasons.append(f"Its best class is {class_label(class_id, '')}, {class_id}.")
        return score

    def _plausible(
        self, model: Plausibility, pair: Pair, count: int, reasons: list[str], explain: bool
    ) -> float:
        for either in (pair, pair.inverse()):
            verdict = self.knowledge.verdicts.get(either.key)
            if verdict in ("accept", REJECT) and either.key not in self.knowledge.bulk:
                reasons.append(f"You {verdict}ed it.")
                return TOP if verdict == "accept" else 0.0
        asked = pair = pair.from_selector()
        if kinds := self._stand_ins(pair):
            pair = max(kinds, key=lambda kind: model.score(kind.relation, *self.words(kind), 0))
            reasons.append(f"“{asked.filler}” is rare, so it is judged as a kind of {pair.filler}.")
        headword, filler = self.words(pair)
        for word, lemma in ((headword, pair.headword), (filler, pair.filler)):
            if not self.pairs.frequency(word) and not count:
                reasons.append(f"The corpus lacks “{lemma}” with this part of speech.")
                return np.nan
        score = model.score(pair.relation, headword, filler, count)
        if explain:
            reasons += [*self._likenesses(model, pair), *self._its_classes(asked)]
        return self._pulled(score, asked, reasons)

    def _stand_ins(self, pair: Pair) -> list[Pair]:
        """For each sense of a rare noun, the nearest noun above it in WordNet that is not rare."""

        def is_common(noun: str) -> bool:
            frequency = self.pairs.frequency(self.pairs.word_of(noun, "noun"))
            return frequency > RARE * len(self.pairs.corpus)

        is_english_noun = pair.relation.filler == "noun" and self.pairs.corpus.language == "en"
        if not is_english_noun or is_common(pair.filler) or self.words(pair)[0] < 0:
            return []
        taxonomy, found = wordnet(), []
        for number in _main_senses(pair.filler).tolist():
            for _ in range(MOST_STEPS_UP):
                if is_common(name := taxonomy.name(number).split()[-1]):
                    found.append(pair._replace(filler=name))
                    break
                number = max(taxonomy.first_parent[number], 0)
        return found

    def _likenesses(self, model: Plausibility, pair: Pair) -> list[str]:
        found = [
            f"With words like “{side.filler}”: {', '.join(phrases)}."
            for side in (pair, pair.inverse())
            if (phrases := model.alike(side.relation, *self.words(side)))
        ]
        return found or ["No words like these were seen together."]

    def _its_classes(self, pair: Pair) -> list[str]:
        slot, reasons = self._find(pair)[0], []
        for place in self.classes.of(np.array([slot])).tolist():
            item = Item(pair.relation, self.classes.id(place))
            if _contains(item, pair.filler):
                share = self.classes.count[place] / self.pairs.slot_total[slot]
                reasons.append(
                    f"“{pair.filler}” is in the class {class_label(item.filler, '')}, which has "
                    f"{share:.0%} of the uses under “{pair.relation.heading(pair.headword)}”."
                )
        return reasons

    def _pulled(self, score: float, pair: Pair, reasons: list[str]) -> float:
        """The latest verdict on a class that has the filler counts."""
        for key, item in reversed(decided_classes(self.knowledge)):
            verdict = self.knowledge.verdicts[key]
            applies = (key.headword, item.relation) == (pair.headword, pair.relation)
            applies &= verdict in ("accept", REJECT) and key not in self.knowledge.bulk
            if applies and _contains(item, pair.filler):
                reasons.append(f"You {verdict}ed its class {class_label(item.filler, '')}.")
                return score + CLASS_PULL * (TOP * (verdict == "accept") - score)
        return score


def _main_senses(noun: str) -> Ints:
    _, synsets, likelihood = likely_senses(wordnet().numbers([noun]))
    return synsets[likelihood >= MAIN_SENSE]


def _contains(item: Item, noun: str) -> bool:
    if item.is_induced:
        return noun in item.words
    taxonomy = wordnet()
    above = (find(_main_senses(noun))[1] for find in (taxonomy.ancestors, telling_classes))
    return any(taxonomy.class_number(item.filler) in classes for classes in above)


def _seen(count: int) -> str:
    times = {1: "once", 2: "twice"}.get(count, f"{count:,} times")
    return f"Seen {times} in the corpus." if count else "Never seen in the corpus."
