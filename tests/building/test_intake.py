from concurrent.futures import ThreadPoolExecutor

import pytest

from workbench.building.intake import add_sources, remove_sources
from workbench.building.language import choose_language
from workbench.building.manifest import Manifest
from workbench.building.request import Stage
from workbench.errors import WorkbenchError
from workbench.reading.sources import ReadOptions, find_files


@pytest.fixture
def manifest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "project" / "corpus").mkdir(parents=True)
    return Manifest(tmp_path / "project")


def write(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def add(manifest, path):
    """Gives the names of the files that had to be read."""
    with ThreadPoolExecutor(1) as pool:
        stage = Stage("Reading", lambda _: None)
        read, _ = add_sources(manifest, find_files([path]), ReadOptions(), True, pool, 1, stage)
    return [source.name for source in read]


def test_a_moved_folder_is_known_again_with_its_changed_and_renamed_files(manifest, tmp_path):
    add(manifest, write(tmp_path / "old/texts", a="One.", b="Two.", c="Three.", d="Four."))
    texts = (tmp_path / "old").rename(tmp_path / "new") / "texts"
    (write(texts, c="Three, revised.") / "d").rename(texts / "e")
    assert add(manifest, texts) == ["texts/c"]
    assert [source.path for source in manifest.sources] == [str(texts / n) for n in "abce"]


def test_another_folder_of_the_same_name_replaces_nothing(manifest, tmp_path):
    add(manifest, write(tmp_path / "2020/texts", licence="Free.", a="One."))
    (tmp_path / "2020").rename(tmp_path / "archived")
    add(manifest, write(tmp_path / "2021/texts", licence="Free.", a="Another one."))
    assert [source.name for source in manifest.sources].count("texts/a") == 2


def test_an_empty_or_ambiguous_name_removes_nothing(manifest, tmp_path):
    for year in ("2020", "2021"):
        add(manifest, write(tmp_path / year, notes=f"In {year}.") / "notes")
    for name, cause in [("", "no name"), ("notes", "Several")]:
        with pytest.raises(WorkbenchError, match=cause):
            remove_sources(manifest, [name])
    remove_sources(manifest, ["2021/../2020/notes"])
    assert [source.path for source in manifest.sources] == [str(tmp_path / "2021/notes")]


@pytest.mark.parametrize(
    ("sentence", "language"),
    [("Der Hund ist nicht mit dem Mann im Garten", "de"), ("Kim gave Sandy a zebra .", "en")],
)
def test_a_treebank_decides_the_language_and_its_readme_does_not(
    manifest, tmp_path, sentence, language
):
    rows = [
        f"{n + 1}\t{word}\t{word}\tX\t_\t_\t{n}\t{'dep' if n else 'root'}\t_\t_\n"
        for n, word in enumerate(sentence.split())
    ]
    treebank = write(tmp_path / "ud", README="This is a treebank.", train=f"{''.join(rows)}\n" * 9)
    assert choose_language(manifest, None, None, find_files([treebank])) == language
