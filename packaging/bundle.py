"""Build the application for people who have no Python, for the system that this runs on.

    python packaging/bundle.py [OUTPUT]

It bundles the workbench that is installed, so run it in a fresh environment after
`pip install ".[bundle]"`. docs/installing.md has the steps. It has been run on Linux only.
"""

import argparse
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from workbench import resources
from workbench.annotation.packs import PACK_VERSION, describe_pack, fetch_pack
from workbench.places import NAME

HERE = Path(__file__).resolve().parent
ICON_FORMAT = {"win32": "ico", "darwin": "icns"}.get(sys.platform, "png")
# Debian's copyright files and Qt's wheels name these licences without holding their text.
COMMON_LICENCES = Path("/usr/share/common-licenses")


class Part(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]


def draw_icon(target: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(resources.FOLDER / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(target)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")


def other_parts() -> Iterator[Part]:
    english, folder = describe_pack("en"), fetch_pack("en")
    yield Part(english.name, PACK_VERSION, english.licence, sorted(folder.glob("LICENSE*")))
    yield Part("WordNet", "3.0", "WordNet 3.0", [resources.FOLDER / "wordnet-LICENSE.txt"])
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    texts = [text for place in places for text in Path(place).glob("LICENSE.txt")]
    yield Part("Python", platform.python_version(), "PSF-2.0", texts)


def python_packages(sources: set[Path]) -> Iterator[Part]:
    """The installed packages of which a file went into the bundle."""
    for package in metadata.distributions():
        files = [Path(str(file.locate())) for file in package.files or []]
        # PyInstaller's boot loader starts the program.
        if not sources.isdisjoint(files) or package.name == "pyinstaller":
            texts = [file for file in files if is_licence(file)]
            yield Part(package.name, package.version, declared_licence(package), texts)


def is_licence(file: Path) -> bool:
    named = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    return (named or "licenses" in file.parts) and file.suffix not in (".py", ".pyc")


def declared_licence(package: metadata.Distribution) -> str:
    fields = package.metadata
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    # The old field may hold a licence's whole text instead of its name.
    names = [name for name in fields.get_all("License", []) if len(name) < 200]
    declared = fields.get_all("License-Expression", []) or names or classifiers
    return ", ".join(name.rpartition(":: ")[2] for name in declared)


def system_libraries(sources: set[Path]) -> Iterator[Part]:
    """The Debian packages from which PyInstaller took libraries."""
    if not shutil.which("dpkg-query"):
        return
    outside = [source for source in sources if not source.is_relative_to(sys.prefix)]
    # Debian may know /usr/lib/x as /lib/x.
    patterns = ["*" + str(file).removeprefix("/usr") for file in outside if ".so" in file.suffixes]
    found = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    for name in {line.partition(":")[0] for line in found.splitlines()}:
        if (text := Path("/usr/share/doc", name, "copyright")).exists():
            yield Part(name, "", "see its copyright file", [text])


def write_licences(parts: list[Part], folder: Path) -> None:
    folder.mkdir()
    lines = [
        "# What this application contains",
        "",
        "| Part | Version | Licence |",
        "|---|---|---|",
    ]
    for part in sorted(parts, key=lambda part: part.name.lower()):
        lines.append(f"| {part.name} | {part.version} | {part.licence} |")
        if part.texts:
            texts = [f"--- {text.name}\n\n".encode() + text.read_bytes() for text in part.texts]
            (folder / f"{part.name}.txt").write_bytes(b"\n\n".join(texts))
    (folder / "README.md").write_text("\n".join([*lines, ""]), encoding="utf-8")
    if COMMON_LICENCES.is_dir():
        shutil.copytree(COMMON_LICENCES, folder / COMMON_LICENCES.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", default=HERE.parent / "dist")
    output = parser.parse_args().output.resolve()
    work, bundle = output / "work", output / NAME
    work.mkdir(parents=True, exist_ok=True)
    icon, listing = work / f"{NAME}.{ICON_FORMAT}", work / "sources.txt"
    draw_icon(icon)
    # From the clone, its packaging/ and workbench/ would hide the installed ones.
    pyinstaller = [sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", "--clean"]
    places = [f"--distpath={output}", f"--workpath={work}"]
    subprocess.check_call([*pyinstaller, *places, HERE / "workbench.spec", "--", icon, listing])

    sources = set(map(Path, listing.read_text(encoding="utf-8").splitlines()))
    parts = [*other_parts(), *python_packages(sources), *system_libraries(sources)]
    write_licences(parts, bundle / "licences")
    if sys.platform == "linux":
        for file in (icon, HERE / f"{NAME}.desktop", HERE / "add-to-menu.sh"):
            shutil.copy(file, bundle)
    print(bundle)


if __name__ == "__main__":
    main()
