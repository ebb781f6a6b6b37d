"""Run Lexicon Workbench from a clone, with nothing installed but Python.

    python3 packaging/launch.py demo            build the sample and open it
    python3 packaging/launch.py test [ARG...]   run the tests; the arguments go to pytest
    python3 packaging/launch.py [ARG...]        the `workbench` command

Only the standard library is used here, and only syntax that lets an old Python say that it is old.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)

# What Qt's wheels need of a Linux system, with the Debian packages that hold it.
QT_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


class Environment:
    """The clone's own virtual environment."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._record = self.folder / "installed.txt"

    def install(self, extra: str = "") -> bool:
        """Bring the environment up to date, and tell whether that took an installation."""
        # A moved clone needs installing again too: the environment holds its path.
        content = (self.root / "pyproject.toml").read_bytes() + os.fsencode(self.root)
        version = hashlib.sha256(content).hexdigest()
        record = self._record.read_text().split("\n") if self._record.exists() else []
        if not (record and self.python.exists()):
            self._create()
            record = []
        extras = record[1:] if record[:1] == [version] else []
        if extra in extras:
            return False
        say("Installing what Lexicon Workbench needs. The first time, this takes a few minutes.")
        pip = [str(self.python), "-m", "pip", "install", "--disable-pip-version-check"]
        if not run([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=self.root):
            sys.exit("The installation failed: check the internet connection and try again.")
        # pip compiles every package but an editable one, and Python may be set never to do so.
        run([str(self.python), "-m", "compileall", "-q", "workbench"], cwd=self.root)
        self._record.write_text("\n".join([version, *sorted({"", extra, *extras})]))
        return True

    def _create(self) -> None:
        if not importlib.util.find_spec("ensurepip"):
            # Debian leaves this part of Python out.
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        if not run([sys.executable, "-m", "venv", "--clear", str(self.folder)]):
            sys.exit(f"Python could not make {self.folder}: mend the cause above and try again.")


def provide_qt_libraries() -> None:
    """The command line works without them, so a failure here stops nothing."""
    missing = [name for name in QT_LIBRARIES if not can_load(name)]
    if missing and not install_system_packages([QT_LIBRARIES[name] for name in missing]):
        say(f"The window needs these system libraries, so install them: {', '.join(missing)}.")


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(packages: list[str]) -> bool:
    """Install on Debian or Ubuntu, asking first if that takes sudo."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        say(f"Some system packages are missing: sudo apt-get install {' '.join(packages)}")
        if not (shutil.which("sudo") and agrees("Run that now?")):
            return False
        apt.insert(0, "sudo")
    run([*apt, "update"])
    return run([*apt, "install", "--yes", "--no-install-recommends", *packages])


def agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    say(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(command: list[str], cwd: Path | None = None) -> bool:
    """Run a step of the set-up. Standard output stays free for the workbench's tables."""
    return subprocess.call(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def hand_over(command: list[str]) -> None:
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str], root: Path = ROOT) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Lexicon Workbench needs Python 3.11 or later: get it from python.org.")
    first = arguments[0] if arguments else ""
    environment = Environment(root)
    installed = environment.install("test" if first == "test" else "")
    if sys.platform == "linux" and (installed or first in ("", "demo", "test")):
        provide_qt_libraries()
    if first == "test":
        os.chdir(root)
        hand_over([str(environment.python), "-m", "pytest", *arguments[1:]])
    else:
        # -P: no file in the user's folder may pass for a module.
        hand_over([str(environment.python), "-P", "-m", "workbench", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
