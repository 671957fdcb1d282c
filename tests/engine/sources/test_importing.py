import bz2
import gzip
import json
import lzma
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.article import Article, Origin
from engine.errors import FileError
from engine.sources import dumps
from engine.sources.importing import import_path
from engine.sources.library import library_in
from engine.sources.sample import sample_library
from tests.mediawiki import dump_of

ROW = json.dumps({"title": "Café", "text": "A café serves coffee.\r\n\r\nAnd tea."}, ensure_ascii=False)
DUMP = dump_of(
    {
        "Cold water": "#REDIRECT [[Ice]]",
        "Ice": "{{Infobox matter|melts={{convert|0|C}}}}'''Ice''' floats.",
        "Ice (band)": "Ice may be one of two bands. {{disambiguation}}",
        "Template:Infobox matter": "Not an article.",
    }
).encode()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", f"\n{ROW}\r\n\r\n".encode("utf-8-sig")),
        ("a.jsonl", ROW.encode("utf-16")),
        ("a.json.gz", gzip.compress(ROW.encode())),
        ("a.jsonl.xz", lzma.compress((ROW + "\n" + " " * 1_100_000).encode())),
        ("a.jsonl", ROW.replace("tea.", "tea." + r"\u0000" * 8).encode()),
    ],
    ids=["bom", "utf-16", "gzip", "large", "padded"],
)
def test_json_lines(library, en, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    counts = []
    assert import_path(library, tmp_path / name, en, progress=counts.append).articles == 1
    assert (list(library.texts("en")), counts) == (["A café serves coffee.\nAnd tea."], [1])


@pytest.mark.parametrize(("name", "pack"), [("pages.xml", bytes), ("pages.xml-p1p4.bz2", bz2.compress)])
async def test_a_dump(library, en, tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(DUMP))
    imported = import_path(library, tmp_path / name, en)
    (ice,) = await library.named(["cold water"], en)
    assert (imported.articles, imported.redirects) == (1, 1)
    assert (ice.text, ice.aliases, ice.infobox) == ("Ice floats.", ("Cold water",), (("Melts", "0 °C"),))
    assert (ice.revision, ice.url) == (101, "https://wiki.example/w/index.php?oldid=101")


def test_a_dump_with_history_gives_its_last_revision(library, en, tmp_path):
    later = b"</revision><revision><id>5</id><text>Ice is cold.</text></revision>"
    (tmp_path / "a.xml").write_bytes(dump_of({"Ice": "Ice is hot."}).encode().replace(b"</revision>", later))
    import_path(library, tmp_path / "a.xml", en)
    assert list(library.texts("en")) == ["Ice is cold."]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl", f"{ROW}\n{{oops".encode(), "Line 2 of a.jsonl is not JSON"),
        ("a.jsonl", b'{"statement": "Ice floats."}', 'Line 1 of a.jsonl needs a "title"'),
        ("a.jsonl", b"[" * 100_000, "not JSON"),
        ("a.jsonl", b"", "nothing to import"),
        ("a.xml", DUMP[:-30], "not well-formed"),
        ("a.xml.bz2", bz2.compress(DUMP)[:-30], "Cannot read"),
        ("a.jsonl.xz", b"not xz", "Cannot read"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Give a MediaWiki dump"),
        ("a.tex", b"{\\bf Ice}", "Give a MediaWiki dump"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault_and_changes_nothing(library, en, tmp_path, name, data, cause):
    (tmp_path / "good.xml").write_bytes(DUMP)
    import_path(library, tmp_path / "good.xml", en, "kept")
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FileError, match=cause):
        import_path(library, tmp_path / name, en, "kept")
    assert list(library.texts("en")) == ["Ice floats."]


def test_files_of_one_name_in_two_folders_are_two_collections(library, en, tmp_path):
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.xml").write_bytes(DUMP)
        import_path(library, tmp_path / folder / "a.xml", en)
    assert len(library.collections()) == 2


async def test_the_sample_is_clean_and_apart_from_the_library(sample_home, en):
    sample = sample_library(sample_home)
    apollo = (await sample.search("Apollo 11 landed on the Moon in 1968.", en))[0]
    assert (apollo.title, apollo.origin) == ("Apollo 11", Origin.SAMPLE)
    assert "July 20, 1969" in apollo.text
    assert not [mark for text in sample.texts("en") for mark in ("{{", "[[", "<ref", "&nbsp") if mark in text]
    assert library_in(sample_home).collections() == []


def test_the_sample_is_imported_once_when_asked_for_together(home, monkeypatch):
    reads, read_dump = [], dumps.read_dump

    def first_pages(stream, name):
        reads.append(name)
        return (entry for _, entry in zip(range(3), read_dump(stream, name), strict=False))

    monkeypatch.setattr(dumps, "read_dump", first_pages)
    with ThreadPoolExecutor() as pool:
        sizes = [sample.collections()[0].articles for sample in pool.map(sample_library, [home] * 4)]
    assert (len(reads), sizes) == (1, [1] * 4)


def test_the_sample_is_imported_again_by_a_new_reader(home, monkeypatch):
    for version, text in ((1, "Old."), (1, "Unread."), (2, "New.")):
        monkeypatch.setattr("engine.sources.sample.READER_VERSION", version)
        monkeypatch.setattr(dumps, "read_dump", lambda *_, text=text: [Article("Ice", text)])
        assert list(sample_library(home).texts("en")) == ["Old." if version == 1 else "New."]
