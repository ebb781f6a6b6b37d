"""spaCy's own pipeline. It runs any model, and is what the tuned one must agree with."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from workbench.errors import WorkbenchError
from workbench.tokens import PARAGRAPH, SENTENCE, UNSET, Ints, Strings, Tokens

BATCH_SIZE = 32
# spaCy remembers every word that it has seen.
MOST_WORDS = 200_000


def load_spacy(folder: Path) -> Language:
    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except Exception as error:  # A damaged file can fail in any of spaCy's readers.
        raise WorkbenchError(
            f"The model in {folder} is damaged or not made for spaCy 3.8: pick another, "
            "or delete the folder if it is a fetched language pack."
        ) from error


class StockPipeline:
    """Results carry the model's own labels."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.tags: Sequence[str] = nlp.pipe_labels.get("tagger", [])

    def is_full(self) -> bool:
        """Whether its caches have grown so far that a fresh pipeline should take over."""
        return len(self.nlp.vocab) > MOST_WORDS

    def parse_text(self, paragraphs: Sequence[str]) -> Tokens:
        return self._parse(paragraphs)

    def parse_sentences(self, given: Tokens) -> Tokens:
        """Keep words and sentences, and those tags that are set, which must be among `tags`."""
        words, spaces, tags = given.word.tolist(), given.space.tolist(), given.tag.tolist()
        starts = np.flatnonzero(given.begins).tolist()
        return self._parse(
            Doc(
                self.nlp.vocab,
                words[start:end],
                [*spaces[start : end - 1], False],
                tags=["" if tag == UNSET else tag for tag in tags[start:end]],
                sent_starts=[row == start for row in range(start, end)],
            )
            for start, end in pairwise([*starts, len(given)])
        )

    def _parse(self, texts: Iterable[str | Doc]) -> Tokens:
        names = ["ORTH", "LEMMA", "POS", "TAG", "DEP", "MORPH", "HEAD", "SPACY", "SENT_START"]
        tables = [doc.to_array([*names]) for doc in self.nlp.pipe(texts, batch_size=BATCH_SIZE)]
        *strings, head, space, sentence_start = np.concatenate(tables).T
        word, lemma, pos, tag, dep, feats = map(self._strings, strings)
        ends = np.cumsum([len(table) for table in tables])
        begins = np.where(sentence_start == 1, SENTENCE, 0).astype(np.uint8)
        begins[0] = begins[ends[:-1]] = PARAGRAPH
        space[ends - 1] = True
        written = Strings.unset(len(word))
        return Tokens(
            word, lemma, pos, tag, dep, feats, written, head.astype(np.int32), space == 1, begins
        )

    def _strings(self, hashes: Ints) -> Strings:
        distinct, codes = np.unique(hashes, return_inverse=True)
        values = [self.nlp.vocab.strings[key] or UNSET for key in distinct.tolist()]
        return Strings(values, codes.astype(np.int32))
