"""The likely class of a noun, from the words that select it."""

from workbench.models.selection.guess import Guess, guess_classes
from workbench.models.selection.listing import class_label
from workbench.models.taxonomy import wordnet
from workbench.ui.selection.page import TYPING_PAUSE, Page, prose, selection_of, word_field
from workbench.ui.state import State
from workbench.ui.table import percent
from workbench.ui.widgets import Notice, column, delayed

MOST_GUESSES = 3


class NounClass(Page):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._given = ""
        self._soon = delayed(self, TYPING_PAUSE, self._ask)
        self.noun = word_field("Noun to classify", "any noun", self._soon)
        self.answer = prose("Likely classes")
        self.notice = Notice(self.answer)
        self.setLayout(column(self.noun, self.notice, stretch=self.notice))

    def fetch(self) -> None:
        if self.subject and self.subject.pos == "noun" and self.subject.headword != self._given:
            self._given = self.subject.headword
            self.noun.setText(self._given)
        self._ask()

    def _ask(self) -> None:
        project, typed = self.project, self.noun.text().strip()
        if not typed:
            self.runner.cancel()
            self.notice.say("Type a noun", "The words that go with it tell its likely class.")
            return

        def work() -> tuple[str, bool, list[Guess]]:
            model = selection_of(project)
            noun = model.lemmatise(typed, "noun")
            guesses = guess_classes(model.pairs, model.classes, model.pairs.word_of(noun, "noun"))
            return noun, model.corpus.language == "en" and noun in wordnet(), guesses

        self.runner.run(work, lambda found: self._show(*found), self.failed)

    def _show(self, noun: str, is_known: bool, guesses: list[Guess]) -> None:
        if not guesses:
            self.notice.say(f"No class for “{noun}”", "Too few words go with it in the corpus.")
            return
        opening = "By its company alone" if is_known else f"WordNet lacks “{noun}”. By its company"
        parts = [f"{opening}, it is likely to be:"]
        parts += [
            f"{class_label(guess.class_id, ', '.join(guess.nouns))}, {percent(guess.share)} of the "
            f"evidence\nLike: {', '.join(guess.nouns)}\nFrom: {', '.join(guess.phrases)}"
            for guess in guesses[:MOST_GUESSES]
        ]
        self.answer.setPlainText("\n\n".join(parts))
        self.notice.clear()
