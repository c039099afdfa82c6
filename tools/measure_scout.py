"""The tables in docs/scout.md that `mob arena` cannot make.

uv run python -m tools.measure_scout ablate | learning | paintings
"""

from collections.abc import Callable
from typing import Annotated

import numpy as np
import typer

from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.agents.players import Player
from mixture_of_bandits.agents.scout import clues, dials
from mixture_of_bandits.arena.evidence import AUTO_MIX
from mixture_of_bandits.compiled.records import Floats
from mixture_of_bandits.intervals import estimate
from mixture_of_bandits.play.game import Game
from mixture_of_bandits.world.moves import FIRST_QUEEN
from tools.paintings import FAMILIAR, HELD_OUT, paint
from tools.tune_scout import TRAINING_EPISODES, play_test, scout_of

Change = Callable[[Game], Game | None]  # It changes the game, or gives another.
Seeds = Annotated[int, typer.Option(min=2, help="How many seeds, counting from 0.")]
Episodes = Annotated[int, typer.Option(min=1, help="Test episodes for each seed and world.")]

OFF = -30.0  # A dial is the exponential of its tuning.

app = typer.Typer(add_completion=False)


def dials_off(*numbers: int) -> Change:
    def change(game: Game) -> None:
        scout_of(game).dials.tuning[:, numbers] = np.eye(len(dials.SITUATION))[0] * OFF

    return change


def weights_off(*numbers: int) -> Change:
    def change(game: Game) -> None:
        scout_of(game).pool.weights.reshape(-1, clues.CLUE_COUNT)[:, numbers] = 0.0

    return change


def plan_steps(steps: int) -> Change:
    def change(game: Game) -> None:
        scout_of(game).plan_steps = steps

    return change


def without_queens(game: Game) -> Game:
    """Scout's actions are its moves, so it can do without the last ones."""
    kit = game.model.kit._replace(moves=game.model.kit.moves[:FIRST_QUEEN])
    lame = Game(Player(game.model._replace(kit=kit)), seed=game.seed, frozen=True)
    lame.take_up(game.progress())
    return lame


def still_dials(game: Game) -> None:
    scout_of(game).dials.tuning[..., 1:] = 0.0


ABLATIONS: dict[str, Change] = {
    "Nothing": lambda game: None,
    "The neighbour model": weights_off(*range(clues.CLUE_COUNT)),
    "The clues about places": weights_off(clues.CENTRE, clues.EDGE, clues.OUTSKIRTS, clues.CORNER),
    "Queen jumps": without_queens,
    "Planning (1 step)": plan_steps(1),
    "The third step": plan_steps(2),
    "The price of sight": dials_off(dials.SIGHT),
    "Counting doubt once in a plan": dials_off(dials.OVERLAP),
    "The pull at a plan's end": dials_off(dials.PULL),
    "Dearer stragglers": dials_off(dials.GOLD_CROWDING, dials.GOLD_REGION, dials.DOUBT_CROWDING, dials.DOUBT_REGION),
    "Dearer stones": dials_off(dials.STONE),
    "Marking down doubtful gold": dials_off(dials.MARKDOWN),
    "Dials that turn during an episode": still_dials,
}


def trained_games(model: str, seeds: int, episodes: int = TRAINING_EPISODES) -> list[Game]:
    games = [Game(model, seed=seed) for seed in range(seeds)]
    for game in games:
        game.run(episodes)
    return games


def regrets_by_world(games: list[Game], episodes: int, change: Change = ABLATIONS["Nothing"]) -> Floats:
    """[seed, world]: mean regret, frozen, with the auto mix as the last world."""
    twins = [change(twin) or twin for twin in map(Game.frozen_twin, games)]
    means = np.array([[play_test(twin, world, episodes).mean() for world in AUTO_MIX] for twin in twins])
    return np.column_stack([means, means @ list(AUTO_MIX.values())])


def print_row(*cells: str | float) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells), "|", flush=True)


def print_heading(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


@app.command()
def ablate(seeds: Seeds = 12, episodes: Episodes = 50) -> None:
    """Take one idea at a time out of a trained Scout, and tune nothing again."""
    games, whole = trained_games("mob_scout", seeds), None
    print_heading("Taken out", *AUTO_MIX, "auto mix", "Change (95%)")
    for name, change in ABLATIONS.items():
        regrets = regrets_by_world(games, episodes, change)
        whole = regrets if whole is None else whole
        gap = estimate(regrets[:, -1] - whole[:, -1])
        print_row(name, *regrets.mean(axis=0), f"{gap.mean:+.2f} ({gap.low:+.2f} to {gap.high:+.2f})")


@app.command()
def learning(seeds: Seeds = 12, episodes: Episodes = 50) -> None:
    """Frozen regret after more and more training."""
    print_heading("Training episodes", *AUTO_MIX, "auto mix")
    for training in (0, 1, 2, 5, 20, 100):
        games = trained_games("mob_scout", seeds, training)
        print_row(str(training), *regrets_by_world(games, episodes).mean(axis=0))


@app.command()
def paintings(seeds: Seeds = 12, episodes: Episodes = 10) -> None:
    """Every model, trained on auto and frozen, on a fresh painting in each episode."""
    games = {model: trained_games(model, seeds) for model in MODELS}
    print_heading("Painting", *(model.label for model in MODELS.values()), "Scout ÷ best other")

    def report(name: str, regrets: Floats) -> None:
        others = dict(zip(MODELS, regrets, strict=True))
        print_row(name, *regrets, others.pop("mob_scout") / min(others.values()))

    for group, painters in (("Familiar", FAMILIAR), ("Held out", HELD_OUT)):
        total = np.zeros(len(MODELS))
        for painter in painters:
            boards = [paint(painter, number) for number in range(seeds * episodes)]
            played = [
                [by_seed[number % seeds].play(board).regret for number, board in enumerate(boards)]
                for by_seed in games.values()
            ]
            report(painter.__name__.replace("_", " "), np.mean(played, axis=1))
            total += np.mean(played, axis=1)
        report(f"**{group}, total**", total)


if __name__ == "__main__":
    app()
