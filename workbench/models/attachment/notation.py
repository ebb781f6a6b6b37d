"""Keys for a case, and for all cases of a verb or a noun with its preposition.

headword  pos   item
eat       verb  cake with spoon    one case
eat       verb  * with *           every "eat something with something"
cake      noun  * with *           every "cake with something" after a verb
"""

from typing import NamedTuple, Self

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import Key

KIND = "attachment"
ANY = "*"


class Case(NamedTuple):
    """A group of cases has ANY for its object, and for its verb or its noun."""

    verb: str
    noun: str
    preposition: str
    object: str

    @classmethod
    def of(cls, key: Key) -> Self:
        noun, _, rest = key.item.partition(" ")
        preposition, _, last = rest.rpartition(" ")
        if key.pos == "noun":
            return cls(ANY, key.headword, preposition, last)
        return cls(key.headword, noun, preposition, last)

    @property
    def key(self) -> Key:
        if self.verb == ANY:
            return Key(KIND, self.noun, "noun", f"{ANY} {self.preposition} {ANY}")
        return Key(KIND, self.verb, "verb", f"{self.noun} {self.preposition} {self.object}")

    @property
    def is_group(self) -> bool:
        return self.object == ANY and ANY in (self.verb, self.noun)

    @property
    def grouped_by(self) -> str:
        """For a group, "verb" or "noun"; else ""."""
        return ("noun" if self.verb == ANY else "verb") if self.is_group else ""

    def group(self, side: str) -> "Case":
        """All cases of this one's "verb" or "noun" with its preposition."""
        if side == "verb":
            return Case(self.verb, ANY, self.preposition, ANY)
        return Case(ANY, self.noun, self.preposition, ANY)

    @property
    def label(self) -> str:
        if self.is_group:
            head = self.noun if self.verb == ANY else f"{self.verb} sth"
            return f"{head} {self.preposition} sth"
        return " ".join([self.verb, as_object(self.noun), self.preposition, as_object(self.object)])

    def label_under(self, side: str) -> str:
        """As the entry of its "verb" or its "noun" shows it."""
        if side == "verb" or self.is_group:
            return self.label
        return f"{self.noun} {self.preposition} {as_object(self.object)}"


_OBJECT_FORMS = {"I": "me", "i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}


def as_object(word: str) -> str:
    """Keys have the lemma "they" where a reader expects "them"."""
    return _OBJECT_FORMS.get(word, word)


def spell_nominal(typed: str, lemmatise: Lemmatiser, *, running: bool = False) -> str:
    """The lemma of a noun, a name, a number or a pronoun."""
    lemma_of = lemmatise.of_running_word if running else lemmatise
    noun, corpus = lemma_of(typed, "noun"), lemmatise.corpus
    if corpus is None or not noun.islower():
        return noun

    count, written = corpus.lemma_count, corpus.word.count
    as_noun, lower = count(noun, "noun"), typed.lower()
    is_name = count(typed, "PROPN") > max(as_noun, written(typed) / 2)  # "May", "US"
    if typed != lower and (is_name or not (as_noun or written(lower))):
        return typed
    if 2 * as_noun >= written(lower):
        return noun
    pronoun = lemmatise.of_running_word(lower, "PRON")
    return pronoun if count(pronoun, "PRON") > as_noun else noun


def spell(typed: Case, lemmatise: Lemmatiser, *, running: bool = False) -> Case:
    noun, last = (
        word if word == ANY else spell_nominal(word, lemmatise, running=running)
        for word in (typed.noun, typed.object)
    )
    verb = (lemmatise.of_running_word if running else lemmatise)(typed.verb, "verb")
    return Case(verb, noun, typed.preposition.lower(), last)


def normalise(key: Key, lemmatise: Lemmatiser) -> Key:
    words = key.item.split()
    case = Case.of(key._replace(item=" ".join(words)))
    if len(words) < 3 or (words[0] == ANY) != (words[-1] == ANY):
        raise WorkbenchError(
            f"“{key.item}” is no attachment case: write noun, preposition and object, as in "
            f"“cake with spoon”, or “{ANY} with {ANY}” for all cases of the headword."
        )
    if key.pos != "verb" and (key.pos != "noun" or words[0] != ANY):
        raise WorkbenchError(
            f"The case “{key.item}” needs its verb as the headword: set pos to “verb”, "
            f"or write “{ANY} {case.preposition} {ANY}” for all cases of a noun."
        )
    return spell(case, lemmatise).key
