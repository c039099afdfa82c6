"""Consoles, networks and containers unlike the developer's."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.servers import MOB, Server

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("encoding", ["cp932", "ascii"])
def test_redirected_output_survives_an_encoding_that_lacks_its_characters(server, tmp_path, encoding):
    board = shutil.copy(ROOT / "tests/fixtures/ring.txt", tmp_path / "größe.txt")
    command = [*MOB, "arena", "--players", "greedy", "--seeds", "1", "--test", "1", "--board", board]
    table = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": encoding}).decode(encoding)
    row = table.splitlines()[1].split()
    assert (row[0], row[-1]) == (r"gr\xf6\xdfe", "-")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6.")
def test_every_ipv6_address_includes_ipv4():
    with Server("--host", "::") as both:
        assert both.health()["status"] == "ok"
        assert httpx.get(f"http://[::1]:{both.port}/healthz", trust_env=False).is_success


def test_the_docker_health_check_follows_the_port(tmp_path):
    recipe = (ROOT / "Dockerfile").read_text().replace("/dev/shm", tmp_path.as_posix())
    check, entry = (json.loads(re.search(rf"{word} (\[.*)", recipe)[1]) for word in ("CMD", "ENTRYPOINT"))
    with Server(*entry[2:], "--host", "127.0.0.1") as container:
        container.health()
        assert subprocess.run([sys.executable, *check[1:]]).returncode == 0
    assert subprocess.run([sys.executable, *check[1:]], capture_output=True).returncode == 1
