"""The library's SQLite file: how it is made, opened, kept private and rid of deleted text."""

import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock

from engine.errors import SourceError
from engine.sources.library.schema import FORMAT, create_tables, version

LOCK_SECONDS = 30
MOST_REWRITTEN_BYTES = 500_000_000
"""Rewriting a larger file would take too long. Its deleted rows are only overwritten where they lie."""

_COMPANIONS = ("-wal", "-shm", "-draft")


def exists(path: Path) -> bool:
    """A link that leads nowhere exists, and a folder that may not be read is an error."""
    with _explained(path):
        return path.is_symlink() or path.exists()


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of the library. A library that does not exist reads as empty, and is not created."""
    if exists(path):
        with _opened(path) as db:
            db.execute("BEGIN")
            yield db
    else:
        with closing(sqlite3.connect(":memory:")) as db:
            create_tables(db)
            yield db


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction: readers see none of it before the end, and an interruption leaves no trace."""
    if not exists(path):
        _create(path)
    with _opened(path) as db:
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
        yield db
        db.execute("COMMIT")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits for as long as another process takes to make or migrate the file."""
    with _explained(path), FileLock(_beside(path, "-lock"), mode=0o600):
        yield


def scrub(path: Path) -> None:
    """Deleted text lingers in the write-ahead log, and in the gaps of pages that it was once moved from."""
    with _opened(path) as db:
        if path.stat().st_size <= MOST_REWRITTEN_BYTES:
            # A full disk must not stop anyone from making room.
            with suppress(sqlite3.OperationalError):
                db.execute("VACUUM")
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise SourceError(
            "The library was changed, but the old notes stay in its files "
            "until another program that is reading it ends."
        )


def delete(path: Path) -> None:
    for suffix in ("", *_COMPANIONS, "-lock"):
        _beside(path, suffix).unlink(missing_ok=True)


def _create(path: Path) -> None:
    """The file appears with its tables, so one without them is known to be damaged."""
    with _explained(path):
        for folder in reversed(path.parents):
            if not folder.is_dir():
                folder.mkdir(mode=0o700, exist_ok=True)
    with locked(path):
        if exists(path):
            return
        # SQLite would play the log of a deleted library into the new one.
        for suffix in _COMPANIONS:
            _beside(path, suffix).unlink(missing_ok=True)
        draft = _beside(path, "-draft")
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; BEGIN")
            create_tables(db)
            db.execute("COMMIT")
            db.execute("PRAGMA journal_mode = WAL")
        draft.replace(path)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with _explained(path):
        # SQLite takes an empty file for a new one.
        if not (size := path.stat().st_size):
            raise _damaged(path)
        _make_private(path)
        address = f"{path.absolute().as_uri()}?mode=rw"
        db = sqlite3.connect(address, timeout=LOCK_SECONDS, isolation_level=None, uri=True)
    with _explained(path, (sqlite3.DatabaseError,)), closing(db):
        db.text_factory = partial(_text, path)
        # It also fills up a last page that was cut short.
        if version(db) < 1 or size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise _damaged(path)
        if version(db) > FORMAT:
            raise SourceError(
                "The library {path} was written by a newer examcheck. Upgrade to read it.", path=path
            )
        yield db


def _text(path: Path, stored: bytes) -> str:
    """The last page of a long text is the only kind that SQLite cannot tell to be damaged."""
    try:
        if not stored.endswith(b"\0\0\0\0"):
            return stored.decode()
    except UnicodeDecodeError:  # `suppress` would cost more than the decoding.
        pass
    raise _damaged(path)


def _make_private(path: Path) -> None:
    for each in (path.parent, path, *(_beside(path, suffix) for suffix in _COMPANIONS)):
        # What is missing, or another user's, stays as it is. So does a folder for all, such as /tmp.
        with suppress(OSError):
            mode = stat.S_IMODE(each.stat().st_mode)
            if mode & 0o077 and not mode & stat.S_ISVTX:
                each.chmod(mode & ~0o077)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def _explained(
    path: Path, kinds: tuple[type[Exception], ...] = (OSError, sqlite3.DatabaseError)
) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_BUSY":
            raise SourceError("Another import is writing to the library. Try again when it ends.") from error
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(path) from error
        raise SourceError("Cannot use the library {path}: {cause}", path=path, cause=error) from error


def _damaged(path: Path) -> SourceError:
    return SourceError(
        "Cannot use the library {path}: it is damaged. Restore a backup, or delete it and import again.",
        path=path,
    )
