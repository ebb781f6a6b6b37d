"""Which reader a file needs. What it holds counts for more than what it is called."""

import re
from collections.abc import Callable

from workbench.reading import conllu, records, tagged, vertical
from workbench.reading.streams import OpenFile, Results, UnreadableError, count_letters
from workbench.reading.wrapping import split_paragraphs

Reader = Callable[[OpenFile], Results]

_HTML = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+<(!doctype\s+html|html|body)\b", re.I | re.S
)
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|TEI|teiCorpus|doc[ >])")
_REFUSED = {
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file; save it as DOCX or XLSX.",
    b"{\\rtf": "It is in Rich Text Format; save it as DOCX or plain text.",
    b"7z\xbc\xaf": "It is a 7z archive; unpack it and add the files.",
    b"Rar!\x1a": "It is a RAR archive; unpack it and add the files.",
}
# A saved web page brings these along.
_PROGRAM_ENDINGS = (".js", ".css", ".svg", ".map", ".download", ".py", ".xsl", ".xsd", ".dtd")
_BINARY_ENDINGS = (".pdf", ".docx", ".xlsx", ".epub", ".odt", ".zip")


def choose_reader(file: OpenFile) -> Reader:
    """For anything but a zip. lxml and PDFium are imported only when a file needs them."""
    if not file.head:
        raise UnreadableError("It is empty; save or copy it again.")
    if re.search(rb"(?:\A|\n|\xef\xbb\xbf)\s*%PDF-\d", file.head[:1024]):
        from workbench.reading.pdf import read_pdf

        return read_pdf
    for signature, reason in _REFUSED.items():
        if file.head.startswith(signature):
            raise UnreadableError(reason)
    if file.head[257:262] == b"ustar":
        raise UnreadableError("It is a tar archive; unpack it and add the files.")
    if file.ending in _BINARY_ENDINGS:
        raise UnreadableError(
            f"It is damaged, or is no {file.ending[1:].upper()} file; copy or download it again, "
            "or give it the right ending."
        )
    if file.ending in _PROGRAM_ENDINGS:
        raise UnreadableError("It is program code or a drawing; name it .txt if it is text.")
    reader = _token_reader(file) or _markup_reader(file) or _record_reader(file)
    return reader or (tagged.read_tagged if tagged.tag_separator(file.opening) else read_text)


def package_reader(names: list[str]) -> Reader | None:
    """For a zip that is one document or workbook; None for an archive of files."""
    if "xl/workbook.xml" in names:
        return records.read_corpus_table
    is_word = any(re.fullmatch(r"word/document\d*\.xml", name) for name in names)
    if is_word or "META-INF/container.xml" in names or {"content.xml", "mimetype"} <= set(names):
        from workbench.reading import packages

        if is_word:
            return packages.read_docx
        return packages.read_epub if "META-INF/container.xml" in names else packages.read_odt
    if "[Content_Types].xml" in names or any(name.endswith(".iwa") for name in names):
        raise UnreadableError("This kind of document is not read; save it as DOCX, XLSX or PDF.")
    return None


def read_text(file: OpenFile) -> Results:
    text = file.text()
    if len(text) > 20_000 and count_letters([text]) < len(text) / 200:
        raise UnreadableError("It is large but has almost no words; check that it is a text.")
    yield from file.document(split_paragraphs(text))


def _token_reader(file: OpenFile) -> Reader | None:
    if _HTML.match(file.opening):
        return None
    if file.ending == ".conllu" or conllu.looks_like_conllu(file.opening):
        return conllu.read_conllu
    if file.ending in (".vrt", ".vert", ".vertical") or vertical.looks_like_vertical(file.opening):
        return vertical.read_vertical
    return None


def _markup_reader(file: OpenFile) -> Reader | None:
    is_markdown = file.ending in (".md", ".markdown")
    if is_markdown or file.ending in (".html", ".htm", ".xhtml") or _HTML.match(file.opening):
        from workbench.reading import web

        return web.read_markdown if is_markdown else web.read_html
    if file.ending in (".xml", ".tei") or _XML.match(file.opening):
        from workbench.reading.tei import read_xml

        return read_xml
    return None


def _record_reader(file: OpenFile) -> Reader | None:
    if records.looks_like_json_lines(file.opening):
        return records.read_json_lines
    if file.ending in (".json", ".jsonl", ".ndjson"):
        # Either ending is used for either form.
        spans_lines = re.match(r"\s*(\[|\{\s*\n)", file.opening)
        return (
            records.read_json if spans_lines or file.ending == ".json" else records.read_json_lines
        )
    if file.ending in (".csv", ".tsv", ".tab") or records.looks_like_table(file.opening):
        return records.read_corpus_table
    return None
