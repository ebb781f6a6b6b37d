"""The tuned steps joined, for the models whose architecture they know."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from spacy.language import Language

from workbench.annotation.tuned.lemmas import Lemmas, can_apply
from workbench.annotation.tuned.network import Network
from workbench.annotation.tuned.parser import Parser
from workbench.annotation.tuned.words import FEATURES, GAP, Words
from workbench.tokens import PARAGRAPH, SENTENCE, UNSET, Ints, Strings, Tokens

# Enough to hide Python's overhead, few enough to stay in the processor's cache.
BATCH_TOKENS = 500
MOST_WORDS = 300_000

_COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
_SETTINGS = {
    "nlp.lang": "en",
    "nlp.tokenizer.@tokenizers": "spacy.Tokenizer.v1",
    **{f"components.{name}.factory": name for name in _COMPONENTS},
    "components.tok2vec.model.@architectures": "spacy.Tok2Vec.v2",
    "components.tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "components.tok2vec.model.embed.attrs": FEATURES,
    "components.tok2vec.model.embed.include_static_vectors": False,
    "components.tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "components.tok2vec.model.encode.depth": GAP,
    "components.tok2vec.model.encode.window_size": 1,
    "components.tok2vec.model.encode.maxout_pieces": 3,
    "components.tagger.model.@architectures": "spacy.Tagger.v2",
    "components.tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "components.tagger.overwrite": False,
    "components.parser.model.@architectures": "spacy.TransitionBasedParser.v2",
    "components.parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "components.parser.model.extra_state_tokens": False,
    "components.parser.model.maxout_pieces": 2,
    "components.parser.model.use_upper": True,
    "components.parser.learn_tokens": False,
    "components.lemmatizer.mode": "rule",
    "components.lemmatizer.overwrite": False,
}


def can_tune(nlp: Language) -> bool:
    def setting(path: str) -> Any:
        return reduce(lambda section, key: section.get(key, {}), path.split("."), nlp.config)

    components: dict[str, Any] = dict(nlp.pipeline)
    return (
        nlp.pipe_names == _COMPONENTS
        and all(setting(path) == value for path, value in _SETTINGS.items())
        and not components["parser"].model.attrs["unseen_classes"]
        and can_apply(components["attribute_ruler"])
    )


class TunedPipeline:
    """Gives what `StockPipeline` gives. It takes `nlp` over."""

    def __init__(self, nlp: Language) -> None:
        components: list[Any] = [nlp.get_pipe(name) for name in _COMPONENTS]
        tok2vec, tagger, parser, ruler, lemmatizer = components
        self.tags: Sequence[str] = tagger.labels
        self._words = Words(nlp)
        self._network = Network(tok2vec.model, tagger.model)
        self._parser = Parser(parser)
        self._lemmas = Lemmas(ruler, lemmatizer)

    def is_full(self) -> bool:
        return len(self._words) > MOST_WORDS

    def parse_text(self, paragraphs: Sequence[str]) -> Tokens:
        return self._parse(self._words.of_text(paragraphs))

    def parse_sentences(self, given: Tokens) -> Tokens:
        return self._parse(self._words.of_sentences(given), given.tag)

    def _parse(self, codes: Ints, given_tags: Strings | None = None) -> Tokens:
        distinct, kind = _by_first_occurrence(codes)
        vectors = self._network.embed(self._words.features(distinct))
        vectors[0] = 0
        is_word = codes > 0
        starts = np.flatnonzero(is_word[1:] & ~is_word[:-1]) + 1
        cuts = starts[np.unique(starts // BATCH_TOKENS, return_index=True)[1]].tolist()
        tags, parses = [], []
        for start, end in zip(cuts, [*cuts[1:], len(codes)], strict=True):
            batch = slice(start - GAP, end)
            encoded = self._network.encode(vectors[kind[batch]])
            tags.append(self._network.tag(encoded)[np.flatnonzero(is_word[batch])])
            parses.append(self._parser.parse(encoded, is_word[batch], split=given_tags is None))

        tag = Strings(self.tags, np.concatenate(tags))
        if given_tags is not None:
            known = [self.tags.index(t) if t != UNSET else -1 for t in given_tags.values]
            kept = np.array(known)[given_tags.codes]
            tag = Strings(self.tags, np.where(kept < 0, tag.codes, kept))
        head, action, sentence_start = np.hstack(parses)
        head, dep = self._parser.label(head, action)
        rows = np.flatnonzero(is_word)
        begins = np.where(is_word[rows - 1], SENTENCE * sentence_start, PARAGRAPH).astype(np.uint8)
        space = (codes[rows] % 2 == 1) | ~is_word[rows + 1]
        word = Strings.of(Strings(self._words.forms, distinct[1:] // 2).tolist())[kind[rows] - 1]
        lemma, pos, feats = self._lemmas(word, tag, dep, begins == PARAGRAPH)
        written = Strings.unset(len(word))
        return Tokens(
            word, lemma, pos, tag, dep, feats, written, head.astype(np.int32), space, begins
        )


def _by_first_occurrence(codes: Ints) -> tuple[Ints, Ints]:
    """The distinct codes and each one's place, in an order that owes nothing to earlier texts."""
    distinct, first, place = np.unique(codes, return_index=True, return_inverse=True)
    order = first.argsort()
    return distinct[order], order.argsort()[place]
