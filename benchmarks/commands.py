"""How long each command takes, from starting the process to its last line of output.

python benchmarks/commands.py PROJECT [PROJECT...]
"""

import statistics
import subprocess
import sys
from functools import partial

from benchmarks.measuring import wall_seconds
from workbench.keys import KINDS

WORDS = {"frames": "have", "attachment": "have", "selection": "have", "similarity": "have"}
RUNS = 3


def seconds(*arguments: str) -> float:
    command = [sys.executable, "-m", "workbench", *arguments]
    run = partial(subprocess.run, command, capture_output=True, check=True)
    return statistics.median(wall_seconds(run) for _ in range(RUNS))


def main(projects: list[str]) -> None:
    commands = [("info",), *(("list", kind, WORDS.get(kind, "system")) for kind in KINDS)]
    commands += [
        ("list", "similarity", "borrow", "--method", "irad"),
        ("list", "attachment", "borrow"),
        ("list", "frames"),
        ("search", "look after"),
        ("search", '[pos="ADV"] [pos="ADJ"] [pos="NOUN"]'),
    ]
    print("| Seconds |", " | ".join(projects), "|\n|---|" + "--:|" * len(projects))
    print(f"| `--help` | {seconds('--help'):.2f} |" + " |" * (len(projects) - 1))
    for name, *rest in commands:
        times = " | ".join(f"{seconds(name, project, *rest):.2f}" for project in projects)
        print(f"| `{' '.join([name, *rest])}` | {times} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
