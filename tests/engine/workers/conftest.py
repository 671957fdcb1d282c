import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest

from tests.engine.workers.redis_server import Server


@pytest.fixture
def server(tmp_path, sample_home, monkeypatch):
    pytest.importorskip("saq", reason="The workers extra is not installed.")
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed.")
    server = Server(tmp_path)
    server.start()
    monkeypatch.setenv("EXAMCHECK_WORKERS__URL", server.url)
    monkeypatch.setenv("EXAMCHECK_CHECK__SOURCE", "sample")
    monkeypatch.setenv("EXAMCHECK_CHECK__JUDGE", "nak")
    yield server
    server.stop()


@pytest.fixture
def working(server):
    """Runs a real worker in this process, where the models are loaded already."""
    from engine import Settings
    from engine.workers.worker import work

    @asynccontextmanager
    async def working(**settings):
        ready = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(work(Settings(**settings), ready.set_result))
        for done in (await asyncio.wait([ready, task], return_when=asyncio.FIRST_COMPLETED))[0]:
            done.result()
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    return working
