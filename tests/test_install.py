import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.servers import MOB, Server, playing

ROOT = Path(__file__).parent.parent


def test_a_wheel_serves_the_game_from_outside_the_checkout(server, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "site/mixture_of_bandits/static/proof.txt").write_text("from the wheel")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    (tmp_path / "site/mixture_of_bandits/static/css/replay.css").write_text("/* from the wheel */")
    subprocess.run([*MOB, "run", "--episodes", "1", "--replay", "one.html"], cwd=tmp_path, env=environment, check=True)
    assert "from the wheel" in (tmp_path / "one.html").read_text(encoding="utf-8")
    with Server(cwd=tmp_path, env=environment) as installed:
        assert installed.http.get("static/proof.txt").text == "from the wheel"
        assert "mountBoard" in installed.http.get("static/js/game/main.js").text
        with playing(installed.url) as player:
            assert player.train()["episode"] == 20
