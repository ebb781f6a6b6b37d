"""Plain functions run in threads, with their results brought back to the window's thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from workbench.ui.messages import report

Result = TypeVar("Result")

# A slow request that has been overtaken must not hold up the newest, nor may they pile up.
MOST_AT_ONCE = 2


@dataclass(eq=False)
class _Job:
    runner: "Runner"
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]


class Runner:
    """One stream of requests, of which the newest wins. `work` must not touch Qt."""

    def __init__(self, owner: QObject, *, writes: bool = False) -> None:
        """Results are dropped once the owner has been deleted. Closing waits if it `writes`."""
        self._owner = owner
        self.writes = writes
        self._newest: _Job | None = None
        self._waiting: _Job | None = None
        self._running = 0

    @property
    def busy(self) -> bool:
        return self._newest is not None

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] = report,
    ) -> None:
        self._newest = self._waiting = _Job(self, work, done, failed)
        self._start()

    def cancel(self) -> None:
        """What is running goes on, but its result is dropped."""
        self._newest = self._waiting = None

    def _start(self) -> None:
        if self._waiting and self._running < MOST_AT_ONCE:
            job, self._waiting = self._waiting, None
            self._running += 1
            _threads[job] = threading.Thread(target=_perform, args=(job,), daemon=True)
            _threads[job].start()

    def _finish(self, job: _Job, result: object, error: Exception | None) -> None:
        self._running -= 1
        if not isValid(self._owner):
            self.cancel()
        self._start()
        if job is self._newest:
            self._newest = None
            if error is None:
                job.done(result)
            else:
                job.failed(error)


class _Courier(QObject):
    finished = Signal(object)

    def deliver(self, outcome: tuple[_Job, object, Exception | None]) -> None:
        _threads.pop(outcome[0]).join()
        outcome[0].runner._finish(*outcome)


_threads: dict[_Job, threading.Thread] = {}
_courier = _Courier()
_courier.finished.connect(_courier.deliver, Qt.ConnectionType.QueuedConnection)


def _perform(job: _Job) -> None:
    try:
        _courier.finished.emit((job, job.work(), None))
    except Exception as error:
        _courier.finished.emit((job, None, error))


def idle() -> bool:
    """Whether every result has been delivered."""
    return not _threads


def finish_writing() -> None:
    for job, thread in _threads.items():
        if job.runner.writes:
            thread.join()


def abandon_all(seconds: float) -> None:
    """Drop every result, and give the threads so long to end."""
    deadline = time.monotonic() + seconds
    for job, thread in _threads.items():
        job.runner.cancel()
        thread.join(deadline - time.monotonic())
