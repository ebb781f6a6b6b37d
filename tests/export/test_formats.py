import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import lxml.html
import openpyxl
import pytest
import rdflib
from lxml import etree

from workbench.errors import WorkbenchError
from workbench.export import html, nvh
from workbench.export.entry import entry_id
from workbench.export.formats import FORMATS, format_name

SCRIPT = "<script>alert(\"x\")</script> & 'co' ]]> \\"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def written(name, lexicon):
    stream = io.BytesIO()
    FORMATS[name].write(lexicon, stream)
    return stream.getvalue()


def tree(name, lexicon):
    return etree.fromstring(written(name, lexicon))


def graph(lexicon):
    return rdflib.Graph().parse(data=written("ttl", lexicon), format="turtle")


def strings_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [string for part in parts for string in strings_in(part)]
    return [str(value)]


def read_back(name, lexicon):
    """All the text that a reader of the format finds."""
    content = written(name, lexicon)
    if name in ("json", "dmlex-json"):
        texts = strings_in(json.loads(content))
    elif name == "csv":
        texts = strings_in(list(csv.reader(io.StringIO(content.decode("utf-8-sig")))))
    elif name == "xlsx":
        rows = openpyxl.load_workbook(io.BytesIO(content)).active.values
        texts = strings_in([list(row) for row in rows])
    elif name == "ttl":
        texts = [str(value) for value in graph(lexicon).objects()]
    elif name == "nvh":
        texts = [content.decode()]
    elif name == "html":
        main = lxml.html.fromstring(content).find(".//main")
        texts = [main.text_content(), *main.xpath(".//@title")]
    else:
        root = etree.fromstring(content)
        texts = ["".join(root.itertext()), *root.xpath("//@*")]
    return " ".join(" ".join(texts).split())


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_carries_everything_as_text(name, awkward):
    text = read_back(name, awkward)
    for wanted in (
        *(SCRIPT, "informal", "R&D", "to lift weights", "NP NP PP(to)", "pump sth to sb", "412"),
        *("😀 They pumped water to <us> & cafe\u0301s.", 'A <b> & "B"', "a&b.txt", "=SUM(A1)"),
        *("through", "liquid", "oil", "pump iron", "valve", "3d", "pump sth up", "unreviewed"),
        *("-1 pumps.", "A water pump.", '"<a>"'),
    ):
        assert wanted in text
    assert re.search(r"31(\.0)?%|0\.31", text)
    assert name == "tei" or "[café [water pump]]" in text


@pytest.mark.parametrize("name", FORMATS)
def test_the_same_lexicon_gives_the_same_bytes(name, awkward):
    assert written(name, awkward) == written(name, awkward)


def test_a_failed_export_leaves_the_earlier_file(awkward, tmp_path, monkeypatch):
    def fail(lexicon, stream):
        stream.write(b"half")
        raise OSError("no space")

    (path := tmp_path / "out.nvh").write_text("earlier")
    monkeypatch.setattr(nvh, "write", fail)
    with pytest.raises(OSError, match="no space"):
        FORMATS["nvh"].save(awkward, path)
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out.nvh", "earlier")]


def test_the_format_comes_from_its_name_or_the_ending():
    assert format_name(Path("a.JSON"), None) == "json"
    assert format_name(Path("a.dmlex.json"), None) == "dmlex-json"
    assert format_name(Path("a.xml"), "TEI") == "tei"
    with pytest.raises(WorkbenchError, match="--format tei"):
        format_name(Path("a.xml"), None)


def test_unlike_headwords_have_unlike_ids():
    words = ["a b", "a_b", "a-b", "a.b", "A b", "á b", "a-20-b", "3d"]
    assert len({etree.QName(entry_id(word, "noun")).text for word in words}) == len(words)


def test_spreadsheets_run_nothing(awkward):
    content = written("csv", awkward)
    assert content.startswith(b"\xef\xbb\xbf")
    cells = [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row]
    assert "'=SUM(A1)" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", awkward))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert "=SUM(A1)" in [cell.value for row in sheet for cell in row]


def test_a_table_has_a_decision_once(awkward):
    rows = csv.DictReader(io.StringIO(written("csv", awkward).decode("utf-8-sig")))
    assert [row["verdict"] for row in rows if row["item"] == "3d"] == ["broader"]


def test_lift_has_what_fieldworks_needs(awkward):
    root = tree("lift", awkward)
    ids, guids = root.xpath("//@id"), root.xpath("//@guid")
    assert len({*ids, *guids}) == len(ids) + len(guids)
    assert set(root.xpath("//@ref")) <= set(ids)
    assert set(root.xpath("//relation/@type")) == {"Generic", "Specific", "_component-lexeme"}
    assert set(root.xpath("//field/@type")) == set(root.xpath("//field/@tag"))
    for parent in root.xpath("//entry | //sense | //example"):
        types = [(child.tag, child.get("type")) for child in parent.xpath("note | field")]
        assert len(types) == len(set(types))
    assert root.xpath("//span/text()")[:2] == ["pumped", "water"]


def test_lift_dates_follow_the_content_and_guids_do_not(awkward):
    def stamps():
        return {e.get("guid"): e.get("dateModified") for e in tree("lift", awkward).iter("entry")}

    before = stamps()
    awkward.entries[3].senses[0].items.pop()
    after = stamps()
    assert before.keys() == after.keys()
    assert sum(before[guid] != after[guid] for guid in before) == 1


def test_tei_links_resolve_and_compounds_nest(awkward):
    root = tree("tei", awkward)
    ids = [element.get(XML_ID) for element in root.iter() if element.get(XML_ID)]
    targets = {target.removeprefix("#") for target in root.xpath("//@target")}
    assert len(ids) == len(set(ids))
    assert targets and targets <= set(ids)
    assert [seg.text for seg in root.iterfind(".//{*}orth/{*}seg/{*}seg")] == ["water", "pump"]


def test_dmlex_references_resolve_and_markers_count_code_points(awkward):
    resource = json.loads(written("dmlex-json", awkward))
    senses = [sense for entry in resource["entries"] for sense in entry["senses"]]
    ids = [each["id"] for each in resource["entries"] + senses]
    assert len(ids) == len(set(ids))
    assert {m["ref"] for r in resource["relations"] for m in r["members"]} <= set(ids)
    assert [r["type"] for r in resource["relations"]].count("hypernym") == 1
    (example,) = next(s for s in senses if s.get("indicator") == "pump sth to sb")["examples"]
    (marker,) = example["headwordMarkers"]
    assert example["text"][marker["startIndex"] : marker["endIndex"]] == "pumped"
    assert tree("dmlex", awkward).findtext(".//{*}headwordMarker") == "pumped"


def test_nvh_reads_back_as_a_tree_with_distinct_entries(awkward):
    lines = written("nvh", awkward).decode().splitlines()
    nodes = [re.fullmatch(r"((?:  )*)([a-z]+): (\S.*)", line).groups() for line in lines]
    depths = [len(indent) // 2 for indent, _, _ in nodes]
    assert all(below <= above + 1 for above, below in zip([-1, *depths], depths, strict=False))
    tops = [(name, value) for indent, name, value in nodes if not indent]
    assert tops == [("entry", v) for v in ("3d", "café", "pump (noun)", "pump (verb)", "pump up")]


def test_ontolex_describes_all_that_it_links_to(awkward):
    triples = graph(awkward)
    own = {node for node in triples.objects() if node.startswith("urn:x-lexicon")}
    assert len(own) > 10
    assert all((node, rdflib.RDF.type, None) in triples for node in own)


def test_the_web_page_is_self_contained(awkward):
    page = lxml.html.fromstring(written("html", awkward))
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {link.removeprefix("#") for link in page.xpath("//@href | //@src")} <= set(ids)
    assert len(page.xpath("//script")) == 1
    assert page.findtext(".//title") == "Tom & <Jerry>"
    assert "<script" not in html.preview(*awkward.entries)


@pytest.fixture
def lexicons(awkward):
    return awkward, replace(awkward, entries=[])


def test_lift_is_valid(lexicons, schemas):
    schema = etree.RelaxNG(file=str(schemas / "lift" / "lift-0.13.rng"))
    for lexicon in lexicons:
        schema.assertValid(tree("lift", lexicon))


def test_tei_is_valid(lexicons, schemas):
    import xmlschema

    schema = xmlschema.XMLSchema(str(schemas / "tei-lex0" / "lex-0.xsd"), allow="local")
    for lexicon in lexicons:
        schema.validate(io.BytesIO(written("tei", lexicon)))


def test_dmlex_is_valid(lexicons, schemas):
    import jsonschema
    import xmlschema

    name = schemas / "dmlex" / "dmlex_no-crosslingual"
    xml = xmlschema.XMLSchema11(f"{name}.xsd", allow="local")
    rules = json.loads(Path(f"{name}.schema.json").read_bytes())
    for lexicon in lexicons:
        xml.validate(io.BytesIO(written("dmlex", lexicon)))
        jsonschema.Draft202012Validator(rules).validate(json.loads(written("dmlex-json", lexicon)))


def test_ontolex_uses_defined_terms(awkward, schemas):
    from workbench.export.ontolex import COMPLEMENTS, FRAME_TYPES, PREFIXES, RELATIONS

    ontologies = rdflib.Graph()
    for path in (schemas / "ontolex").glob("*.ttl"):
        ontologies.parse(path)
    checked = tuple(PREFIXES[path.stem] for path in (schemas / "ontolex").glob("*.ttl"))
    used = {str(term) for triple in graph(awkward) for term in triple}
    for table in (COMPLEMENTS, FRAME_TYPES, RELATIONS):
        used |= {PREFIXES["lexinfo"] + name for name in table.values()}
    used = {term for term in used if term.startswith(checked)}
    assert len(used) > 40
    assert not used - set(map(str, ontologies.subjects()))
