"""The main window: it opens and closes projects, and shows the start page between them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMainWindow, QWidget
from shiboken6 import delete

from workbench import places
from workbench.building.manifest import FILE, is_project
from workbench.building.pool import stop_workers
from workbench.building.request import Report, Request
from workbench.errors import DamagedDecisions, WorkbenchError
from workbench.project import Project
from workbench.review.journal import login_name
from workbench.ui import runner
from workbench.ui.file_dialogs import choose_folder, dropped_paths
from workbench.ui.menus import Menus
from workbench.ui.messages import TITLE, ask, report
from workbench.ui.preferences import Preferences
from workbench.ui.project_view import ProjectView
from workbench.ui.settings_dialog import SettingsDialog
from workbench.ui.start_page import StartPage
from workbench.ui.state import State
from workbench.ui.tab import Tab
from workbench.ui.theme import apply_theme, icon

SECONDS_FOR_THREADS = 3
FIRST_SIZE = QSize(1500, 900)
# The title bar and borders, whose size is unknown until the window is shown.
FRAME_SIZE = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences.load()
        self.view: ProjectView | None = None
        self._apply_settings()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)
        self.setWindowIcon(icon())
        self.setAcceptDrops(True)
        self.menus = Menus(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_field)
        room = self.screen().availableSize() - FRAME_SIZE
        self.resize(room.boundedTo(FIRST_SIZE))
        self.restoreGeometry(
            QByteArray.fromBase64(self.preferences.geometry.encode(errors="replace"))
        )
        self._show_start_page()

    def _watch_field(self, _old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit) and new.window() is self:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On X11 a text field would take Ctrl+E, the key for Export, as "end of line"."""
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_E
            and event.modifiers() == Qt.KeyboardModifier.ControlModifier
        )

    @property
    def state(self) -> State:
        assert self.view
        return self.view.state

    def open_tab(self, name: str) -> Tab:
        assert self.view
        return self.view.tabs.open(name)

    # Opening

    def open_project(self, folder: Path, request: Request | None = None) -> None:
        """With a request, the project is made if need be, and built."""
        if self.view and self.state.project.folder == folder.absolute():
            if request:
                self.state.builder.start(request)
            return
        try:
            project = (Project.create if request else Project.open)(folder, interactive=True)
        except DamagedDecisions as error:
            question = str(error).replace("`workbench restore`", "restoring them")
            question += " The damaged file is kept."
            ask(question, "Restore", lambda: self._restore(folder, request), self)
        except (WorkbenchError, OSError) as error:
            report(error)
        else:
            if self._close_project(lambda: self.open_project(folder, request)):
                self._show_project(project, request)
            else:
                project.close()

    def _restore(self, folder: Path, request: Request | None) -> None:
        try:
            Project.restore(folder)
        except (WorkbenchError, OSError) as error:
            report(error)
        else:
            self.open_project(folder, request)

    def _show_project(self, project: Project, request: Request | None) -> None:
        state = State(project, self.preferences, self)
        state.files_wanted.connect(self.add_texts)
        state.builder.finished.connect(self._ask_for_text_column)
        if request:
            state.builder.start(request)
        self.view = ProjectView(state, self.preferences.place(str(project.folder)))
        self._apply_settings()
        self.setCentralWidget(self.view)
        self.setWindowTitle(f"{project.folder.name} – {TITLE}")
        self.menus.enable(True)
        self.view.focus_tab()
        self._remember(reopen=False)

    def open_sample(self) -> None:
        folder = places.sample_folder()
        self.open_project(folder, None if is_project(folder) else Request(sample=True))
        if self.view and self.state.project.folder == folder:
            builder, project = self.state.builder, self.state.project
            if not builder.running and (project.manifest.unfinished or not project.sources):
                builder.start(Request(sample=True))

    def browse(self) -> None:
        choose_folder(self, "The project's folder", self.open_project)

    def reopen(self) -> None:
        """Go back to the project that was open when the program last ended."""
        folders = [Path(place.folder) for place in self.preferences.recent[:1]]
        if self.preferences.reopen and folders and is_project(folders[0]):
            self.open_project(folders[0])

    # Adding texts

    def add_texts(self, paths: Sequence[Path] = (), *, afresh: bool = False) -> QDialog:
        """To the open project; to a new one if there is none, or `afresh`."""
        from workbench.ui.add_texts import AddTextsDialog

        project = self.state.project if self.view and not afresh else None
        dialog = AddTextsDialog(self, project, paths)
        dialog.requested.connect(self.open_project)
        dialog.open()
        return dialog

    def _ask_for_text_column(self, outcome: Report) -> None:
        unclear = {skipped for skipped in outcome.skipped if skipped.columns}
        sources = self.state.project.sources
        if paths := [Path(s.path) for s in sources if unclear.intersection(s.skipped)]:
            self.add_texts(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dropped_paths(event)
        folder = paths[0].parent if paths[0].name == FILE else paths[0]
        if len(paths) == 1 and is_project(folder):
            self.open_project(folder)
        else:
            self.add_texts(paths)

    # Settings

    def edit_settings(self) -> SettingsDialog:
        dialog = SettingsDialog(self, self.preferences)
        dialog.accepted.connect(self._apply_settings)
        dialog.accepted.connect(self.preferences.save)
        dialog.open()
        return dialog

    def set_theme(self, name: str) -> None:
        self.preferences.theme = name
        self.preferences.save()
        self._apply_settings()

    def _apply_settings(self) -> None:
        apply_theme(self, self.preferences.theme)
        if self.view:
            self.state.project.journal.reviewer = self.preferences.reviewer or login_name()

    # Closing

    def leave_project(self) -> None:
        if self._close_project(self.leave_project):
            self._show_start_page()

    def closeEvent(self, event: QCloseEvent) -> None:
        was_open = self.view is not None
        if self._close_project(self.close):
            self._remember(reopen=was_open)
        else:
            event.ignore()

    def _close_project(self, try_again: Callable[[], object]) -> bool:
        """False if a note cannot be saved; the user is then asked whether to give it up."""
        if self.view is None:
            return True
        state = self.state

        def give_up() -> None:
            state.unsaved_notes.clear()
            try_again()

        state.flushing.emit()
        if not state.save_notes():
            notes = "\n".join(f"“{note}”" for note in state.unsaved_notes.values())
            ask(
                f"This could not be saved, and will be lost if you close now:\n\n{notes}",
                "Close anyway",
                give_up,
                self,
            )
            return False
        self._remember(reopen=False)
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        state.close()
        runner.finish_writing()
        stop_workers()
        runner.abandon_all(SECONDS_FOR_THREADS)
        view, self.view = self.view, None
        view.hide()
        # At once, so that none of its timers asks a closed project.
        delete(view)
        state.project.close()
        state.deleteLater()
        return True

    def _remember(self, *, reopen: bool) -> None:
        if self.view:
            self.preferences.remember(self.view.place())
        self.preferences.reopen = reopen
        self.preferences.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.preferences.save()

    def _show_start_page(self) -> None:
        page = StartPage(self.preferences.recent)
        page.sample_wanted.connect(self.open_sample)
        page.new_wanted.connect(self.add_texts)
        page.browse_wanted.connect(self.browse)
        page.project_wanted.connect(self.open_project)
        self.setCentralWidget(page)
        self.setWindowTitle(TITLE)
        self.menus.enable(False)
