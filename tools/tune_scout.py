"""Tune MoB Scout's dials by an evolution strategy, starting from their present values.

    uv run python -m tools.tune_scout --generations 60

Each generation nudges the tuning both ways along a set of orthogonal directions, plays both sides of
each on the same boards, and steps against the slope of regret. It rewrites scout/tuned.json.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, NamedTuple

import numpy as np
import typer
from numpy.random import Generator

from mixture_of_bandits.agents.scout.dials import DIALS, SITUATION, TUNED_FILE, read_tuning
from mixture_of_bandits.agents.scout.layout import LAYOUTS
from mixture_of_bandits.agents.scout.search import Scout
from mixture_of_bandits.arena.tournament import usable_cores
from mixture_of_bandits.compiled.records import Floats
from mixture_of_bandits.play.game import Game
from tools.paintings import Painter, blocks, corners, lines, paint, patch_and_strays, ring, rubble, single_cell, vault

FIRST_SEED = 1_000_000  # Lower seeds are kept for measuring.
TRAINING_EPISODES = 20
GAMES_PER_GENERATION = 4
PAINTING_WEIGHT = 0.4  # against one generated episode
LARGEST_GAP = 3.0  # One freak episode must not steer a whole step.
NUDGE = 0.35
SLOPE_DECAY = 0.01  # Draws back to zero the slopes that make no difference.


class Trial(NamedTuple):
    """What both sides of a nudge play. A layout is judged only where it applies; the rest would be noise."""

    world: str
    episodes: int
    painters: tuple[Painter, ...]  # one board, of each kind in turn
    pace: float  # Noisier worlds take shorter steps.


TRIALS = {
    "scatter": Trial("scatter", 4, (rubble, single_cell), 0.5),
    "strand": Trial("spiral", 3, (lines, ring), 0.5),
    "patch": Trial("cluster", 6, (vault, single_cell, blocks, corners, lines, patch_and_strays), 1.3),
}


def scout_of(game: Game) -> Scout:
    scout: Scout = game.agent.mind.scout
    return scout


def trained_twin(tuning: Floats, random: Generator) -> Game:
    game = Game("mob_scout", seed=int(random.integers(FIRST_SEED, 2**40)))
    scout_of(game).dials.tuning[:] = tuning
    game.run(TRAINING_EPISODES)
    return game.frozen_twin()


def play_test(twin: Game, world: str, episodes: int, first_episode: int = 0) -> Floats:
    """The regrets of a frozen game on the arena's test worlds, which training never meets."""
    twin.begin_tests(world, first_episode)
    return np.array([result.regret for result in twin.run(episodes)])


def regrets(game: Game, tuning: Floats, trial: Trial, number: int) -> Floats:
    """Of the trial's generated episodes, and lastly of its painting."""
    scout_of(game).dials.tuning[:] = tuning
    generated = play_test(game, trial.world, trial.episodes, number * trial.episodes)
    painting = paint(trial.painters[number % len(trial.painters)], game.seed + number)
    return np.append(generated, game.play(painting).regret)


def slope_of_regret(games: list[Game], tuning: Floats, layout: str, random: Generator) -> tuple[Floats, float]:
    """The change in regret for a nudge of each of a layout's constants, and the mean regret on its world."""
    trial, count = TRIALS[layout], tuning[0].size
    weights = np.append(np.ones(trial.episodes), PAINTING_WEIGHT) / trial.episodes
    units = np.linalg.qr(random.normal(size=(count, count)))[0]

    def nudge_both_ways(number: int) -> tuple[Floats, float]:
        direction, game = np.zeros_like(tuning), games[number % len(games)].frozen_twin()
        direction[LAYOUTS.index(layout)].flat = units[number] * np.sqrt(count)
        above = regrets(game, tuning + NUDGE * direction, trial, number)
        below = regrets(game, tuning - NUDGE * direction, trial, number)
        gap = weights @ np.clip(above - below, -LARGEST_GAP, LARGEST_GAP)
        return gap / 2 * direction, np.mean(above[:-1] + below[:-1]) / 2

    with ThreadPoolExecutor(usable_cores()) as threads:
        slopes, means = zip(*threads.map(nudge_both_ways, range(count)), strict=True)
    return np.mean(slopes, axis=0), float(np.mean(means))


def write_tuning(tuning: Floats) -> None:
    sections = []
    for layout, rows in zip(LAYOUTS, tuning.round(2).tolist(), strict=True):
        parts = (json.dumps(dict(zip(SITUATION, row, strict=True))) for row in rows)
        body = ",\n".join(f'    "{dial}": {row}' for dial, row in zip(DIALS, parts, strict=True))
        sections.append(f'  "{layout}": {{\n{body}\n  }}')
    TUNED_FILE.write_text("{\n" + ",\n".join(sections) + "\n}\n")


def main(
    generations: Annotated[int, typer.Option(min=1)] = 60,
    step: Annotated[float, typer.Option(min=0, help="How far each generation moves.")] = 3.5,
    seed: Annotated[int, typer.Option(min=FIRST_SEED)] = FIRST_SEED,
) -> None:
    random, path = np.random.default_rng(seed), [read_tuning()]
    for generation in range(generations):
        games = [trained_twin(path[-1], random) for _ in range(GAMES_PER_GENERATION)]
        tuning, report = path[-1].copy(), []
        tuning[..., 1:] *= 1 - SLOPE_DECAY
        for layout, trial in TRIALS.items():
            slope, regret = slope_of_regret(games, path[-1], layout, random)
            tuning -= step * trial.pace * slope
            report.append(f"{trial.world} {regret:.2f}")
        path.append(tuning)
        print(f"Generation {generation + 1}: {', '.join(report)}", flush=True)
    write_tuning(np.mean(path[len(path) // 2 :], axis=0))  # The mean is steadier than the last point.


if __name__ == "__main__":
    typer.run(main)
