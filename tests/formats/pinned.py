"""Runs that links and saves replay by seed. `fixtures/pinned` holds what release 0.1.0 gave for each."""

import hashlib
import json
import tempfile
from pathlib import Path

import gymnasium
import numpy as np

import mixture_of_bandits as mob
from mixture_of_bandits.cli import execute

FIXTURES = Path(__file__).parent.parent / "fixtures"
PINNED = FIXTURES / "pinned"
MODELS = ("mob", "mob_knight", "mob_global", "mob_scout")
ARENA_COLUMNS = 14


def seeded_runs(model):
    ring = mob.read_board(FIXTURES / "ring.txt")
    games = [
        mob.Game(model, seed=0),
        mob.Game(model, seed=2**53 - 1, world="scatter", gate=True),
        mob.Game(model, seed=42, board=ring, gate=False),
    ]
    return [[*game.run(12 if model == "mob_scout" else 70), game.play(ring)] for game in games]


def loaded_save(model):
    learning, frozen = (mob.load_game(PINNED / f"{model}-save.json") for _ in range(2))
    frozen.frozen = True
    return [learning.run(40), frozen.run(5)]


def traced_moves(model):
    with tempfile.TemporaryDirectory() as folder:
        execute(["run", "--model", model, "--seed", "7", "--episodes", "12", "--trace", f"{folder}/trace"])
        lines = [json.loads(line) for line in Path(folder, "trace").read_text().splitlines()]
    for line in lines:
        line["gate_p"] = line.get("gate_p") and round(line["gate_p"], 2)
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest()


def arena_table(model):
    players = [model, f"{model}:on", f"{model}:off", f"{model}:ban"]
    players += ["random", "greedy", "clairvoyant"] * (model == "mob")
    boards = {"ring": mob.read_board(FIXTURES / "ring.txt")}
    rows = mob.run_arena(players, ["auto", "spiral"], boards=boards, seeds=2, first_seed=5, train=10, test=4)
    return [row[:ARENA_COLUMNS] for row in rows]


def gymnasium_rewards(model):
    environment, rewards = gymnasium.make("mixture_of_bandits.gym:GoldDigger-v0", model=model), []
    for seed in (3, None):
        observation, _ = environment.reset(seed=seed)
        for tick in range(40):
            legal = np.flatnonzero(observation["action_mask"])
            observation, reward, *_ = environment.step(legal[tick * 7 % len(legal)])
            rewards.append(round(reward, 2))
    return rewards


RUNS = (seeded_runs, loaded_save, traced_moves, arena_table, gymnasium_rewards)
