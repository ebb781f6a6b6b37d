"""The base of every picture: themed, safe for the user's text, and saved as PNG or SVG."""

from html import escape
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from workbench.files import write_atomically
from workbench.ui.file_dialogs import choose_target
from workbench.ui.theme import colours, look
from workbench.ui.widgets import Notice, action, button, column, font, label, row, tip, yielding

pg.setConfigOptions(antialias=True)
PNG_SCALE = 2


class Plot(QWidget):
    """Draw on `item`, a pyqtgraph PlotItem. Put controls in `header`."""

    def __init__(self, title: str = "", *, zooms: bool = False) -> None:
        super().__init__()
        self.view: Any = pg.PlotWidget(enableMenu=False)
        self.item: Any = self.view.getPlotItem()
        self.item.setMouseEnabled(zooms, zooms)
        if not zooms:
            self.item.hideButtons()
        self.notice = Notice(self.view)
        self.title = yielding(label("", "heading"))
        save = button("Save…", self.ask_to_save, "quiet", "Save this picture as PNG or SVG")
        self.header = row(self.title, stretch=self.title)
        self.setLayout(column(row(self.header, save), self.notice, stretch=self.notice))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, "Save the picture…", "", self.ask_to_save)
        self.set_title(title)
        self._follow_theme()
        look.changed.connect(self._follow_theme)

    def set_title(self, title: str) -> None:
        self.title.setText(title)
        self.title.setToolTip(tip(title))
        self.view.setAccessibleName(title)

    def set_axes(self, bottom: str | None = "", left: str | None = "") -> None:
        """Their titles; None hides an axis."""
        for side, title in (("bottom", bottom), ("left", left)):
            self.item.showAxis(side, title is not None)
            self.item.getAxis(side).setLabel(escape(title) if title else None)

    def clear(self) -> None:
        """Remove what was drawn, and any notice."""
        self.item.clear()
        self.notice.clear()

    def add_text(
        self,
        text: str,
        x: float,
        y: float,
        colour: str = "",
        anchor: tuple[float, float] = (0.5, 0.5),
        *,
        bold: bool = False,
    ) -> Any:
        item = pg.TextItem(text, colour or colours().text, anchor=anchor)
        item.setFont(font(bold=bold))
        item.setPos(x, y)
        self.item.addItem(item)
        return item

    def _follow_theme(self) -> None:
        self.view.setBackground(colours().surface)
        for side in ("bottom", "left"):
            axis = self.item.getAxis(side)
            axis.setPen(colours().faint)
            axis.setTextPen(colours().muted)
            axis.setTickFont(font(0.9))
            axis.enableAutoSIPrefix(False)

    def ask_to_save(self) -> None:
        kinds = {"png": "PNG picture", "svg": "SVG drawing"}
        choose_target(self, "Save the picture", "picture", kinds, self.save)

    def save(self, path: Path) -> None:
        """As SVG if the name ends so, or else as PNG."""
        content, size = QBuffer(), self.view.viewport().size()
        content.open(QBuffer.OpenModeFlag.WriteOnly)
        if path.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(content)
            drawing.setSize(size)
            drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
            drawing.setResolution(self.logicalDpiX())
            drawing.setTitle(self.title.text())
            with QPainter(drawing) as painter:
                self.view.render(painter)
        else:
            image = QImage(size * PNG_SCALE, QImage.Format.Format_RGB32)
            image.fill(colours().surface)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.view.render(painter)
            image.save(content, "PNG")  # type: ignore[call-overload]
        write_atomically(path, bytes(content.data().data()))
