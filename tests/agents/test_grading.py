"""A class in the arena."""

import json
import shutil
import signal
import subprocess
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import psutil
import pytest
from distributed import LocalCluster

import mixture_of_bandits as mob
from mixture_of_bandits.arena.standings import standings
from mixture_of_bandits.arena.tournament import Tournament
from tests.agents.students import CLONE, LEARNER, MISTAKES, defined, write
from tests.servers import MOB, eventually

SMALL = {"worlds": "cluster", "seeds": 2, "train": 2, "test": 2}
SMALL_FLAGS = [word for name, value in SMALL.items() for word in (f"--{name}", str(value))]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_mistake_costs_its_agent_its_rows_and_nobody_else_anything(tmp_path):
    files = {name: code for name, (code, _) in MISTAKES.items()}
    files |= {"chatty": f"print('hello')\n{CLONE}", "tools": CLONE.replace("def act", "def value")}
    write(
        tmp_path / "my class",
        **files,
        numpy="def act(observation): return 0",
        friendly="from tools import value as act",
    )
    command = [*MOB, "arena", "my class", "--players", "greedy", "--timeout", "2", "--format", "json", *SMALL_FLAGS]
    done = subprocess.run(command, capture_output=True, text=True)
    rows = {row.pop("player"): row for row in json.loads(done.stdout)}
    assert (done.returncode, "hello" in done.stderr, len(done.stderr) < 1e6, "tools" in rows) == (0, True, True, False)
    for name, (_, cause) in MISTAKES.items():
        assert (rows[name]["regret"], cause in rows[name]["error"], "\n" in rows[name]["error"]) == (
            None,
            True,
            False,
        ), rows[name]
    for name in ("chatty", "friendly"):
        assert (rows[name]["regret"], rows[name]["difference"], rows[name]["error"]) == (
            rows["greedy"]["regret"],
            0,
            None,
        )
    assert rows["numpy"]["illegal"] > 0.5 > rows["greedy"]["illegal"] == 0


def test_nothing_leaks_between_seeds_nor_is_learned_under_test_and_jobs_change_nothing(tmp_path):
    counting = """
import random
import numpy as np
taught = []
class Agent:
    def __init__(self):
        assert not taught
    def act(self, observation):
        assert observation.training or len(taught) == 2
        return np.random.random(32) * random.random()
    def learn(self, step):
        assert step.observation.training
        taught.extend([1] * (step.next_observation is None))
"""
    folder = write(tmp_path / "class", counting=counting, learner=LEARNER)
    rows = mob.run_arena([folder], **SMALL, jobs=1)
    assert [row.error for row in rows] == [None, None]
    assert rows == mob.run_arena("class/counting.py,class/learner.py", **SMALL, jobs=3)


def test_objects_from_a_cell_games_and_saves_enter_and_the_rows_make_a_data_frame(tmp_path):
    trained = mob.train("mob_knight", 3, seed=9)
    mob.save_game(trained, "knight.json")
    players = [
        "greedy",
        defined(CLONE, "act"),
        defined(LEARNER, "Agent"),
        lambda _: 0,
        lambda _: 1,
        "knight.json",
        trained,
    ]
    table = pd.DataFrame(mob.run_arena(players, **SMALL)).set_index("player")
    assert list(table.index) == ["greedy", "act", "Agent", "lambda", "lambda#2", "knight", "mob_knight"]
    assert table.regret["act"] == table.regret["greedy"]
    assert (
        table.regret["knight"]
        == table.regret["mob_knight"]
        == mob.run_arena("knight.json", **SMALL | {"train": 50})[0].regret
    )


def test_two_files_of_one_name_are_told_apart_and_the_table_is_ranked(mob, tmp_path):
    write(tmp_path / "a", ada="def act(observation): return 0")
    write(tmp_path / "b", ada=CLONE)
    lines = mob("arena", "a/ada.py", "b/ada.py", *SMALL_FLAGS)[1].splitlines()
    assert [line.split()[:3] for line in lines[1:3]] == [["cluster", "1", "b/ada"], ["cluster", "2", "a/ada"]]


def test_if_the_first_player_fails_the_others_are_compared_with_the_next():
    rows = mob.run_arena([lambda _: None, "greedy", "random"], **SMALL)
    assert [(row.versus, row.regret is None) for row in rows] == [(None, True), (None, False), ("greedy", False)]


def test_no_process_outlives_a_run_that_is_killed(tmp_path):
    write(
        tmp_path,
        stuck="import subprocess, sys\ndef act(observation):\n"
        "    subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n    while True: pass",
    )
    with subprocess.Popen([*MOB, "arena", "stuck.py", "--jobs", "1", "--timeout", "60"]) as run:
        family = eventually(lambda: (found := psutil.Process(run.pid).children(True)) and len(found) > 1 and found)
        run.send_signal(signal.SIGKILL)
    eventually(lambda: not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in family))


def test_any_executor_gives_the_same_table():
    players = ["greedy", defined(LEARNER, "Agent"), lambda _: 1 / 0]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert mob.run_arena(players, **SMALL, executor=pool) == mob.run_arena(players, **SMALL)


def test_dask_gives_the_same_table_without_the_files_and_when_a_worker_is_killed(mob, tmp_path):
    reads_data = "import pathlib, tools\nk = float((pathlib.Path(__file__).parent / 'k.txt').read_text())\n"
    folder = write(
        tmp_path / "class",
        tools=CLONE.replace("def act", "def value"),
        ada=f"{reads_data}def act(o): return k * tools.value(o)",
    )
    (folder / "k.txt").write_text("2")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options, silence_logs=100) as cluster, cluster.get_client() as client:
        arguments = ("arena", "class", "--players", "greedy", *SMALL_FLAGS, "--seeds", 4)
        expected = mob.rows(*arguments)
        assert mob.rows(*arguments, "--scheduler", cluster.scheduler_address) == expected

        tournament, doomed = Tournament(["greedy", folder], **SMALL | {"seeds": 4}), [cluster.workers[0].pid]
        shutil.rmtree(folder)
        tournament.play_on(client.get_executor(pure=False), lambda _: doomed and psutil.Process(doomed.pop()).kill())
    assert [row._asdict() for row in standings(tournament)] == expected
    assert (doomed, expected[1]["difference"]) == ([], 0)


def test_the_save_of_an_own_agent_enters_beside_that_agent(tmp_path):
    learner = defined(LEARNER, "Agent")
    mob.save_game(trained := mob.train(learner, 2, seed=9), tmp_path / "Agent.json")
    saved, untrained, game = mob.run_arena([tmp_path / "Agent.json", learner, trained], **SMALL | {"train": 0})
    assert (saved.player, saved.regret) == ("Agent.json", game.regret)
    assert saved.regret < untrained.regret
