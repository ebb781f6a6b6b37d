"""The lexicon so far, every decision, and where a dictionary and the corpus part ways."""

from functools import partial
from typing import NamedTuple

import pandas as pd
from PySide6.QtWidgets import QStackedWidget

from workbench.keys import Key
from workbench.project import Project
from workbench.review.reference import references, set_reference
from workbench.review.wording import plural
from workbench.ui import widgets
from workbench.ui.exchange.dialogs import open_import_dialog, open_reference_dialog
from workbench.ui.failures import show_failure
from workbench.ui.lexicon import lists
from workbench.ui.lexicon.dictionary import Dictionary, entry_rows
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.widgets import button, label


class View(NamedTuple):
    title: str
    things: tuple[str, str]
    empty: tuple[str, str]
    """What to say when it has no rows."""


ITEMS = ("item", "items")
VIEWS = {
    "dictionary": View(
        "The dictionary so far",
        ("entry", "entries"),
        ("The lexicon is still empty", "Choose a headword and accept something: press A on a row."),
    ),
    "decisions": View(
        "All decisions",
        ("verdict", "verdicts"),
        ("There is no verdict yet", "Each one will be listed here with its reviewer and time."),
    ),
    "unlisted": View(
        "In the corpus, but not in the reference",
        ITEMS,
        ("The reference lacks nothing", "It lists all that is proposed for its headwords."),
    ),
    "missing": View(
        "Headwords that the reference lacks",
        ("headword", "headwords"),
        ("The reference lacks no headword", "Rare words are not counted."),
    ),
    "unattested": View(
        "In the reference, but never in the corpus",
        ITEMS,
        ("Everything is attested", "The corpus has a line for all that the reference lists."),
    ),
    "new": View(
        "New since the corpus grew",
        ITEMS,
        ("Nothing is new", "After you add texts, the proposals that they bring are listed here."),
    ),
    "unsupported": View(
        "Accepted, but without evidence",
        ITEMS,
        ("Every accepted item has evidence", "One that loses its last line will be listed here."),
    ),
}
NEED_A_REFERENCE = ("unlisted", "missing", "unattested")

HELP = """\
# Lexicon

**The dictionary so far** has the accepted items, as they will be exported. Enter opens an entry.

**All decisions** lists each verdict with its reviewer and time, the newest first. Enter leads to
the row, where you can change it.

**To revise a dictionary**, import it as a *reference*: a JSON export, or a table with the columns
`headword` and `frames` or `related`. A reference gives no verdicts. Three lists compare it with
the corpus: what is proposed for its headwords and it lacks, the headwords that it lacks, and what
it lists that the corpus never shows. A small corpus lacks much that is good usage.

**After the corpus changes**, one list has the proposals that are new, and another the accepted
items that have no corpus line left. Similar words are compared only for headwords that you have
worked on.
"""


def rows_of(project: Project, view: str) -> pd.DataFrame:
    if view == "dictionary":
        return entry_rows(project)
    if view == "decisions":
        return lists.decision_rows(project)
    return lists.revision_rows(project, view)


class LexiconTab(Tab):
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._runner = Runner(self)
        self._shown = ""
        self._references: dict[str, int] = {}
        titles = {name: view.title for name, view in VIEWS.items()}
        self.view = widgets.choice("View", titles, lambda _: self.invalidate())
        self.summary = widgets.yielding(label("", "muted"))
        self.dictionary, self.revision = Dictionary(state), lists.RevisionList(state)
        self.decisions = lists.KeyList(state, "Decisions", lists.DECISIONS)
        self.missing = lists.KeyList(state, "Missing headwords", lists.MISSING)
        self.pages = QStackedWidget()
        for page in (self.dictionary, self.decisions, self.missing, self.revision):
            self.pages.addWidget(page)
        self.notice = widgets.Notice(self.pages)
        self._add_reference = ("Import a reference…", partial(open_reference_dialog, state))
        self.forget = button("Remove the reference", self._remove_references, "quiet")
        header = widgets.row(
            *(self.view, self.summary, self.forget),
            button("Import decisions…", partial(open_import_dialog, state)),
            button(*self._add_reference),
            stretch=self.summary,
        )
        self.setLayout(widgets.column(header, self.notice, stretch=self.notice))
        self.setFocusProxy(self.dictionary)

    def reveal(self, target: object) -> None:
        """Takes the name of a view."""
        if target in VIEWS:
            self.view.setCurrentIndex(self.view.findData(target))
            self.invalidate()

    def on_headword(self) -> None:
        if self._shown == "dictionary":
            self.invalidate()

    def on_decisions(self, keys: set[Key]) -> None:
        """A list that is being judged follows the verdicts by itself, and no row may jump."""
        listing = self.pages.currentWidget() in (self.revision, self.missing)
        if not listing or self.notice.text or references(self.project.journal) != self._references:
            self.invalidate()

    def refresh(self) -> None:
        name, project = self.view.currentData(), self.project
        self._references = references(project.journal)
        self.forget.setVisible(name in NEED_A_REFERENCE and bool(self._references))
        if name != self._shown:
            self._shown = ""
            self.summary.clear()
            self.notice.say("One moment…")
        if name in NEED_A_REFERENCE and not self._references:
            self._runner.cancel()
            self.summary.clear()
            detail = "Import a JSON export, or a table of headwords with frames or related words."
            self.notice.say("There is no dictionary to compare with", detail, self._add_reference)
            return
        self._runner.run(partial(rows_of, project, name), partial(self._show, name), self._fail)

    def _show(self, name: str, rows: pd.DataFrame) -> None:
        self._shown = name
        against = f" · against {', '.join(self._references)}" * (name in NEED_A_REFERENCE)
        self.summary.setText(plural(len(rows), *VIEWS[name].things) + against)
        if not len(rows):
            self.notice.say(*VIEWS[name].empty)
            return
        pages: dict[str, Dictionary | lists.KeyList] = {
            "dictionary": self.dictionary,
            "decisions": self.decisions,
            "missing": self.missing,
        }
        page = pages.get(name, self.revision)
        page.show_rows(rows)
        self.pages.setCurrentWidget(page)
        self.pages.setFocusProxy(page)
        self.setFocusProxy(page)
        self.notice.clear()

    def _fail(self, error: Exception) -> None:
        show_failure(self.notice, self.state, error)

    def _remove_references(self) -> None:
        for name in self._references:
            self.state.edit(set_reference, self.project.journal, name, [])


TAB = LexiconTab
