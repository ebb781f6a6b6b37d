"""Worker processes: local ones, one a core, or those of a Dask cluster.

A worker imports this before numpy, so that it can still choose the number of threads.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.models.table import Table

Label = TypeVar("Label")
Result = TypeVar("Result")

WORKER_DIED = (
    "A worker process stopped suddenly, perhaps for lack of memory: close other programs and "
    "build again, which goes on where it stopped."
)
CONNECT_SECONDS = 10
# Each worker holds a language model, and then a model's counts.
MOST_DEFAULT_JOBS = 8


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_DEFAULT_JOBS)


def become_worker() -> None:
    """One thread, so that results never depend on the cores; and no life after the parent's."""
    from threadpoolctl import threadpool_limits

    for library in ("OPENBLAS", "OMP", "MKL", "NUMBA"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Result], /, *args: Any, **kw: Any) -> Future[Result]:
        """A worker that starts here is deaf to Ctrl-C at once, and so prints no traceback."""
        if sys.platform == "win32":
            return super().submit(function, *args, **kw)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(function, *args, **kw)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def local_workers(jobs: int) -> Iterator[Executor]:
    pool = _Pool(jobs, multiprocessing.get_context("spawn"), become_worker)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise WorkbenchError(WORKER_DIED) from error
    finally:
        # Every write is atomic, and tidy exits are slow. Python 3.14 has `kill_workers` for this.
        for process in list((pool._processes or {}).values()):
            process.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask's executor, and how many tasks its workers can run at once."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise WorkbenchError(
            "Building on a cluster needs Dask: install the program from its source with "
            '`pip install ".[cluster]"`.'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkbenchError(
            f"No Dask scheduler answers at “{address}”: check the address, or start one with "
            "`dask scheduler`."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=3 * CONNECT_SECONDS)
        except TimeoutError as error:
            raise WorkbenchError(
                f"The scheduler at “{address}” has no workers: start some with `dask worker`."
            ) from error
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker as error:
            raise WorkbenchError(WORKER_DIED) from error


def run_all(
    pool: Executor,
    function: Callable[..., Result],
    tasks: Iterable[tuple[Label, tuple[Any, ...]]],
    at_once: int,
) -> Iterator[tuple[Label, Result]]:
    """Results as they come. Tasks are drawn only as room is made, which bounds memory."""
    waiting = iter(tasks)
    running: dict[Future[Result], Label] = {}
    while True:
        for label, arguments in islice(waiting, at_once - len(running)):
            running[pool.submit(function, *arguments)] = label
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


_apart = threading.Lock()


def compute_table_apart(folder: Path, table: Table) -> None:
    """Compute a table in a process of its own, so that the window keeps its interpreter."""
    from workbench.building.cache import Cache, compute_table

    with _apart, local_workers(1) as pool:
        if not Cache(folder).has(table):
            pool.submit(compute_table, folder, table).result()


def stop_workers() -> None:
    """End every process that this one started."""
    for process in multiprocessing.active_children():
        process.kill()
        process.join()
