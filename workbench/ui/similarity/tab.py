"""The Similarity tab."""

from workbench.ui.model_tab import ModelTab


class SimilarityTab(ModelTab):
    kind = "similarity"


TAB = SimilarityTab
