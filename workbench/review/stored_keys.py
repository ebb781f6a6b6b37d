"""Keys that are in their stored form already: checking one, and respelling one after a merge."""

from workbench.corpus.lemmas import Lemmatiser
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.registry import model_class


class _AsStored(Lemmatiser):
    """Keeps capitals: the name "State" and the noun "state" are two words."""

    def __call__(self, typed: str, pos: str) -> str:
        return typed


_AS_STORED = _AsStored(None)


def check_stored(key: Key) -> None:
    """Raises WorkbenchError if the key is malformed."""
    model_class(key.kind).normalise(key, _AS_STORED)


def respelt(key: Key, old: str, new: str, pos: str) -> Key:
    """A key stays as it is if the merge would spoil it, as by making a word its own synonym."""
    moved = model_class(key.kind).respell(key, old, new, pos)
    try:
        if moved != key:
            check_stored(moved)
    except WorkbenchError:
        return key
    return moved
