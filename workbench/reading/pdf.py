"""PDF: lines from PDFium, less the running heads, joined into paragraphs by their layout."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium

from workbench.reading.streams import OpenFile, Results, UnreadableError, count_letters
from workbench.reading.text import clean_paragraphs, normalise
from workbench.reading.wrapping import BULLET, SENTENCE_END, LineJoiner

_PDFIUM = threading.Lock()
"""PDFium crashes if two threads enter it, as two previews could."""
_PREVIEW_PAGES = 8
# PDFium puts a mark in the place of a hyphen and the line end after it.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_PAGE_NUMBER = re.compile(r"\W*(page |p\. ?)?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*")
_PLACEHOLDER_TITLE = re.compile(r"untitled|anonymous|microsoft word|.*\.\w{3,4}$", re.I)


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    bottom: float
    height: float

    @property
    def pattern(self) -> str:
        """The text, whatever its page number; but a sentence must repeat exactly."""
        if SENTENCE_END.search(self.text) and " " in self.text:
            return self.text
        return re.sub(r"\d+", "#", self.text.lower())


def read_pdf(file: OpenFile) -> Results:
    with _PDFIUM:
        pages, pictures, title = _load(file)
    texts = [line.text for page in pages for line in page]
    if pictures and (pictures == len(pages) or count_letters(texts) < 50 * pictures):
        raise UnreadableError(
            "It is a scanned PDF, with pictures of text but no text; run text recognition (OCR) "
            "on it first."
        )
    if not texts:
        raise UnreadableError(
            "The PDF has no text, as when it is scanned; run text recognition (OCR) on it first."
        )
    pitch = _line_pitch(pages)
    joiner = LineJoiner(texts, typeset=True)
    paragraphs = map(joiner.join, _paragraphs(_without_running_heads(pages, pitch), pitch))
    metadata = {} if _PLACEHOLDER_TITLE.match(title) else {"title": title}
    yield from file.document(clean_paragraphs(paragraphs), metadata)
    if pictures * 5 > len(pages):
        yield file.skipped(
            f"{pictures} of {len(pages)} pages",
            "These pages are scanned pictures; run text recognition (OCR) to include them.",
        )


def _load(file: OpenFile) -> tuple[list[list[Line]], int, str]:
    """The lines of each page, how many pages are only pictures, and the title."""
    try:
        document = pdfium.PdfDocument(file.seekable)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UnreadableError("It is protected by a password; save a copy without.") from error
        raise EOFError from error
    pages, pictures = [], 0
    with closing(document):
        for number in range(min(len(document), _PREVIEW_PAGES) if file.preview else len(document)):
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                pages.append(list(_lines(text)))
                if count_letters([line.text for line in pages[-1]]) < 20:
                    pictures += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        return pages, pictures, document.get_metadata_value("Title")


def _lines(page: pdfium.PdfTextPage) -> Iterator[Line]:
    content, last = page.get_text_range(), page.count_chars() - 1
    for found in _LINE.finditer(content):
        raw = found[0].strip()
        if text := normalise(re.sub("[\x02\ufffe\u00ad]$", "-", raw)):
            start = found.start() + found[0].index(raw)
            left, bottom, _, top = page.get_charbox(min(start, last), loose=True)
            _, end_bottom, right, end_top = page.get_charbox(
                min(start + len(raw) - 1, last), loose=True
            )
            # A raised note number at either end is not the size of the line.
            height, bottom = max((top - bottom, bottom), (end_top - end_bottom, end_bottom))
            yield Line(text, left, right, bottom, max(height, 1.0))


def _line_pitch(pages: list[list[Line]]) -> float:
    """The usual step from line to line within a paragraph, in line heights."""
    steps = sorted(
        step for page in pages for a, b in pairwise(page) if 0.5 < (step := _step(a, b)) < 3
    )
    return steps[len(steps) // 4] if steps else 1.2


def _step(above: Line, below: Line) -> float:
    return (above.bottom - below.bottom) / max(above.height, below.height)


def _without_running_heads(pages: list[list[Line]], pitch: float) -> list[list[Line]]:
    """Drop page numbers, and lines at the top or foot that come again on other pages."""
    margins = [_margin_lines(page, pitch) for page in pages]
    outermost = [
        _from_top(page)[:: max(len(page) - 1, 1)] if len(page) > 2 else [] for page in pages
    ]
    in_margins = Counter(pattern for lines in margins for pattern in {x.pattern for x in lines})
    at_edges = Counter(pattern for lines in outermost for pattern in {x.pattern for x in lines})
    repeats = 2 if len(pages) < 7 else 3
    # The head of a short chapter hardly repeats, but it stands where the others do.
    levels = Counter(
        level
        for lines in margins
        for level in {round(x.bottom) for x in lines if in_margins[x.pattern] >= repeats}
    )
    kept = []
    for page, margin, edges in zip(pages, margins, outermost, strict=True):
        heads = {
            line
            for line in margin
            if in_margins[line.pattern] >= repeats
            or levels[round(line.bottom)] >= max(4, len(pages) / 2)
            or _PAGE_NUMBER.fullmatch(line.pattern)
        }
        # One that stands close to the text must be on most pages, and be no sentence.
        heads.update(
            line
            for line in edges
            if at_edges[line.pattern] >= max(3, 0.6 * len(pages))
            and not SENTENCE_END.search(line.text)
            and sum(other.pattern == line.pattern for other in page) == 1
        )
        kept.append([line for line in page if line not in heads])
    return kept


def _from_top(page: list[Line]) -> list[Line]:
    return sorted(page, key=lambda line: -line.bottom)


def _margin_lines(page: list[Line], pitch: float) -> list[Line]:
    """Up to three lines at either end of a page that a gap sets off from the rest."""
    lines = _from_top(page)
    gaps = [at for at, (a, b) in enumerate(pairwise(lines), 1) if _step(a, b) > 1.4 * pitch]
    if not gaps:
        return []
    ends = [end for end in (lines[: gaps[0]], lines[gaps[-1] :]) if len(end) <= 3]
    # Several lines of running text there are a short paragraph.
    return [
        line
        for end in ends
        if len(end) == 1 or not any(each.text[0].islower() for each in end[1:])
        for line in end
    ]


def _paragraphs(pages: list[list[Line]], pitch: float) -> Iterator[list[str]]:
    paragraph: list[str] = []
    previous, previous_is_short = None, False
    for page in pages:
        for at, line in enumerate(page):
            step = _step(previous, line) / pitch if previous and at else None
            if previous and _starts_paragraph(previous, line, step, previous_is_short):
                yield paragraph
                paragraph = []
            # A bullet is no word.
            if text := line.text.lstrip("•◦▪●■‣\uf0b7\uf0a7 "):
                paragraph.append(text)
            previous, previous_is_short = line, _is_short(line, page[max(at - 3, 0) : at + 4])
    yield paragraph


def _is_short(line: Line, neighbours: list[Line]) -> bool:
    """Whether a line stops well before the right edge of its column."""
    column = [other.right for other in neighbours if other.left <= line.right]
    edge = (
        max(median(column), sorted(column)[-2:][0]) if len(column) > 2 else max(column, default=0)
    )
    return edge - line.right > 4 * line.height


def _starts_paragraph(previous: Line, line: Line, step: float | None, short: bool) -> bool:
    """`step` is in usual steps; it is None at the top of a page and negative in a new column."""
    ended = bool(SENTENCE_END.search(previous.text[-6:]))
    if not ended and (line.text[0].islower() or previous.text[-1] in ",-"):
        return False
    resized = abs(line.height - previous.height) > 0.15 * line.height
    if resized or BULLET.match(line.text):
        return True
    if short and (ended or len(previous.text) < len(line.text) / 2):  # or a heading
        return True
    if step is None or step < -1:
        return False
    indented = line.left - previous.left > 0.6 * line.height
    return step > 1.25 or (ended and indented)
