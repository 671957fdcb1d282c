import os
import sqlite3
import stat
import sys
from contextlib import closing, suppress

import pytest

from engine.article import Article, Origin
from engine.errors import SourceError
from engine.sources.library import library_in, storage

PAGE = 4096
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")


def note(title, word, lines=1):
    return Article(title, "\n".join(f"The {word} mill ground {n} sacks." for n in range(lines)), Origin.NOTES)


@pytest.fixture
def notes(home, en):
    library = library_in(home, "server-1")
    library.replace("kept", [note("kept.txt", "orley", 200)], en)
    return library


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE marks (mark)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: os.truncate(path, 1),
        lambda path: os.truncate(path, PAGE),
        lambda path: os.truncate(path, path.stat().st_size - PAGE),
        lambda path: os.truncate(path, path.stat().st_size - PAGE // 2),
        lambda path: os.truncate(path, path.stat().st_size - 1),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        lambda path: path.write_bytes(b"x" * PAGE),
        another_database,
        lambda path: (path.unlink(), path.mkdir()),
        lambda path: (path.unlink(), path.symlink_to("unplugged/notes.sqlite")),
    ],
)
async def test_a_damaged_file_is_an_error_and_is_not_written_over(notes, en, damage):
    damage(notes.path)
    with pytest.raises(SourceError, match="Cannot use the library"):
        await notes.notes("orley", en)
    for use in (notes.collections, lambda: notes.replace("new", [], en), lambda: notes.remove("kept")):
        with pytest.raises(SourceError, match="Cannot use the library"):
            use()


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
async def test_no_overwritten_page_silently_changes_what_is_found(notes, en, filler):
    async def found():
        return await notes.notes("orley 77", en), await notes.search("orley", en), notes.collections()

    sound, expected = notes.path.read_bytes(), await found()
    for start in range(0, len(sound), PAGE):
        notes.path.write_bytes(sound[:start] + filler * PAGE + sound[start + PAGE :])
        with suppress(SourceError):
            assert await found() == expected


def test_a_library_can_be_made_again_beside_the_log_of_a_deleted_one(notes, en):
    log = notes.path.with_name(f"{notes.path.name}-wal")
    with storage.reading(notes.path) as db:
        db.execute("SELECT 1 FROM notes")
        notes.replace("more", [note("more.txt", "kell", 200)], en)
        left = log.read_bytes()
    notes.path.unlink()
    log.write_bytes(left)
    notes.replace("new", [note("new.txt", "tamber")], en)
    assert [each.name for each in notes.collections()] == ["new"]


@posix
@pytest.mark.parametrize("loosened", [False, True])
def test_files_and_folders_are_private(notes, home, loosened):
    with closing(sqlite3.connect(notes.path)) as other:
        other.execute("SELECT 1 FROM notes").fetchall()
        paths = [
            notes.path.parent,
            *notes.path.parent.glob("*.sqlite"),
            *notes.path.parent.glob("*-[ws][ah][lm]"),
        ]
        if loosened:
            for path in paths:
                path.chmod(0o755)
            notes.collections()
        assert [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [home, *paths]] == [0] * 5


@pytest.mark.parametrize("replaced", [False, True])
def test_removed_notes_leave_no_word_behind(notes, en, replaced):
    with closing(sqlite3.connect(notes.path)) as idle:
        idle.execute("SELECT 1 FROM notes").fetchall()
        notes.replace("zugzwang", [note("zugzwang.txt", "quokka", 500)], en)
        notes.replace("later", [note("later.txt", "kell", 50)], en)
        if replaced:
            notes.replace("zugzwang", [note("other.txt", "tamber")], en)
        else:
            notes.remove("zugzwang")
        left = b"".join(path.read_bytes() for path in notes.path.parent.iterdir())
    assert (b"uokka" in left, b"zugzwang" in left, b"orley" in left) == (False, replaced, True)


def test_a_reader_that_keeps_removed_notes_in_the_file_is_reported(notes, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0)
    with storage.reading(notes.path) as db:
        db.execute("SELECT 1 FROM notes").fetchall()
        with pytest.raises(SourceError, match="old notes stay in its files"):
            notes.remove("kept")
