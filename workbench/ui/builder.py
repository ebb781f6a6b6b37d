"""The window's side of a background build."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.building.background import BackgroundBuild, Failure
from workbench.building.request import Progress, Report, Request
from workbench.project import Project
from workbench.ui.messages import report_unexpected, tell
from workbench.ui.preferences import Preferences

POLL_MILLISECONDS = 100
CATCH_UP = Request()


class Builder(QObject):
    changed = Signal()
    """It has started, advanced or ended."""
    arrived = Signal(str)
    finished = Signal(object)

    def __init__(self, project: Project, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._project, self._preferences = project, preferences
        self._build: BackgroundBuild | None = None
        self._requests: list[Request] = []
        """The one that runs or was stopped, then those that wait."""
        self.progress = Progress("")
        self.stopped = False
        """Whether the last build was cancelled or failed; none then starts unasked."""
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._build is not None

    @property
    def resumable(self) -> bool:
        if self.running:
            return False
        return bool(self._requests) or self._project.stale

    def start(self, request: Request = CATCH_UP) -> None:
        """It waits its turn if a build is running."""
        if not self.running:
            self._requests.clear()
        self._requests.append(request)
        self.resume()

    def catch_up(self) -> None:
        """Compute what is stale. Parsing that was broken off waits for the user's word."""
        held_back = self._project.manifest.unfinished or self.stopped
        if self.running or (self._project.stale and not held_back):
            self.start()

    def resume(self) -> None:
        if not self.running:
            self._requests = self._requests or [CATCH_UP]
            jobs, scheduler = self._preferences.jobs, self._preferences.scheduler
            request = self._requests[0]
            self._build = self._project.start_build(
                replace(
                    request,
                    jobs=request.jobs or max(jobs, 0) or None,
                    scheduler=request.scheduler or scheduler or None,
                )
            )
            self.progress, self.stopped = Progress("Starting"), False
            self._timer.start()
            self.changed.emit()

    def cancel(self) -> None:
        if self._build:
            self.shut_down()
            self.stopped = True
            self._take_in("sources")

    def shut_down(self) -> None:
        self._timer.stop()
        if self._build and self._build.running:
            self._build.cancel()
        self._build = None

    def _poll(self) -> None:
        for news in self._build.poll() if self._build else ():
            if not isinstance(news, Progress):
                self._end(news)
            else:
                self.progress = news
                if news.arrived:
                    self._take_in(news.arrived)
                self.changed.emit()

    def _end(self, news: Report | Failure) -> None:
        self.shut_down()
        self._requests.pop(0)
        self.stopped = isinstance(news, Failure)
        self._take_in("sources")
        if isinstance(news, Report):
            self.finished.emit(news)
        elif news.details:
            report_unexpected(news.details)
        else:
            tell(news.message)
        if self._requests:
            self.resume()

    def _take_in(self, what: str) -> None:
        self._project.reload()
        self.arrived.emit(what)
        self.changed.emit()
