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
_SAMPLE_CHARACTERS = 3_000
_FEWEST_BYTES = 60
"""A shorter text is not plainly in any language."""
_TYPICAL_SHARE = 0.08
"""Running text has at least this share of its language's function words."""
_LIKELY, _PLAINLY = 0.3, 0.8


def guess_language(*documents: Document) -> str | None:
    """An ISO 639 code, or None if the text is too short or too mixed to tell."""
    sample = " ".join(map(_sample, documents))
    likely = _guess(sample, _LIKELY)
    # With no function words to confirm it, a few odd names would pass for Breton.
    return likely if likely in _PROFILES else _guess(sample, _PLAINLY)


def without_foreign(results: Results, language: str, file: str) -> Results:
    """Leave out the documents that are plainly in another language, and say so once."""
    language = re.split("[-_]", language.lower())[0]
    opening, samples = [], []
    for result in results:
        opening.append(result)
        if isinstance(result, Document):
            samples.append(_sample(result)[: _SAMPLE_CHARACTERS // 10])
        if len(opening) >= 100 or len(samples) >= 20:
            break
    usual = _other_language(" ".join(samples), language) if len(samples) > 1 else None

    foreign: Counter[str] = Counter()
    example, kept = "", 0
    for result in chain(opening, results):
        if isinstance(result, Document):
            sample = _sample(result)
            other = _other_language(sample, language)
            # In a foreign file, a document too short to judge goes with the others.
            if usual and not other and _guess(sample, 0) != language:
                other = usual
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
        [(commonest, _)] = foreign.most_common(1)
        # Letters from another code page pass for some rare language.
        recode = "" if commonest in _PROFILES else "check that the file is saved as UTF-8, and "
        yield Skipped(
            file,
            f"{subject} in {_name(commonest)}, but the project's language is "
            f"{_name(language)}; {recode}use a separate project for each language (--language).",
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


def _share(sample: str, language: str) -> float:
    words = sample.lower().split()
    wanted = _FUNCTION_WORDS.get(language, frozenset())
    return sum(map(wanted.__contains__, words)) / max(len(words), 1)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _guess(sample: str, least_probability: float) -> str | None:
    if _share(sample, "en") >= 2 * _TYPICAL_SHARE:
        return "en"
    code, probability = _identifier().classify(sample)
    # The model gives any text to one of the languages that it knows; function words must agree.
    doubtful = code in _PROFILES and _share(sample, code) < _TYPICAL_SHARE / 2
    return None if doubtful or code == "zxx" or probability < least_probability else str(code)


def _other_language(sample: str, language: str) -> str | None:
    """The language that a text is plainly in, unless that is the given one."""
    own_share = _share(sample, language)
    if len(sample.encode()) < _FEWEST_BYTES or own_share >= _TYPICAL_SHARE * 1.5:
        return None
    found = _guess(sample, _PLAINLY)
    if found in _PROFILES:
        return found if found != language and _share(sample, found) >= 2 * own_share else None
    # Between two languages without profiles, such as Croatian and Bosnian, nothing is plain.
    return found if language in _PROFILES and own_share < _TYPICAL_SHARE / 2 else None
