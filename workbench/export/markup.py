"""Users' text inside XML and HTML."""

import re
from collections.abc import Iterable

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
_CONTROL = re.compile(f"[{_FORBIDDEN}]")
_SPECIAL = re.compile(f'[&<>"\t\n\r{_FORBIDDEN}]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ENTITIES |= {space: f"&#{ord(space)};" for space in "\t\n\r"}


def escape(text: str) -> str:
    """For content and for attributes in double quotes. What XML forbids becomes a space."""
    if text.isprintable() and not ("&" in text or "<" in text or ">" in text or '"' in text):
        return text
    return _SPECIAL.sub(_entity, text)


def without_controls(text: str) -> str:
    """Of the same length, so that marks stay in their places."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def element(name: str, text: str, attributes: str = "") -> str:
    """Nothing for no text. `attributes` are markup, and start with a space."""
    return f"<{name}{attributes}>{escape(text)}</{name}>" if text else ""


def indented(opening: str, lines: Iterable[str], closing: str) -> list[str]:
    """Empty lines are left out."""
    return [opening, *[f"  {line}" for line in lines if line], closing]


def _entity(special: re.Match[str]) -> str:
    return _ENTITIES.get(special[0], " ")
