"""A build in a process of its own, which the window polls."""

import multiprocessing
import os
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from workbench.building.pool import WORKER_DIED, become_worker
from workbench.building.request import Progress, Report, Request
from workbench.errors import explain

# The workers inherit it. They fill every core, and the window must not queue behind them.
COURTESY = 10


@dataclass(frozen=True)
class Failure:
    message: str
    details: str = ""
    """The traceback of an unexpected error."""


class BackgroundBuild:
    def __init__(self, folder: Path, request: Request) -> None:
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        self.process = context.Process(target=_run, args=(folder, request, sender))
        self.process.start()
        sender.close()
        self.running = True

    def poll(self) -> list[Progress | Report | Failure]:
        """What has happened since the last call, without waiting. A Report or Failure ends it."""
        news: list[Progress | Report | Failure] = []
        while self.running:
            try:
                if not self._news.poll():
                    break
                news.append(self._news.recv())
            except (EOFError, OSError):
                news.append(Failure(WORKER_DIED))
            if not isinstance(news[-1], Progress):
                self.cancel()
        return news

    def cancel(self) -> None:
        """Stop at once; the workers follow. The next build goes on from here."""
        self.running = False
        self.process.kill()
        self.process.join()
        self._news.close()


def _run(folder: Path, request: Request, news: Connection) -> None:
    become_worker()
    if hasattr(os, "nice"):
        os.nice(COURTESY)
    try:
        from workbench.building.build import build

        news.send(build(folder, request, news.send))
    except Exception as error:
        if message := explain(error):
            news.send(Failure(message))
        else:
            news.send(
                Failure(f"The build met an unexpected error: {error}", traceback.format_exc())
            )
