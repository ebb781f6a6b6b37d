"""How quick the real window is: python benchmarks/window.py PROJECT [--texts FOLDER]

It works on a copy of the project and presses real keys. Without a display, run it under
`xvfb-run`. Every time ends when the window has been painted.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

STARTS = 7
HEADWORDS = 30
VERDICTS = 30
PATTERNS = (
    '[lemma="{}"] [pos="DET"] [pos="NOUN"]',
    '[pos="PRON"] [lemma="{}"] []',
    '[lemma="{}"] [] [pos="ADP"]',
)
COMMON_PATTERNS = ('[pos="DET"] [pos="ADJ"] [pos="NOUN"]', '[word="of"] [] [tag="NNS"]')
PATIENCE = 900


class Driver:
    def __init__(self, folder: Path) -> None:
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from workbench import places
        from workbench.ui.app import start

        places.settings_file = lambda: folder.parent / "settings.json"
        self.application = QApplication([])
        self.window = start(folder)
        self.window.resize(1280, 720)
        self.window.activateWindow()
        assert self.window.view
        self.view, self.state = self.window.view, self.window.state
        self.gaps: dict[str, list[float]] = {}
        self.activity = "start"
        self._beat = time.perf_counter()
        self._pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._note_beat)
        self._pulse.start()

    def _note_beat(self) -> None:
        now = time.perf_counter()
        self.gaps.setdefault(self.activity, []).append(now - self._beat)
        self._beat = now

    def wait(self, condition: Callable[[], object]) -> None:
        from PySide6.QtCore import QEvent, QEventLoop

        deadline = time.perf_counter() + PATIENCE
        self.application.processEvents()
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError(self.activity)
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()
        self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def rest(self, seconds: float = 0.1) -> None:
        from workbench.ui import runner

        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() > end and runner.idle())

    def timed(self, act: Callable[[], object], finished: Callable[[], object]) -> float:
        began = time.perf_counter()
        act()
        self.wait(finished)
        seconds = time.perf_counter() - began
        self.rest()
        return seconds

    def open(self, name: str) -> Any:
        self.activity = f"opening {name}"
        tab = self.window.open_tab(name)
        self.rest(0.3)
        self.activity = name
        return tab

    def words(self, pos: str) -> list[str]:
        """The ten commonest, then others spread over the first 3,000 ranks."""
        headwords = self.view.headwords.headwords
        assert headwords
        lemmas = [
            lemma for lemma in headwords.lemmas[headwords.pos == pos][:3000] if lemma.isalpha()
        ]
        spread = lemmas[10 :: 1 + len(lemmas) // (HEADWORDS - 10)]
        return list(dict.fromkeys([*["be", "have"] * (pos == "verb"), *lemmas[:10], *spread]))

    def headword_times(self, name: str) -> list[float]:
        """Until the table, the evidence and the picture are all there."""
        from workbench.ui.runner import idle

        tab, pos = self.open(name), "noun" if name == "compounds" else "verb"
        return [
            self.timed(partial(self.state.go_to, word, pos), lambda: _is_filled(tab) and idle())
            for word in self.words(pos)
        ]

    def verdict_times(self, name: str) -> list[float]:
        from PySide6.QtTest import QTest

        tab, pos = self.open(name), "noun" if name == "compounds" else "verb"
        times: list[float] = []
        for word in self.words(pos):
            self.state.go_to(word, pos)
            self.rest()
            while len(times) < VERDICTS and (row := tab.table.current_row()) and not row["verdict"]:
                press = partial(QTest.keyClicks, tab.table, "ar"[len(times) % 2])
                times.append(self.timed(press, lambda: not tab.evidence.busy))
                if tab.table.current_row()["item"] == row["item"]:
                    break
            if len(times) == VERDICTS:
                break
        return times

    def search_times(self, queries: Sequence[str]) -> list[float]:
        tab = self.open("concordance")
        return [
            self.timed(
                partial(self.state.open_concordance, query), lambda: not (tab._stale or tab.busy)
            )
            for query in queries
        ]

    def work_during_build(self, texts: Path | None) -> None:
        from workbench.building.request import Request

        self.open("entry")
        self.activity = "build"
        self.state.builder.start(Request([texts]) if texts else Request(sample=True))
        words = self.words("verb")
        while self.state.builder.running:
            words.append(words.pop(0))
            self.state.go_to(words[0], "verb")
            self.rest(1)


def _is_filled(tab: Any) -> bool:
    return not (tab.busy or tab.evidence.busy)


def start_once(folder: Path) -> None:
    driver = Driver(folder)
    tab = driver.view.tabs.tab(driver.view.tabs.name)
    driver.wait(lambda: driver.view.headwords.headwords and _is_filled(tab))
    print(time.time(), flush=True)
    driver.window.close()


def start_times(folder: Path) -> list[float]:
    times = []
    for _ in range(STARTS):
        began = time.time()
        command = [sys.executable, __file__, str(folder), "--start-once"]
        times.append(float(subprocess.check_output(command)) - began)
    return times


def measure(folder: Path, texts: Path | None, build: bool) -> None:
    import numpy as np

    from workbench.keys import KINDS

    def show(what: str, times: Sequence[float], limit: int) -> None:
        figures = (f"{1000 * np.percentile(times, share):,.0f}" for share in (50, 95, 100))
        print(f"| {what} | {len(times):,} | {' | '.join(figures)} | {limit:,} |", flush=True)

    print("| Milliseconds | Runs | Median | 95th percentile | Longest | Limit |")
    print("|---|--:|--:|--:|--:|--:|")
    show("Start to a filled window", start_times(folder), 2000)
    driver = Driver(folder)
    driver.rest(2)
    for name in ("entry", *KINDS):
        show(f"New headword to a filled tab: {name}", driver.headword_times(name), 150)
    for name in ("entry", *KINDS):
        show(f"Verdict to the next row's evidence: {name}", driver.verdict_times(name), 50)
    words = driver.words("verb")
    show("Concordance of a lemma", driver.search_times([f'[lemma="{w}"]' for w in words]), 50)
    patterns = [pattern.format(word) for word in words[:10] for pattern in PATTERNS]
    show("Concordance of three tokens", driver.search_times([*patterns, *COMMON_PATTERNS]), 500)
    for name in ("corpus", "lexicon", "evaluation"):
        driver.open(name)
    del driver.gaps["start"]
    worst = max(driver.gaps, key=lambda activity: max(driver.gaps[activity]))
    gaps = [gap for each in driver.gaps.values() for gap in each]
    show(f"Freeze (the longest: {worst})", gaps, 100)
    if build:
        driver.work_during_build(texts)
        show("Freeze during a build", driver.gaps["build"], 100)
    driver.window.close()


def _link_or_copy(source: str, target: str) -> None:
    """Arrays are never changed in place, so the copy may share them."""
    try:
        if not source.endswith((".npy", ".npz")):
            raise OSError
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--texts", type=Path, help="what to add in the build; default: the sample")
    parser.add_argument("--no-build", action="store_true")
    parser.add_argument("--start-once", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.start_once:
        start_once(options.project)
        return
    with tempfile.TemporaryDirectory(dir=options.project.absolute().parent) as scratch:
        folder = Path(scratch, "project")
        shutil.copytree(options.project, folder, copy_function=_link_or_copy)
        measure(folder, options.texts, not options.no_build)


if __name__ == "__main__":
    main()
