"""The same paragraphs as a file of each format that can be read."""

import csv
import gzip
import io
import json
import lzma
import textwrap
import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from html import escape

PdfLine = tuple[float, float, str]
"""The left edge and the baseline in points, and the text."""


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def pdf_of_pages(pages: list[list[PdfLine]]) -> bytes:
    """Pages of 10-point Helvetica."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        drawing = "".join(
            f"BT /F 10 Tf {x} {y} Td <{text.encode('cp1252', 'replace').hex()}> Tj ET\n"
            for x, y, text in page
        )
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}endstream")
    out, index = io.StringIO(), "0000000000 65535 f \n"
    out.write("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        index += f"{out.tell():010} 00000 n \n"
        out.write(f"{number} 0 obj\n{body}\nendobj\n")
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{out.tell()}\n%%EOF\n"
    return f"{out.getvalue()}xref\n0 {size}\n{index}{trailer}".encode()


def pdf(paragraphs: list[str]) -> bytes:
    lines = [line for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 80), "")]
    pages: list[list[PdfLine]] = []
    for start in range(0, len(lines), 55):
        body = [(72, 760 - 12 * at, line) for at, line in enumerate(lines[start : start + 55])]
        pages.append([*(line for line in body if line[2]), (290, 40, str(len(pages) + 1))])
    return pdf_of_pages(pages)


def docx_of_body(body: str) -> bytes:
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})


def marked_up(paragraphs: list[str], pattern: str = "<p>{}</p>\n") -> str:
    return "".join(pattern.format(escape(paragraph)) for paragraph in paragraphs)


def html(paragraphs: list[str]) -> str:
    return f"<html><body>{marked_up(paragraphs)}</body></html>"


def epub(paragraphs: list[str]) -> bytes:
    chapters = {f"c{at}": html(paragraphs[at : at + 50]) for at in range(0, len(paragraphs), 50)}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in chapters)
    order = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": f"<package><manifest>{items}</manifest><spine>{order}</spine></package>",
            **chapters,
        }
    )


def odt(paragraphs: list[str]) -> bytes:
    content = f"<document><body><text>{marked_up(paragraphs)}</text></body></document>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def delimited(paragraphs: list[str], delimiter: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("id", "text"), *enumerate(paragraphs)])
    return out.getvalue()


def workbook(*sheets: list[list[object]]) -> bytes:
    import openpyxl

    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def plain(paragraphs: list[str]) -> str:
    return "\n\n".join(paragraphs)


def token_lines(paragraphs: list[str], token: str, sentence: str) -> str:
    """A paragraph as one sentence; `token` is filled with a word and its number."""
    return "".join(
        sentence.format("".join(token.format(word, at) for at, word in enumerate(text.split(), 1)))
        for text in paragraphs
    )


Writer = Callable[[list[str]], str | bytes]
TEXT_WRITERS: dict[str, Writer] = {
    "plain.txt": plain,
    "wrapped.txt": lambda texts: plain([textwrap.fill(text, 72) for text in texts]),
    "a.md": plain,
    "a.html": html,
    "tei.xml": lambda texts: f"<TEI><text><body>{marked_up(texts)}</body></text></TEI>",
    "a.docx": lambda texts: docx_of_body(marked_up(texts, "<w:p><w:r><w:t>{}</w:t></w:r></w:p>")),
    "a.odt": odt,
    "a.epub": epub,
    "a.pdf": pdf,
    "a.csv": partial(delimited, delimiter=","),
    "a.tsv": partial(delimited, delimiter="\t"),
    "a.xlsx": lambda texts: workbook([["id", "text"], *map(list, enumerate(texts))]),
    "a.jsonl": lambda texts: "".join(json.dumps({"text": text}) + "\n" for text in texts),
    "a.json": lambda texts: json.dumps([{"text": text} for text in texts], indent=1),
    "a.txt.gz": lambda texts: gzip.compress(plain(texts).encode()),
    "a.txt.xz": lambda texts: lzma.compress(plain(texts).encode(), preset=1),
    "a.zip": lambda texts: zipped({"a.txt": plain(texts)}),
}
TOKEN_WRITERS: dict[str, Writer] = {
    "a.conllu": partial(
        token_lines, token="{1}\t{0}\t{0}\tX\t_\t_\t0\troot\t_\t_\n", sentence="{}\n"
    ),
    "a.vrt": partial(token_lines, token="{0}\tNN\t{0}\n", sentence="<s>\n{}</s>\n"),
    "tagged.txt": partial(token_lines, token="{0}_NN ", sentence="{}\n"),
    "tokens.xml": lambda texts: "<text>{}</text>".format(
        token_lines([escape(text) for text in texts], '<w pos="NN">{0}</w> ', "<s>{}</s>\n")
    ),
}
