import io

import pypdfium2 as pdfium
import pytest

from benchmarks.writers import docx_of_body, epub, pdf_of_pages
from workbench.reading.document import Document


def test_html_keeps_only_running_text(read):
    page = """<!DOCTYPE html><title>Rain</title><script src="x"/><style>p {}</style>
        <header>Our site</header><nav>Home</nav><script>var x = "<p>no</p>"</script>
        <h1>A day</h1><p>It <b>rain</b>ed<br>on&nbsp;us.<!-- no --><p hidden>No.</p>
        <ul><li>One<li>Two</ul><pre><code>x = 1</code></pre>Then<br><br>Now<footer>Legal</footer>"""
    paragraphs = ["A day", "It rained on us.", "One", "Two", "Then", "Now"]
    assert read("page.txt", page).documents == [Document("Rain", {}, paragraphs)]


def test_markdown_loses_its_marks(read):
    text = (
        "---\nyear: 1990\n---\n# Rain\n\nIt *rained*\n[all](x.html) day.\n\n```\ncode\n```\n- One\n"
    )
    assert read("a.md", text).documents == [
        Document("Rain", {"year": "1990"}, ["Rain", "It rained all day.", "One"])
    ]


def test_tei_gives_the_edited_text_with_notes_after_it(read):
    text = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Rain</title>
        <author>Ann</author></titleStmt></teiHeader><text><body><div>
        <p>It <choice> <sic>raned</sic> <corr>rained</corr> </choice>, <hi>all</hi>
        <note>Or most.</note><fw>RAIN 2</fw>after-
        <lb break="no"/>noon&mdash;<del>no</del>yes.</p>
        <lg><l>Rain on</l><l>the roof</l></lg></div></body></text></TEI>"""
    paragraphs = ["It rained, all afternoon—yes.", "Or most.", "Rain on the roof"]
    assert read("a.xml", text).documents == [Document("Rain", {"author": "Ann"}, paragraphs)]


@pytest.mark.parametrize("wrapper", ["{}", "<all>{}</all>"])
def test_other_xml_has_a_document_in_each_record(read, wrapper):
    record = '<doc id="{}"><year>1990</year><lead>It <x>is</x> wet.</lead><rest>Very.</rest></doc>'
    reading = read("a.xml", wrapper.format(record.format("a") + record.format("b")))
    assert reading.documents == [
        Document(name, {"id": name, "year": "1990"}, ["It is wet.", "Very."]) for name in "ab"
    ]


def test_xml_with_the_words_in_attributes_is_named(read):
    words = '<w form="rain"/>\n' * 2000
    assert "attributes" in read("a.xml", f"<a><title>Rain</title>{words}</a>").reason


def test_broken_xml_is_named_with_its_line(read):
    assert "line 3" in read("a.xml", "<?xml version='1.0'?>\n<a>\n<p>Tea & buns</p></a>").reason


def test_xml_entities_are_bounded_and_open_no_file(read, saved):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    assert "limit" in read("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha ">{levels}]><a>&e7;</a>').reason
    other = saved("other.txt", "Private words.").as_uri()
    assert (
        "line 1" in read("a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other}">]><a>&e;</a>').reason
    )
    own = '<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY e "Own">]><a>&e; words.</a>'
    assert read("a.xml", own).paragraphs == ["Own words."]


def test_docx_reads_as_word_shows_it(read):
    body = """<w:p><w:r><w:t>It ra</w:t></w:r> <w:ins><w:r><w:t>ined</w:t><w:tab/></w:r></w:ins>
        <w:del><w:r><w:delText>not</w:delText></w:r></w:del>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
        <w:r><w:instrText>PAGE</w:instrText><w:t>non</w:t><w:noBreakHyphen/><w:t>stop.</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>A cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"""
    assert read("a.docx", docx_of_body(body)).paragraphs == ["It rained non-stop.", "A cell"]


def test_epub_chapters_come_in_reading_order(read):
    paragraphs = [f"Paragraph {number}." for number in range(160)]
    assert read("a.epub", epub(paragraphs)).paragraphs == paragraphs


def page(number, *lines):
    body = [(72, 740 - 12 * at, line) for at, line in enumerate(lines) if line]
    return [(72, 800, "A History of Rain"), *body, (280, 40, f"Page {number} of 2")]


def test_pdf_running_heads_and_broken_words(read):
    pages = [
        page(
            1,
            "A well-known minister told the govern-",
            "ment that it was a well-",
            "known and inter-",
        ),
        page(
            2,
            "national fact that rain falls in",
            "Spain.",
            "",
            "Nobody in the room was at all",
            "surprised.",
        ),
    ]
    assert read("a.pdf", pdf_of_pages(pages)).paragraphs == [
        "A well-known minister told the government that it was a well-known and international "
        "fact that rain falls in Spain.",
        "Nobody in the room was at all surprised.",
    ]


def with_scanned_page(pages):
    document, out = pdfium.PdfDocument(pdf_of_pages(pages)), io.BytesIO()
    scan, picture = document.new_page(595, 842), pdfium.PdfImage.new(document)
    picture.set_bitmap(pdfium.PdfBitmap.new_native(8, 8, pdfium.raw.FPDFBitmap_Gray))
    scan.insert_obj(picture)
    scan.gen_content()
    document.save(out)
    return out.getvalue()


def test_scanned_pages_are_named(read, prose):
    assert "scanned" in read("a.pdf", with_scanned_page([[]])).reason
    reading = read("a.pdf", with_scanned_page([[(72, 700, prose[0][:90])]]))
    assert reading.paragraphs == [prose[0][:90].strip()]
    assert reading.skipped[0].file == "a.pdf, 1 of 2 pages"


def test_pdf_sentences_that_differ_only_in_a_number_are_no_running_heads(read):
    texts = [f"It rained on day {number}." for number in range(1, 5)]
    pages = [[(72, 700, text), (280, 40, text[-2])] for text in texts]
    assert " ".join(read("a.pdf", pdf_of_pages(pages)).paragraphs) == " ".join(texts)
