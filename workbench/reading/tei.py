"""TEI and other XML, as running text or with every word in an element of its own."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from workbench.reading.markup import Element, Role, flow, name_of, parse_xml, text_of
from workbench.reading.streams import OpenFile, Results, UnreadableError, count_letters
from workbench.reading.tagged import sentence_starts, tagged_tokens
from workbench.reading.text import clean_metadata, clean_paragraphs, normalise
from workbench.reading.token_runs import DocumentCutter, clean_column
from workbench.tokens import PARAGRAPH, SENTENCE, UNSET

_INLINE = (
    "a abbr add b c choice corr date em emph expan foreign g gloss hi i mentioned name num orgname "
    "pb pc persname phr placename q ref reg rs said seg socalled span strong sub sup supplied term "
    "unclear w milestone anchor gap"
)
_ROLES = {
    **dict.fromkeys(_INLINE.split(), Role.INLINE),
    **dict.fromkeys(("p", "para", "ab", "head", "div", "lg", "item", "cell", "sp"), Role.BLOCK),
    **dict.fromkeys(("s", "l", "lb", "br", "cb"), Role.SPACE),
    **dict.fromkeys(("note", "footnote", "fn"), Role.ASIDE),
    # Headers, running heads, speakers' labels, deletions and an editor's variant readings.
    **dict.fromkeys(
        ("teiheader", "facsimile", "standoff", "fw", "speaker", "del", "rdg", "figdesc"),
        Role.DROPPED,
    ),
}
_DOCUMENT_TAGS = ("tei", "tei.2", "doc", "document", "article", "text", "record", "post")
_FIELDS = ("id", "url", "date", "year", "author", "genre", "source", "language")
_TOKEN_TAGS = ("{*}w", "{*}pc", "{*}c", "{*}tok", "{*}token", "{*}word")
_TOKEN_ATTRIBUTES = {
    "lemma": ("lemma", "hw", "lem"),
    "tag": ("c5", "xpos", "tag", "pos", "type", "ana"),
    "pos": ("upos", "pos"),
}


def read_xml(file: OpenFile) -> Results:
    content = file.whole_text()
    root = parse_xml(content)
    if len(content) > 5_000 and count_letters([text_of(root)]) < len(content) / 200:
        raise UnreadableError(
            "It is large but has almost no words between its tags, perhaps because they are in "
            "attributes; export it as plain text, CoNLL-U or a vertical file."
        )
    documents = _documents(root)
    for number, element in enumerate(documents, 1):
        metadata = _take_metadata(element)
        if len(documents) > 1:
            metadata.setdefault("title", metadata.get("id") or f"{file.title}, text {number}")
        if _is_tokenised(element):
            yield from _read_tokens(file, element, metadata)
        else:
            yield from file.document(clean_paragraphs(_paragraphs(element)), metadata)


def _documents(root: Element) -> list[Element]:
    """The outermost elements that are called documents, if they hold nearly all the text."""
    found: list[Element] = []
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if name_of(element) in _DOCUMENT_TAGS:
            found.append(element)
        elif name_of(element) != "teiheader":
            waiting.extend(reversed(element))
    if found == [root] or (found and name_of(root) == "teicorpus"):
        return found
    inside = sum(len("".join(text_of(element).split())) for element in found)
    return found if inside > 0.9 * len("".join(text_of(root).split())) else [root]


def _take_metadata(document: Element) -> dict[str, str]:
    """From attributes, a TEI header and short fields, which then leave the text."""
    pairs = [(str(key).rpartition("}")[2], str(value)) for key, value in document.items()]
    if (header := document.find("{*}teiHeader")) is not None:
        paths = {
            "title": ".//{*}titleStmt/{*}title",
            "author": ".//{*}titleStmt/{*}author",
            "date": ".//{*}sourceDesc//{*}date",
        }
        pairs += [(key, text_of(header.find(path))) for key, path in paths.items()]
        header.clear()
    elif not (document.text or "").strip():
        for child in document:
            name, text = name_of(child), text_of(child)
            if name == "title":
                pairs.append((name, text[:300]))
            elif name in _FIELDS and len(text) < 300 and not (child.tail or "").strip():
                pairs.append((name, text))
                child.clear()
    return {key: value for key, value in clean_metadata(pairs).items() if key != "schemalocation"}


def _paragraphs(document: Element) -> Iterator[str]:
    @lru_cache(maxsize=256)
    def is_mixed(element: Element) -> bool:
        texts = [element.text, *(child.tail for child in element)]
        return any(text and not text.isspace() for text in texts)

    def role(element: Element) -> Role:
        name, parent = name_of(element), element.getparent()
        assert parent is not None
        if name in ("sic", "orig", "abbr") and name_of(parent) == "choice":
            return Role.DROPPED
        if element.get("break") == "no":
            return Role.JOIN
        known = _ROLES.get(name)
        if known is not None and known is not Role.INLINE:
            return known
        # Amid text, any element is part of it. Elsewhere, only a phrase inside a paragraph is.
        inside = name_of(parent) in _ROLES and name_of(parent) not in ("div", "sp")
        return Role.INLINE if is_mixed(parent) or (known and inside) else Role.BLOCK

    for choice in document.iter("{*}choice"):
        choice.text = None
        for reading in choice:
            reading.tail = None
    marked = document.find(".//{*}p") is not None
    for paragraph in flow(document, role):
        yield from [paragraph] if marked else re.split(r"\n[ \t]*\n", paragraph)


def _token_elements(document: Element) -> Iterator[tuple[Element, str]]:
    for element in document.iter(*_TOKEN_TAGS):
        outer = next(element.iterancestors(*_TOKEN_TAGS), None)
        if outer is None:
            inner = element.find("{*}word")
            yield element, text_of(element if inner is None else inner)


def _is_tokenised(document: Element) -> bool:
    words = (text_of(element) for element in document.iter(*_TOKEN_TAGS))
    inside = sum(len("".join(word.split())) for word in words)
    return inside > 0 and inside > 0.9 * len("".join(text_of(document).split()))


def _read_tokens(file: OpenFile, document: Element, metadata: dict[str, str]) -> Results:
    elements: list[Element] = []
    words: list[str] = []
    for element, word in _token_elements(document):
        if normalise(word):
            elements.append(element)
            words.append(word)
    if not words:
        return
    columns = {"word": clean_column(words)}
    for column, names in _TOKEN_ATTRIBUTES.items():
        columns[column] = clean_column(
            next(filter(None, map(element.get, names)), None)
            or (element.findtext(f"{{*}}{column}") if len(element) else None)
            or UNSET
            for element in elements
        )

    def starts(*tags: str) -> list[bool]:
        units = [next(element.iterancestors(*tags), None) for element in elements]
        return [unit is not before for before, unit in zip([None, *units], units, strict=False)]

    sentences = np.array(starts("{*}s", "{*}sentence"))
    begins = (sentences if sentences.any() else sentence_starts(columns["word"])) * SENTENCE
    begins[starts("{*}p", "{*}head", "{*}u", "{*}lg", "{*}item")] = PARAGRAPH
    cutter = DocumentCutter(file.title)
    yield from cutter.add(tagged_tokens(columns, begins), {0: metadata})
    yield from cutter.finish()
