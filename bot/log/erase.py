"""Deleting. A check takes its votes, label, training row and quiz questions with it."""

import time
from dataclasses import dataclass

from bot.log.database import Database
from bot.log.pseudonyms import Person
from bot.log.votes import recount

DAY = 24 * 60 * 60
OWNED = ("quizzes", "sheets", "checks")
"""The tables whose rows have a person, a server and a time."""


@dataclass(frozen=True)
class Erased:
    checks: int
    votes: int


class Erase:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def person(self, person: Person, quorum: int) -> Erased:
        async with self._database.transaction() as connection:
            voted_on = list(
                await connection.execute_fetchall(
                    "DELETE FROM votes WHERE person = ? RETURNING check_id", (person,)
                )
            )
            deleted = {
                table: await connection.execute(f"DELETE FROM {table} WHERE person = ?", (person,))
                for table in OWNED
            }
            await connection.execute("UPDATE labels SET reviewer = NULL WHERE reviewer = ?", (person,))
            for (check_id,) in voted_on:
                await recount(connection, check_id, quorum)
        await self._scrub()
        return Erased(deleted["checks"].rowcount, len(voted_on))

    async def server(self, server: int) -> None:
        async with self._database.transaction() as connection:
            for table in OWNED:
                await connection.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
            await connection.execute("DELETE FROM servers WHERE id = ?", (server,))
        await self._scrub()

    async def older_than(self, days: int) -> None:
        cutoff = time.time() - days * DAY
        deleted = [
            await self._database.run(f"DELETE FROM {table} WHERE created < ? RETURNING id", (cutoff,))
            for table in OWNED
        ]
        if any(deleted):
            await self._scrub()

    async def _scrub(self) -> None:
        """The write-ahead log would otherwise keep copies of what was deleted."""
        await self._database.run("PRAGMA wal_checkpoint(TRUNCATE)")
