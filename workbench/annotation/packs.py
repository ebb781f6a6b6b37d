"""Language packs: spaCy models, fetched from conda-forge or picked as a folder."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from workbench.annotation.schemes import is_spacy_english, is_universal
from workbench.errors import WorkbenchError
from workbench.places import data_folder

PACK_VERSION = "3.8.0"
BUNDLED_PACKS = "packs"
"""The folder of packs inside the application bundle."""


@dataclass(frozen=True)
class PackInfo:
    name: str
    size: int
    """Bytes to download."""
    licence: str


LANGUAGES = {
    "en": "English",
    "nl": "Dutch",
    "fr": "French",
    "it": "Italian",
    "pt": "Portuguese",
    "es": "Spanish",
}
# The licences are those in each model's meta.json. The channel's index says MIT for them all.
_PACKS = {
    "en": PackInfo("en_core_web_sm", 12_733_133, "MIT"),
    "nl": PackInfo("nl_core_news_md", 37_173_374, "CC BY-SA 4.0"),
    "fr": PackInfo("fr_core_news_md", 39_895_842, "LGPL-LR"),
    "it": PackInfo("it_core_news_md", 36_631_476, "CC BY-NC-SA 3.0 (no commercial use)"),
    "pt": PackInfo("pt_core_news_md", 36_806_035, "CC BY-SA 4.0"),
    "es": PackInfo("es_core_news_md", 36_683_496, "GNU GPL 3.0"),
}


def describe_pack(language: str) -> PackInfo:
    """What `fetch_pack` would download. Needs no network."""
    if language not in _PACKS:
        raise WorkbenchError(
            f"There is no language pack for “{language}”: choose one of {', '.join(LANGUAGES)}, "
            "point at a spaCy model folder with --model, or bring text parsed as CoNLL-U."
        )
    return _PACKS[language]


def installed_pack(language: str) -> Path | None:
    """The pack's model folder, if it is in the application bundle or was fetched before."""
    if language not in _PACKS:
        return None
    places = [_fetched_packs()]
    if bundle := getattr(sys, "_MEIPASS", None):
        places.insert(0, Path(bundle, BUNDLED_PACKS))
    return next(filter(_is_model, (place / _folder_name(language) for place in places)), None)


def fetch_pack(language: str, progress: Callable[[float], None] = lambda share: None) -> Path:
    """The pack's model folder, downloaded if need be.

    `progress` gets the share that is done, and may raise to cancel.
    """
    from filelock import FileLock

    from workbench.annotation.download import download_package

    pack = describe_pack(language)
    if installed := installed_pack(language):
        return installed
    target = _fetched_packs() / _folder_name(language)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"), TemporaryDirectory(dir=target.parent) as scratch:
            # Another process may have fetched it while this one waited for the lock.
            if not _is_model(target):
                package = f"spacy-model-{pack.name} =={PACK_VERSION}"
                content = download_package(package, Path(scratch), progress)
                if target.exists():
                    target.rename(Path(scratch, "damaged"))
                (content / "site-packages" / pack.name / target.name).rename(target)
    except OSError as error:
        cause = (
            "could not be downloaded: connect to the internet"
            if isinstance(error, ConnectionError)
            else f"could not be saved in {target.parent} ({error.strerror}): mend that"
        )
        raise WorkbenchError(
            f"The {LANGUAGES[language]} language pack {cause} and try again, or point at a spaCy "
            "model folder, with --model FOLDER or in the window's choice of language."
        ) from error
    return target


def model_folder(path: Path) -> Path:
    """The usable model at `path`, or in the Python package at `path`."""
    inside = sorted(config.parent for config in path.glob("*/config.cfg"))
    models = [path] if _is_model(path) else list(filter(_is_model, inside))
    if len(models) != 1:
        problem = "holds several spaCy models" if models else "is not a spaCy model folder"
        raise WorkbenchError(f"{path} {problem}: pick the folder that holds config.cfg.")
    labels = parser_labels(models[0])
    if not (is_universal(labels) or is_spacy_english(labels)):
        raise WorkbenchError(
            f"The model in {path} does not parse into Universal Dependencies: parse the text "
            "with a tool that does, such as UDPipe or Stanza, and add it as CoNLL-U."
        )
    return models[0].resolve()


def model_language(folder: Path) -> str:
    return str(_meta(folder)["lang"])


def parser_labels(folder: Path) -> list[str]:
    return list(_meta(folder).get("labels", {}).get("parser", []))


def _meta(folder: Path) -> dict[str, Any]:
    try:
        meta: dict[str, Any] = json.loads((folder / "meta.json").read_bytes())
    except (OSError, ValueError) as error:
        raise WorkbenchError(
            f"The model in {folder} is missing or damaged: fetch or copy it again."
        ) from error
    return meta


def _is_model(folder: Path) -> bool:
    return (folder / "config.cfg").is_file() and (folder / "meta.json").is_file()


def _folder_name(language: str) -> str:
    return f"{_PACKS[language].name}-{PACK_VERSION}"


def _fetched_packs() -> Path:
    return data_folder() / "packs"
