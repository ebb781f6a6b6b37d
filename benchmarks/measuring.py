"""Timing a job, and printing figures as a Markdown table."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

Job = Callable[[], object]


def cpu_seconds(job: Job) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def wall_seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is there. A float gets three decimals."""
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        cells = [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
        print(f"| {' | '.join(cells)} |", flush=True)


def print_cpu_times(jobs: Mapping[str, Job]) -> None:
    print_table(["Job", "CPU seconds"], ([name, cpu_seconds(job)] for name, job in jobs.items()))
