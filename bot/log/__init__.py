"""The SQLite log of checks, votes, settled labels, sheets and quizzes."""

import asyncio
import hmac
import secrets
from pathlib import Path
from typing import Self

from bot.log.checks import CheckRepository
from bot.log.database import Database, LogError, explained, private_lock
from bot.log.erase import ErasureRepository
from bot.log.labels import LabelRepository
from bot.log.quizzes import QuizRepository
from bot.log.records import Asker, Authority, Check, InputKind, Person, Settlement
from bot.log.servers import ServerRepository
from bot.log.sheets import SheetRepository
from bot.log.votes import VoteRepository
from engine.verdict import Result

__all__ = ["Asker", "Authority", "Check", "InputKind", "Log", "LogError", "Person", "Settlement"]

LOG_FILE = "log.sqlite3"
KEY_FILE = "pseudonyms.key"


class Log:
    def __init__(self, home: Path) -> None:
        self.path = home / LOG_FILE

    async def __aenter__(self) -> Self:
        with explained():
            self._key = await asyncio.to_thread(_load_key, self.path.with_name(KEY_FILE))
        self._database = database = await Database.open(self.path)
        self.checks = CheckRepository(database)
        self.votes = VoteRepository(database)
        self.labels = LabelRepository(database)
        self.servers = ServerRepository(database)
        self.sheets = SheetRepository(database)
        self.quizzes = QuizRepository(database)
        self.erase = ErasureRepository(database)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._database.close()

    async def record(
        self, result: Result, kind: InputKind = InputKind.TERMINAL, asker: Asker | None = None
    ) -> int:
        """The new check's id. The check is on disk by the time this returns."""
        return await self.checks.add(result, kind, asker or Asker())

    def person(self, user_id: int) -> Person:
        """User ids reach the log only as keyed hashes, and the key is kept outside it."""
        return Person(hmac.digest(self._key, str(user_id).encode(), "sha256")[:16].hex())


def _load_key(path: Path) -> bytes:
    with private_lock(path):
        if not path.stat().st_size:
            path.write_bytes(secrets.token_bytes(32))
        return path.read_bytes()
