"""spaCy's attribute ruler and lemmatizer: lemma, part of speech and features.

A rule is a run of token patterns, each with conditions on the word, the tag and the label. Most
words occur in no rule, so a batch has only a few thousand distinct cases to try the patterns on.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy import attrs
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.tokens import Doc

from workbench.tokens import UNSET, Ints, Mask, Strings

_TESTED = ("LOWER", "TAG", "DEP")
_SET = (attrs.LEMMA, attrs.POS, attrs.MORPH)
_OPERATORS = {
    "IN": lambda value, wanted: value in wanted,
    "NOT_IN": lambda value, wanted: value not in wanted,
    "REGEX": lambda value, wanted: value is not None and re.search(wanted, value) is not None,
}


def can_apply(ruler: Any) -> bool:
    """Whether `Lemmas` understands all the rules of an attribute ruler."""
    return all(
        set(settings) <= set(_SET)
        and all(name in _TESTED and set(test) <= set(_OPERATORS) for name, test in conditions)
        for run, settings, _ in _rules(ruler)
        for conditions in (pattern.items() for pattern in run)
    )


class Lemmas:
    def __init__(self, ruler: Any, lemmatizer: Any) -> None:
        self._lemmatizer, self._vocab = lemmatizer, ruler.vocab
        # spaCy searches its dictionary of lemmas as a list.
        index = lemmatizer.lookups.get_table("lemma_index", {})
        index.update({pos: frozenset(lemmas) for pos, lemmas in index.items()})
        rules = _rules(ruler)
        self._patterns = [pattern for run, _, _ in rules for pattern in run]
        lengths = np.array([len(run) for run, _, _ in rules])
        self._first_patterns = lengths.cumsum() - lengths
        self._long_rules = [(n, len(run), at) for n, (run, _, at) in enumerate(rules) if run[1:]]
        self._is_short = lengths == 1
        # What each rule sets, or 0. A last row stands for no rule.
        self._settings = np.array(
            [*([settings.get(name, 0) for name in _SET] for _, settings, _ in rules), [0, 0, 0]],
            np.uint64,
        )
        tests = [test for pattern in self._patterns for test in pattern.get("LOWER", {}).items()]
        self._named = {word for name, wanted in tests if name != "REGEX" for word in wanted}
        expressions = [wanted for name, wanted in tests if name == "REGEX"]
        self._matches = re.compile("|".join([*expressions, "(?!)"])).search
        self._passed = cache(self._patterns_passed)
        self._lemmas: dict[tuple[str, int], str] = {}

    def __call__(
        self, word: Strings, tag: Strings, dep: Strings, starts: Mask
    ) -> tuple[Strings, Strings, Strings]:
        """Lemma, pos and feats. No rule reaches back over a row in `starts`."""
        lemma_rule, pos_rule, feats_rule = self._last_rules(word, tag, dep, starts)
        strings = self._vocab.strings
        lemmas, pos, feats = self._settings.T.tolist()
        found = self._lemmatise(word, pos_rule * len(pos) + feats_rule)
        codes = np.where(lemma_rule == len(lemmas) - 1, len(lemmas) + found.codes, lemma_rule)
        return (
            Strings([*(strings[key] or UNSET for key in lemmas), *found.values], codes),
            Strings([POS_NAMES[key] or UNSET for key in pos], pos_rule),
            Strings([strings[key] or UNSET for key in feats], feats_rule),
        )

    def _last_rules(self, word: Strings, tag: Strings, dep: Strings, starts: Mask) -> list[Ints]:
        """For each attribute and token, the last of the rules that set it."""
        lower = Strings.of(
            form if form in self._named or self._matches(form) else ""
            for form in map(str.lower, word.values)
        )[word.codes]
        columns = (lower, tag, dep)
        shape = [len(column.values) for column in columns]
        keys = np.ravel_multi_index([column.codes for column in columns], shape)
        cases, case = np.unique(keys, return_inverse=True)
        fits = np.ones((len(cases), len(self._patterns)), bool)
        for name, column, codes in zip(
            _TESTED, columns, np.unravel_index(cases, shape), strict=True
        ):
            fits &= np.array([self._passed(name, value) for value in column.values])[codes]

        fires = fits[:, self._first_patterns] & self._is_short
        sets = self._settings[:-1].T > 0
        numbers = np.arange(1, fires.shape[1] + 1, dtype=np.int16)
        last = [((fires * (numbers * can_set)).max(axis=1) - 1)[case] for can_set in sets]
        can_continue = np.append(~starts, False)
        for rule, length, target in self._long_rules:
            first = self._first_patterns[rule]
            rows = np.flatnonzero(fits[:, first].take(case))
            for step in range(1, length):
                rows = rows[can_continue[rows + step]]
                rows = rows[fits[case[rows + step], first + step]]
            rows += target % length
            for attribute in np.flatnonzero(sets[:, rule]):
                last[attribute][rows] = np.maximum(last[attribute][rows], rule)
        return [rules.astype(np.int32) % len(self._settings) for rules in last]

    def _patterns_passed(self, name: str, value: str) -> Mask:
        """Which patterns a value passes. "" is any word that no rule mentions."""
        return np.array(
            [
                all(_OPERATORS[o](value or None, wanted) for o, wanted in p.get(name, {}).items())
                for p in self._patterns
            ]
        )

    def _lemmatise(self, word: Strings, rule_pairs: Ints) -> Strings:
        pair_count = len(self._settings) ** 2
        cases, case = np.unique(word.codes * np.int64(pair_count) + rule_pairs, return_inverse=True)
        codes, pairs = np.divmod(cases, pair_count)
        keys = list(zip(Strings(word.values, codes).tolist(), pairs.tolist(), strict=True))
        if new := [key for key in keys if key not in self._lemmas]:
            pos_rule, feats_rule = np.divmod([pair for _, pair in new], len(self._settings))
            table: Any = np.c_[self._settings[pos_rule, 1], self._settings[feats_rule, 2]]
            doc = Doc(self._vocab, [form for form, _ in new]).from_array(["POS", "MORPH"], table)
            for key, token in zip(new, doc, strict=True):
                self._lemmas[key] = self._lemmatizer.lemmatize(token)[0]
            self._lemmatizer.cache.clear()
        return Strings(list(map(self._lemmas.__getitem__, keys)), case)


def _rules(ruler: Any) -> Sequence[tuple[list[dict[str, dict[str, Any]]], dict[int, int], int]]:
    """(token patterns, what is set, on which token), less the rules for white-space tokens."""
    return [
        ([_conditions(pattern) for pattern in run], settings, rule["index"])
        for rule, settings in zip(ruler.patterns, ruler.attrs, strict=True)
        for run in rule["patterns"]
        if not any(pattern.get("IS_SPACE") for pattern in run)
    ]


def _conditions(pattern: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {
        name: test if isinstance(test, dict) else {"IN": [test]}
        for name, test in pattern.items()
        if name != "IS_SPACE"
    }
