import asyncio
import threading

import pytest

from engine import Settings
from engine.article import Article
from engine.errors import SetupError
from engine.job import Finding, Job
from engine.statement import Statement
from engine.workers.executor import Executor


def job(text="A.", article="B.", judge="nak", code="en"):
    return Job(judge, Statement(text, text, (text,), code), (Article("Title", article),))


class Held:
    """An examiner that finishes nothing until it is let go."""

    def __init__(self):
        self.jobs, self.go = [], threading.Event()

    def __call__(self, job):
        self.jobs.append(job)
        self.go.wait()
        if job.statement.text == "Fails.":
            raise SetupError("No model.")
        return [Finding(job.statement.text)]


@pytest.fixture
async def executor():
    executor = Executor(Settings(models={"threads": 1}))
    executor.examiner = Held()
    yield executor
    executor.examiner.go.set()
    await executor.close()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def ask(executor, *jobs):
    tasks = [asyncio.create_task(executor.examine(each)) for each in jobs]
    await settle()
    return tasks


async def test_only_equal_jobs_under_way_at_once_are_shared(executor):
    distinct = [job(), job(text="C."), job(article="C."), job(judge="lwf"), job(code="ja")]
    tasks = await ask(executor, *distinct, job(), job())
    executor.examiner.go.set()
    assert await asyncio.gather(*tasks) == [[Finding(f"{letter}.")] for letter in "ACAAAAA"]
    assert executor.examiner.jobs == distinct
    await executor.examine(job())
    assert executor.examiner.jobs == [*distinct, job()]


async def test_a_job_is_dropped_only_when_all_its_callers_have_left(executor):
    first, second, *unwanted = await ask(executor, job(), job(), job("C."), job("C."))
    for task in (first, *unwanted):
        task.cancel()
    await settle()
    executor.examiner.go.set()
    assert await second == [Finding("A.")]
    await executor.examine(job("D."))
    assert first.cancelled()
    assert executor.examiner.jobs == [job(), job("D.")]


async def test_a_failure_reaches_every_caller(executor):
    tasks = await ask(executor, job("Fails."), job("Fails."))
    executor.examiner.go.set()
    assert [str(each) for each in await asyncio.gather(*tasks, return_exceptions=True)] == ["No model."] * 2
    assert len(executor.examiner.jobs) == 1


async def test_two_jobs_run_side_by_side_and_may_have_half_the_cores_each():
    executor, both = Executor(Settings(models={"threads": 4})), threading.Barrier(2)
    executor.divide_cores()
    assert (executor.examiner.networks.threads, executor.examiner.networks.threads_each) == (4, 2)
    executor.examiner = lambda job: [Finding(str(both.wait(timeout=60)))]
    findings = await asyncio.gather(executor.examine(job("A.")), executor.examine(job("C.")))
    assert {each.clause for (each,) in findings} == {"0", "1"}
    await executor.close()
