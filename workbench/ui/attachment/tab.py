"""The Attachment tab."""

from workbench.ui.model_tab import ModelTab


class AttachmentTab(ModelTab):
    kind = "attachment"


TAB = AttachmentTab
