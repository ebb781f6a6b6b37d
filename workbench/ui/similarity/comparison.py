"""Two words compared: the contexts that they share, and their collocates side by side."""

from collections.abc import Callable
from html import escape
from typing import cast

import pandas as pd
from PySide6.QtCore import QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from workbench.corpus.lines import Lines
from workbench.errors import WorkbenchError
from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.similarity.explaining import context_lines, differences, shared_contexts
from workbench.models.similarity.items import KIND, pair_of
from workbench.models.similarity.model import Similarity
from workbench.project import Project
from workbench.reading.text import normalise
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.table import Column, FrameTable, Row, whole
from workbench.ui.theme import colours
from workbench.ui.widgets import Notice, card, column, label, row, yielding

ShowLines = Callable[[Key, Callable[[], Lines] | None, str], None]
"""Takes a key, a way to find lines or None for the key's own, and a caption."""
ANY_CONTEXT = -1


def model_of(project: Project) -> Similarity:
    return cast(Similarity, project.model(KIND))


def typed_key(state: State, under: Key, typed: str) -> Key | None:
    """The key for a typed word under a headword, or None, and the user is told why."""
    if not (item := normalise(typed)):
        return None
    try:
        return Similarity.normalise(under._replace(kind=KIND, item=item), state.project.lemmatise)
    except WorkbenchError as error:
        state.say(str(error))
        return None


class SharedContexts(QWidget):
    def __init__(self, state: State, show_lines: ShowLines) -> None:
        super().__init__()
        self._project, self._show_lines, self._runner = state.project, show_lines, Runner(self)
        self._shown: tuple[Key, Settings] | None = None
        self.table = FrameTable("Contexts in common")
        self.notice = Notice(self.table)
        self.setLayout(column(card(self.notice)))
        self.table.row_selected.connect(self._choose)

    def show_key(self, key: Key | None, settings: Settings) -> None:
        self._shown = None
        if key is None:
            self._runner.cancel()
            self.notice.say("Why are they alike?", "Select a word to see the contexts in common.")
            return
        project = self._project

        def work() -> pd.DataFrame:
            model, pair = model_of(project), pair_of(key)
            rows = shared_contexts(model.counts(model.space(settings)), *pair)
            every = (
                "",
                "",
                "Any context",
                float("nan"),
                model.words.frequency(pair[1]),
                ANY_CONTEXT,
            )
            return pd.concat([pd.DataFrame([every], columns=rows.columns), rows], ignore_index=True)

        self._runner.run(work, lambda rows: self._show(key, settings, rows), self.notice.fail)

    def _show(self, key: Key, settings: Settings, rows: pd.DataFrame) -> None:
        first, second = (word.text for word in pair_of(key))
        help = "The contexts that are typical of both words. Select one to see its lines."
        columns = (
            Column("pattern", "In common", help, tooltip=_explain, stretch=True),
            Column("first", first, f"How often “{first}” has this context.", whole),
            Column("second", second, f"How often “{second}” has this context.", whole),
        )
        self.table.set_frame(rows, columns)
        self.table.scrollToTop()
        self._shown = key, settings
        if len(rows) > 1:
            self.notice.clear()
        else:
            self.notice.say("No context in common", "They are alike only by way of other words.")

    def _choose(self, chosen: Row | None) -> None:
        if chosen and self._shown:
            find = _finder(self._project, *self._shown, int(chosen["context"]))
            self._show_lines(self._shown[0], find, chosen["pattern"])


class Differences(QWidget):
    def __init__(self, state: State, show_lines: ShowLines) -> None:
        super().__init__()
        self._state, self._show_lines, self._runner = state, show_lines, Runner(self)
        self._key: Key | None = None
        self._shown: tuple[Key, pd.DataFrame] | None = None
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Differences")
        self.notice = Notice(self.page)
        self.other = QLineEdit(placeholderText="Compare with…")
        self.other.setAccessibleName("Compare with")
        hint = yielding(label("Each has both words’ counts. Click for its lines.", "muted"))
        self.setLayout(
            column(row(hint, self.other, stretch=hint), self.notice, stretch=self.notice)
        )
        self.page.anchorClicked.connect(self._choose)
        self.other.returnPressed.connect(self._compare_with_typed)

    def show_key(self, key: Key | None) -> None:
        self._key = key
        self.other.clear()
        self._fetch()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fetch()

    def _compare_with_typed(self) -> None:
        under = self._key or self._state.entry
        if under and (key := typed_key(self._state, under, self.other.text())):
            self._key = key
            self._fetch()

    def _fetch(self) -> None:
        key, project = self._key, self._state.project
        if key is None or not self.isVisible():
            self._runner.cancel()
            self.notice.say("How do they differ?", "Select a word to compare with the headword.")
            return
        self._runner.run(
            lambda: differences(model_of(project).relations, *pair_of(key)),
            lambda rows: self._show(key, rows),
            self.notice.fail,
        )

    def _show(self, key: Key, rows: pd.DataFrame) -> None:
        self._shown = key, rows
        for word, side in zip(pair_of(key), ("first", "second"), strict=True):
            if not rows[side].any():
                self.notice.say(f"“{word.text}” has no collocates", "The corpus has too little.")
                return
        self.notice.clear()
        self.page.setHtml(_sketch(key, rows))

    def _choose(self, link: QUrl) -> None:
        if self._shown:
            key, rows = self._shown
            chosen = rows.loc[int(link.fragment())]
            find = _finder(self._state.project, key, Settings(), int(chosen["context"]))
            self._show_lines(key, find, chosen["pattern"])


def _finder(
    project: Project, key: Key, settings: Settings, context: int
) -> Callable[[], Lines] | None:
    def find() -> Lines:
        model = model_of(project)
        return context_lines(model.counts(model.space(settings)), *pair_of(key), context)

    return None if context == ANY_CONTEXT else find


def _explain(chosen: Row) -> str:
    return f"{chosen['relation']}: {chosen['collocate']}" if chosen["relation"] else ""


def _sketch(key: Key, rows: pd.DataFrame) -> str:
    first, second = (escape(word.text) for word in pair_of(key))
    muted, inks = colours().muted, {-1: colours().nth(0), 0: colours().text, 1: colours().nth(1)}
    titles = {-1: f"Rather {first}", 0: "Both", 1: f"Rather {second}"}
    header = "".join(f"<th width=28% align=left>{title}</th>" for title in titles.values())
    lines = [f"<tr><th width=16%></th>{header}</tr>"]
    for number, (relation, own) in enumerate(rows.groupby("relation", sort=False)):
        links: dict[int, list[str]] = {side: [] for side in titles}
        for each in own.itertuples():
            links[each.side].append(
                f"<a href='#{each.Index}' style='color:{inks[each.side]}; text-decoration:none'>"
                f"{escape(each.collocate)}</a>"
                f"<small style='color:{muted}'>&nbsp;{each.first}:{each.second}</small>"
            )
        links[1].reverse()
        cells = "".join(f"<td>{', '.join(found)}</td>" for found in links.values())
        ground = colours().surface if number % 2 else colours().window
        lines.append(f"<tr bgcolor={ground}><td><i>{escape(relation)}</i></td>{cells}</tr>")
    return f"<table width=100% cellspacing=0 cellpadding=4>{''.join(lines)}</table>"
