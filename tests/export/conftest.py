import pytest

from workbench.corpus.lines import Mark
from workbench.export.entry import Entry, Example, Item, Lexicon, Sense, entry_id
from workbench.keys import Key
from workbench.models.model import Fact

SCRIPT = "<script>alert(\"x\")</script> & 'co' ]]> \\"


def example(text, *marked, **more):
    marks = [Mark(text.index(word), text.index(word) + len(word), slot) for word, slot in marked]
    return Example("0:0", text, tuple(sorted(marks)), 'A <b> & "B"', "a&b.txt", {}, **more)


def item(key, verdict, relation, value, label, *examples, under=None, note="", **more):
    key = Key(*key)
    fact = Fact(*(under or key[1:3]), relation, value, label, 412, **more)
    return Item(key, verdict, fact, examples, note, "Ann", "2027-01-02T10:00:00Z")


def related(headword, word, verdict, pos="noun", **more):
    key = ("similarity", headword, pos, word)
    return item(key, verdict, verdict or "accept", word, word, value_pos=pos, **more)


def entry(headword, pos, *senses, **more):
    return Entry(entry_id(headword, pos), headword, pos, list(senses), 900, **more)


@pytest.fixture
def awkward():
    """Everything that an entry can hold, in text that breaks careless writers."""
    pumped = example(
        "😀 They pumped water\fto <us> & cafe\u0301s.", ("pumped", "verb"), ("water", "x")
    )
    frame = item(
        ("frames", "pump", "verb", "NP NP PP(to)"),
        *("accept", "", "NP NP PP(to)", "pump sth to sb", pumped, pumped),
        share=0.31,
        note="=SUM(A1)",
    )
    twin = item(("frames", "pump", "verb", "NP NP S"), "", "", "NP NP S", "pump sth to sb")
    phrasal = item(
        ("frames", "pump", "verb", "NP PRT(up) NP"),
        *("accept", "", "NP PRT(up) NP", "pump sth up", example("Pump it up.", ("Pump", "verb"))),
        phrasal="pump up",
        note="'=kept _x000D_ as typed",
    )
    preposition = item(
        ("attachment", "pump", "verb", "oil through pipe"),
        *("verb", "preposition", "through", "pump oil through pipe"),
    )
    liquids = item(
        ("selection", "pump", "verb", "object: liquid.n.01"),
        *("accept", "object", "liquid.n.01", "liquid"),
        members=("water", "oil"),
    )
    iron = item(
        ("selection", "pump", "verb", "object: iron"),
        *("accept", "object", "iron", "pump iron"),
        value_pos="noun",
        note="Two\nlines,\fand \x01 more",
    )
    compound = item(
        ("compounds", "pump", "noun", "café water pump"),
        *("right", "right", "café water pump", "[café [water pump]]", example("A water pump.")),
    )
    device = related("pump", "3d", "broader", note=SCRIPT)
    inverse = device._replace(
        fact=Fact("3d", "noun", "narrower", "pump", "pump", 9, None, (), "noun")
    )
    verb = entry(
        *("pump", "verb"),
        Sense("a", SCRIPT, "informal", "R&D", [frame, twin, preposition, liquids]),
        Sense("b c", "to lift\u2028weights", "sport", "sport", [iron], [example("-1 pumps.")]),
        note=SCRIPT,
        variants=["pumpe"],
        time="2027-01-02T10:00:00Z",
    )
    verb.subentries = [Entry("verb.pump.ppump_up", "pump up", "verb", [Sense(items=[phrasal])])]
    nouns = [device, related("pump", "valve", "synonym"), related("pump", "café", ""), compound]
    entries = [
        entry("3d", "noun", Sense(items=[inverse]), time="last Tuesday"),
        entry("café", "noun", Sense(definition="900")),
        entry("pump", "noun", Sense(items=nouns)),
        verb,
        entry("pump up", "verb", Sense(items=[related("pump up", '"<a>"', "antonym", "verb")])),
    ]
    return Lexicon("Tom & <Jerry>", "en", entries, draft=True)
