"""The window's side of a background build."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.building.background import BackgroundBuild, Failure
from workbench.building.manifest import FILE
from workbench.building.request import Progress, Report, Request
from workbench.corpus.store import Corpus
from workbench.keys import KINDS
from workbench.project import Project
from workbench.ui.messages import report_unexpected, tell
from workbench.ui.preferences import Preferences

POLL_MILLISECONDS = 100
CATCH_UP = Request()


class Builder(QObject):
    toggled = Signal()
    """It has started or ended."""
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
        self._stamps, self._corpus = self._read_stamps(), self._corpus_now()
        self._ready: set[str] = set()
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

    def catch_up(self, *, insist: bool = False) -> None:
        """Compute what is stale. Parsing that was broken off waits for the user's word."""
        held_back = self._project.manifest.unfinished or (self.stopped and not insist)
        if insist if self.running else self._project.stale and not held_back:
            self.start()

    def resume(self) -> None:
        if not self.running:
            self._requests = self._requests or [CATCH_UP]
            jobs, scheduler = self._preferences.jobs, self._preferences.scheduler
            request, present = self._requests[0], {s.path for s in self._project.sources}
            self._build = self._project.start_build(
                replace(
                    request,
                    # A build that was stopped may have removed them already.
                    remove=[path for path in request.remove if path in present],
                    jobs=request.jobs or max(jobs, 0) or None,
                    scheduler=request.scheduler or scheduler or None,
                )
            )
            self.progress, self.stopped = Progress("Starting"), False
            self._timer.start()
            self.toggled.emit()
            self.changed.emit()

    def cancel(self) -> None:
        if self._build:
            self.shut_down()
            self.stopped = True
            self.take_in()
            self.toggled.emit()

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
                earlier, self.progress = self.progress, news
                if news.arrived or news.stage != earlier.stage:
                    self.take_in()
                self.changed.emit()

    def _end(self, news: Report | Failure) -> None:
        self.shut_down()
        self._requests.pop(0)
        self.stopped = isinstance(news, Failure)
        self.take_in()
        self.toggled.emit()
        if isinstance(news, Report):
            self.finished.emit(news)
        elif news.details:
            report_unexpected(news.details)
        else:
            tell(news.message)
        if self._requests:
            self.resume()

    def look_for_changes(self) -> None:
        """Follow a build that another process runs."""
        if not self.running and self._stamps != self._read_stamps():
            self.take_in()

    def take_in(self) -> None:
        """Reload the project, and announce what is new in it."""
        project, sources = self._project, self._project.sources
        self._stamps = self._read_stamps()
        project.reload()
        corpus = self._corpus_now()
        news = ["sources"] * (sources != project.sources)
        if corpus is not self._corpus:
            self._corpus, self._ready = corpus, set()
            news.append("corpus")
        ready = [kind for kind in KINDS if kind not in self._ready and project.ready(kind)]
        self._ready.update(ready)
        for what in [*news, *ready]:
            self.arrived.emit(what)
        self.changed.emit()

    def start_with(self, ready: set[str]) -> None:
        """Note the kinds that were ready when the project was opened, and compute the rest."""
        self._ready |= ready
        self.catch_up()
        self.changed.emit()

    def _corpus_now(self) -> Corpus | None:
        return self._project.corpus if self._project.ready("corpus") else None

    def _read_stamps(self) -> list[int]:
        folder = self._project.folder
        return [path.stat().st_mtime_ns for path in (*folder.glob(FILE), *folder.glob("cache/*"))]
