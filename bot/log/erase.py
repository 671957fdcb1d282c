"""Deleting. A check takes its votes, training row and quiz questions with it. A reviewer's label stays."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from bot.log.database import LogError, Repository
from bot.log.records import Person
from bot.log.votes import recount

DAY = 24 * 60 * 60
OWNED = ("quizzes", "sheets", "checks")
"""The tables whose rows have a person, a server and a time."""


class ErasureRepository(Repository):
    async def person(self, person: Person, quorum: int) -> tuple[int, int]:
        """How many checks and votes were deleted."""
        async with self._erasing() as connection:
            unvote = "DELETE FROM votes WHERE person = ? RETURNING check_id"
            voted_on = list(await connection.execute_fetchall(unvote, (person,)))
            # Apart from their essays, so that each essay counts once.
            await connection.execute("DELETE FROM checks WHERE person = ? AND essay IS NOT NULL", (person,))
            deleted = {
                table: await connection.execute(f"DELETE FROM {table} WHERE person = ?", (person,))
                for table in OWNED
            }
            await connection.execute("UPDATE labels SET reviewer = NULL WHERE reviewer = ?", (person,))
            for (check_id,) in voted_on:
                await recount(connection, check_id, quorum)
        return deleted["checks"].rowcount, len(voted_on)

    async def server(self, server: int) -> None:
        async with self._erasing() as connection:
            for table in (*OWNED, "labels"):
                await connection.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
            await connection.execute("DELETE FROM servers WHERE id = ?", (server,))

    async def older_than(self, days: int) -> None:
        """Something expires every minute, so the log is rewritten for this only once a day."""
        async with self._erasing(within=DAY) as connection:
            for table in OWNED:
                await connection.execute(
                    f"DELETE FROM {table} WHERE created < ?", (time.time() - days * DAY,)
                )

    async def scrub(self) -> None:
        """Removes the copies of what was deleted from the files, if that is due. Fails while any is left."""
        ((due, last),) = await self._database.run("SELECT min(due), max(id) FROM erasures")
        if due is None or due > time.time():
            return
        await self._empty_write_ahead_log()
        # secure_delete misses the copy that a row leaves behind when it is moved to another page.
        await self._database.vacuum()
        await self._empty_write_ahead_log()
        await self._database.run("DELETE FROM erasures WHERE id <= ?", (last,))

    @asynccontextmanager
    async def _erasing(self, within: float = 0) -> AsyncIterator[aiosqlite.Connection]:
        """The need to scrub is committed with the deletion, so that it outlasts a failure or a restart."""
        async with self._database.transaction() as connection:
            before = connection.total_changes
            yield connection
            if deleted := connection.total_changes > before:
                await connection.execute("INSERT INTO erasures (due) VALUES (?)", (time.time() + within,))
        try:
            if deleted and within:
                await self._empty_write_ahead_log()
            await self.scrub()
        except LogError as error:
            raise LogError(
                "The data is out of the bot's records, but a copy is still in its files. The bot tries again "
                "every minute, and /forget reports success once it is gone. {cause}",
                cause=error,
            ) from error

    async def _empty_write_ahead_log(self) -> None:
        ((busy, _, _),) = await self._database.run("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise LogError("Another program is reading the log.")
