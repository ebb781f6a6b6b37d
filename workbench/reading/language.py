"""Which language a text is in.

A few function words settle the usual case, that a text is in the project's language. Only the
rest goes to py3langid, whose model takes most of a second to load.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

from workbench.reading.document import Document, Skipped
from workbench.reading.streams import Results

# Frequent in one of these languages and rare in the others.
_PROFILES = {
    "en": ("English", "the of and to that with for it you this are be have from not his they by"),
    "de": ("German", "der und das den ist nicht von mit sich auf für ein eine dem auch im zu ich"),
    "es": ("Spanish", "el los las y del con una es su al pero fue sus muy hay cuando también"),
    "fr": ("French", "le les et des du est une dans pour qui au pas sur avec il ce je sont elle"),
    "it": ("Italian", "il di che è per della non gli sono nel alla più anche dei delle con una"),
    "nl": ("Dutch", "het een van dat op te voor zijn niet met aan ook ik werd naar maar bij"),
    "pt": ("Portuguese", "os do da em não uma um com é dos das ao na foi pelo são seu sua"),
}
_FUNCTION_WORDS = {code: frozenset(words.split()) for code, (_, words) in _PROFILES.items()}
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 3_000
_FEWEST_LETTERS = 100
"""A shorter text is not plainly in any language."""
_TYPICAL_SHARE = 0.08
"""Running text has at least this share of its language's function words."""
_PLAIN_MARGIN = 1.0


def guess_language(document: Document) -> str | None:
    """An ISO 639 code, or None if the text is too short or too mixed to tell."""
    return _guess(_sample(document))


def without_foreign(results: Results, language: str, file: str) -> Results:
    """Leave out the documents that are plainly in another language, and say so once."""
    language = re.split("[-_]", language.lower())[0]
    # Rows too short to judge go with the opening of their file.
    opening, samples = [], []
    for result in results:
        opening.append(result)
        if isinstance(result, Document):
            samples.append(_sample(result))
        if len(opening) >= 100 or sum(map(len, samples)) >= _SAMPLE_CHARACTERS:
            break
    short = " ".join(sample for sample in samples if _is_short(sample))
    usual = _other_language(short, language)

    foreign: Counter[str] = Counter()
    example, kept = "", 0
    for result in chain(opening, results):
        if isinstance(result, Document):
            sample = _sample(result)
            if not _is_short(sample):
                other = _other_language(sample, language)
            else:
                other = usual if usual and _share(sample, language) < _TYPICAL_SHARE else None
            if other:
                foreign[other] += 1
                example = example or result.title
                continue
            kept += 1
        yield result
    if foreign:
        total = foreign.total()
        subject = "The text is"
        if kept:
            subject = f'{total} documents, such as "{example}", are'
            subject = f'The document "{example}" is' if total == 1 else subject
        yield Skipped(
            file,
            f"{subject} in {_name(foreign.most_common(1)[0][0])}, but the project's language is "
            f"{_name(language)}; use a separate project for each language (--language).",
        )


def _name(code: str) -> str:
    return _PROFILES[code][0] if code in _PROFILES else f'the language with the code "{code}"'


def _sample(document: Document) -> str:
    """Text from all through the document, whose start may be a title page or an abstract."""
    if document.tokens is not None:
        words = document.tokens.word
        if len(words) <= 600:
            return " ".join(words.tolist())
        starts: Iterable[int] = range(0, len(words), len(words) // 10)
        return " ".join(word for at in starts for word in words[at : at + 50].tolist())
    text = " ".join(document.paragraphs[:: 1 + len(document.paragraphs) // 500])
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    starts = range(0, len(text), len(text) // 10)
    return " ".join(text[at : at + _SAMPLE_CHARACTERS // 10] for at in starts)


def _is_short(sample: str) -> bool:
    return len(sample.encode()) < _FEWEST_LETTERS


def _share(sample: str, language: str) -> float:
    words = sample.lower().split()
    wanted = _FUNCTION_WORDS.get(language, frozenset())
    return sum(map(wanted.__contains__, words)) / max(len(words), 1)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def _guess(sample: str) -> str | None:
    if _share(sample, "en") >= 2 * _TYPICAL_SHARE:
        return "en"
    if len(sample) < 20:
        return None
    code: str = _identifier().classify(sample)[0]
    if code in _PROFILES and _share(sample, code) < _TYPICAL_SHARE / 2:
        return None
    return None if code == "zxx" else code


def _other_language(sample: str, language: str) -> str | None:
    """The language that a text is plainly in, unless that is the given one."""
    shares = {language: _share(sample, language)}
    if _is_short(sample) or shares[language] >= 1.5 * _TYPICAL_SHARE:
        return None
    shares = {code: _share(sample, code) for code in _PROFILES}
    found = _guess(sample)
    if found is None or found == language:
        return None
    if found in _PROFILES:
        return found if shares[found] >= max(_TYPICAL_SHARE, 2 * shares.get(language, 0)) else None
    return None
