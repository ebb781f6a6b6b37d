"""LIFT 0.13, for FieldWorks."""

import uuid
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import IO

from workbench.export.entry import Entry, Example, Item, Lexicon, Sense
from workbench.export.markup import XML_DECLARATION, element, escape
from workbench.export.network import Network
from workbench.export.wording import role, summary

# FieldWorks matches entries by their GUIDs, so this must never change.
GUIDS = uuid.UUID("6f1d0c0e-5b7a-4c49-9a55-0d6f4be0a7c3")
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)

RELATIONS = {
    "similar": "Compare",
    "synonym": "Synonyms",
    "antonym": "Antonym",
    "broader": "Generic",
    "narrower": "Specific",
}
NOTES = ("grammar", "semantics")
FIELDS = {
    "Corpus Frequency": ("LexEntry", "How often the corpus has the headword"),
    "Collocates": ("LexSense", "Words that go with the sense, with their counts"),
    "Related Words": ("LexSense", "Similar words, also those that have no entry"),
    "Compounds": ("LexSense", "Compounds with their bracketing and counts"),
    "Illustrates": ("LexExampleSentence", "The frame, collocate or compound that it shows"),
}


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    writer = _Writer(lexicon)
    stream.write(f'{XML_DECLARATION}<lift version="0.13" producer="Lexicon Workbench">\n'.encode())
    stream.write(_header().encode())
    stream.writelines(writer.entry(entry).encode() for entry in writer.network.entries)
    stream.write(b"</lift>\n")


def _header() -> str:
    declared = "".join(
        f'  <field tag="{name}">{_form("en", purpose)}'
        + _form("qaa-x-spec", f"Class={owner}; Type=MultiUnicode; WsSelector=kwsAnal")
        + "</field>\n"
        for name, (owner, purpose) in FIELDS.items()
    )
    return f"<header><fields>\n{declared}</fields></header>\n"


class _Writer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.network = Network(lexicon)
        self.language = escape(lexicon.language)
        self.guid = cache(lambda name: str(uuid.uuid5(GUIDS, f"{lexicon.language}/{name}")))

    def entry(self, entry: Entry) -> str:
        content = "".join(f"  {line}\n" for line in self._entry_lines(entry))
        number = self.network.homographs.get(entry.id)
        order = f' order="{number}"' if number else ""
        return (
            f'<entry id="{entry.id}" guid="{self.guid(entry.id)}"{order} '
            f'dateModified="{_modified(entry.time, order + content)}">\n{content}</entry>\n'
        )

    def _entry_lines(self, entry: Entry) -> Iterator[str]:
        yield f"<lexical-unit>{_form(self.language, entry.headword)}</lexical-unit>"
        yield _trait("morph-type", "phrase" if " " in entry.headword else "stem")
        yield from (f"<variant>{_form(self.language, word)}</variant>" for word in entry.variants)
        if entry.frequency:
            yield self._field("Corpus Frequency", str(entry.frequency))
        if entry.note:
            yield f"<note>{_form(self.language, entry.note)}</note>"
        form = "Compound" if entry.id in self.network.compounds else "Phrasal Verb"
        for order, part in enumerate(self.network.components(entry)):
            primary = _trait("is-primary", "true") * (part is self.network.parents[entry.id])
            yield (
                f'<relation type="_component-lexeme" ref="{part.id}" order="{order}">'
                f"{primary}{_trait('complex-form-type', form)}</relation>"
            )
        for order, sense in enumerate(entry.senses):
            yield f'<sense id="{self.guid(sense.id_in(entry))}" order="{order}">'
            yield from (f"  {line}" for line in self._sense_lines(entry, sense))
            yield "</sense>"

    def _sense_lines(self, entry: Entry, sense: Sense) -> Iterator[str]:
        yield f'<grammatical-info value="{entry.pos.capitalize()}"/>'
        if sense.definition:
            yield f"<definition>{_form(self.language, sense.definition)}</definition>"
        labels = {"usage-type": sense.register, "domain-type": sense.domain}
        yield from (_trait(name, value) for name, value in labels.items() if value)
        # FieldWorks allows one note or field of a type.
        texts: dict[str, list[str]] = {}
        for item in sense.items:
            text = summary(item) if item.kind == "compounds" else f"{role(item)}: {summary(item)}"
            texts.setdefault(_place(item), []).append(text)
        for place, text in ((place, "; ".join(found)) for place, found in texts.items()):
            if place in NOTES:
                yield f'<note type="{place}">{_form(self.language, text)}</note>'
            else:
                yield self._field(place, text)
        yield from (self._example(example, "") for example in sense.examples)
        for item in sense.items:
            if item.kind != "compounds" or entry.id in self.network.compounds:
                yield from (self._example(each, item.fact.label) for each in item.sense_examples)
            # A relation has no place for a mark, so a proposal stays in its field.
            if item.kind == "similarity" and item.verdict and (found := self.network.target(item)):
                target = self.guid(found[1].id_in(found[0]))
                yield f'<relation type="{RELATIONS[role(item)]}" ref="{target}"/>'

    def _example(self, example: Example, illustrates: str) -> str:
        text = "".join(
            escape(text) if slot is None else element("span", text, ' class="Strong"')
            for text, slot in example.pieces()
        )
        field = self._field("Illustrates", illustrates) if illustrates else ""
        return (
            f'<example source="{escape(example.citation)}">'
            f'<form lang="{self.language}"><text>{text}</text></form>{field}</example>'
        )

    def _field(self, name: str, text: str) -> str:
        return f'<field type="{name}">{_form(self.language, text)}</field>'


def _place(item: Item) -> str:
    if item.kind == "selection":
        return "Collocates" if item.fact.value_pos else "semantics"
    return {"similarity": "Related Words", "compounds": "Compounds"}.get(item.kind, "grammar")


def _form(language: str, text: str) -> str:
    return f'<form lang="{language}"><text>{escape(text)}</text></form>'


def _trait(name: str, value: str) -> str:
    return f'<trait name="{name}" value="{escape(value)}"/>'


def _modified(time: str, content: str) -> str:
    """FieldWorks passes over an entry whose date it has seen, so the content sets the seconds.

    The last decision alone would miss a withdrawn item and a new count; the time of the export
    would make every entry differ from the last export's.
    """
    try:
        last = datetime.fromisoformat(time)
        last = max(UNDATED, last.astimezone(UTC) if last.tzinfo else last.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        last = UNDATED
    last -= timedelta(seconds=zlib.crc32(content.encode()) % 3600)
    return f"{last:%Y-%m-%dT%H:%M:%SZ}"
