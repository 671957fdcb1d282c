import asyncio
import threading

import pytest

from engine import Settings
from engine.article import Article
from engine.errors import SetupError
from engine.inquiry import Inquiry
from engine.job import Finding, Job
from engine.statement import Statement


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
async def inquiry():
    inquiry = Inquiry("sample", Settings())
    inquiry.examiner = Held()
    yield inquiry
    inquiry.examiner.go.set()
    await inquiry.close()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def ask(inquiry, *jobs):
    tasks = [asyncio.create_task(inquiry.examine(each)) for each in jobs]
    await settle()
    return tasks


async def test_only_equal_jobs_under_way_at_once_are_shared(inquiry):
    distinct = [job(), job(text="C."), job(article="C."), job(judge="lwf"), job(code="ja")]
    tasks = await ask(inquiry, *distinct, job(), job())
    inquiry.examiner.go.set()
    assert await asyncio.gather(*tasks) == [[Finding(f"{letter}.")] for letter in "ACAAAAA"]
    assert inquiry.examiner.jobs == distinct
    await inquiry.examine(job())
    assert inquiry.examiner.jobs == [*distinct, job()]


async def test_a_job_is_dropped_only_when_all_its_callers_have_left(inquiry):
    first, second, *unwanted = await ask(inquiry, job(), job(), job("C."), job("C."))
    for task in (first, *unwanted):
        task.cancel()
    await settle()
    inquiry.examiner.go.set()
    assert await second == [Finding("A.")]
    await inquiry.examine(job("D."))
    assert first.cancelled()
    assert inquiry.examiner.jobs == [job(), job("D.")]


async def test_a_failure_reaches_every_caller(inquiry):
    tasks = await ask(inquiry, job("Fails."), job("Fails."))
    inquiry.examiner.go.set()
    assert [str(each) for each in await asyncio.gather(*tasks, return_exceptions=True)] == ["No model."] * 2
    assert len(inquiry.examiner.jobs) == 1
