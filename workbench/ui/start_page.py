"""What the window shows while no project is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from workbench.annotation.packs import describe_pack, installed_pack
from workbench.building.manifest import is_project
from workbench.ui.messages import TITLE
from workbench.ui.preferences import Place
from workbench.ui.theme import icon
from workbench.ui.widgets import GAP, button, card, column, holder, label, row, yielding

MOST_SHOWN = 5


class StartPage(QWidget):
    sample_wanted = Signal()
    new_wanted = Signal()
    browse_wanted = Signal()
    project_wanted = Signal(object)

    def __init__(self, recent: list[Place]) -> None:
        super().__init__()
        picture = QLabel()
        picture.setPixmap(icon().pixmap(72, 72))
        promise = "From your texts to a reviewed lexicon. Everything stays on this computer."
        heading = row(picture, column(label(TITLE, "display"), label(promise, "muted")), None)
        heading.setSpacing(2 * GAP)
        ways = row(
            _way(
                "Try the sample",
                "Two million words of State of the Union addresses. The first time, analysing "
                f"them takes a minute or two.{_pack_notice()}",
                "Open the sample",
                self.sample_wanted.emit,
                "primary",
            ),
            _way(
                "Use your own texts",
                "Text, Word, PDF, e-books, web pages, tables or parsed corpora. You can also drop "
                "files and folders here.",
                "New project…",
                self.new_wanted.emit,
            ),
            _way(
                "Go on with a project",
                "A project is one folder, which you can move, copy or send to a colleague.",
                "Open a project…",
                self.browse_wanted.emit,
            ),
        )
        ways.setSpacing(2 * GAP)
        page = column(heading, ways)
        page.setSpacing(3 * GAP)
        folders = [Path(place.folder) for place in recent if is_project(Path(place.folder))]
        if folders:
            lines = map(self._recent, folders[:MOST_SHOWN])
            page.addWidget(_roomy(card(label("Recent projects", "heading"), *lines)))
        centre = holder(page)
        centre.setMaximumWidth(56 * self.fontMetrics().height())
        across = row(None, centre, None)
        across.setStretch(1, 100)
        self.setLayout(column(None, across, None))

    def _recent(self, folder: Path) -> QWidget:
        where = yielding(label(str(folder.parent), "muted"))
        opener = button(folder.name, partial(self.project_wanted.emit, folder), "quiet")
        return holder(row(opener, where, stretch=where))


def _pack_notice() -> str:
    pack = describe_pack("en")
    download = f" It downloads the English pack ({pack.size / 1e6:.0f} MB, {pack.licence} licence)."
    return "" if installed_pack("en") else download


def _way(title: str, detail: str, verb: str, run: Callable[[], object], role: str = "") -> QFrame:
    text = yielding(label(detail, "muted", wrap=True))
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    text.setMinimumHeight(5 * text.fontMetrics().height())
    return _roomy(
        card(yielding(label(title, "title")), text, button(verb, run, role), stretch=text)
    )


def _roomy(frame: QFrame) -> QFrame:
    frame.setContentsMargins(*[GAP + 2] * 4)
    return frame
