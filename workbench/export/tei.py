"""TEI Lex-0. A frame, a preposition or a class is a sub-sense, which keeps it with its examples."""

from collections.abc import Iterable, Iterator
from typing import IO

from workbench.export.entry import UNREVIEWED, Entry, Example, Item, Lexicon, Sense
from workbench.export.markup import XML_DECLARATION, element, escape, indented
from workbench.export.network import Network, Tree, bracketing
from workbench.export.wording import figures, role
from workbench.keys import POS_TAGS

RELATIONS = {
    "similar": 'type="related" subtype="similar"',
    "synonym": 'type="synonymy"',
    "antonym": 'type="antonymy"',
    "broader": 'type="hypernymy"',
    "narrower": 'type="hyponymy"',
}


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    writer = _Writer(lexicon)
    stream.write(
        f"""{XML_DECLARATION}<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
<teiHeader>
  <fileDesc>
    <titleStmt>{element("title", lexicon.title)}</titleStmt>
    <publicationStmt>
      <publisher/><availability status="unknown"><p/></availability>
    </publicationStmt>
  </fileDesc>
  <profileDesc>
    <langUsage><language role="objectLanguage" ident="{writer.language}"/></langUsage>
  </profileDesc>
</teiHeader>
<text><body>
""".encode()
    )
    for entry in lexicon.entries:
        stream.write("".join(f"{line}\n" for line in writer.entry(entry, "mainEntry")).encode())
    stream.write(b"<p/>\n" * (not lexicon.entries) + b"</body></text>\n</TEI>\n")


class _Writer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.network = Network(lexicon)
        self.language = escape(lexicon.language)

    def entry(self, entry: Entry, kind: str) -> list[str]:
        lines = [
            f'<form type="lemma">{element("orth", entry.headword)}</form>',
            *(f'<form type="variant">{element("orth", word)}</form>' for word in entry.variants),
            f'<gramGrp><gram type="pos" norm="{POS_TAGS[entry.pos]}">{entry.pos}</gram></gramGrp>',
            _usage("frequency", str(entry.frequency or "")),
            element("note", entry.note),
        ]
        for number, sense in enumerate(entry.senses, 1):
            opening = f'<sense xml:id="{sense.id_in(entry)}" n="{number}">'
            lines += indented(opening, self._sense(entry, sense), "</sense>")
        for subentry in entry.subentries:
            lines += self.entry(subentry, "relatedEntry")
        return indented(self._opening(entry.id, kind), lines, "</entry>")

    def _opening(self, name: str, kind: str) -> str:
        return f'<entry xml:id="{name}" xml:lang="{self.language}" type="{kind}">'

    def _sense(self, entry: Entry, sense: Sense) -> Iterator[str]:
        yield _usage("socioCultural", sense.register)
        yield _usage("domain", sense.domain)
        yield element("def", sense.definition)
        yield from map(_example, sense.examples)
        for item in sense.items:
            yield from self._item(item, item.id_in(entry))

    def _item(self, item: Item, name: str) -> list[str]:
        fact, notes = item.fact, [element("note", item.note)]
        if item.unreviewed:
            notes.append(f'<note type="status">{UNREVIEWED}</note>')
        evidence = [_usage("frequency", figures(item)), *notes, *map(_example, item.examples)]
        if item.kind == "similarity":
            found = self.network.find(fact.value, fact.value_pos)
            target = f' target="#{found.id}"' if found else ""
            link = element("ref", fact.value, f' type="entry"{target}')
            return indented(f"<xr {RELATIONS[role(item)]}>", [link, *evidence], "</xr>")
        if item.kind == "compounds":
            head = [f'<form type="compound"><orth>{_segments(bracketing(item))}</orth></form>']
        elif item.kind == "selection" and fact.value_pos:
            head = [
                f'<form type="phrase">{element("orth", fact.label)}</form>',
                _grammar("collocate", fact.value, role(item)),
            ]
        else:
            return indented(f'<sense xml:id="{name}">', [*_pattern(item), *evidence], "</sense>")
        return indented(self._opening(name, "relatedEntry"), [*head, *evidence], "</entry>")


def _pattern(item: Item) -> list[str]:
    fact = item.fact
    if item.kind == "frames":
        construction = f' type="construction" norm="{escape(fact.value)}"'
        return [f"<gramGrp>{element('gram', fact.label, construction)}</gramGrp>"]
    if item.kind == "attachment":
        return [_grammar("collocate", fact.value, role(item)), _usage("hint", fact.label)]
    members = f" ({', '.join(fact.members)})" if fact.members else ""
    hint = f' type="hint" norm="{escape(fact.value)}"'
    return [element("usg", f"{role(item)}: {fact.label}{members}", hint)]


def _grammar(kind: str, text: str, subtype: str) -> str:
    attributes = f' type="{kind}" subtype="{escape("_".join(subtype.split()))}"'
    return f"<gramGrp>{element('gram', text, attributes)}</gramGrp>"


def _usage(kind: str, text: str) -> str:
    return element("usg", text, f' type="{kind}"')


def _segments(parts: Iterable[Tree]) -> str:
    return " ".join(
        f"<seg>{escape(part) if isinstance(part, str) else _segments(part)}</seg>" for part in parts
    )


def _example(example: Example) -> str:
    text = "".join(
        escape(text) if slot is None else element("seg", text, f' n="{escape(slot)}"')
        for text, slot in example.pieces()
    )
    source = f"<bibl>{element('title', example.citation)}</bibl>" if example.citation else ""
    return f'<cit type="example"><quote>{text}</quote>{source}</cit>'
