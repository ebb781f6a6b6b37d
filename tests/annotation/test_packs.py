import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from workbench.annotation import download, packs
from workbench.errors import WorkbenchError

FOLDER = "es_core_news_md-3.8.0"


def make_model(folder, labels=("ROOT", "nsubj", "obj", "obl:arg")):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    (folder / "meta.json").write_text(json.dumps({"lang": "es", "labels": {"parser": labels}}))
    return folder


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "_fetched_packs", lambda: tmp_path / "packs")
    return tmp_path / "packs"


@pytest.fixture
def downloads(store, monkeypatch):
    asked = []

    def download_package(spec, scratch, progress):
        asked.append(spec)
        make_model(scratch / "content/site-packages/es_core_news_md" / FOLDER)
        time.sleep(0.05)
        progress(1.0)
        return scratch / "content"

    monkeypatch.setattr(download, "download_package", download_package)
    return asked


def test_two_fetches_at_once_download_once(store, downloads):
    assert packs.installed_pack("es") is None
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(packs.fetch_pack, ["es", "es"])) == [store / FOLDER] * 2
    assert packs.installed_pack("es") == store / FOLDER
    assert downloads == ["spacy-model-es_core_news_md ==3.8.0"]


def test_a_cancelled_fetch_leaves_nothing(store, downloads):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        packs.fetch_pack("es", cancel)
    assert not any(path.is_dir() for path in store.iterdir())


def test_a_half_deleted_pack_is_fetched_again(downloads):
    (packs.fetch_pack("es") / "config.cfg").unlink()
    assert (packs.fetch_pack("es") / "config.cfg").exists()


def test_without_the_channel_the_message_names_the_model_option(store, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "CHANNEL", (tmp_path / "absent").as_uri())
    with pytest.raises(WorkbenchError, match=r"Spanish.*internet.*--model"):
        packs.fetch_pack("es")


def test_a_pack_in_the_bundle_is_found(store, tmp_path, monkeypatch):
    folder = make_model(tmp_path / "bundle" / packs.BUNDLED_PACKS / FOLDER)
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path / "bundle"), raising=False)
    assert packs.fetch_pack("es") == folder


def test_the_offered_packs_are_described():
    assert all(packs.describe_pack(language).size > 10**7 for language in packs.LANGUAGES)
    assert "no commercial use" in packs.describe_pack("it").licence
    with pytest.raises(WorkbenchError, match="CoNLL-U"):
        packs.describe_pack("de")


def test_a_model_is_found_in_its_folder_or_its_package(tmp_path, english):
    folder = make_model(tmp_path / "package" / FOLDER).resolve()
    (folder.parent / "meta.json").write_text("{}")
    assert packs.model_folder(folder) == packs.model_folder(folder.parent) == folder
    assert packs.model_language(folder) == "es"
    assert packs.model_language(packs.model_folder(english)) == "en"


def test_unusable_folders_are_refused(tmp_path):
    with pytest.raises(WorkbenchError, match="not a spaCy model folder"):
        packs.model_folder(tmp_path / "absent")
    with pytest.raises(WorkbenchError, match="CoNLL-U"):
        packs.model_folder(make_model(tmp_path / "german", ["ROOT", "sb", "oa", "nk", "cc"]))
    (make_model(tmp_path / "cut") / "meta.json").write_text("{")
    with pytest.raises(WorkbenchError, match="damaged"):
        packs.model_folder(tmp_path / "cut")
    with pytest.raises(WorkbenchError, match="several"):
        packs.model_folder(tmp_path)
