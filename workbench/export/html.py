"""A dictionary to read: as one web page, and as the rich text of the window's preview."""

from base64 import b64encode
from collections.abc import Container, Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from typing import IO

from workbench.corpus.headwords import fold
from workbench.export.entry import (
    UNREVIEWED,
    Entry,
    Example,
    Item,
    Lexicon,
    Sense,
    entry_id,
)
from workbench.export.markup import element, escape
from workbench.export.network import homograph_numbers
from workbench.export.wording import figures, role, unnamed_members
from workbench.review.wording import plural

# No colour but one grey, which can be read on a light and on a dark ground.
PREVIEW_STYLE = """
p { margin: 3px 0 } .head { margin-top: 10px } .sense { margin-top: 8px }
.item { margin-left: 28px; text-indent: -14px } .phrasal { margin-left: 16px }
.hw { font-size: x-large } .phrasal .hw { font-size: large }
.meta, .source { color: #808080; font-size: small }
.rubric, .draft { font-size: small; font-weight: bold; text-transform: uppercase }
"""


def preview(*entries: Entry) -> str:
    """Rich text for Qt."""
    body = "".join(_entry(entry, ()) for entry in entries)
    return f"<html><head><style>{PREVIEW_STYLE}</style></head><body>{body}</body></html>"


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    style, script = (
        files(__package__).joinpath(f"dictionary.{ending}").read_text("utf-8")
        for ending in ("css", "js")
    )
    signature = b64encode(sha256(script.encode()).digest()).decode()
    by_letter: dict[str, list[Entry]] = {}
    for entry in lexicon.entries:
        initial = fold(entry.headword)[:1]
        by_letter.setdefault(initial if initial.isalpha() else "#", []).append(entry)
    links = "".join(f'<a href="#letter-{ord(c)}">{escape(c.upper())}</a>' for c in by_letter)
    size = plural(len(lexicon.entries), "entry", "entries")
    draft = f". A draft: what is marked “{UNREVIEWED}” has not been checked" * lexicon.draft
    stream.write(
        f"""<!DOCTYPE html>
<html lang="{escape(lexicon.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{signature}'">
{element("title", lexicon.title)}
<style>{style}</style>
</head>
<body>
<header>{element("h1", lexicon.title)}
<p lang="en">{size}{draft}. Figures are counts in the corpus.</p></header>
<nav lang="en"><form role="search">
<input id="search" type="search" placeholder="Look up a word" aria-label="Look up a word">
<label><input id="everywhere" type="checkbox"> in the whole entry</label>
<output id="found"></output></form>
<div class="letters">{links}</div></nav>
<main>
""".encode()
    )
    ids = {entry.id for entry in lexicon.entries}
    homographs = homograph_numbers(lexicon.entries)
    for letter, entries in by_letter.items():
        stream.write(
            f'<section id="letter-{ord(letter)}">{element("h2", letter.upper())}\n'.encode()
        )
        for entry in entries:
            number = homographs.get(entry.id, 0)
            words = [*(each.headword for each in entry.with_subentries()), *entry.variants]
            keys = escape("|".join(map(fold, words)))
            article = f'<article id="{entry.id}" data-words="{keys}">\n{_entry(entry, ids, number)}'
            stream.write(f"{article}</article>\n".encode())
        stream.write(b"</section>\n")
    stream.write(f'</main>\n<script type="module">{script}</script>\n</body>\n</html>\n'.encode())


def _entry(entry: Entry, ids: Container[str], homograph: int = 0) -> str:
    """`ids` are the entries that can be linked to."""
    head = _join(
        f'<b class="hw">{escape(entry.headword)}</b>' + f"<sup>{homograph}</sup>" * bool(homograph),
        element("i", "phrasal verb" if entry.frequency is None else entry.pos, ' class="pos"'),
        f"(also {', '.join(element('b', v) for v in entry.variants)})" if entry.variants else "",
        _span("meta", f"{entry.frequency:,}") if entry.frequency else "",
    )
    parts = [f'<p class="head">{head}</p>\n']
    for number, sense in enumerate(entry.senses, 1):
        parts += _sense(sense, number if len(entry.senses) > 1 else 0, ids)
    if entry.note:
        parts.append(f'<p class="item">{_note(entry.note)}</p>\n')
    parts += [f'<div class="phrasal">\n{_entry(each, ids)}</div>\n' for each in entry.subentries]
    return "".join(parts)


def _sense(sense: Sense, number: int, ids: Container[str]) -> Iterator[str]:
    shown: set[str] = set()
    if opening := _join(
        f'<b class="number">{number}</b>' if number else "",
        element("i", sense.register, ' class="label"'),
        _span("label", f"[{sense.domain}]") if sense.domain else "",
        _lines(sense.definition),
        _examples(sense.examples, shown),
    ):
        yield f'<p class="sense">{opening}</p>\n'
    for heading, items in groupby(sense.items, role):
        group = list(items)
        texts = [_item(item, ids, shown) for item in group]
        rubric = "" if heading == "frame" else f"{_span('rubric', heading)} "
        # Related words are short, and run on in a line.
        between = " · " if group[0].kind == "similarity" else '</p>\n<p class="item">'
        yield f'<p class="item">{rubric}{between.join(texts)}</p>\n'


def _item(item: Item, ids: Container[str], shown: set[str]) -> str:
    fact = item.fact
    label = element("b", fact.label)
    if fact.value_pos and (target := entry_id(fact.value, fact.value_pos)) in ids:
        label = f'<a href="#{target}">{label}</a>'
    members = unnamed_members(item)
    return _join(
        label,
        f"({escape(members)})" if members else "",
        _span(
            "meta", f"{fact.value} · {figures(item)}" if item.kind == "frames" else figures(item)
        ),
        _span("draft", UNREVIEWED) if item.unreviewed else "",
        _examples(item.sense_examples, shown),
        _note(item.note) if item.note else "",
    )


def _examples(examples: Iterable[Example], shown: set[str]) -> str:
    """A sentence that was chosen for two items of a sense is printed once."""
    texts = []
    for example in examples:
        if example.pinned or example.text not in shown:
            shown.add(example.text)
            words = "".join(
                escape(text) if slot is None else element("u", text)
                for text, slot in example.pieces()
            )
            where = f' class="source" title="{escape(example.citation)}"'
            source = element("span", example.title or example.source, where)
            texts.append(f'▸&nbsp;<i class="example">{words}</i> {source}')
    return " ".join(texts)


def _note(text: str) -> str:
    return f'<span class="note">{_span("rubric", "note")} {_lines(text)}</span>'


def _lines(text: str) -> str:
    return escape(text).replace("&#10;", "<br>")


def _span(style: str, text: str) -> str:
    return element("span", text, f' class="{style}"')


def _join(*parts: str) -> str:
    return " ".join(filter(None, parts))
