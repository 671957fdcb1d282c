"""The checks themselves."""

import sqlite3
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

import aiosqlite
from pydantic import ConfigDict, TypeAdapter

from bot.log.claims import claim_key, claims
from bot.log.database import Database, LogError, Parameters, Repository
from bot.log.erase import DAY
from bot.log.records import Asker, Authority, Check, InputKind, Person, ReplyMessage, Settlement
from engine.verdict import Answer, Essay, Label, Result, ShortAnswer, Verdict

RESULT: TypeAdapter[Result] = TypeAdapter(Result, config=ConfigDict(ser_json_inf_nan="constants"))
SELECT = """
    SELECT checks.*, labels.label AS settled_label, authority, channel, message, locale FROM checks
    LEFT JOIN labels ON labels.check_id = (SELECT settled_check FROM standing WHERE check_id = checks.id)
    LEFT JOIN replies ON replies.check_id = checks.id
"""
OWN = "person = :person AND (:server IS NULL OR server = :server)"
"""What is one person's: in a server, only what was made there."""
PAGE = "ORDER BY id DESC LIMIT :limit OFFSET :offset"
RECENT = 1000
"""Latency is that of this many latest checks."""


@dataclass(frozen=True)
class Statistics:
    checks: int
    last_day: int
    median_seconds: float
    slow_seconds: float
    """The 95th percentile."""
    votes: int
    agreeing_votes: int


class CheckRepository(Repository):
    async def add(self, result: Result, kind: InputKind, asker: Asker) -> int:
        asked = {"created": time.time(), "provenance": kind, **asdict(asker)}
        async with self._database.transaction() as connection:
            check_id = await _insert(connection, result, asked)
            for sentence in claims(result) if isinstance(result, Essay) else ():
                await _insert(connection, sentence, asked, essay=check_id)
        return check_id

    async def add_reply(self, check_id: int, reply: ReplyMessage) -> None:
        await self._database.run(
            "INSERT INTO replies (check_id, channel, message, locale)"
            " SELECT id, ?, ?, ? FROM checks WHERE id = ?",
            (reply.channel, reply.message, reply.locale, check_id),
        )

    async def send_for_review(self, check_id: int) -> None:
        await self._database.run("UPDATE checks SET sent = 1 WHERE id = ?", (check_id,))

    async def get(self, check_id: int) -> Check | None:
        # As text, since a typed id may be too large for SQLite's integers.
        return await select_one(self._database, "WHERE id = ?", (str(check_id),))

    async def require(self, check_id: int) -> Check:
        if check := await self.get(check_id):
            return check
        raise LogError("There is no check {id}. It may have been deleted.", id=check_id)

    async def shown_in(self, message: int) -> Check | None:
        return await select_one(self._database, "WHERE message = ?", (message,))

    async def history(self, asker: Asker, limit: int, offset: int = 0) -> list[Check]:
        """One person's checks, newest first: in a server, only those made there."""
        # The page is chosen from the index alone, or every check's label would be looked up for each page.
        return await select(
            self._database,
            f"WHERE id IN (SELECT id FROM checks WHERE {OWN} AND essay IS NULL {PAGE}) ORDER BY id DESC",
            {"person": asker.person, "server": asker.server, "limit": limit, "offset": offset},
        )

    async def stale(self) -> dict[int, int]:
        """The checks whose replies need an edit, newest first, each with its count of changes."""
        found = await self._database.run("SELECT check_id, stale FROM replies WHERE stale")
        return dict(sorted(map(tuple, found), reverse=True))

    async def edited(self, check_id: int, changes: int) -> None:
        """A change that came during the edit still awaits one."""
        await self._database.run(
            "UPDATE replies SET stale = 0 WHERE check_id = ? AND stale = ?", (check_id, changes)
        )

    async def statistics(self, *, server: int | None = None, person: Person | None = None) -> Statistics:
        whose = "server = :server" if server else "checks.person = :person" if person else "true"
        values = {"server": server, "person": person, "since": time.time() - DAY}
        made = f"FROM checks WHERE {whose} AND essay IS NULL"
        ((checks, last_day),) = await self._database.run(
            f"SELECT count(*), count(*) FILTER (WHERE created > :since) {made}", values
        )
        ((votes, agreeing),) = await self._database.run(
            "SELECT count(*), count(*) FILTER (WHERE votes.label = checks.label)"
            f" FROM votes JOIN checks ON id = check_id WHERE {whose}",
            values,
        )
        recent = await self._database.run(
            f"SELECT seconds {made} ORDER BY created DESC LIMIT {RECENT}", values
        )
        times = sorted(seconds for (seconds,) in recent) or [0.0]
        return Statistics(
            checks, last_day, times[len(times) // 2], times[len(times) * 95 // 100], votes, agreeing
        )


async def select(database: Database, where: str, parameters: Parameters) -> list[Check]:
    return [await _check(database, row) for row in await database.run(SELECT + where, parameters)]


async def select_one(database: Database, where: str, parameters: Parameters) -> Check | None:
    return next(iter(await select(database, where, parameters)), None)


async def _insert(
    connection: aiosqlite.Connection, result: Result, asked: Mapping[str, object], essay: int | None = None
) -> int:
    claim, capitals = claim_key(_subject(result))
    columns = {
        **asked,
        "essay": essay,
        "claim": claim,
        "capitals": capitals,
        "label": result.label if isinstance(result, Verdict) else None,
        "sure": isinstance(result, Answer | ShortAnswer) and result.sure,
        "judge": result.judge,
        "confidence": 0 if isinstance(result, Essay) else result.confidence,
        "seconds": result.seconds,
        "result": RESULT.dump_json(result).decode(),
    }
    ((check_id,),) = await connection.execute_fetchall(
        f"INSERT INTO checks ({', '.join(columns)}) VALUES (:{', :'.join(columns)}) RETURNING id", columns
    )
    return int(check_id)


def _subject(result: Result) -> str:
    """Many questions are "Which is true?", so their options count too."""
    if isinstance(result, Verdict):
        return result.statement
    if isinstance(result, Answer):
        return "\n".join((result.question, *result.options))
    return result.text if isinstance(result, Essay) else result.question


async def _check(database: Database, row: sqlite3.Row) -> Check:
    settled, result = row["settled_label"], RESULT.validate_json(row["result"])
    is_essay = isinstance(result, Essay)
    return Check(
        id=row["id"],
        created=datetime.fromtimestamp(row["created"], UTC),
        kind=InputKind(row["provenance"]),
        asker=Asker(row["person"], row["server"], bool(row["private"])),
        result=result,
        sent=bool(row["sent"]),
        settlement=Settlement(Label(settled), Authority(row["authority"])) if settled else None,
        reply=ReplyMessage(row["channel"], row["message"], row["locale"]) if row["message"] else None,
        sentences=tuple(
            await select(database, "WHERE essay = ? ORDER BY id", (row["id"],)) if is_essay else ()
        ),
    )
