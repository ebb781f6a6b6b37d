"""A dialog that shows a page of text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from workbench.ui.widgets import button, card, column, label, row, yielding


def open_reader(
    parent: QWidget,
    title: str,
    *,
    html: str = "",
    markdown: str = "",
    anchor: str = "",
    caption: str = "",
) -> QDialog:
    """The caller escapes whatever of the page is the user's text."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(title)
    page.document().setDocumentMargin(12)
    if markdown:
        page.setMarkdown(markdown)
    else:
        page.setHtml(html)
    words = yielding(label(caption, "muted", wrap=True))
    layout = column(card(page), row(words, button("Close", dialog.accept), stretch=words))
    layout.setContentsMargins(12, 12, 12, 12)
    dialog.setLayout(layout)
    dialog.resize(760, 560)
    dialog.open()
    if anchor:
        page.scrollToAnchor(anchor)
    return dialog
