"""A worker's side: takes one job at a time, and needs no source, log or judge."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import saq
from saq.types import Context, PartialTimersDict, WorkerInfo

from engine.errors import ExamcheckError, SetupError
from engine.features.version import provenance
from engine.job import warming_job
from engine.methods import Examiner
from engine.models.neural import Networks
from engine.settings import Settings
from engine.workers import server
from engine.workers.messages import Failure, JobReply, JobRequest, refusal

BEAT_SECONDS = 2

logger = logging.getLogger(__name__)
# SAQ warns at every stop that its tasks were cancelled, which is how a job goes back to the queue.
logging.getLogger("saq").addFilter(lambda record: "shutdown grace period" not in str(record.msg))


class Worker(saq.Worker[Context]):
    def __init__(self, queue: server.Queue, examiner: Examiner) -> None:
        super().__init__(
            queue,
            [(server.TASK, self._examine)],
            concurrency=1,
            timers=PartialTimersDict(schedule=1, abort=1, sweep=BEAT_SECONDS, worker_info=BEAT_SECONDS),
            dequeue_timeout=BEAT_SECONDS,
        )
        self._redis, self._examiner = queue.redis, examiner
        self._thread = ThreadPoolExecutor(1, "examine")

    async def worker_info(self, ttl: int = 0) -> WorkerInfo:
        # SAQ would strike off a busy worker whose beat is one second late.
        return await super().worker_info(server.SILENCE_SECONDS)

    async def _examine(self, context: Context) -> None:
        task = context["job"]
        if not (request := await self._redis.get(server.request_key(task.key))):
            return
        computing = asyncio.wrap_future(self._thread.submit(self._reply, request))
        while not (await asyncio.wait([computing], timeout=BEAT_SECONDS))[0]:
            await task.update()
        key = server.reply_key(task.key)
        async with self._redis.pipeline() as together:
            together.rpush(key, computing.result().model_dump_json())
            together.expire(key, server.LIFETIME_SECONDS)
            await together.execute()

    def _reply(self, message: bytes) -> JobReply:
        try:
            request = JobRequest.model_validate_json(message)
            own = provenance(request.job.statement.code, self._examiner.vectors_folder)
            if own != request.provenance:
                raise refusal(own, request.provenance)
            return JobReply(findings=self._examiner(request.job))
        except ExamcheckError as error:
            return JobReply(failure=Failure.of(error))
        except Exception:
            logger.exception("A job failed.")
            return JobReply(
                failure=Failure.of(SetupError("A worker failed on this check. Its log says why."))
            )


async def work(settings: Settings, on_ready: Callable[[str], None]) -> None:
    """Until SIGINT or SIGTERM. `on_ready` is told the worker's provenance."""
    if not settings.workers.url:
        raise SetupError("A worker needs the setting workers.url: the address of a Redis or Valkey server.")
    examiner = Examiner(Networks(settings.models.threads), settings.models.vectors)
    # SAQ asks again at once after a failure, so the pause here keeps it from spinning in an outage.
    redis = server.client(settings.workers, retry_seconds=BEAT_SECONDS)
    try:
        with server.reaching():
            await redis.ping()  # type: ignore[misc]
        await asyncio.to_thread(lambda: examiner(warming_job(settings.check.judge)))
        english = provenance("en", settings.models.vectors)
        worker = Worker(server.Queue(redis, english), examiner)
        with server.reaching():
            await worker.worker_info()
        on_ready(str(english))
        await worker.start()
    finally:
        await redis.aclose()
