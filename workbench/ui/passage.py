"""The wider passage around a corpus line, with its source."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

import numpy as np
from PySide6.QtWidgets import QDialog, QWidget

from workbench.corpus.lines import Line, Lines, Mark, render
from workbench.corpus.store import Corpus
from workbench.ui.reader import open_reader
from workbench.ui.theme import colours

SENTENCES_AROUND = 5


def marked_html(text: str, marks: Sequence[Mark], labels: Sequence[str] = ()) -> str:
    """Slots in bold. With `labels`, each has its own colour and all but the first are named."""
    parts, done = [], 0
    for mark, following in pairwise([*marks, None]):
        assert mark
        number = labels.index(mark.label) if mark.label in labels else 0
        colour = colours().nth(number)
        parts.append(escape(text[done : mark.start]))
        parts.append(f'<b style="color:{colour}">{escape(text[mark.start : mark.end])}</b>')
        runs_on = following and following.label == mark.label and following.start <= mark.end + 1
        if number and not runs_on:
            name = escape(mark.label).replace(" ", "&nbsp;")
            parts.append(f'<sub style="color:{colour}">&nbsp;{name}</sub>')
        done = mark.end
    return "".join([*parts, escape(text[done:])])


def describe_source(line: Line) -> str:
    facts = {"source": line.source} if line.source != line.title else {}
    lines = [f"{name}: {value}" for name, value in (facts | line.metadata).items()]
    return "\n".join([line.title, *lines]).strip()


def open_passage(parent: QWidget, corpus: Corpus, lines: Lines) -> QDialog:
    """The sentences around the first of `lines`, as far as its document goes."""
    line = render(corpus, lines[:1])[0]
    sentence, document = (
        corpus.sentence_of(lines.anchors[:1]),
        corpus.document_of(lines.anchors[:1]),
    )
    around = sentence + np.arange(-SENTENCES_AROUND, SENTENCES_AROUND + 1)
    starts = corpus.sentence_starts[around[(around >= 0) & (around < corpus.sentence_count)]]
    starts = starts[corpus.document_of(starts) == document]
    paragraphs: dict[int, list[str]] = {}
    for start, paragraph, other in zip(
        starts,
        corpus.paragraph_of(starts).tolist(),
        render(corpus, Lines(starts[:, None], ("",))),
        strict=True,
    ):
        html = escape(other.text)
        if start == corpus.sentence_starts[sentence[0]]:
            html = marked_html(line.text, line.marks)
            html = (
                f'<a name="line"></a><span style="background:{colours().selection}">{html}</span>'
            )
        paragraphs.setdefault(paragraph, []).append(html)
    source = describe_source(line).replace("\n", " · ")
    body = "".join(f'<p style="line-height:125%">{" ".join(p)}</p>' for p in paragraphs.values())
    return open_reader(parent, "Wider passage", html=body, anchor="line", caption=source)
