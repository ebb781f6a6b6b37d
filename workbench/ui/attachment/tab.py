"""The Attachment tab: does a prepositional phrase belong to the verb or to the noun?"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QLineEdit

from workbench.keys import Key
from workbench.models.attachment.cases import SLOTS
from workbench.models.attachment.model import USUAL_THRESHOLD
from workbench.models.attachment.notation import ANY, KIND, Case
from workbench.models.choice import margin
from workbench.reading.text import normalise
from workbench.review.wording import plural
from workbench.ui.attachment.arcs import Arcs, Reading, sentence_of
from workbench.ui.attachment.histogram import Histogram
from workbench.ui.attachment.listing import MOST_ROWS, Listing, model_of
from workbench.ui.messages import ask
from workbench.ui.model_tab import ModelTab
from workbench.ui.review_table import COUNT, key_of
from workbench.ui.runner import Runner
from workbench.ui.sketch import signed_score
from workbench.ui.state import State
from workbench.ui.table import Column, Row
from workbench.ui.widgets import Action, action, choice, delayed

QUEUES = {"disagreements": "Parser in doubt", "uncertain": "Least certain", "all": "All cases"}
GROUPINGS = {"": "Single cases", "verb": "Verb + preposition", "noun": "Noun + preposition"}
EVERY_CASE = Case(ANY, ANY, ANY, ANY)
TYPING_PAUSE = 150

HELP = f"""
In *eat cake with a spoon* the phrase belongs to the verb, and in *eat cake with icing* to the noun.
Press **V** for the verb, **N** for the noun, **E** if either will do, or **R** if the words are no
such case. **A** agrees with the model. The lexicon gets the preposition under the word that you
chose.

- **λ** is the model's score, in bits: above 0 the verb, below 0 the noun. At 1 the odds are two to
  one, and at 3 eight to one.
- **Parser in doubt** lists the cases where the model disagrees with the parser, the commonest
  first. **Least certain** starts with λ near 0. A queue shows its first {MOST_ROWS:,} rows; filter
  by a word to reach the others.
- Choose **Verb + preposition** or **Noun + preposition** to judge all such cases with one key. A
  verdict on a single case overrides that.
- Where several nouns stand before the phrase, the one that suits it best is listed. The others
  have grey arcs, and their rows are under *Below threshold* in the queue *All cases*.
- Drag the lines in **Scores** to see how many cases lie beyond them. **Accept beyond** gives those
  the model's verdict in one step, which Undo takes back.
"""


class AttachmentTab(ModelTab):
    kind = KIND
    things = "prepositional phrases"
    method_titles: ClassVar = {"ratio": "Likelihood ratio", "hindle-rooth": "Hindle and Rooth"}
    strikes = reranks = True
    help = HELP

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._listing: Listing | None = None
        self._unaided: tuple[object, dict[Key, float]] = None, {}
        self._reading: Reading | None = None
        self._bulk = Runner(self)
        self.queue = choice("Queue", QUEUES, lambda _: self.invalidate())
        self.grouping = choice("What a row stands for", GROUPINGS, self._group)
        self.add_control(self.queue, help="Which cases are listed, and in what order.")
        self.add_control(self.grouping, help="A verdict on a row holds for all of its cases.")
        self.filters: dict[str, QLineEdit] = {}
        pause = delayed(self, TYPING_PAUSE, self.invalidate)
        for name in Case._fields[:3]:
            box = self.filters[name] = QLineEdit(placeholderText=name.capitalize())
            box.setAccessibleName(f"Filter by {name}")
            box.setFixedWidth(box.fontMetrics().horizontalAdvance(name.ljust(10)) + 20)
            box.textEdited.connect(lambda: pause.start())
            box.returnPressed.connect(self.table.setFocus)
            action(box, "Back to the rows", "Esc", self.table.setFocus)
            self.add_control(box, help=f"List only the cases with this {name}.")

        self.arcs, self.histogram = Arcs(), Histogram(self.accept_beyond)
        self.arcs.show_case(None)
        self.set_picture(self.arcs, 38)
        self.set_lower_picture(self.histogram)
        self.histogram.released.connect(self._keep_threshold)
        self.evidence.list.line_selected.connect(self._draw_line)

    def columns(self) -> Sequence[Column]:
        return (
            Column("label", "Case", "Verb, noun, preposition, and its object.", stretch=True),
            COUNT,
            Column(
                "parser", "Parser", "Where the parser put it; “other” is a third word.", muted=True
            ),
            Column("prediction", "Model", "The model's choice. Press A to agree with it."),
            Column("score", "λ", "In bits: above 0 the verb, below 0 the noun.", signed_score),
        )

    def refresh(self) -> None:
        self._listing = None
        self.histogram.move_to(margin(self.settings.threshold, USUAL_THRESHOLD))
        entry = None if self.all_headwords else self.state.entry
        for name in ("verb", "noun"):
            self.filters[name].setVisible(entry is None or entry.pos != name)
        super().refresh()

    def on_headword(self) -> None:
        self._clear_filters()
        super().on_headword()

    def on_settings(self, kind: str) -> None:
        """A new threshold changes no row."""
        if kind == KIND and self._listing and self._listing.settings.method == self.settings.method:
            self.histogram.move_to(margin(self.settings.threshold, USUAL_THRESHOLD))
        else:
            super().on_settings(kind)

    def reveal(self, target: object) -> None:
        if isinstance(target, Key):
            self.grouping.setCurrentIndex(self.grouping.findData(Case.of(target).grouped_by))
            self._show_all()
        super().reveal(target)

    def query(self) -> Callable[[], pd.DataFrame]:
        entry = None if self.all_headwords else self.state.entry
        if entry and entry.pos not in ("verb", "noun"):
            return self._no_rows
        if self._listing is None:
            typed = {name: normalise(box.text()) for name, box in self.filters.items()}
            source = self.settings.method, self.project.ready(KIND) and self.project.model(KIND)
            if self._unaided[0] != source:
                self._unaided = source, {}
            self._listing = Listing(
                self.project,
                self.settings,
                EVERY_CASE._replace(**{entry.pos: entry.headword}) if entry else EVERY_CASE,
                EVERY_CASE._replace(**{name: word for name, word in typed.items() if word}),
                self.queue.currentData(),
                self.grouping.currentData(),
                self._unaided[1],
                self._wanted,
            )
        return self._listing.fetch

    def arrange(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Beside the column of headwords, the label need not repeat them."""
        if not self.all_headwords:
            return rows
        return rows.assign(label=list(map(str.removeprefix, rows["label"], rows["headword"] + " ")))

    def why_empty(self) -> tuple[str, str, Action | None]:
        listing = self._listing
        if listing and listing.queue == "disagreements" and len(listing.scores):
            detail = f"They agree on all {plural(len(listing.scores), 'open case')} here."
            return "The model does not doubt the parser", detail, ("Show all cases", self._show_all)
        if listing and listing.typed != EVERY_CASE:
            return "No case has these words", "", ("Clear the filters", self._show_all)
        return super().why_empty()

    def rows_shown(self, rows: pd.DataFrame) -> None:
        if listing := self._listing:
            self.histogram.show_scores(listing.scores, listing.judged, listing.right)
            if listing.queued > len(rows) > 0:
                self.thin.setText(f"Top {MOST_ROWS:,}")
                self.thin.setToolTip(f"Of {listing.queued:,} rows. Filter to reach the others.")
        else:
            self.histogram.show_scores(np.empty(0), np.empty(0), np.empty(0, bool))

    def row_selected(self, row: Row | None) -> None:
        self._reading = None
        if row and self.project.ready(KIND):
            case = Case.of(key_of(row))
            counts = model_of(self.project).counts_behind(case, self.settings)
            self._reading = Reading(case, row["score"], counts)
        self._draw_line()

    def _draw_line(self) -> None:
        """The selected line of evidence, once the pane has that of the selected row."""
        lines, reading = self.evidence.list, self._reading
        is_current = reading and not self.evidence.busy and self.evidence.key == reading.case.key
        if is_current and lines.corpus and (line := lines.current_place()).labels == SLOTS:
            self.arcs.show_case(reading, sentence_of(lines.corpus, line))
        else:
            self.arcs.show_case(reading)

    def accept_beyond(self) -> None:
        if self._listing:
            self._bulk.run(partial(self._listing.beyond, self.histogram.threshold), self._confirm)

    def _confirm(self, verdicts: dict[Key, str]) -> None:
        if not verdicts:
            self.state.say("Every case beyond the threshold has a verdict already.")
            return
        cases, to_verb = plural(len(verdicts), "case"), [*verdicts.values()].count("verb")
        save = partial(self.project.edits.decide, verdicts, bulk=True)

        def saved(keys: set[Key]) -> None:
            self.state.announce(keys)
            self.state.say(f"Accepted {cases} in bulk. Undo takes them all back.")

        ask(
            f"Accept {cases} unseen, {to_verb:,} for the verb and {len(verdicts) - to_verb:,} for "
            "the noun? They go into the lexicon, but the model does not learn from them.",
            "Accept",
            lambda: Runner(self.state, writes=True).run(save, saved),
            self,
        )

    def _keep_threshold(self, threshold: float) -> None:
        self.change_settings(threshold=threshold)

    def _group(self, side: str) -> None:
        self.queue.setCurrentIndex(self.queue.findData("all" if side else "disagreements"))
        self.invalidate()

    def _clear_filters(self) -> None:
        for box in self.filters.values():
            box.clear()

    def _show_all(self) -> None:
        self._clear_filters()
        self.queue.setCurrentIndex(self.queue.findData("all"))
        self.invalidate()


TAB = AttachmentTab
