"""The tabs, in order. Each is imported and built when it is first shown."""

from importlib import import_module

from PySide6.QtWidgets import QTabWidget

from workbench.keys import KINDS
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.widgets import GAP, column, holder

TABS = ("corpus", "entry", *KINDS, "concordance", "lexicon", "evaluation")


def tab_class(name: str) -> type[Tab]:
    found: type[Tab] = import_module(f"workbench.ui.{name}.tab").TAB
    return found


class Tabs(QTabWidget):
    def __init__(self, state: State, first: str) -> None:
        super().__init__()
        self.state = state
        self.built: dict[str, Tab] = {}
        self.tabBar().setAccessibleName("Tabs")
        self._pages = {name: column() for name in TABS}
        for number, (name, page) in enumerate(self._pages.items()):
            page.setContentsMargins(0, GAP, 0, 0)
            self.addTab(holder(page), name.capitalize())
            self.setTabToolTip(number, f"Ctrl+{(number + 1) % 10}")
        self.setCurrentIndex(TABS.index(first))
        self.tab(first)
        self.currentChanged.connect(self._enter)
        state.tab_wanted.connect(self.open)

    @property
    def name(self) -> str:
        return TABS[self.currentIndex()]

    def tab(self, name: str) -> Tab:
        if name not in self.built:
            self.built[name] = tab_class(name)(self.state)
            self._pages[name].addWidget(self.built[name])
            self.built[name].show()
        return self.built[name]

    def open(self, name: str, target: object = None) -> Tab:
        tab = self.tab(name)
        self.setCurrentIndex(TABS.index(name))
        tab.setFocus()
        if target is not None:
            tab.reveal(target)
        return tab

    def _enter(self) -> None:
        self.state.flushing.emit()
        self.state.say("")
        tab = self.tab(self.name)
        if not self.tabBar().hasFocus():
            tab.setFocus()
