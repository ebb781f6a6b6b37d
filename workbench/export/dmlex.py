"""DMLex 1.0, as JSON and as XML. A frame, a preposition or a collocate is a sub-sense."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec

from workbench.corpus.headwords import fold
from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon, Sense
from workbench.export.json import filled
from workbench.export.markup import XML_DECLARATION, element, escape, indented, without_controls
from workbench.export.network import Network
from workbench.export.wording import figures, notation, role, summary

Object = dict[str, Any]

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
DEFINITION_TYPES = {
    "frequency": "The count in the corpus, and the share where there is one",
    "note": "The lexicographer's note",
    "members": "The nouns of a class",
    "bracketing": "How the words of a compound group",
    "related": "A related word that has no entry, or that is only proposed",
}
RELATION_TYPES = {
    "subsense": "A frame, preposition, class or collocate of a sense",
    "similar": "Words that are used alike",
    "synonym": "Words of the same meaning",
    "antonym": "Words of opposite meaning",
    "hypernym": "A broader word and a narrower one",
    "compound": "A compound and those of its words that have entries",
    "phrasal": "A phrasal verb and its verb",
}


def write_json(lexicon: Lexicon, stream: IO[bytes]) -> None:
    stream.write(msgspec.json.format(msgspec.json.encode(_Resource(lexicon).whole), indent=2))
    stream.write(b"\n")


def write_xml(lexicon: Lexicon, stream: IO[bytes]) -> None:
    resource = _Resource(lexicon).whole
    attributes = _attributes(resource, "title", "langCode")
    stream.write(
        f'{XML_DECLARATION}<lexicographicResource xmlns="{NAMESPACE}"{attributes}>\n'.encode()
    )
    stream.writelines(f"{line}\n".encode() for line in _xml_lines(resource))
    stream.write(b"</lexicographicResource>\n")


class _Resource:
    """The lexicon in the shape of DMLex's JSON."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._network = Network(lexicon)
        self._relations: dict[tuple[str, ...], Object] = {}
        self.whole: Object = {
            "title": lexicon.title,
            "langCode": lexicon.language,
            "entries": [self._entry(entry) for entry in self._network.entries],
            "definitionTypeTags": [
                {"tag": t, "description": d} for t, d in DEFINITION_TYPES.items()
            ],
            "relations": list(self._relations.values()),
            "relationTypes": [{"type": t, "description": d} for t, d in RELATION_TYPES.items()],
        }

    def _entry(self, entry: Entry) -> Object:
        network = self._network
        if entry.id in network.parents:
            kind = "compound" if entry.id in network.compounds else "phrasal"
            parent = network.parents[entry.id]
            parts = [
                (p.id, "head" if p is parent else "modifier") for p in network.components(entry)
            ]
            self._relate(kind, [(entry.id, "whole"), *parts])
        if compound := network.compounds.get(entry.id):
            sense = _subsense(entry, compound, entry.senses[0].id_in(entry), set())
            sense.setdefault("definitions", []).extend(_definitions(bracketing=compound.fact.label))
            senses = [sense]
        else:
            indicators: set[str] = set()
            senses = [s for sense in entry.senses for s in self._senses(entry, sense, indicators)]
        return filled(
            id=entry.id,
            headword=entry.headword,
            homographNumber=str(network.homographs.get(entry.id, "")),
            partsOfSpeech=[entry.pos],
            inflectedForms=[{"tag": "variant", "text": word} for word in entry.variants],
            senses=senses,
        )

    def _senses(self, entry: Entry, sense: Sense, indicators: set[str]) -> list[Object]:
        name, subsenses, unlinked, examples = sense.id_in(entry), [], [], list(sense.examples)
        for item in sense.items:
            if item.kind == "similarity":
                examples += item.sense_examples
                if not self._link(name, item):
                    unlinked.append(f"{role(item)}: {summary(item)}")
            elif item.kind != "compounds":
                subsenses.append(_subsense(entry, item, item.id_in(entry), indicators))
                self._relate("subsense", [(name, "sense"), (subsenses[-1]["id"], "subsense")])
        first = sense is entry.senses[0]
        main = filled(
            id=name,
            labels=list(dict.fromkeys(sense.labels)),
            definitions=_definitions(
                sense.definition,
                note=entry.note * first,
                frequency=str(entry.frequency or "") * first,
                related="; ".join(unlinked),
            ),
            examples=_examples(entry, examples),
        )
        return [main, *subsenses]

    def _link(self, name: str, item: Item) -> bool:
        found = self._network.target(item) if item.verdict else None
        if found is None:
            return False
        other, relation = found[1].id_in(found[0]), role(item)
        if relation in ("broader", "narrower"):
            above, below = (other, name) if relation == "broader" else (name, other)
            self._relate("hypernym", [(above, "broader"), (below, "narrower")], item.note)
        else:
            self._relate(relation, [(each, "") for each in sorted((name, other))], item.note)
        return True

    def _relate(self, kind: str, members: list[tuple[str, str]], note: str = "") -> None:
        """A relation that is seen from both of its ends is kept once."""
        relation = self._relations.setdefault(
            (kind, *(ref for ref, _ in members)),
            {"type": kind, "members": [filled(ref=ref, role=role) for ref, role in members]},
        )
        if note and note not in (earlier := relation.get("description", "")):
            relation["description"] = f"{earlier} {note}".lstrip()


def _subsense(entry: Entry, item: Item, name: str, indicators: set[str]) -> Object:
    """No two senses of an entry may have the same indicator."""
    indicator = label = without_controls(item.fact.label)
    while indicator in indicators:
        indicator = f"{indicator} ({item.key.item if indicator == label else role(item)})"
    indicators.add(indicator)
    labels = (role(item), item.kind != "compounds" and notation(item), UNREVIEWED * item.unreviewed)
    return filled(
        id=name,
        indicator=indicator,
        labels=list(dict.fromkeys(filter(None, labels))),
        definitions=_definitions(
            frequency=figures(item), members=", ".join(item.fact.members), note=item.note
        ),
        examples=_examples(entry, item.examples),
    )


def _definitions(plain: str = "", **typed: str) -> list[Object]:
    """Their texts must differ."""
    kinds: dict[str, str] = {}
    for kind, text in (("", plain), *typed.items()):
        if text:
            kinds.setdefault(without_controls(text), kind)
    return [filled(text=text, definitionType=kind) for text, kind in kinds.items()]


def _examples(entry: Entry, examples: Iterable[Example]) -> list[Object]:
    distinct = {without_controls(example.text): example for example in examples}
    return [
        filled(text=text, sourceElaboration=example.citation, **_markers(entry, example))
        for text, example in distinct.items()
    ]


def _markers(entry: Entry, example: Example) -> dict[str, list[Object]]:
    """The headword is the marked word that begins as it does, or else has its part of speech."""
    lemma, place, marks = fold(entry.headword).partition(" ")[0], 0, []
    best, headword = (False, False), None
    for text, slot in example.pieces():
        if slot is not None:
            marks.append({"startIndex": place, "endIndex": place + len(text)})
            fit = (fold(text).startswith(lemma[: max(3, len(lemma) - 1)]), slot == entry.pos)
            if fit > best:
                best, headword = fit, marks[-1]
        place += len(text)
    return {
        "headwordMarkers": [headword] if headword else [],
        "collocateMarkers": [mark for mark in marks if mark is not headword],
    }


def _attributes(source: Object, *names: str) -> str:
    return "".join([f' {name}="{escape(source[name])}"' for name in names if name in source])


def _xml_lines(resource: Object) -> Iterator[str]:
    yield from ("\n".join(_xml_entry(entry)) for entry in resource["entries"])
    for tag in resource["definitionTypeTags"]:
        yield _described("definitionTypeTag", tag, "tag")
    for relation in resource["relations"]:
        members = (f"<member{_attributes(m, 'ref', 'role')}/>" for m in relation["members"])
        yield _described("relation", relation, "type", "".join(members))
    for kind in resource["relationTypes"]:
        yield _described("relationType", kind, "type")


def _described(name: str, source: Object, attribute: str, content: str = "") -> str:
    description = element("description", source.get("description", ""))
    return f"<{name}{_attributes(source, attribute)}>{description}{content}</{name}>"


def _xml_entry(entry: Object) -> list[str]:
    lines = [element("headword", entry["headword"])]
    lines += (f'<partOfSpeech tag="{pos}"/>' for pos in entry["partsOfSpeech"])
    for form in entry.get("inflectedForms", ()):
        text = element("text", form["text"])
        lines.append(f"<inflectedForm{_attributes(form, 'tag')}>{text}</inflectedForm>")
    for sense in entry["senses"]:
        lines += indented(f'<sense id="{sense["id"]}">', _xml_sense(sense), "</sense>")
    return indented(f"<entry{_attributes(entry, 'id', 'homographNumber')}>", lines, "</entry>")


def _xml_sense(sense: Object) -> Iterator[str]:
    yield element("indicator", sense.get("indicator", ""))
    yield from (f'<label tag="{escape(label)}"/>' for label in sense.get("labels", ()))
    for definition in sense.get("definitions", ()):
        text = element("text", definition["text"])
        yield f"<definition{_attributes(definition, 'definitionType')}>{text}</definition>"
    for example in sense.get("examples", ()):
        text, place, pieces = example["text"], 0, []
        markers = sorted(
            (marker["startIndex"], marker["endIndex"], name)
            for name in ("headwordMarker", "collocateMarker")
            for marker in example.get(f"{name}s", ())
        )
        for start, end, name in markers:
            pieces += [escape(text[place:start]), element(name, text[start:end])]
            place = end
        marked = "".join(pieces) + escape(text[place:])
        yield f"<example{_attributes(example, 'sourceElaboration')}><text>{marked}</text></example>"
