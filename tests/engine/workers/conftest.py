import asyncio
import shutil
import socket
import subprocess
import time
from contextlib import asynccontextmanager, suppress

import pytest


class Server:
    """A real Redis on loopback, with a password."""

    password = "s3cret-w0rd"

    def __init__(self, folder):
        from redis import Redis

        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"redis://:{self.password}@127.0.0.1:{self.port}/0"
        self.redis = Redis.from_url(self.url)

    def start(self):
        from redis import ConnectionError

        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {self.password}".split()
        self.process = subprocess.Popen(
            ["redis-server", *options, "--save", ""], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        while self.process.poll() is None:
            with suppress(ConnectionError):
                return self.redis.ping()
            time.sleep(0.02)
        return pytest.fail("redis-server did not start.")

    def stop(self):
        self.redis.close()
        self.process.kill()
        self.process.wait()

    def holding(self, text):
        """The keys whose values hold this text."""
        read = {b"string": self.redis.get, b"list": lambda key: self.redis.lrange(key, 0, -1)}
        keys = self.redis.keys()
        return [key for key in keys if text in str(read.get(self.redis.type(key), str)(key))]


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
