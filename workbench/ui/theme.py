"""The light and the dark look. Every colour in the window comes from here."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from workbench import resources
from workbench.keys import REJECT, UNSURE

THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    solid: str
    """The accent as a ground for white text."""
    selection: str
    good: str
    bad: str
    doubt: str
    series: tuple[str, ...]
    """For the parts of a picture and the slots of a line."""

    def of_verdict(self, verdict: str | None) -> str:
        return {REJECT: self.bad, UNSURE: self.doubt, "": self.muted}.get(verdict or "", self.good)

    def nth(self, number: int) -> str:
        return self.series[number % len(self.series)]


LIGHT = Colours(
    window="#f4f5f8",
    surface="#ffffff",
    hover="#e9edf5",
    line="#d9dde5",
    text="#1d2330",
    muted="#5d6677",
    faint="#858e9f",
    accent="#2f5fd0",
    solid="#2f5fd0",
    selection="#dbe6fd",
    good="#18794a",
    bad="#c03434",
    doubt="#946200",
    series=("#2f5fd0", "#c25a0a", "#0b8276", "#8a46c4", "#c23a7c", "#6b7d12", "#0f7fab", "#7d6650"),
)
DARK = Colours(
    window="#16181d",
    surface="#1f2229",
    hover="#2c313c",
    line="#373c48",
    text="#e5e8ee",
    muted="#9fa7b6",
    faint="#7b8496",
    accent="#85aaff",
    solid="#3d6bdb",
    selection="#2a3b63",
    good="#62cf94",
    bad="#ff8a85",
    doubt="#e8bb58",
    series=("#85aaff", "#f5a35c", "#4fcfbf", "#c79bf2", "#f58ab9", "#b6c95a", "#62c4ee", "#c4ab92"),
)


class _Look(QObject):
    changed = Signal()
    colours = LIGHT


look = _Look()


def colours() -> Colours:
    """Those in use now. Ask each time you draw: `look.changed` may have come since."""
    return look.colours


def tint(colour: str, strength: float = 0.16) -> QColor:
    """A see-through version of a colour, as a ground for text."""
    tinted = QColor(colour)
    tinted.setAlphaF(strength)
    return tinted


def apply_theme(window: QWidget, name: str) -> None:
    """The style sheet is the window's: as the application's, it would slow the building of tabs."""
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
    if window.styleSheet() and chosen is look.colours:
        return
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    look.colours = chosen
    QApplication.setPalette(_palette(chosen))
    sheet = Template(Path(__file__).with_name("window.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(asdict(chosen), resources=resources.FOLDER.as_posix()))
    look.changed.emit()


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for colour, roles in (
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.text, (role.HighlightedText,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.selection, (role.Highlight,)),
        (chosen.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    return palette


def icon() -> QIcon:
    return QIcon(str(resources.FOLDER / "icon.svg"))
