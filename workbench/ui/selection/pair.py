"""Type any pair, seen or not, and read how plausible it is and why."""

import numpy as np
from PySide6.QtCore import Signal

from workbench.models.model import Settings
from workbench.models.selection.grammar import relation_names
from workbench.models.selection.scoring import Judgement, Pair
from workbench.ui.selection.page import TYPING_PAUSE, Page, prose, selection_of, word_field
from workbench.ui.state import State
from workbench.ui.widgets import Notice, button, choice, column, delayed, label, row, yielding

PLAUSIBLE = 4.5
IN_WORDS = {7: "typical", PLAUSIBLE: "plausible", 3: "doubtful", 0: "implausible"}


class PairPage(Page):
    accepting = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._pair: Pair | None = None
        self._headword_given = ("", "")
        self._soon = delayed(self, TYPING_PAUSE, self._ask)
        self.headword = word_field("Headword", "headword", self._soon)
        self.word = word_field("Word to try", "any word", self._soon)
        self.relation = choice("Relation", {}, lambda _: self._ask())
        self.verdict = yielding(label("", "heading", wrap=True))
        self.accept = button("Accept", self._accept, "", "Put this pair in the lexicon")
        self.reasons = prose("Reasons")
        self.notice = Notice(self.reasons)
        answer = row(self.verdict, self.accept, stretch=self.verdict)
        question = row(self.headword, self.relation, self.word)
        self.setLayout(column(question, answer, self.notice, stretch=self.notice))

    def fetch(self) -> None:
        subject = self.subject
        given = (subject.headword, subject.pos) if subject else ("", "verb")
        if given != self._headword_given:
            self._headword_given = given
            self.headword.setText(given[0])
            self.relation.clear()
            for name in relation_names(given[1]):
                self.relation.addItem(name, name)
        if subject and subject.relation:
            if self.relation.findData(name := subject.relation.name) < 0:
                self.relation.addItem(name, name)
            if not self.word.text():
                self.relation.setCurrentIndex(self.relation.findData(name))
        self._ask()

    def _ask(self) -> None:
        project, settings = self.project, self.subject.settings if self.subject else Settings()
        typed = self.headword.text().strip(), self.relation.currentData(), self.word.text().strip()
        pos = self._headword_given[1] if typed[0] == self._headword_given[0] else ""
        self._pair = None
        self.accept.hide()
        if not all(typed):
            self.runner.cancel()
            self.verdict.clear()
            self.notice.say("Try any pair", "Type a word, even one never seen with the headword.")
            return

        def work() -> tuple[Pair, Judgement]:
            model = selection_of(project)
            project.proposals(model.kind).check(settings)
            scorer = model.scorer(settings, project.knowledge(model.kind))
            pair = scorer.read(*typed, pos)
            return pair, scorer.judge(pair)

        self.runner.run(work, lambda found: self._show(*found, settings.method), self.failed)

    def _show(self, pair: Pair, judgement: Judgement, method: str) -> None:
        self._pair = pair
        self.notice.clear()
        self.verdict.setText(f"{judgement.phrase}: {in_words(judgement, method)}")
        self.reasons.setPlainText("\n".join(judgement.reasons))
        self.accept.show()

    def _accept(self) -> None:
        if self._pair:
            self.accepting.emit(self._pair.key)


def in_words(judgement: Judgement, method: str) -> str:
    score = judgement.score
    if np.isnan(score):
        return "no evidence"
    if method == "default":
        words = next(words for least, words in IN_WORDS.items() if score >= least)
        is_unsure = judgement.thin and score < PLAUSIBLE
        return f"{'too few uses to tell' if is_unsure else words}, {score:.1f} of 10"
    return f"logDice {score:.1f}" if method == "logdice" else f"association {score:.3f}"
