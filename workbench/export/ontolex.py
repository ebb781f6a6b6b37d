"""OntoLex-Lemon as Turtle, with LexInfo 3.0 and the FrAC module."""

import re
from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring as quoted  # Turtle reads JSON's escapes.
from typing import IO

from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon, Sense, name_part
from workbench.export.network import Network, Tree, bracketing, compound_id
from workbench.export.wording import role
from workbench.models.frames.notation import parse_frame, shape_of

LEMON = "http://www.w3.org/ns/lemon/"
PREFIXES = {
    **{name: f"{LEMON}{name}#" for name in ("ontolex", "synsem", "decomp", "vartrans")},
    **{name: f"{LEMON}{name}#" for name in ("lime", "frac")},
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dct": "http://purl.org/dc/terms/",
}
RELATIONS = {
    "similar": "relatedTerm",
    "synonym": "synonym",
    "antonym": "antonym",
    "broader": "hypernym",
    "narrower": "hyponym",
}
FRAME_TYPES = {
    "NP": "IntransitiveFrame",
    "NP NP": "TransitiveFrame",
    "NP NP NP": "DitransitiveFrame",
    "NP PP": "IntransitivePPFrame",
    "NP NP PP": "TransitivePPFrame",
    "NP S": "IntransitiveDeclarativeFrame",
    "NP NP S": "TransitiveDeclarativeFrame",
    "NP PP S": "IntransitivePPDeclarativeFrame",
    "NP WH": "IntransitiveInterrogativeFrame",
    "NP NP WH": "TransitiveInterrogativeFrame",
    "NP INF": "InfinitiveFrame",
    "NP NP INF": "InfinitiveFrame",
    "NP ING": "GerundFrame",
    "NP NP ING": "GerundFrame",
    "NP ADJ": "IntransitiveAdjectivalComplementFrame",
    "NP NP ADJ": "TransitiveAdjectivalComplementFrame",
}
COMPLEMENTS = {
    "S": "declarativeClause",
    "WH": "interrogativeClause",
    "INF": "infinitiveClause",
    "ING": "gerundClause",
    "ADJ": "complement",
}
ARGUMENT = "a synsem:SyntacticArgument"


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    writer = _Writer(lexicon)
    prefixes = {"": f"urn:x-lexicon:{name_part(lexicon.language)}:", **PREFIXES}
    stream.write("".join(f"@prefix {p}: <{iri}> .\n" for p, iri in prefixes.items()).encode())
    about = [f"dct:title {quoted(lexicon.title)}", f"lime:language {quoted(lexicon.language)}"]
    stream.write(_resource("lexicon", ["a lime:Lexicon", *about]).encode())
    stream.write(_resource("corpus", ["a <http://purl.org/dc/dcmitype/Collection>"]).encode())
    stream.writelines("".join(writer.entry(entry)).encode() for entry in writer.network.entries)


class _Writer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.network = Network(lexicon)
        tagged = re.fullmatch("[a-zA-Z]+(-[a-zA-Z0-9]+)*", lexicon.language)
        self._tag = f"@{lexicon.language if tagged else 'und'}"

    def text(self, text: str) -> str:
        return quoted(text) + self._tag

    def word(self, text: str, pos: str) -> list[str]:
        return [
            "a ontolex:LexicalEntry, ontolex:" + ("MultiWordExpression" if " " in text else "Word"),
            f"ontolex:canonicalForm [ a ontolex:Form ; ontolex:writtenRep {self.text(text)} ]",
            f"lexinfo:partOfSpeech lexinfo:{pos}",
        ]

    def link(self, text: str, pos: str) -> str:
        """To the word's entry, or else to an unnamed one."""
        found = self.network.find(text, pos)
        return f":{found.id}" if found else _node(self.word(text, pos))

    def entry(self, entry: Entry) -> Iterator[str]:
        said = self.word(entry.headword, entry.pos)
        said += (f"ontolex:otherForm [ ontolex:writtenRep {self.text(v)} ]" for v in entry.variants)
        said += (f"decomp:subterm :{part.id}" for part in self.network.components(entry))
        if entry.frequency:
            said.append(_frequency(entry.frequency))
        if entry.note:
            said.append(f"skos:note {quoted(entry.note)}")
        yield f"\n:lexicon lime:entry :{entry.id} ."
        if compound := self.network.compounds.get(entry.id):
            said += [*self._constituents(bracketing(compound)), *self._evidence(compound)]
            yield _resource(entry.id, said)
            return
        said += (f"ontolex:sense :{sense.id_in(entry)}" for sense in entry.senses)
        patterns = (item for item in entry.items if item.kind in ("frames", "attachment"))
        said += (f"synsem:synBehavior :{item.id_in(entry)}" for item in patterns)
        yield _resource(entry.id, said)
        for sense in entry.senses:
            name = sense.id_in(entry)
            yield _resource(name, self._sense(sense))
            for item in sense.items:
                if item.kind != "compounds":
                    own = [*self._item(entry, item), f"dct:isPartOf :{name}"]
                    yield _resource(item.id_in(entry), [*own, *self._evidence(item)])

    def _sense(self, sense: Sense) -> Iterator[str]:
        yield "a ontolex:LexicalSense"
        if sense.definition:
            yield f"skos:definition {self.text(sense.definition)}"
        if sense.register:
            yield f"lexinfo:register [ a lexinfo:Register ; rdfs:label {quoted(sense.register)} ]"
        if sense.domain:
            yield f"lexinfo:domain [ rdfs:label {quoted(sense.domain)} ]"
        yield from map(self._attestation, sense.examples)
        yield from (f"rdfs:seeAlso :{compound_id(i)}" for i in sense.items if i.kind == "compounds")

    def _item(self, entry: Entry, item: Item) -> Iterator[str]:
        fact = item.fact
        if item.kind == "frames":
            yield from self._frame(fact.value)
        elif item.kind == "attachment":
            kind = "NounPPFrame" if entry.pos == "noun" else "PPFrame"
            yield f"a synsem:SyntacticFrame, lexinfo:{kind}"
            yield f"lexinfo:prepositionalAdjunct {self._marked(fact.value)}"
        elif item.kind == "similarity":
            yield "a vartrans:LexicalRelation"
            yield f"vartrans:category lexinfo:{RELATIONS[role(item)]}"
            yield f"vartrans:source :{entry.id}"
            yield f"vartrans:target {self.link(fact.value, fact.value_pos)}"
        else:
            yield "a frac:Collocation"
            yield f"frac:head :{entry.id}"
            yield f"dct:description {quoted(fact.relation)}"
            yield f"rdfs:member :{entry.id}, {self._collocate(item)}"

    def _collocate(self, item: Item) -> str:
        fact = item.fact
        if fact.value_pos:
            return self.link(fact.value, fact.value_pos)
        members = (f"skos:example {self.text(member)}" for member in fact.members)
        return _node(["a ontolex:LexicalConcept", f"skos:notation {quoted(fact.value)}", *members])

    def _frame(self, notation: str) -> Iterator[str]:
        frame = parse_frame(notation)
        shape = shape_of(str(frame._replace(particle="")))
        yield f"a synsem:SyntacticFrame, lexinfo:{FRAME_TYPES.get(shape, 'VerbFrame')}"
        yield f"skos:notation {quoted(notation)}"
        slots = ["subject", *["directObject", "indirectObject"][: frame.objects]]
        slots += [COMPLEMENTS[frame.complement]] if frame.complement else []
        yield from (f"lexinfo:{slot} [ {ARGUMENT} ]" for slot in slots)
        yield from (f"lexinfo:prepositionalObject {self._marked(w)}" for w in frame.prepositions)

    def _marked(self, preposition: str) -> str:
        return _node([ARGUMENT, f"synsem:marker {_node(self.word(preposition, 'preposition'))}"])

    def _constituents(self, parts: Iterable[Tree]) -> Iterator[str]:
        """The value of each is its place in the order."""
        for place, part in enumerate(parts, 1):
            if isinstance(part, str):
                inner = [f"decomp:correspondsTo {self.link(part, 'noun')}"]
            else:
                inner = list(self._constituents(part))
            component = _node(["a decomp:Component", f"rdf:value {place}", *inner])
            yield f"decomp:constituent {component}"

    def _evidence(self, item: Item) -> Iterator[str]:
        fact = item.fact
        yield f"rdfs:label {self.text(fact.label)}"
        if item.kind != "similarity":
            yield _frequency(fact.count, fact.share)
        if item.unreviewed:
            yield f'skos:editorialNote "{UNREVIEWED}"'
        if item.note:
            yield f"skos:note {quoted(item.note)}"
        yield from map(self._attestation, item.examples)

    def _attestation(self, example: Example) -> str:
        return (
            f"frac:attestation [ a frac:Attestation ; rdf:value {self.text(example.text)} ; "
            f"dct:bibliographicCitation {quoted(example.citation)} ]"
        )


def _frequency(count: int, share: float | None = None) -> str:
    described = f' ; dct:description "share {share:.1%}"' if share else ""
    return (
        f"frac:frequency [ a frac:Frequency ; rdf:value {count} ; "
        f"frac:observedIn :corpus{described} ]"
    )


def _resource(name: str, statements: Iterable[str]) -> str:
    return f"\n:{name} " + " ;\n  ".join(statements) + " .\n"


def _node(statements: Iterable[str]) -> str:
    return f"[ {' ; '.join(statements)} ]"
