import os
from pathlib import Path

import pytest

from workbench.annotation.annotator import annotate
from workbench.annotation.packs import fetch_pack, installed_pack
from workbench.corpus.store import Corpus
from workbench.reading.document import Document

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_addoption(parser):
    parser.addoption("--schemas", type=Path, help="folder with the export formats' schemas")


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
