"""Which language a project is in, and which model parses it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from workbench.annotation.annotator import needs_model
from workbench.annotation.packs import LANGUAGES, model_folder, model_language
from workbench.building.manifest import Manifest
from workbench.errors import WorkbenchError
from workbench.files import write_atomically
from workbench.places import data_folder
from workbench.reading.document import Document, ReadOptions, SourceFile
from workbench.reading.sources import guess_language, read_file

UNDETERMINED = "und"
FILES_SAMPLED = 5
RESULTS_SAMPLED = 20


def choose_model(manifest: Manifest, folder: Path | None) -> Path | None:
    """The model folder picked now or earlier; None stands for the language's pack.

    The choice is kept on this machine and not in the project: loading a model runs what its
    configuration names, and a project may have come from anyone.
    """
    memory = data_folder() / "model-folders" / manifest.id
    if folder is not None:
        folder = model_folder(folder)
        if has_text(manifest):
            choose_language(manifest, None, folder, [])
        memory.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(memory, str(folder).encode())
        return folder
    return Path(memory.read_bytes().decode()) if memory.is_file() else None


def choose_language(
    manifest: Manifest, asked: str | None, model: Path | None, files: Sequence[SourceFile]
) -> str:
    asked = _language_code(asked) if asked else None
    if model is not None and model.is_dir():
        if asked not in (None, spoken := model_language(model)):
            raise WorkbenchError(
                f"The model in “{model}” is for “{spoken}”, not “{asked}”: choose another one."
            )
        asked = spoken
    if not has_text(manifest) or manifest.language is None:
        return asked or _guess(files)
    if asked and manifest.language not in (asked, UNDETERMINED):
        raise WorkbenchError(
            f"This project's language is “{manifest.language}”: make a new project for “{asked}”."
        )
    return asked or manifest.language


def has_text(manifest: Manifest) -> bool:
    return any(source.documents for source in manifest.sources)


def _language_code(typed: str) -> str:
    by_name = {name.lower(): code for code, name in LANGUAGES.items()}
    code = re.split("[-_]", by_name.get(typed.strip().lower(), typed.strip().lower()))[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise WorkbenchError(f"“{typed}” is no language code: use one such as en, es or de.")
    return code


def _guess(files: Sequence[SourceFile]) -> str:
    """Parsed text may be in any language. For raw text, another one has to be asked for."""
    votes: Counter[str] = Counter()
    # By size, so that a treebank's README does not outvote it.
    for file in sorted(files, key=lambda file: file.size, reverse=True)[:FILES_SAMPLED]:
        results = islice(read_file(file, ReadOptions()), RESULTS_SAMPLED)
        documents = (result for result in results if isinstance(result, Document))
        if (first := next(documents, None)) is not None:
            # A treebank's first document may be a single sentence.
            guess = None if needs_model(first) else guess_language(first, *documents)
            votes[guess or "en"] += file.size
    return votes.most_common(1)[0][0] if votes else "en"
