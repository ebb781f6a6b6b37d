"""Merging a variant or a wrong lemma into another headword."""

from workbench.corpus.headwords import Headword, Headwords
from workbench.keys import Key
from workbench.ui.dialog import Dialog
from workbench.ui.headword_search import HeadwordSearch
from workbench.ui.state import State
from workbench.ui.widgets import label


class MergeDialog(Dialog):
    def __init__(self, state: State, entry: Key, headwords: Headwords | None) -> None:
        super().__init__(state.window, f"Merge “{entry.headword}” into another headword", "Merge")
        self._state, self._entry = state, entry
        self.search = HeadwordSearch(f"The {entry.pos} that it belongs to", entry.pos)
        self.search.use(headwords)
        self.search.chosen.connect(self._pick)
        self.search.not_found.connect(self.confirm.setFocus)
        self.search.textChanged.connect(lambda text: self.confirm.setEnabled(bool(text.strip())))
        self.confirm.setEnabled(False)
        explanation = (
            "For a spelling variant or a wrong lemma. Its counts and decisions go to the other "
            "headword, and the models are computed again in the background. You can undo it."
        )
        self.lay_out(label(explanation, "muted", wrap=True), self.search)

    def _pick(self, word: Headword) -> None:
        self.search.setText(word.lemma)
        self.confirm.setFocus()

    def accept(self) -> None:
        project, entry = self._state.project, self._entry
        into = project.lemmatise(self.search.text(), entry.pos)
        if self._state.edit(project.edits.merge_headword, entry, into):
            super().accept()
