"""Our own JSON: the entries for readers, and every decision for `import`."""

from typing import IO, Any

import msgspec

from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon, Sense
from workbench.review.decision_file import FORMAT, VERSION


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    """A decision takes one line, and nothing depends on when the file was written."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "language": lexicon.language,
        "entries": [_entry(entry) for entry in lexicon.entries],
    }
    encode, indent = msgspec.json.encode, msgspec.json.format
    stream.write(indent(encode(document), indent=2).removesuffix(b"\n}"))
    stream.write(b',\n  "decisions": [')
    stream.write(b",".join(b"\n    " + indent(encode(d), indent=0) for d in lexicon.decisions))
    stream.write(b"\n  ]\n}\n")


def filled(**values: Any) -> dict[str, Any]:
    """An object without the members that are empty."""
    return {name: value for name, value in values.items() if value}


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "headword": entry.headword,
        "pos": entry.pos,
        **filled(frequency=entry.frequency, variants=entry.variants, note=entry.note),
        "senses": [_sense(entry, sense) for sense in entry.senses],
        **filled(subentries=[_entry(subentry) for subentry in entry.subentries]),
    }


def _sense(entry: Entry, sense: Sense) -> dict[str, Any]:
    return {
        "id": sense.id_in(entry),
        **filled(definition=sense.definition, register=sense.register, domain=sense.domain),
        "items": [_item(item) for item in sense.items],
        **filled(examples=[_example(example) for example in sense.examples]),
    }


def _item(item: Item) -> dict[str, Any]:
    fact = item.fact
    return {
        "kind": item.kind,
        "item": item.key.item,
        **filled(decided_under=() if item.at_home else item.key[1:3]),
        "verdict": item.verdict or UNREVIEWED,
        "value": fact.value,
        "label": fact.label,
        "count": int(fact.count),
        **filled(
            share=fact.share and round(float(fact.share), 4),
            relation=fact.relation,
            value_pos=fact.value_pos,
            members=fact.members,
            note=item.note,
        ),
        "examples": [_example(example) for example in item.examples],
    }


def _example(example: Example) -> dict[str, Any]:
    return {
        "text": example.text,
        "marks": [
            {"start": start, "end": end, "label": slot} for start, end, slot in example.marks
        ],
        "title": example.title,
        "source": example.source,
        **filled(metadata=example.metadata, pinned=example.pinned, original=example.original),
    }
