"""Disputes, the labels that settle them, and the training rows made from those."""

import time
from dataclasses import dataclass
from typing import Literal

from bot.log.checks import select, select_one
from bot.log.database import LogError, Repository
from bot.log.records import Authority, Check, Person
from bot.log.votes import NEW_LABEL, recount
from engine.verdict import Label

DISPUTED = """
    WHERE id IN (SELECT check_id FROM votes UNION SELECT id FROM checks WHERE sent)
    AND id NOT IN (SELECT check_id FROM labels WHERE authority = 'reviewer')
    AND (sent OR NOT private AND EXISTS (
        SELECT 1 FROM votes WHERE check_id = checks.id AND votes.label != coalesce(labels.label, checks.label)
    ))
"""
# Only the label that stands teaches, so a statement settled many times in a server counts once.
STANDING = """
    SELECT labels.check_id, reviewer, row FROM labels
    JOIN standing ON standing.check_id = labels.check_id AND settled_check = labels.check_id
    LEFT JOIN training_rows ON training_rows.check_id = labels.check_id
"""


@dataclass(frozen=True)
class SettledLabel:
    check: Check
    reviewer: Person | None
    row: str | None
    """Its training row as JSON, once that has been computed."""


class LabelRepository(Repository):
    async def disputed(self) -> list[Check]:
        """Oldest first. A private check is among them only if its owner sent it."""
        return await select(self._database, DISPUTED + "ORDER BY id", ())

    async def next_disputed(self, server: int | None, after: int = 0) -> Check | None:
        """The next in one server or, given None, among the checks made outside any."""
        where = DISPUTED + "AND checks.server IS ? ORDER BY id <= ?, id LIMIT 1"
        return await select_one(self._database, where, (server, after))

    async def reviewable(self, check_id: int, server: int | Literal["any"] | None = "any") -> Check:
        """The error is the same for every reason, so that it gives nothing away about anyone's check."""
        where = "WHERE id = ? AND (sent OR NOT private) AND checks.id IN (SELECT id FROM subjects)"
        for check in await select(self._database, where, (str(check_id),)):
            if server in ("any", check.asker.server):
                return check
        raise LogError("There is no checked statement {id} that can be reviewed here.", id=check_id)

    async def settle(self, check_id: int, label: Label, reviewer: Person | None) -> None:
        """Replacing a label also deletes the training row that was made from it."""
        await self._database.run(
            f"INSERT OR REPLACE {NEW_LABEL}", (label, Authority.REVIEWER, reviewer, time.time(), check_id)
        )

    async def withdraw(self, check_id: int, quorum: int) -> bool:
        """Deletes every reviewer's label that holds for this check, if any does. The votes count again."""
        async with self._database.transaction() as connection:
            withdrawn = await connection.execute_fetchall(
                "DELETE FROM labels WHERE authority = ?"
                " AND check_id IN (SELECT settled_check FROM reach WHERE check_id = ?) RETURNING check_id",
                (Authority.REVIEWER, check_id),
            )
            for (settled_check,) in withdrawn:
                await recount(connection, settled_check, quorum)
        return bool(withdrawn)

    async def standing(self, check_id: int | None = None) -> list[SettledLabel]:
        """Those whose checks are still there, newest first; with an id, that check's alone."""
        which = "WHERE labels.check_id = :id" if check_id else "ORDER BY settled DESC"
        found = await self._database.run(STANDING + which, {"id": check_id})
        return [
            SettledLabel(check, reviewer, row)
            for settled_check, reviewer, row in found
            for check in await select(self._database, "WHERE id = ?", (settled_check,))
        ]

    async def keep_row(self, check_id: int, label: Label, row: str) -> None:
        """Does nothing if the label was changed or deleted while the row was being computed."""
        await self._database.run(
            "INSERT OR REPLACE INTO training_rows"
            " SELECT id, ? FROM labels JOIN checks ON id = check_id WHERE id = ? AND labels.label = ?",
            (row, check_id, label),
        )
