"""Clients and games that go wrong, and the neighbours that must not notice."""

import contextlib
import os
import signal
import socket
import threading

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from mixture_of_bandits.web.app import create_app
from mixture_of_bandits.web.live import connection as live
from mixture_of_bandits.web.live import easel, outbox, session
from mixture_of_bandits.web.server import listen, server_for
from mixture_of_bandits.web.spare import Punctuality, SpareThreads
from tests.servers import Server, eventually, playing


@contextlib.contextmanager
def in_this_process():
    """A server whose timeouts a test can shorten, and whose code it can break."""
    listener, app = listen("127.0.0.1", 0), create_app()
    server = server_for(app)
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    server.url, server.port = f"http://127.0.0.1:{listener.getsockname()[1]}/", listener.getsockname()[1]
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="module")
def inside():
    with in_this_process() as server:
        yield server


@contextlib.contextmanager
def deaf_client(port):
    """Reads nothing after its handshake. Yields a function that asks for one more large download."""
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/ws?speed=turbo"))
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.connect(("127.0.0.1", port))
        protocol.send_request(protocol.connect())
        raw.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(raw.recv(1))

        def ask():
            for text in (b'{"type":"start"}', b'{"type":"export","what":"results"}'):
                protocol.send_text(text)
            with contextlib.suppress(OSError):
                raw.sendall(b"".join(protocol.data_to_send()))

        yield ask


def test_a_client_that_stops_reading_stalls_nobody_and_is_dropped(inside, monkeypatch):
    monkeypatch.setattr(outbox, "STALLED_SECONDS", 1)
    with playing(inside.url, "speed=60") as neighbour, deaf_client(inside.port) as ask:
        neighbour.do("start")
        eventually(lambda: len(inside.server_state.tasks) == 2)
        eventually(lambda: ask() or (neighbour.until("frame") and len(inside.server_state.tasks) == 1), seconds=90)
        assert neighbour.until("frame")["running"]


def test_a_game_that_nobody_watches_pauses(inside, monkeypatch):
    monkeypatch.setattr(live, "UNWATCHED_SECONDS", 0.3)
    with playing(inside.url) as player:
        player.do("start")
        while (message := player.receive(acknowledge=False))["type"] != "notice":
            pass
        assert "nobody was watching" in message["message"]
        assert not player.until("frame")["running"]


def test_one_games_failure_never_touches_another(inside, monkeypatch):
    monkeypatch.setattr(easel, "fresh_board", lambda *_: 1 / 0)
    with playing(inside.url) as neighbour, playing(inside.url) as unlucky:
        unlucky.send("generate", world="cluster")
        assert unlucky.until("error")["code"] == "failed"
        with pytest.raises(ConnectionClosed):
            unlucky.receive()
        assert neighbour.do("step")["tick"] == 1


def test_a_failure_in_a_paced_tick_ends_that_game_alone(inside, monkeypatch):
    tick = session.Session.tick
    monkeypatch.setattr(session.Session, "tick", lambda self: tick(self) if self.game.seed else 1 / 0)
    eventually(lambda: httpx.get(f"{inside.url}healthz", trust_env=False).json()["compiled"], seconds=240)
    with playing(inside.url, "seed=1&speed=60") as neighbour, playing(inside.url, "seed=0") as unlucky:
        neighbour.do("start")
        unlucky.send("start")
        assert unlucky.until("error")["code"] == "failed"
        assert neighbour.until("frame", lambda frame: frame["tick"] > 20)["running"]


def test_spare_threads_rest_only_while_paced_games_run_late(monkeypatch):
    rests = []
    monkeypatch.setattr("mixture_of_bandits.web.spare.MEMORY_SECONDS", float("inf"))
    monkeypatch.setattr("mixture_of_bandits.web.spare.sleep", rests.append)
    threads = SpareThreads(Punctuality())
    threads.punctuality.note_tick(due=1, now=1.001)
    threads.submit(list).result()
    threads.submit(list).result()
    assert rests == []
    threads.punctuality.note_tick(due=1, now=2)
    threads.submit(list).result()
    eventually(lambda: rests)


def test_ctrl_c_ends_the_server_despite_a_deaf_client(own_server):
    with deaf_client(own_server.port) as ask, playing(own_server.url, "speed=60") as neighbour:
        neighbour.do("start")
        for _ in range(150):
            ask()
            neighbour.until("frame")
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.wait(20) == 0


def test_with_nowhere_to_write_the_game_is_played_while_it_compiles(tmp_path):
    (tmp_path / "file").touch()
    unwritable = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache")}
    with Server(env=unwritable) as server:
        assert "Mixture of Bandits" in server.http.get("").text
        assert not server.health()["compiled"]
        with playing(server.url) as player:
            assert player.do("step")["tick"] == 1
            player.send("refit")  # Moves need no compiler, but a fit does.
            assert [player.until("status")["state"] for _ in range(2)] == ["compiling", "ready"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0


def test_the_health_check_reports_a_failed_warm_up(monkeypatch):
    monkeypatch.setattr("mixture_of_bandits.web.warmup._rehearse_game", lambda _: 1 / 0)
    with in_this_process() as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        eventually(lambda: client.get("healthz").status_code == 503)
        assert "could not be compiled" in client.get("healthz").json()["error"]
