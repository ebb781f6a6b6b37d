"""The settings that hold for every project."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from workbench.building.pool import default_jobs
from workbench.review.journal import login_name
from workbench.ui.dialog import Dialog
from workbench.ui.preferences import Preferences
from workbench.ui.theme import THEMES
from workbench.ui.widgets import choice, label

MOST_JOBS = 61


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        super().__init__(parent, "Settings", "Save")
        self._preferences = preferences
        self.reviewer = QLineEdit(preferences.reviewer, placeholderText=login_name())
        self.theme = choice("Theme", THEMES, lambda _: None)
        self.theme.setCurrentIndex(max(self.theme.findData(preferences.theme), 0))
        self.jobs = QSpinBox(maximum=MOST_JOBS, value=preferences.jobs)
        self.jobs.setSpecialValueText(f"Automatic ({default_jobs()})")
        self.scheduler = QLineEdit(preferences.scheduler, placeholderText="None: use this computer")
        form = QFormLayout()
        for caption, field, meaning in (
            ("Your &name", self.reviewer, "Kept with each of your decisions."),
            ("&Theme", self.theme, ""),
            ("&Processes", self.jobs, "How many analyse text at once. Fewer need less memory."),
            ("&Dask scheduler", self.scheduler, "A cluster's address. Your texts are sent to it."),
        ):
            form.addRow(caption, field)
            if meaning:
                form.addRow("", label(meaning, "muted"))
        self.lay_out(form)

    def accept(self) -> None:
        preferences = self._preferences
        preferences.reviewer = " ".join(self.reviewer.text().split())
        preferences.theme = self.theme.currentData()
        preferences.jobs = self.jobs.value()
        preferences.scheduler = self.scheduler.text().strip()
        super().accept()
