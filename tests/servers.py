"""Real servers and websocket clients on loopback, for tests and benchmarks."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

MOB = [sys.executable, "-m", "mixture_of_bandits"]


def eventually(condition, seconds=30):
    """Wait for something true, and return it. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.02)
    return value


class Server:
    """`mob serve` in a process of its own. Starting it again reuses its port."""

    def __init__(self, *arguments, **popen):
        self.port, self._arguments, self._popen = 0, arguments, popen

    def start(self):
        command = [*MOB, "serve", "--port", str(self.port), *self._arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._popen)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}/"
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        return self

    def health(self):
        return self.http.get("healthz").json()

    def compiled(self):
        eventually(lambda: self.health()["compiled"], seconds=240)
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.http.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Player:
    """A well-behaved page: it acknowledges every frame, and remembers the newest message of each type."""

    def __init__(self, socket):
        self.socket, self.latest, self._id = socket, {}, 0

    def send(self, kind, **fields):
        self._id += 1
        self.socket.send(json.dumps({"type": kind, "id": self._id, **fields}))
        return self._id

    def receive(self, acknowledge=True, timeout=120):
        message = json.loads(self.socket.recv(timeout))
        self.latest[message["type"]] = message
        if acknowledge and message["type"] == "frame":
            with suppress(ConnectionClosed):  # The server's last words may be yet to read.
                self.socket.send(json.dumps({"type": "ack", "seq": message["seq"]}))
        return message

    def until(self, kind, condition=lambda _: True):
        deadline = time.monotonic() + 120
        while (message := self.receive())["type"] != kind or not condition(message):
            assert time.monotonic() < deadline, f"No such {kind} came."
        return message

    def do(self, kind, **fields):
        """Send a command, and return the frame that shows it."""
        number = self.send(kind, **fields)
        return self.until("frame", lambda frame: frame["applied"] >= number)

    def train(self):
        self.do("train")
        return self.until("frame", lambda frame: not frame["running"])

    def export(self, what):
        self.send("export", what=what)
        return self.until("file")["text"]


def open_socket(url, query="", **options):
    return connect(f"{url.replace('http', 'ws', 1)}ws?{query}", proxy=None, max_size=None, **options)


@contextmanager
def playing(url, query="seed=0", **options):
    with open_socket(url, query, **options) as socket:
        player = Player(socket)
        player.until("frame")
        yield player
