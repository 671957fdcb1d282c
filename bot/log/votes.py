"""One vote for each person and check, and the majority that they may make."""

import time
from collections import Counter
from collections.abc import Iterable

import aiosqlite

from bot.log.database import Repository
from bot.log.records import Authority, Person
from engine.verdict import Label

TALLY = "SELECT label FROM votes WHERE check_id = ?"
NEW_LABEL = "INTO labels SELECT id, ?, ?, ?, ?, server, person, claim, capitals FROM subjects WHERE id = ?"


class VoteRepository(Repository):
    """A vote and the label that it settles or unsettles are written together, or not at all."""

    async def cast(self, check_id: int, person: Person, label: Label, quorum: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT OR REPLACE INTO votes SELECT id, ?, ? FROM checks WHERE id = ?",
                (person, label, check_id),
            )
            await recount(connection, check_id, quorum)

    async def withdraw(self, check_id: int, person: Person, label: Label, quorum: int) -> bool:
        """Whether that was the person's vote: taking off an earlier reaction leaves the later one."""
        async with self._database.transaction() as connection:
            deleted = await connection.execute(
                "DELETE FROM votes WHERE check_id = ? AND person = ? AND label = ?", (check_id, person, label)
            )
            await recount(connection, check_id, quorum)
            return deleted.rowcount > 0

    async def clear(self, check_id: int, labels: Iterable[Label], quorum: int) -> None:
        """Withdraws everyone's votes for these labels."""
        async with self._database.transaction() as connection:
            await connection.executemany(
                "DELETE FROM votes WHERE check_id = ? AND label = ?", [(check_id, label) for label in labels]
            )
            await recount(connection, check_id, quorum)

    async def tally(self, check_id: int) -> Counter[Label]:
        return Counter(Label(label) for (label,) in await self._database.run(TALLY, (check_id,)))


def majority(tally: Counter[Label], quorum: int) -> Label | None:
    """The label of at least `quorum` people, and of two thirds of all who voted."""
    clear = (label for label, count in tally.items() if count >= quorum and 3 * count >= 2 * tally.total())
    return next(clear, None)


async def recount(connection: aiosqlite.Connection, check_id: int, quorum: int) -> None:
    """Brings a majority's label into line with the votes. A reviewer's is left alone."""
    tally = Counter(Label(label) for (label,) in await connection.execute_fetchall(TALLY, (check_id,)))
    label = majority(tally, quorum)
    await connection.execute(
        "DELETE FROM labels WHERE check_id = ? AND authority = ? AND label IS NOT ?",
        (check_id, Authority.MAJORITY, label),
    )
    if label:
        await connection.execute(
            f"INSERT OR IGNORE {NEW_LABEL}", (label, Authority.MAJORITY, None, time.time(), check_id)
        )
