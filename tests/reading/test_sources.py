import gzip
import random

import pytest

from benchmarks.writers import TEXT_WRITERS, TOKEN_WRITERS, zipped
from workbench.errors import WorkbenchError
from workbench.reading import archives
from workbench.reading.document import Document, Skipped
from workbench.reading.sample import SAMPLE
from workbench.reading.sources import (
    ReadOptions,
    SourceFile,
    find_files,
    guess_language,
    preview,
    read_file,
)

FRENCH = "Le chat de la voisine dort dans le jardin, et il ne se réveille pas pour les visiteurs."
RUSSIAN = "Кошка соседки спит в саду и не просыпается, когда к ней приходят гости из города."


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.mark.parametrize("name", TEXT_WRITERS)
def test_every_format_gives_the_same_text_however_it_is_packed(read, prose, name):
    content = as_bytes(TEXT_WRITERS[name](prose))
    for reading in (
        read(name.upper(), content, language="en"),
        read(f"{name}.gz", gzip.compress(content)),
        read("all.zip", zipped({name: content})),
    ):
        assert reading.paragraphs == prose
        assert not reading.skipped


@pytest.mark.parametrize("name", TOKEN_WRITERS)
def test_every_token_format_gives_the_same_words(read, prose, name):
    content = TOKEN_WRITERS[name](prose).replace("'", "’").replace("&#x27;", "’")
    reading = read(name, content.replace("\n", "\r\n").encode("utf-16"))
    assert reading.column("word") == " ".join(prose).split()


@pytest.mark.parametrize("name", [*TEXT_WRITERS, *TOKEN_WRITERS])
def test_damage_is_reported_and_never_raised(read, prose, name):
    content = as_bytes((TEXT_WRITERS | TOKEN_WRITERS)[name](prose))
    chance = random.Random(0)
    for _ in range(10):
        at = chance.randrange(len(content))
        damaged = content[:at] + chance.choice([b"", chance.randbytes(3) + content[at + 3 :]])
        reading = read(name, damaged)
        assert reading.documents or reading.skipped


def test_folders_give_names_and_metadata_without_litter(saved, tmp_path):
    litter = [".DS_Store", "._a.txt", "~$a.docx", "Thumbs.db", "__MACOSX/a.txt", ".git/HEAD"]
    project = ["mine/workbench-project.json", "mine/notes.txt"]
    for name in ["b.txt", "news/1990/a.txt", *litter, *project]:
        saved(f"texts/{name}", "Hello.")
    found = find_files([tmp_path / "texts", tmp_path / "texts" / "b.txt"])
    assert [source.name for source in found] == ["texts/b.txt", "texts/news/1990/a.txt"]
    assert list(read_file(found[1], ReadOptions())) == [
        Document("a", {"folder": "news", "folder 2": "1990"}, ["Hello."])
    ]


def test_links_do_not_lead_out_of_a_folder(saved, tmp_path):
    folder, private = saved("texts/a.txt", "Hello.").parent, saved("private/b.txt", "Private.")
    try:
        for name, target in {"file": private, "folder": private.parent, "loop": folder}.items():
            (folder / name).symlink_to(target)
    except OSError:
        pytest.skip("This account may not make links.")
    assert [source.name for source in find_files([folder])] == ["texts/a.txt"]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(WorkbenchError, match="nowhere does not exist"):
        find_files([tmp_path / "nowhere"])


def test_a_mac_zip_reads_like_its_folder_and_survives_a_bad_member(read):
    members = {
        "texts/news/a.txt": "Hello.",
        "texts/b.txt": bytes(range(256)),
        "texts/.DS_Store": b"\0\1",
        "__MACOSX/texts/._a.txt": b"\0\5",
    }
    reading = read("texts.zip", zipped(members))
    assert reading.documents == [Document("a", {"folder": "news"}, ["Hello."])]
    assert [skipped.file for skipped in reading.skipped] == ["texts.zip/texts/b.txt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", random.Random(0).randbytes(3000), "binary"),
        ("a.txt", "", "empty"),
        ("a.txt", " \n", "no text"),
        ("a.txt", "12.5 " * 9000, "almost no words"),
        ("a.txt.gz", gzip.compress(b"Some words. " * 99)[:-15], "cut off"),
        ("a.zip", zipped({"a.txt": "Some words."})[:-30], "cut off"),
        ("a.pdf", "%PDF-1.4\n1 0 obj", "damaged"),
        ("a.docx", "Some words.", "no DOCX"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "save it as DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_files_are_named_with_the_cause(read, name, content, cause):
    assert cause in read(name, content).reason


def test_archives_that_expand_past_the_limit_give_nothing(read, monkeypatch):
    monkeypatch.setattr(archives, "FREE_EXPANSION", 2_000_000)
    content = b'{"text": "Again and again."}\n' * 200_000
    assert "limit" in read("a.jsonl.gz", gzip.compress(content)).reason
    assert "limit" in read("a.zip", zipped({"a.jsonl": content})).reason


@pytest.mark.parametrize(("text", "code"), [(FRENCH, "fr"), (RUSSIAN, "ru")])
def test_foreign_text_is_named(read, text, code):
    assert "project's language is English" in read("a.txt", text, language="en").reason
    assert guess_language(read("a.txt", text, language=code).documents[0]) == code


def test_text_in_another_code_page_is_named_with_the_cure(read):
    assert "UTF-8" in read("a.txt", RUSSIAN.encode("cp1251"), language="en").reason


def test_foreign_rows_are_left_out_and_doubtful_ones_kept(read, prose):
    kept = [*prose, "OK", "Smith, Jones, Patel, Nguyen, Garcia, Okafor, Kowalski, Rossi, Meyer"]
    reading = read("a.jsonl", TEXT_WRITERS["a.jsonl"]([*kept, FRENCH]), language="en")
    assert reading.paragraphs == kept
    assert "French" in reading.skipped[0].reason


def test_short_rows_go_with_their_file(read):
    content = TEXT_WRITERS["a.jsonl"](["Il fait beau.", "Je ne sais pas.", "Elle est là."] * 5)
    assert "French" in read("a.jsonl", content, language="en").reason


def test_preview_gives_the_start_or_the_reason(saved, prose):
    def previewed(name, content):
        return preview(SourceFile(saved(name, content), name), ReadOptions())

    text = previewed("a.txt", "\n\n".join(prose * 2000))
    assert text.startswith(f"{prose[0]}\n\n{prose[1]}")
    assert len(text) < 4000
    assert previewed("b.txt", "It_PRP rained_VBD ._.") == "It rained."
    assert isinstance(previewed("c.txt", bytes(range(256))), Skipped)


def test_the_sample_has_year_and_party():
    speeches = list(read_file(SAMPLE, ReadOptions("en")))
    assert len(speeches) > 230
    assert all(speech.metadata["party"] and speech.paragraphs for speech in speeches)
    assert speeches[0].metadata["year"] == "1790"
