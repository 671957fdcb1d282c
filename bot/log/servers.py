"""What each Discord server has chosen."""

from dataclasses import dataclass

from bot.log.database import Repository
from engine.verdict import LanguageCode


@dataclass(frozen=True)
class Server:
    language: LanguageCode | None = None
    reviewer_role: int | None = None


class ServerRepository(Repository):
    async def get(self, server: int | None) -> Server:
        found = await self._database.run(
            "SELECT language, reviewer_role FROM servers WHERE id = ?", (server,)
        )
        return Server(*found[0]) if found else Server()

    async def set_language(self, server: int, language: LanguageCode | None) -> None:
        await self._set(server, "language", language)

    async def set_reviewer_role(self, server: int, role: int | None) -> None:
        await self._set(server, "reviewer_role", role)

    async def joined(self, server: int, application: int) -> None:
        await self._set(server, "application", application)

    async def of(self, application: int) -> set[int]:
        found = await self._database.run("SELECT id FROM servers WHERE application = ?", (application,))
        return {server for (server,) in found}

    async def _set(self, server: int, column: str, value: object) -> None:
        await self._database.run(
            f"INSERT INTO servers (id, {column}) VALUES (?, ?)"
            f" ON CONFLICT DO UPDATE SET {column} = excluded.{column}"
            f" WHERE {column} IS NOT excluded.{column}",
            (server, value),
        )
