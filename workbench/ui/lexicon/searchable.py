"""A table with a field that filters its rows."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QLineEdit

from workbench.corpus.headwords import fold
from workbench.tokens import Ints, Mask
from workbench.ui.table import Column, FrameTable, Row
from workbench.ui.widgets import action, delayed


class SearchableTable(FrameTable):
    """The owner places `search`. Some row is always selected, if there is one."""

    def __init__(self, name: str, columns: Sequence[Column], searched: Sequence[str]) -> None:
        super().__init__(name, columns)
        self._searched = searched
        self.search = QLineEdit(placeholderText="Filter rows", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Filter {name.lower()}")
        pause = delayed(self, 120, self.rearrange)
        self.search.textChanged.connect(lambda: pause.start())
        self.search.returnPressed.connect(self.setFocus)
        action(self, "Filter rows", "/", self.search.setFocus)

    def passing(self) -> Mask:
        passing = super().passing()
        if words := fold(self.search.text()).split():
            columns = (self.values(name) for name in self._searched if name in self.frame)
            for position, cells in enumerate(zip(*columns, strict=True)):
                text = fold(" ".join(cells))
                passing[position] = all(word in text for word in words)
        return passing

    def show_order(self, order: Ints) -> None:
        super().show_order(order)
        if len(order):
            self.select_place(0)
        else:
            self.announce_row()

    def select_like(self, cells: Row) -> None:
        """The first row that has these cells, if any does."""
        alike = np.ones(len(self.order), bool)
        for name, value in cells.items():
            alike &= self.values(name)[self.order] == value
        if alike.any():
            self.select_place(int(alike.argmax()))
