"""The bot's side: hands a job to whichever worker is free, and waits for its findings."""

import asyncio
import time
from contextlib import suppress
from uuid import uuid4

from redis import RedisError
from saq.job import UNSUCCESSFUL_TERMINAL_STATUSES

from engine.errors import SetupError
from engine.features.version import provenance
from engine.job import Finding, Job
from engine.settings import Settings
from engine.workers import server
from engine.workers.messages import JobReply, JobRequest, refusal

ATTEMPTS = 3
"""A job that kills its worker must not go on to kill them all."""
RESTART_SECONDS = 20
"""How long a job under way waits for a worker to come back, when none is left."""


class Dispatcher:
    def __init__(self, settings: Settings) -> None:
        self._redis = server.client(settings.workers, retry_seconds=0)
        self._vectors = settings.models.vectors

    async def examine(self, job: Job) -> list[Finding]:
        expected = await asyncio.to_thread(provenance, job.statement.code, self._vectors)
        with server.reaching():
            queue = await self._served_queue()
            reply = await self._ask(queue, JobRequest(job=job, provenance=expected))
        if reply.failure:
            raise reply.failure.error()
        return reply.findings

    async def workers(self) -> int:
        """How many would take a job. Where none would, it raises what a check would."""
        with server.reaching():
            return await (await self._served_queue()).workers()

    async def close(self) -> None:
        await self._redis.aclose()

    async def _served_queue(self) -> server.Queue:
        english = await asyncio.to_thread(provenance, "en", self._vectors)
        queue = server.Queue(self._redis, english)
        if not await queue.workers():
            other = await queue.other_provenance()
            raise refusal(other, english) if other else _no_worker()
        return queue

    async def _ask(self, queue: server.Queue, request: JobRequest) -> JobReply:
        ticket = uuid4().hex
        try:
            await self._redis.set(
                server.request_key(ticket), request.model_dump_json(), ex=server.LIFETIME_SECONDS
            )
            await queue.enqueue(
                server.TASK,
                key=ticket,
                retries=ATTEMPTS,
                heartbeat=server.SILENCE_SECONDS,
                timeout=server.LIFETIME_SECONDS,
                ttl=server.LIFETIME_SECONDS,
            )
            return await self._reply(queue, ticket)
        finally:
            # This also withdraws a job that no worker has begun.
            with suppress(RedisError):
                await self._redis.delete(server.request_key(ticket), server.reply_key(ticket))

    async def _reply(self, queue: server.Queue, ticket: str) -> JobReply:
        asked = served = time.monotonic()
        key = server.reply_key(ticket)
        while not (popped := await self._redis.blpop([key], timeout=1)):  # type: ignore[misc]
            now = time.monotonic()
            if await queue.workers():
                served = now
            elif now - served > RESTART_SECONDS:
                raise _no_worker()
            task = await queue.job(ticket)
            lost = not task or (task.status in UNSUCCESSFUL_TERMINAL_STATUSES and not task.retryable)
            if lost or now - asked > server.LIFETIME_SECONDS:
                raise SetupError("The workers did not finish this check. Try again in a moment.")
        return JobReply.model_validate_json(popped[1])


def _no_worker() -> SetupError:
    return SetupError("No worker is running, so nothing can be checked. Start one with: examcheck worker")
