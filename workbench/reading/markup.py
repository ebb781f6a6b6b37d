"""What HTML, XML and the formats made of them share: safe parsing, and paragraphs from a tree."""

import re
from collections.abc import Callable
from enum import Enum, auto
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from workbench.reading.streams import UnreadableError, encoding_of

Element: TypeAlias = etree._Element

_NAMED_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|lt;|gt;|quot;|apos;)(\w+;)", re.S)
_FORM_FEEDS = bytes.maketrans(b"\f\v", b"  ")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


class Role(Enum):
    """What an element does to the text around it."""

    BLOCK = auto()
    INLINE = auto()
    SPACE = auto()
    DROPPED = auto()
    ASIDE = auto()
    """A note or a text box: its paragraphs follow the one that it interrupts."""
    JOIN = auto()
    """A line break inside a word."""


def name_of(element: Element) -> str:
    """The tag in lower case without its namespace; empty for anything but an element."""
    tag = element.tag
    return tag.rpartition("}")[2].lower() if isinstance(tag, str) else ""


def text_of(element: Element | None) -> str:
    return (
        ""
        if element is None
        else etree.tostring(element, encoding=str, method="text", with_tail=False)
    )


def parse_xml(content: str | bytes) -> Element:
    """No other file is opened, and libxml2 stops entities that multiply."""
    text = content if isinstance(content, str) else content.decode(encoding_of(content), "replace")
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    declared = set(re.findall(r"<!ENTITY\s+(\w+)", text))

    def spell_out(entity: re.Match[str]) -> str:
        # These are defined in DTDs, which are never fetched.
        if entity[1] not in html5 or entity[1][:-1] in declared:
            return entity[0]
        return "".join(f"&#{ord(character)};" for character in html5[entity[1]])

    if "&" in text:
        text = _NAMED_ENTITY.sub(spell_out, text)
    several_roots_allowed = "<!DOCTYPE" not in text
    if several_roots_allowed:
        text = f"<file>{text}</file>"
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode().translate(_FORM_FEEDS), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(_describe(error)) from error
    return root[0] if several_roots_allowed and len(root) == 1 else root


def _describe(error: etree.XMLSyntaxError) -> str:
    if re.search("amplification|entity (reference loop|nesting)", error.msg, re.I):
        return (
            "Its XML entities expand past the limit of 1 MB and 5 times its own size; "
            "save it with the entities written out."
        )
    cause = re.sub(r", line \d+, column \d+$", "", " ".join(error.msg.split()))
    return f"Its XML breaks at line {error.lineno} ({cause}); mend that line."


def flow(root: Element, role_of: Callable[[Element], Role]) -> list[str]:
    """The paragraphs below an element, as yet with their own white space."""
    paragraphs: list[str] = []
    asides: list[str] = []
    parts: list[str] = []
    roles: list[Role] = []

    def end_paragraph() -> None:
        paragraphs.append("".join(parts))
        paragraphs.extend(asides)
        parts.clear()
        asides.clear()

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            role = Role.BLOCK if element is root else role_of(element)
            roles.append(role)
            if role is Role.DROPPED or role is Role.ASIDE:
                walk.skip_subtree()
                if role is Role.ASIDE:
                    asides.extend(flow(element, role_of))
                continue
            if role is Role.BLOCK and (parts or asides):
                end_paragraph()
            elif role is Role.SPACE:
                parts.append(" ")
            if element.text:
                parts.append(element.text)
            continue
        role, tail = roles.pop(), element.tail
        if role is Role.BLOCK and (parts or asides):
            end_paragraph()
        elif role is Role.JOIN and parts:
            parts[-1], tail = parts[-1].rstrip().rstrip("-¬"), (tail or "").lstrip()
        if tail and element is not root:
            parts.append(tail)
    return [paragraph for paragraph in paragraphs if not paragraph.isspace()]
