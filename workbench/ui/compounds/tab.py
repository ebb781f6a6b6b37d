"""The Compounds tab."""

from workbench.ui.model_tab import ModelTab


class CompoundsTab(ModelTab):
    kind = "compounds"


TAB = CompoundsTab
