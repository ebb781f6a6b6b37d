"""The formats by name, and writing a lexicon in one of them."""

from __future__ import annotations

import io
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from workbench.errors import WorkbenchError
from workbench.files import replacing

if TYPE_CHECKING:
    from workbench.export.entry import Lexicon


class Format(NamedTuple):
    title: str
    ending: str
    purpose: str
    writer: str
    """A module of this package and its function, imported on first use."""

    def write(self, lexicon: Lexicon, stream: IO[bytes]) -> None:
        module, function = self.writer.split(".")
        write: Callable[[Lexicon, IO[bytes]], None]
        write = getattr(import_module(f"workbench.export.{module}"), function)
        write(lexicon, stream)

    def text(self, lexicon: Lexicon) -> str:
        stream = io.BytesIO()
        self.write(lexicon, stream)
        return stream.getvalue().decode("utf-8-sig")

    def save(self, lexicon: Lexicon, path: Path) -> None:
        """If this fails, the file that was there is still whole."""
        with replacing(path) as scratch, scratch.open("wb") as stream:
            self.write(lexicon, stream)


ROWS = "One row for each item. Edited verdicts can be imported"
FORMATS = {
    "html": Format("Web page", ".html", "A dictionary to read, search and print", "html.write"),
    "json": Format(
        "JSON", ".json", "For a colleague or a backup: it holds every decision", "json.write"
    ),
    "xlsx": Format("Excel workbook", ".xlsx", ROWS, "xlsx.write"),
    "csv": Format("CSV", ".csv", ROWS, "table.write"),
    "lift": Format("LIFT 0.13", ".lift", "For FieldWorks", "lift.write"),
    "nvh": Format("NVH", ".nvh", "For Lexonomy", "nvh.write"),
    "tei": Format("TEI Lex-0", ".tei.xml", "For publishers and archives", "tei.write"),
    "dmlex": Format("DMLex XML", ".dmlex.xml", "The OASIS standard", "dmlex.write_xml"),
    "dmlex-json": Format("DMLex JSON", ".dmlex.json", "The OASIS standard", "dmlex.write_json"),
    "ttl": Format("OntoLex-Lemon", ".ttl", "Linked data, as Turtle", "ontolex.write"),
}
ALIASES = {"ontolex": "ttl", "turtle": "ttl", "htm": "html"}


def format_name(path: Path, name: str | None) -> str:
    """The format that is named, or else the one with the longest ending that the path has."""
    if name is not None:
        found = name.strip().lower()
        if ALIASES.get(found, found) not in FORMATS:
            raise WorkbenchError(f"There is no format “{name}”: use one of {', '.join(FORMATS)}.")
        return ALIASES.get(found, found)
    endings = {each.ending: name for name, each in FORMATS.items()}
    endings |= {".htm": "html", ".tei": "tei"}
    if fitting := [ending for ending in endings if path.name.lower().endswith(ending)]:
        return endings[max(fitting, key=len)]
    raise WorkbenchError(
        f"The ending of “{path.name}” names no format: use .json, .csv, .xlsx, .html, .lift, .nvh "
        "or .ttl, or give --format tei, dmlex or dmlex-json."
    )
