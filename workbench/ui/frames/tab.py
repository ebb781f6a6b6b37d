"""The Frames tab."""

from workbench.ui.model_tab import ModelTab


class FramesTab(ModelTab):
    kind = "frames"


TAB = FramesTab
