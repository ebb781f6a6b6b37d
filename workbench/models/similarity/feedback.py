"""How verdicts move the default's ranking."""

from workbench.arrays import Arrays
from workbench.keys import REJECT
from workbench.models.model import Knowledge
from workbench.models.similarity.items import accepts, verdicts_by_word
from workbench.models.similarity.rankers import ByVectors
from workbench.tokens import Floats, Ints


class Feedback:
    def __init__(self, ranker: ByVectors, knowledge: Knowledge) -> None:
        self._ranker, self._words = ranker, ranker.words
        self._said = verdicts_by_word(knowledge)

    def _judged(self, headword: int) -> tuple[Ints, Ints]:
        said = self._said.get(self._words.word(headword), {})
        yes = (other for other, s in said.items() if s.seen and accepts(s.verdict))
        no = (other for other, s in said.items() if s.seen and s.verdict == REJECT)
        return self._words.numbers(yes), self._words.numbers(no)

    def liked(self, headword: int) -> Floats | None:
        """Each word of the pool's mean similarity to the accepted words, if there are any."""
        yes, _ = self._judged(headword)
        return self._ranker.to_pool(yes).mean(axis=0) if len(yes) else None

    def shift(self, headword: int, others: Ints) -> Floats:
        vectors = self._ranker.vectors
        yes, no = (vectors(n).sum(axis=0) / (len(n) + 1) for n in self._judged(headword))
        return vectors(others) @ (yes - no)

    def study(self) -> Arrays:
        return {}
