"""The one table in which candidates of every kind are judged."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from workbench.keys import KINDS, REJECT, UNSURE, VERDICTS, Key
from workbench.review import fields
from workbench.tokens import Ints, Mask
from workbench.ui.state import State
from workbench.ui.table import LEFT, Column, FrameTable, Row, whole
from workbench.ui.theme import colours, tint
from workbench.ui.verdicts import sign, verdict_for
from workbench.ui.widgets import action, font

VERDICT = Column("verdict", "Verdict", "Your decision. Select a row and press its key.")
HEADWORD = Column("headword", "Headword", tooltip=lambda row: f"{row['headword']}, {row['pos']}")
LABEL = Column("label", "Candidate", stretch=True)
COUNT = Column("count", "Count", "How many corpus lines were counted for it.", whole)
SCORE = Column("score", "Score", "How strongly the model proposes it.")
VERDICT_FILTERS = {
    "all": "Any verdict",
    "open": "Open",
    "accepted": "Accepted",
    REJECT: "Rejected",
    UNSURE: "Unsure",
}
GROUP, IDENTITY = "heading", "key_hash"
NOT_IN_CORPUS = "not in the corpus"


def key_of(row: Row) -> Key:
    return Key(*(row[name] for name in Key._fields))


def identified(rows: pd.DataFrame) -> pd.DataFrame:
    """With the hash of each row's key. For a long queue, call this in the background."""
    if IDENTITY in rows:
        return rows
    keys = zip(*(np.asarray(rows[name]) for name in Key._fields), strict=True)
    # Unlike `map`, a generator lets the window's thread run meanwhile.
    return rows.assign(**{IDENTITY: np.fromiter((hash(key) for key in keys), np.int64, len(rows))})


class ReviewTable(FrameTable):
    """Shows rows as `Project.candidates` gives them, of one kind or several.

    A column called "heading" groups them.
    """

    key_selected = Signal(object)
    """With the current Key or None, only when that changes."""
    rows_changed = Signal()

    def __init__(self, state: State, columns: Sequence[Column] = (LABEL, COUNT, SCORE)) -> None:
        super().__init__("Candidates", [VERDICT, *columns])
        self._state = state
        self.verdict_filter, self.text_filter, self.show_below = "all", "", False
        self._journal = state.project.journal
        self._headings: list[str] = []
        self._announced: Key | None = None
        self._start_afresh = False
        state.decisions_changed.connect(self._follow_decisions)
        state.revisited.connect(self._revisit)
        action(self, "Take the verdict back", "Backspace; Del", lambda: self.decide(None))
        action(self, "Go to the next open row", "Space", self.select_next_open)

    def set_rows(self, rows: pd.DataFrame, columns: Sequence[Column] | None = None) -> None:
        """A new list. The current key stays selected if it is there; else the first open row."""
        self._take_rows(rows, columns)
        self.rearrange()

    def update_rows(self, rows: pd.DataFrame, *, rerank: bool = False) -> None:
        """New figures for the same list. Nothing down to the selection moves or vanishes.

        Rows below it keep their order too, unless `rerank`.
        """
        if not len(self.order):
            self.set_rows(rows)
            return
        rows, shown = identified(rows), self.order[self.order >= 0]
        selected = self.selected_places()
        last = max(self.currentIndex().row(), *selected[-1:], -1)
        fixed = int((self.order[: last + 1] >= 0).sum())
        now = _positions(self.values(IDENTITY)[shown], rows[IDENTITY].to_numpy())
        if len(gone := np.flatnonzero(now[:fixed] < 0)):
            now[gone] = len(rows) + np.arange(len(gone))
            rows = pd.concat([rows, self.frame.iloc[shown[gone]]], ignore_index=True)
        kept = now[:fixed] if rerank else now[now >= 0]
        self._take_rows(rows, None)
        others = self._arranged()
        others = others[np.isin(others, kept, invert=True, kind="table")]
        order = self._grouped(np.concatenate([kept, others]))
        if len(order) > last and np.array_equal(order[: last + 1] < 0, self.order[: last + 1] < 0):
            self.extend_order(order)
            self.rows_changed.emit()
            self.announce_row()
        else:
            self._show_keeping_key(order)

    def _take_rows(self, rows: pd.DataFrame, columns: Sequence[Column] | None) -> None:
        self._take(identified(rows), None if columns is None else [VERDICT, *columns])
        # The rows may have been fetched before the latest verdicts.
        self._arrays["verdict"] = np.full(len(rows), "", object)
        for kind in rows["kind"].unique():
            self._read_verdicts(list(self._journal.records(kind)))

    def _read_verdicts(self, keys: Sequence[Key]) -> None:
        found = _positions(np.fromiter(map(hash, keys), np.int64), self.values(IDENTITY))
        for number in np.flatnonzero(found >= 0).tolist():
            verdict = self._journal.value(keys[number], fields.VERDICT)
            self.values("verdict")[found[number]] = verdict or ""

    def _follow_decisions(self, keys: set[Key]) -> None:
        if len(self.frame):
            self._read_verdicts(list(keys))
            self.viewport().update()
            self.rows_changed.emit()

    def _revisit(self, keys: set[Key]) -> None:
        if len(keys) == 1 and self.isVisible() and (place := self.place_of(*keys)) is not None:
            self.select_place(place)

    # Order

    def passing(self) -> Mask:
        if not len(self.frame):
            return np.zeros(0, bool)
        verdicts = self.values("verdict")
        decided = verdicts != ""
        passing: Mask = decided | self.values("proposed").astype(bool) | self.show_below
        if self.verdict_filter == "open":
            passing &= ~decided
        elif self.verdict_filter == "accepted":
            passing &= decided & (verdicts != REJECT) & (verdicts != UNSURE)
        elif self.verdict_filter != "all":
            passing &= verdicts == self.verdict_filter
        if wanted := self.text_filter.casefold().strip():
            words = (self.values(name)[passing] for name in ("headword", "item", "label"))
            passing[passing] = [
                wanted in f"{headword} {item}\n{label}".casefold()
                for headword, item, label in zip(*words, strict=True)
            ]
        return passing

    def below_threshold(self) -> int:
        """How many rows `show_below` adds."""
        if not len(self.frame):
            return 0
        return int((~self.values("proposed").astype(bool) & (self.values("verdict") == "")).sum())

    def rearrange(self) -> None:
        self._show_keeping_key(self._grouped(self._arranged()))

    def forget_selection(self) -> None:
        """The next arrangement starts at its first open row."""
        self._start_afresh = True

    def _sort_by_section(self, section: int) -> None:
        self.forget_selection()
        super()._sort_by_section(section)

    def _grouped(self, order: Ints) -> Ints:
        if GROUP not in self.frame:
            return order
        groups, names = pd.factorize(self.values(GROUP))
        self._headings = list(names)
        parts = [[-1 - group, *order[groups[order] == group]] for group in np.unique(groups[order])]
        return np.array([position for part in parts for position in part], np.intp)

    def _show_keeping_key(self, order: Ints) -> None:
        self.show_order(order)
        self.rows_changed.emit()
        key, self._start_afresh = None if self._start_afresh else self._announced, False
        if key and (place := self.place_of(key)) is not None:
            self.select_place(place)
        elif len(real := np.flatnonzero(order >= 0)):
            self.scrollToTop()
            self.select_place(next(iter(self._open_places()), real[0]))
        else:
            self.announce_row()

    # Selection

    def key(self, place: int) -> Key:
        return Key(*(self.values(name)[self.order[place]] for name in Key._fields))

    def current_key(self) -> Key | None:
        place = self.currentIndex().row()
        return self.key(place) if place >= 0 and self.order[place] >= 0 else None

    def selected_keys(self) -> list[Key]:
        return [self.key(place) for place in self.selected_places().tolist()]

    def place_of(self, key: Key) -> int | None:
        if not len(self.order):
            return None
        found = (self.values(IDENTITY)[np.maximum(self.order, 0)] == hash(key)) & (self.order >= 0)
        return int(found.argmax()) if found.any() else None

    def select_key(self, key: Key) -> bool:
        """Filters that hide its row are lifted. False if there is no such row."""
        if not len(self.frame) or hash(key) not in self.values(IDENTITY):
            return False
        if self.place_of(key) is None:
            self.verdict_filter, self.text_filter = "all", ""
            self.show_below |= not self.passing()[self.values(IDENTITY) == hash(key)].any()
            self.rearrange()
        self.select_place(self.place_of(key) or 0)
        return True

    def _open_places(self) -> Ints:
        real = np.flatnonzero(self.order >= 0)
        return real[self.values("verdict")[self.order[real]] == ""] if len(real) else real

    def select_next_open(self) -> None:
        places = self._open_places()
        if len(places):
            after = np.searchsorted(places, self.currentIndex().row(), "right")
            self.select_place(places[after % len(places)])
        elif len(self.order):
            self._state.say("Every row here has a verdict. Ctrl+J goes to the next open headword.")

    def announce_row(self) -> None:
        if (key := self.current_key()) != self._announced:
            self._announced = key
            self.key_selected.emit(key)
        super().announce_row()

    # Verdicts

    def decide(self, verdict: str | None) -> None:
        """Give the selected rows a verdict, or take theirs back."""
        keys = [key for key in self.selected_keys() if verdict in (None, *VERDICTS[key.kind])]
        self._decide(dict.fromkeys(keys, verdict))

    def _decide(self, verdicts: dict[Key, str | None]) -> None:
        self._state.flushing.emit()
        saved = verdicts and self._state.edit(self._state.project.edits.decide, verdicts)
        if saved and any(verdicts.values()):
            self.select_next_open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        typed = "" if event.modifiers() & commands else event.text()
        if typed.isalnum():
            # A key that is held down must not judge rows that nobody has read.
            if not event.isAutoRepeat():
                self._decide_by_key(typed)
            return
        super().keyPressEvent(event)
        place = self.currentIndex().row()
        if place >= 0 and self.order[place] < 0 and not event.modifiers():
            self.select_place(place - 1 if event.key() == Qt.Key.Key_Up and place else place + 1)

    def _decide_by_key(self, typed: str) -> None:
        """Where a model chooses between two sides, A agrees with its choice."""
        by_kind = {kind: verdict_for(kind, typed) for kind in KINDS}
        agreeing = typed.upper() == "A" and "prediction" in self.frame
        verdicts: dict[Key, str | None] = {}
        for place in self.selected_places().tolist():
            key = self.key(place)
            verdict = by_kind[key.kind]
            if verdict is None and agreeing:
                verdict = self.values("prediction")[self.order[place]]
            if verdict in VERDICTS[key.kind]:
                verdicts[key] = verdict
        self._decide(verdicts)

    # Cells

    def _is_lacking(self, position: int) -> bool:
        return bool(self.values("count")[position] == 0 and pd.isna(self.values("score")[position]))

    def text(self, place: int, column: Column) -> str:
        position = self.order[place]
        if position < 0:
            return self._headings[-1 - position] if column is VERDICT else ""
        text = super().text(place, column)
        if column.name == "label" and self._is_lacking(position):
            return f"{text} ({NOT_IN_CORPUS})"
        return text

    def explain(self, place: int, column: Column) -> str:
        if self.order[place] < 0:
            return ""
        if column is not VERDICT:
            lacking = self._is_lacking(self.order[place])
            return self.text(place, column) if lacking else super().explain(place, column)
        record = self._journal.record(self.key(place))
        lines = ["No verdict yet"]
        if said := record.get(fields.VERDICT):
            bulk = ", in bulk" if fields.BULK in record else ""
            lines = [f"{said.value.capitalize()}{bulk}: {said.reviewer}, {said.time[:10]}"]
        if fields.REFERENCE in record:
            lines.append(f"Listed in {record[fields.REFERENCE].value}")
        if fields.NOTE in record:
            lines.append(f"Note: {record[fields.NOTE].value}")
        return "\n".join(lines)

    def ink(self, place: int, column: Column) -> str:
        position = self.order[place]
        verdict = self.values("verdict")[position]
        if verdict == REJECT or not (verdict or self.values("proposed")[position]):
            return colours().muted
        return super().ink(place, column)

    def natural_width(self, column: Column) -> int:
        if column is not VERDICT:
            return super().natural_width(column)
        kinds = self.frame["kind"].iloc[:1000].unique() if len(self.frame) else ()
        words = ["Verdict", *(f"✓ {verdict}" for kind in kinds for verdict in VERDICTS[kind])]
        return max(map(self.fontMetrics().horizontalAdvance, words)) + 28

    def paint_cell(self, painter: QPainter, area: QRect, place: int, column: Column) -> None:
        if column is VERDICT:
            painter.save()
            self._paint_verdict(painter, area, place)
            painter.restore()
        else:
            super().paint_cell(painter, area, place, column)

    def _paint_verdict(self, painter: QPainter, area: QRect, place: int) -> None:
        verdict = self.text(place, VERDICT)
        colour = colours().of_verdict(verdict) if verdict else colours().faint
        proposed = self.values("proposed")[self.order[place]]
        text = f"{sign(verdict)} {verdict}" if verdict else "open" if proposed else "below"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(0.9))
        pill = area.adjusted(-2, 3, 0, -3)
        pill.setWidth(painter.fontMetrics().horizontalAdvance(text) + 12)
        if verdict:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(colour))
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setPen(QColor(colour))
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        if self._journal.value(self.key(place), fields.NOTE):
            painter.setPen(QColor(colours().muted))
            painter.drawText(area.adjusted(pill.width(), 0, 10, 0), LEFT, "✎")


def _positions(wanted: Ints, among: Ints) -> Ints:
    """Where each of `wanted` stands in `among`, or -1."""
    positions = np.full(len(wanted), -1, np.intp)
    if len(wanted) <= 1:
        hits = np.flatnonzero(among == wanted[0])[:1] if len(wanted) else positions
        return hits if len(hits) else positions
    distinct, back = np.unique(wanted, return_inverse=True)
    found = pd.Index(distinct).get_indexer(among)
    positions[found[found >= 0]] = np.flatnonzero(found >= 0)
    return positions[back]
