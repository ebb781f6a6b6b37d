"""Documents that are zipped XML: DOCX, ODT and EPUB."""

import posixpath
import re
import zipfile
from urllib.parse import unquote

from workbench.reading.archives import open_zip
from workbench.reading.markup import Element, Role, flow, name_of, parse_xml, text_of
from workbench.reading.streams import OpenFile, Results, UnreadableError, count_letters, encoding_of
from workbench.reading.text import clean_paragraphs
from workbench.reading.web import page_text

_WORD_ROLES = {
    "p": Role.BLOCK,
    "txbxcontent": Role.ASIDE,
    **dict.fromkeys(("tab", "ptab", "br", "cr"), Role.SPACE),
    # Tracked deletions, field codes, formulas, and the second copy of each text box.
    **dict.fromkeys(("del", "movefrom", "instrtext", "omath", "fallback", "rt"), Role.DROPPED),
    **dict.fromkeys(("ppr", "rpr", "tblpr", "tcpr", "sdtpr", "sectpr"), Role.DROPPED),
}
_OPEN_DOCUMENT_ROLES = {
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("s", "tab", "line-break"), Role.SPACE),
    **dict.fromkeys(("note-body", "text-box"), Role.ASIDE),
    **dict.fromkeys(
        ("note-citation", "annotation", "tracked-changes", "table-of-content", "title", "desc"),
        Role.DROPPED,
    ),
}


def read_docx(file: OpenFile) -> Results:
    """The body with its tables and text boxes, then the notes; no running heads or comments."""
    paragraphs: list[str] = []
    with open_zip(file.seekable) as archive:
        for part in ("document", "footnotes", "endnotes"):
            for name in archive.namelist():
                if re.fullmatch(rf"word/{part}\d*\.xml", name):
                    paragraphs += _word_paragraphs(parse_xml(archive.read(name)))
        metadata = _dublin_core(archive, "docProps/core.xml")
        pictures = sum(m.file_size for m in archive.infolist() if "/media/" in m.filename)
    if pictures > 100_000 and count_letters(paragraphs) < 20:
        raise UnreadableError(
            "It holds pictures but almost no words; run text recognition (OCR) on it first."
        )
    yield from file.document(paragraphs, {"title": metadata.get("title", "")})


def _word_paragraphs(root: Element) -> list[str]:
    for element in root.iter():
        name = name_of(element)
        if name != "t":  # Other text is indentation, or the measures of a drawing.
            element.text = "-" if name == "nobreakhyphen" else None
        element.tail = None
    for hidden in root.findall(".//{*}r/{*}rPr/{*}vanish"):
        if not {"0", "false", "off"} & set(hidden.values()):
            next(hidden.iterancestors("{*}r")).clear()
    for style in root.findall(".//{*}p/{*}pPr/{*}pStyle"):
        if re.match(r"TOC\d", "".join(map(str, style.values()))):
            next(style.iterancestors("{*}p")).clear()
    return clean_paragraphs(flow(root, lambda each: _WORD_ROLES.get(name_of(each), Role.INLINE)))


def read_odt(file: OpenFile) -> Results:
    with open_zip(file.seekable) as archive:
        body = parse_xml(archive.read("content.xml")).find("{*}body/{*}text")
        title = _dublin_core(archive, "meta.xml").get("title", "")
    if body is None:
        raise UnreadableError("It is no text document; save a spreadsheet as XLSX or CSV.")
    paragraphs = flow(body, lambda each: _OPEN_DOCUMENT_ROLES.get(name_of(each), Role.INLINE))
    yield from file.document(clean_paragraphs(paragraphs), {"title": title})


def read_epub(file: OpenFile) -> Results:
    """A book is one document: its chapters in reading order, without the table of contents."""
    paragraphs: list[str] = []
    with open_zip(file.seekable) as archive:
        container = parse_xml(archive.read("META-INF/container.xml"))
        package_name = container.findall(".//{*}rootfile")[0].get("full-path", "")
        locked = _encrypted(archive)
        for name in _chapters(parse_xml(archive.read(package_name)), package_name):
            if name in locked:
                raise UnreadableError("It is copy-protected (DRM); use a copy without protection.")
            try:
                content = archive.read(name)
            except KeyError:
                yield file.skipped(name, "This chapter is missing; download the book again.")
                continue
            paragraphs += page_text(content.decode(encoding_of(content), "replace"))[1]
            if file.preview and len(paragraphs) > 100:
                break
        metadata = _dublin_core(archive, package_name)
    yield from file.document(paragraphs, metadata)


def _chapters(package: Element, package_name: str) -> list[str]:
    addresses = {
        item.get("id"): unquote(item.get("href", ""))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(item.get("idref") for item in package.iterfind(".//{*}itemref"))
    folder = posixpath.dirname(package_name)
    return [
        posixpath.normpath(posixpath.join(folder, addresses[i])) for i in order if i in addresses
    ]


def _encrypted(archive: zipfile.ZipFile) -> set[str]:
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    root = parse_xml(archive.read("META-INF/encryption.xml"))
    return {unquote(each.get("URI", "")) for each in root.iterfind(".//{*}CipherReference")}


def _dublin_core(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    if name not in archive.namelist():
        return {}
    root = parse_xml(archive.read(name))
    terms = {"title": "title", "author": "creator", "date": "date"}
    return {key: text_of(root.find(f".//{{*}}{term}")) for key, term in terms.items()}
