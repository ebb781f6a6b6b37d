"""Text as numbers: twice the number of a token's word, plus 1 if a space follows."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.tokens import Doc

from workbench.tokens import Ints, Tokens

FEATURES = ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"]
GAP = 4
"""Zeros around each paragraph, as in spaCy: as far as the encoder's four layers see."""
_BETWEEN = "\n"


class Words:
    """The words seen so far. "ca" in "can't" is another word than "ca" alone: its norm differs."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        # Each new word would get some twenty attributes.
        vocab: Any = nlp.vocab
        needed = (attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE)
        vocab.lex_attr_getters = {name: vocab.lex_attr_getters[name] for name in needed}
        self.forms = [""]
        self._features = array("Q", [0] * len(FEATURES))
        self._numbers: dict[tuple[int, int], int] = {}
        self._chunks = {_BETWEEN: array("i", [0] * GAP).tobytes()}

    def __len__(self) -> int:
        return max(len(self._chunks), len(self.forms))

    def of_text(self, paragraphs: Sequence[str]) -> Ints:
        """spaCy tokenises each chunk between spaces by itself, so its tokens can be remembered."""
        chunks = [_BETWEEN]
        for paragraph in paragraphs:
            chunks += paragraph.split()
            chunks.append(_BETWEEN)
        if new := list(set(chunks).difference(self._chunks)):
            self._tokenise(new)
        codes = np.frombuffer(b"".join(map(self._chunks.__getitem__, chunks)), np.int32).copy()
        return _without_last_spaces(codes)

    def of_sentences(self, given: Tokens) -> Ints:
        numbers = self._learn(Doc(self._nlp.vocab, list(given.word.values)))
        is_start = given.begins > 0
        codes = np.zeros(len(given) + GAP * (is_start.sum() + 1), np.int32)
        rows = np.arange(len(given)) + GAP * is_start.cumsum()
        codes[rows] = 2 * numbers[given.word.codes] + given.space
        return _without_last_spaces(codes)

    def features(self, codes: Ints) -> Ints:
        features = np.frombuffer(self._features, np.uint64).reshape(-1, len(FEATURES))[codes // 2]
        features[:, FEATURES.index("SPACY")] = codes % 2
        return features

    def _tokenise(self, chunks: list[str]) -> None:
        doc = self._nlp.tokenizer(_BETWEEN.join([*chunks, ""]))
        codes = 2 * self._learn(doc)
        ends = np.flatnonzero(doc.to_array(["ORTH"]) == doc.vocab.strings[_BETWEEN])
        codes[ends - 1] += 1
        for chunk, (before, end) in zip(chunks, pairwise([-1, *ends.tolist()]), strict=True):
            self._chunks[chunk] = codes[before + 1 : end].tobytes()

    def _learn(self, doc: Doc) -> Ints:
        table = doc.to_array(["ORTH", *FEATURES])
        numbers, new_rows = [], []
        for row, key in enumerate(zip(table[:, 0].tolist(), table[:, 1].tolist(), strict=True)):
            if key not in self._numbers:
                self._numbers[key] = len(self.forms)
                self.forms.append(doc.vocab.strings[key[0]])
                new_rows.append(row)
            numbers.append(self._numbers[key])
        self._features.frombytes(table[new_rows, 1:].tobytes())
        return np.array(numbers, np.int32)


def _without_last_spaces(codes: Ints) -> Ints:
    codes[np.flatnonzero(codes == 0) - 1] &= ~1
    return codes
