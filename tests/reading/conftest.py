import pytest

from workbench.reading.document import Document, Skipped
from workbench.reading.sources import ReadOptions, SourceFile, read_file


class Reading:
    """Everything that one file gave."""

    def __init__(self, results):
        self.documents = [result for result in results if isinstance(result, Document)]
        self.skipped = [result for result in results if isinstance(result, Skipped)]
        self.paragraphs = [text for document in self.documents for text in document.paragraphs]

    def column(self, name):
        runs = [getattr(document.tokens, name) for document in self.documents]
        return [value for run in runs for value in run.tolist()]

    @property
    def reason(self):
        """Why nothing at all was read."""
        assert not self.documents
        (skipped,) = self.skipped
        return skipped.reason


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    def save_and_read(name, content, **options):
        source = SourceFile(saved(name, content), name)
        return Reading(list(read_file(source, ReadOptions(**options))))

    return save_and_read


@pytest.fixture
def prose():
    return [
        "The café on the corner doesn't open until noon, and the owner's naïve dog sleeps in the "
        "office. Nobody in the street has ever seen it awake before the first customer comes.",
        "She said “fine” and left; it was the first time that we had seen her so upset. Mr. Brown "
        "went after her with the bill, which came to £5 for a well-known brand of tea & a bun.",
        "It was rebuilt in a year.",
    ]
