"""Resnik's full ranking, as WordNet's tree to walk up and down."""

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from workbench.keys import Key
from workbench.models.model import Settings
from workbench.models.selection.grammar import item_of
from workbench.models.selection.profile import Place
from workbench.ui.selection.page import Page, selection_of
from workbench.ui.state import State
from workbench.ui.table import RIGHT, percent
from workbench.ui.widgets import Notice, action, button, column, label, row, tip, yielding

RESNIK = Settings("resnik")
INDEX = Qt.ItemDataRole.UserRole


class ClassTree(Page):
    class_selected = Signal(object)
    """With the Key of the class that the user has walked to."""
    accepting = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._place: Place | None = None
        self._classes = pd.DataFrame()
        self._items: dict[int, QTreeWidgetItem] = {}
        self.tree = QTreeWidget()
        self.tree.setIndentation(10)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Resnik's classes")
        self.tree.setHeaderLabels(["Class", "A", "Commonest nouns"])
        self.tree.headerItem().setToolTip(1, tip("Association: its part of the whole preference."))
        self.tree.headerItem().setTextAlignment(1, RIGHT)
        self.notice = Notice(self.tree)
        self.strength = yielding(label("", "muted"))
        self.accept = button("Accept class", self._accept, "", "Accept the selected class. Key: A")
        footer = row(self.strength, self.accept, stretch=self.strength)
        self.setLayout(column(self.notice, footer, stretch=self.notice))
        self.tree.itemExpanded.connect(lambda item: self._grow(item.data(0, INDEX)))
        self.tree.currentItemChanged.connect(self._announce)
        action(self.tree, "Accept the class", "A", self._accept)

    def fetch(self) -> None:
        project, subject = self.project, self.subject
        self.runner.cancel()
        self._show(None, pd.DataFrame())
        if subject is None or (relation := subject.relation) is None or not relation.has_classes:
            self.notice.say("No classes here", "Only nouns have classes: select a row with a noun.")
            return
        self.notice.say("Working…")

        def work() -> tuple[Place, pd.DataFrame]:
            model = selection_of(project)
            project.proposals(model.kind).check(RESNIK)
            place = Place(model.pairs, subject.headword, relation)
            return place, place.tree(model.ranking)

        self.runner.run(work, lambda found: self._show(*found), self.failed)

    def _show(self, place: Place | None, classes: pd.DataFrame) -> None:
        self._place, self._classes, self._items = place, classes, {}
        self.tree.clear()
        self.accept.setEnabled(len(classes) > 0)
        if not len(classes):
            self.strength.clear()
            self.notice.say("No classes here", "WordNet has none of these nouns.")
            return
        self.notice.clear()
        self.strength.setText(f"Strength S = {classes['strength'].iloc[0]:.2f} bits")
        self._grow(-1)
        self._walk_to(classes.index[0])
        self.mark()
        self.tree.setColumnWidth(0, self.width() // 2)
        self.tree.resizeColumnToContents(1)

    def mark(self) -> None:
        item = item_of(self.key.pos, self.key.item) if self.key else None
        if item and len(self._classes):
            for index in self._classes.index[self._classes["id"] == item.filler]:
                self._walk_to(index)

    def _walk_to(self, index: int) -> None:
        path = [index]
        while path[-1] >= 0:
            path.append(self._classes.at[path[-1], "parent"])
        for above in reversed(path):
            self._grow(above)
        self.tree.blockSignals(True)
        self.tree.setCurrentItem(self._items[index])
        self.tree.blockSignals(False)
        self.tree.scrollToItem(self._items[index], QTreeWidget.ScrollHint.PositionAtCenter)

    def _grow(self, parent: int) -> None:
        """A common verb has thousands of classes, so a branch is made when it is opened."""
        above = self._items[parent] if parent >= 0 else self.tree.invisibleRootItem()
        if above.childCount():
            return
        parents = self._classes["parent"]
        children = self._classes[parents == parent]
        for child, branches in zip(
            children.itertuples(), children.index.isin(parents), strict=True
        ):
            association = "" if pd.isna(child.association) else f"{child.association:z.3f}"
            item = QTreeWidgetItem(above, [child.label[1:-1], association, child.members])
            item.setData(0, INDEX, child.Index)
            item.setTextAlignment(1, RIGHT)
            shares = f"{percent(child.here)} here, {percent(child.usual)} in general"
            for section in range(self.tree.columnCount()):
                item.setToolTip(section, tip(f"{child.id}: {child.members}\n{shares}"))
            if branches:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._items[child.Index] = item

    def current_key(self) -> Key | None:
        item = self.tree.currentItem()
        if self._place is None or item is None or not len(self._classes):
            return None
        return self._place.key(self._classes.at[item.data(0, INDEX), "id"])

    def _announce(self) -> None:
        if self._items and (key := self.current_key()):
            self.class_selected.emit(key)

    def _accept(self) -> None:
        if key := self.current_key():
            self.accepting.emit(key)
