"""HTML and Markdown: the running text, without menus, scripts and program code."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lxml import etree

from workbench.reading.markup import Element, Role, flow, text_of
from workbench.reading.streams import OpenFile, Results, UnreadableError, count_letters
from workbench.reading.text import clean_paragraphs
from workbench.reading.wrapping import split_paragraphs

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLOCKS = (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main ol p pre section summary "
    "table td th tr ul"
)
_NOT_TEXT = (
    "audio button canvas dialog iframe math nav noscript object rp rt script select style svg "
    "template textarea title video"
)
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_NOT_TEXT.split(), Role.DROPPED),
    "br": Role.SPACE,
}
_FURNITURE = re.compile(r"\b(navigation|banner|contentinfo|noteref|backlink|pagebreak|toc)\b")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
# HTML has no empty <title/> or <script/>: the rest of an XHTML page would vanish inside them.
_EMPTY_RAW_TEXT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", re.I)


def read_html(file: OpenFile) -> Results:
    source = file.whole_text()  # Scripts and styles may fill the part that a preview takes.
    title, paragraphs = page_text(source)
    if len(source) > 50_000 and count_letters(paragraphs) < 100:
        raise UnreadableError(
            "The page is large but has almost no words, perhaps because a script fetches them; "
            "copy the text from a browser into a text file."
        )
    yield from file.document(paragraphs, {"title": title})


def read_markdown(file: OpenFile) -> Results:
    source = re.sub("\r\n?", "\n", file.text()).replace("\0", "")
    metadata = {}
    if front := _FRONT_MATTER.match(source):
        fields = re.findall(r"^([\w-]+): +([^|>\n].*)", front[1], re.M)
        metadata = {key.lower(): value.strip("\"' ") for key, value in fields}
        source = source[front.end() :]
    title, paragraphs = page_text(_markdown().render(source))
    yield from file.document(paragraphs, {"title": title} | metadata)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def page_text(source: str) -> tuple[str, list[str]]:
    """A page's title, or else its first heading, and its clean paragraphs."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(_EMPTY_RAW_TEXT.sub("", source).encode(), parser)
    if root is None:
        return "", []
    title = text_of(root.find("head/title")).strip() or text_of(root.find(".//h1"))
    for block in list(root.iter("pre")):
        _replace_preformatted(block)
    main = root.findall(".//main")
    paragraphs = flow(main[0], _role) if len(main) == 1 else []
    return title, clean_paragraphs(paragraphs or flow(root, _role))


def _replace_preformatted(block: Element) -> None:
    """Program code goes; anything else is plain text with its own paragraphs."""
    text = "" if block.find(".//code") is not None else text_of(block)
    block.text = None
    del block[:]
    for paragraph in split_paragraphs(text):
        etree.SubElement(block, "p").text = paragraph


def _role(element: Element) -> Role:
    tag = element.tag
    if element.attrib:
        kind = f"{element.get('role', '')} {element.get('epub:type', '')}"
        hidden = "display:none" in element.get("style", "").replace(" ", "")
        if tag != "body" and (hidden or "hidden" in element.attrib or _FURNITURE.search(kind)):
            return Role.DROPPED
    if tag == "br":
        previous = element.getprevious()
        if previous is not None and previous.tag == "br" and not (previous.tail or "").strip():
            return Role.BLOCK
    elif tag in ("header", "footer"):
        # The site's own, unless they belong to a part of the text or hold its heading.
        inside = next(element.iterancestors("article", "section", "main", "blockquote"), None)
        if inside is None and element.find(".//h1") is None:
            return Role.DROPPED
    return _ROLES.get(tag, Role.INLINE)
