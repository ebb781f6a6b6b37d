"""The base of every picture: themed, safe for the user's text, and saved as PNG or SVG."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
    QWidget,
)

from workbench.files import write_atomically
from workbench.ui.file_dialogs import choose_target
from workbench.ui.theme import colours, look
from workbench.ui.widgets import Notice, action, button, column, font, label, row, tip, yielding

pg.setConfigOptions(antialias=True)
PNG_SCALE = 2
MARGIN = 4


class Label(QGraphicsSimpleTextItem):
    """Plain text that keeps its size in a zoom. pyqtgraph's own is many times dearer to make."""

    def __init__(self, text: str, anchor: tuple[float, float], layer: QGraphicsItem) -> None:
        super().__init__(text, layer)
        self._anchor = anchor
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)

    def setFont(self, lettering: QFont | str | Sequence[str]) -> None:
        super().setFont(lettering)
        box, (x, y) = self._box(), self._anchor
        corner = box.topLeft() + QPointF(x * box.width(), y * box.height())
        self.setTransform(QTransform.fromTranslate(-corner.x(), -corner.y()))

    def set_frame(self, colour: str) -> None:
        frame = QGraphicsRectItem(self._box().adjusted(1, 3, -1, -3), self)
        frame.setPen(pg.mkPen(colour, width=2))
        frame.setBrush(QColor(colours().surface))
        frame.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)

    def area(self) -> QRectF:
        """Where it is in the scene, as mouse events count."""
        return self.deviceTransform(QTransform()).mapRect(self.boundingRect())

    def _box(self) -> QRectF:
        return self.boundingRect().adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)


class Plot(QWidget):
    """Draw on `item`, a pyqtgraph PlotItem. Put controls in `header`."""

    def __init__(self, title: str = "", *, zooms: bool = False) -> None:
        super().__init__()
        self.view: Any = pg.PlotWidget(enableMenu=False)
        self.item: Any = self.view.getPlotItem()
        self.item.setMouseEnabled(zooms, zooms)
        if not zooms:
            self.item.hideButtons()
        self._lettering = QGraphicsPathItem()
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
    ) -> Label:
        """`anchor` is the point of the text that lies at (x, y); (0, 0) is its top left."""
        if self._lettering not in self.item.items:
            self._lettering = QGraphicsPathItem()
            self._lettering.setZValue(1000)
            self.item.addItem(self._lettering, ignoreBounds=True)
        made = Label(text, anchor, self._lettering)
        made.setBrush(QColor(colour or colours().text))
        made.setFont(font(bold=bold))
        made.setPos(x, y)
        return made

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
