import os
import shutil
from pathlib import Path

import pytest

from workbench.annotation.annotator import annotate
from workbench.annotation.packs import fetch_pack, installed_pack
from workbench.corpus.store import Corpus
from workbench.project import Project
from workbench.reading.document import Document
from workbench.reading.sample import read_sample

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_addoption(parser):
    parser.addoption("--schemas", type=Path, help="folder with the export formats' schemas")
    parser.addoption("--kills", type=int, default=6, help="how often to kill a working process")


@pytest.fixture(scope="session")
def schemas(request):
    return request.config.getoption("--schemas") or pytest.skip("needs --schemas")


@pytest.fixture(scope="session")
def english():
    """The folder of the English pack."""
    return installed_pack("en") or fetch_pack("en", lambda share: None)


@pytest.fixture(scope="session")
def corpus_of(english):
    """Parse texts, each a document with a paragraph a line, into a corpus in memory."""

    def parse(*texts, metadata=()):
        documents = [Document("", paragraphs=text.strip().splitlines()) for text in texts]
        return Corpus.of(annotate(documents, english), metadata=metadata)

    return parse


@pytest.fixture(scope="session")
def model_of():
    """Make a model over a corpus, with its tables in memory."""

    def make(model_class, corpus):
        tables = {}

        def load(table):
            if table not in tables:
                needs = [load(need) for need in table.needs]
                tables[table] = table.compute(corpus, *needs, *table.arguments)
            return tables[table]

        return model_class(corpus, load)

    return make


@pytest.fixture(scope="session")
def speeches(tmp_path_factory):
    """Twelve text files of the sample corpus, the latest, in sub-folders by party."""
    folder = tmp_path_factory.mktemp("texts") / "speeches"
    for speech in sorted(read_sample(), key=lambda speech: speech.metadata["year"])[-12:]:
        path = folder / speech.metadata["party"] / f"{speech.metadata['year']}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(speech.paragraphs), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def built_folder(tmp_path_factory, speeches, english):
    """A project of the speeches. Tests change only copies of it."""
    folder = tmp_path_factory.mktemp("built") / "project"
    with Project.create(folder) as project:
        project.build([speeches], jobs=2)
    return folder


@pytest.fixture
def folder(built_folder, tmp_path):
    return shutil.copytree(built_folder, tmp_path / "project")
