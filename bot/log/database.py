"""The SQLite file: opening, migrating, transactions, and what its failures mean to a user."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock

from engine.errors import ExamcheckError

MIGRATIONS = Path(__file__).parent / "migrations"
BUSY_SECONDS = 5.0

Parameters = Sequence[object] | Mapping[str, object]


class LogError(ExamcheckError):
    """The log cannot be read or written. What it already holds is safe."""


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Tasks share the connection, and none may see or join another's open transaction.
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        with explained():
            await asyncio.to_thread(migrate, path)
            connection = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            connection.row_factory = sqlite3.Row
            await connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            )
        return cls(connection)

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()

    async def run(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """One statement, committed by the time this returns."""
        async with self._turn:
            with explained():
                return list(await self._connection.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            with explained():
                try:
                    await self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
                    await self._connection.commit()
                except BaseException:
                    await self._connection.rollback()
                    raise


def migrate(path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(scripts):
                raise LogError(
                    "The log {path} has format {found}, and this examcheck reads up to {known}. "
                    "Upgrade examcheck.",
                    path=path,
                    found=version,
                    known=len(scripts),
                )
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts[version:], start=version + 1):
                changes = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN;\n{changes}\nPRAGMA user_version = {number}; COMMIT;")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            raise LogError("Another program has locked the log, so this was not saved. Try again.") from error
        if name == "SQLITE_FULL":
            raise LogError("The disk that holds the log is full, so this was not saved.") from error
        raise LogError("Cannot use the log: {cause}", cause=error) from error
