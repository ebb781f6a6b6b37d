"""Time CoNLL-U reading beside the `conllu` library, and every reader on a small and a large file.

    python benchmarks/reading.py DATA

DATA holds gold/*.conllu. The other files are generated, from the English treebank's sentences.
"""

import argparse
import csv
import gzip
import io
import json
import lzma
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from itertools import cycle
from pathlib import Path

from benchmarks.measuring import cpu_seconds
from workbench.reading.document import Document
from workbench.reading.sources import ReadOptions, SourceFile, read_file

SMALL_WORDS, LARGE_WORDS = 500, 200_000
TREEBANK_COPIES = 4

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


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The least CPU time of several runs, so that imports are not counted."""
    return max(min(cpu_seconds(work) for _ in range(repeats)), 1e-6)


def read_all(path: Path, language: str | None = None) -> list[Document]:
    results = list(read_file(SourceFile(path, path.name), ReadOptions(language)))
    documents = [result for result in results if isinstance(result, Document)]
    if not documents:
        raise SystemExit(f"Nothing was read: {results}")
    return documents


def read_with_peer(path: Path) -> int:
    import conllu

    with path.open(encoding="utf-8") as lines:
        sentences = conllu.parse_incr(lines)
        return sum(len(sentence) for sentence in sentences)


def compare_conllu(treebanks: list[Path], folder: Path) -> None:
    print("| CoNLL-U | Tokens | Workbench, tokens/s | `conllu`, tokens/s | Ratio |")
    print("|---|--:|--:|--:|--:|")
    joined = folder / f"all-{TREEBANK_COPIES}-times.conllu"
    joined.write_bytes(b"".join(path.read_bytes() for path in treebanks) * TREEBANK_COPIES)
    for path in [*treebanks, joined]:
        tokens = sum(len(document.tokens or ()) for document in read_all(path))
        ours, peer = (seconds(partial(read, path), 2) for read in (read_all, read_with_peer))
        rates = f"{tokens / ours:,.0f} | {tokens / peer:,.0f}"
        print(f"| {path.name} | {tokens:,} | {rates} | {peer / ours:.1f}x |")


def paragraphs_of(sentences: list[str], words: int) -> list[str]:
    source, paragraphs = cycle(sentences), []
    while words > 0:
        paragraphs.append(" ".join(next(source) for _ in range(5)))
        words -= len(paragraphs[-1].split())
    return paragraphs


def time_readers(sentences: list[str], folder: Path) -> None:
    print(f"\n| File | {SMALL_WORDS} words, words/s | {LARGE_WORDS:,} words, words/s |")
    print("|---|--:|--:|")
    texts = [paragraphs_of(sentences, words) for words in (SMALL_WORDS, LARGE_WORDS)]
    for name, write in (TEXT_WRITERS | TOKEN_WRITERS).items():
        rates = []
        for paragraphs, repeats in zip(texts, (10, 1), strict=True):
            content = write(paragraphs)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
            taken = seconds(partial(read_all, folder / name, "en"), repeats)
            rates.append(f"{len(plain(paragraphs).split()) / taken:,.0f}")
        print(f"| {name} | {' | '.join(rates)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    gold = parser.parse_args().data / "gold"
    lines = next(gold.glob("en_*.conllu")).read_text("utf-8").splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    with tempfile.TemporaryDirectory() as folder:
        compare_conllu(sorted(gold.glob("*.conllu")), Path(folder))
        time_readers(sentences, Path(folder))


if __name__ == "__main__":
    main()
