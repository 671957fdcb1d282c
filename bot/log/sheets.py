"""Sheets that were checked in Discord, with their reports."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.log.checks import OWN, PAGE, select_one
from bot.log.database import LogError, Repository
from bot.log.records import Asker, Check
from engine.verdict import Label


@dataclass(frozen=True)
class ListedSheet:
    id: int
    name: str
    created: datetime


class SheetRepository(Repository):
    async def add(
        self,
        asker: Asker,
        channel: int | None,
        name: str,
        extension: str,
        report: bytes,
        keys: Mapping[int, Label | None],
    ) -> int:
        """`keys` has the id of each of its checks, with the sheet's own label for it."""
        rows = "FROM json_each(?) AS row JOIN checks ON checks.id = CAST(row.key AS INTEGER)"
        file, keyed = (name, extension, report), json.dumps(keys)
        async with self._database.transaction() as connection:
            ((sheet_id,),) = await connection.execute_fetchall(
                "INSERT INTO sheets (created, person, server, channel, private, name, extension, report)"
                f" SELECT coalesce(min(created), ?), ?, ?, ?, ?, ?, ?, ? {rows} RETURNING id",
                (time.time(), asker.person, asker.server, channel, asker.private, *file, keyed),
            )
            await connection.execute(
                f"INSERT INTO sheet_rows SELECT ?, checks.id, row.value {rows}", (sheet_id, keyed)
            )
        return int(sheet_id)

    async def history(self, asker: Asker, limit: int, offset: int) -> list[ListedSheet]:
        """One person's sheets, newest first: in a server, only those sent there."""
        found = await self._database.run(
            f"SELECT id, name, created FROM sheets WHERE {OWN} {PAGE}",
            {"person": asker.person, "server": asker.server, "limit": limit, "offset": offset},
        )
        return [ListedSheet(number, name, datetime.fromtimestamp(when, UTC)) for number, name, when in found]

    async def report(self, sheet_id: int, asker: Asker) -> tuple[str, bytes]:
        """Its extension and its bytes."""
        await self.require_open(sheet_id, asker, channel=None)
        found = await self._database.run("SELECT extension, report FROM sheets WHERE id = ?", (sheet_id,))
        return found[0]["extension"], found[0]["report"]

    async def first_check(self, sheet_id: int) -> Check | None:
        where = "WHERE id = (SELECT min(check_id) FROM sheet_rows WHERE sheet_id = ?)"
        return await select_one(self._database, where, (sheet_id,))

    async def require_open(self, sheet_id: int, asker: Asker, channel: int | None) -> None:
        """Others may use a public sheet only where it was posted, which may be a channel for staff alone."""
        if not await self._database.run(
            "SELECT 1 FROM sheets WHERE id = :id"
            f" AND (server = :server AND channel = :channel AND NOT private OR {OWN})",
            {"id": str(sheet_id), "person": asker.person, "server": asker.server, "channel": channel},
        ):
            raise LogError("There is no sheet {id} that you can use here. /history lists yours.", id=sheet_id)
