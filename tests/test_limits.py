"""Input far beyond each limit, given to processes whose memory and CPU time are capped."""

import contextlib
import os
import subprocess
import tracemalloc

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from mixture_of_bandits import Game
from tests.servers import MOB, Server, playing

resource = pytest.importorskip("resource", reason="This system cannot cap a process.")
MEGABYTE = b" " * 2**20


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --board huge", "512 KiB"),
        ("run --load huge", "512 KiB"),
        ("arena --seeds 1000000000000", "100,000"),
        ("bandits --arms 1000000000000", "1,000"),
        ("slots --plays 1000000000000000", "1,000,000,000"),
    ],
)
def test_the_command_line_refuses_huge_input(line, cause, tmp_path):
    (tmp_path / "huge").touch()
    os.truncate(tmp_path / "huge", 2**33)  # Sparse, so it takes no disk.
    done = subprocess.run([*MOB, *line.split()], cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_the_server_refuses_huge_input_and_its_games_go_on(server):
    with Server(preexec_fn=cap) as capped, playing(capped.url) as neighbour:
        with playing(capped.url) as sender, pytest.raises(ConnectionClosed):  # noqa: PT012
            sender.socket.send(MEGABYTE * 64)
            sender.until("frame")
        with contextlib.suppress(httpx.TransportError):  # It may hang up before the upload ends.
            assert capped.http.post("api/read-file", content=(MEGABYTE for _ in range(1500))).status_code == 413
        assert capped.http.post("api/bandits", json={"arms": 1000, "pulls": 10**6, "runs": 10**8}).status_code == 422
        assert neighbour.do("step")["tick"] == 1


def test_the_largest_game_stays_under_12_mb():
    Game("mob_knight").run(1)
    tracemalloc.start()
    game = Game("mob_knight", world="cluster")
    for _ in game.chunks(11_000):  # More than the history keeps.
        pass
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert allocated + sum(array.nbytes for array in game.agent.memory) < 11e6
