"""The Selection tab."""

from workbench.ui.model_tab import ModelTab


class SelectionTab(ModelTab):
    kind = "selection"


TAB = SelectionTab
