import socket
import subprocess
import time
from contextlib import suppress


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
        raise RuntimeError("redis-server did not start.")

    def stop(self):
        self.redis.close()
        self.process.kill()
        self.process.wait()

    def holding(self, text):
        """The keys whose values hold this text."""
        read = {b"string": self.redis.get, b"list": lambda key: self.redis.lrange(key, 0, -1)}
        keys = self.redis.keys()
        return [key for key in keys if text in str(read.get(self.redis.type(key), str)(key))]
