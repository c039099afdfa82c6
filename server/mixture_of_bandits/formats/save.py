"""Saves: a game's settings, painting and learning as JSON. The replay is left out."""

import warnings
from collections.abc import Mapping
from itertools import islice
from typing import Any

from pydantic import ValidationError

from ..agents.guests.state import omissions
from ..agents.loading import PlayerSpec, file_in, player_of
from ..agents.models import Model
from ..agents.players import Player, Roster, with_options
from ..agents.registry import BUILT_IN
from ..complaints import first_problem
from ..errors import InputError, one_of, quoted
from ..play.game import Game
from ..play.progress import GateFit, Progress
from ..play.results import EpisodeResult
from ..play.trail import Sample, Trail
from ..settings import DEFAULT_TIMEOUT
from .board_text import board_rows, parse_board
from .files import FilePath, read_file, replacing
from .save_schema import FORMAT, SAVED_RESULTS, Save


def save_of(game: Game, rival: Game | None = None) -> dict[str, Any]:
    """As plain data. A page is sent one after every episode, so it is checked only when it is read or filed."""
    progress, history = game.progress(), game.history
    newest = list(islice(reversed(history.recent), SAVED_RESULTS))
    gate = {"on": True, "off": False}.get(game.gate_mode or "", game.gate_mode)
    return {
        "format": FORMAT,
        "settings": {"model": game.model.name, "world": game.world, "gate": gate, "frozen": game.frozen}
        | game.settings,
        **({} if game.model.own_name is None else {"own_agent": game.model.own_name}),
        "seed": game.seed,
        "painting": game.board and board_rows(game.board),
        "episodes": progress.episodes,
        "episodes_trained": progress.episodes_trained,
        "weights": progress.weights,
        "state": progress.state,
        "gate": {
            "fit": progress.gate_fit and progress.gate_fit._asdict(),
            "fires": progress.gate_fires,
            "labels": progress.gate_labels,
        },
        "results": [result._asdict() for result in reversed(newest)],
        "curve": {"span": history.span, "points": [(at, *point) for at, point in history.points.items()]},
        "trail": history.trail._asdict(),
        **({"rival": save_of(rival)} if rival else {}),
    }


def _model_of(save: Save, roster: Roster) -> Model:
    """A user's sarsa.py is not the built-in sarsa, under whatever name either is listed."""
    if save.own_agent is None:
        return roster[one_of("model", save.settings.model, roster)]
    models = [*roster.values(), roster.get(save.settings.model.lower())]  # A served file that has gone is not listed.
    namesakes = [model for model in models if model and (model.own_name or "").lower() == save.own_agent.lower()]
    if not namesakes:
        raise InputError(
            f"This is a save of your own agent {quoted(save.own_agent)}, so name that agent too: "
            "with --agent, with --model and --load, beside it in the arena, or as load_game's model."
        )
    return min(namesakes, key=lambda model: model.name != save.settings.model)


def game_of(save: Save, seed: int | None = None, roster: Roster = BUILT_IN) -> Game:
    """The saved game, at the start of its next episode. Its model is only ever looked up in `roster`."""
    try:
        board = None if save.painting is None else parse_board("\n".join(save.painting))
    except InputError as error:
        raise InputError(f"The save's painting is broken. {error}") from None
    settings, seed = save.settings, save.seed if seed is None else seed
    model = _model_of(save, roster)
    game = Game(Player(model), world=settings.world, board=board, seed=seed, gate=settings.gate, frozen=settings.frozen)
    game.tune(**(settings.model_extra or {}))
    fit = GateFit(**vars(save.gate.fit)) if save.gate.fit else None
    learned = save.episodes, save.episodes_trained, save.weights, save.state, fit, save.gate.fires, save.gate.labels
    game.take_up(Progress(*learned))
    game.history.recent.extend(EpisodeResult(**vars(result)) for result in save.results)
    game.history.span = save.curve.span
    game.history.points = {at: (count, regret) for at, count, regret in save.curve.points}
    game.history.trail = Trail(tuple(save.trail.names), tuple(Sample(*sample) for sample in save.trail.samples))
    return game


def parse_save(text: str) -> Save:
    try:
        return Save.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "json_invalid":
            raise InputError(f"The save is cut short or is not JSON ({problem['ctx']['error']}).") from None
        lead = "The save is broken at " if problem["loc"] else ""
        raise InputError(lead + first_problem(error)) from None


def load_game(path: FilePath, seed: int | None = None, model: PlayerSpec | None = None) -> Game:
    """Open a save from the page or from `mob run`, with its own seed or another.

    `model` is the agent that made it, if that is your own. Its options override the save's.
    """
    if model is None:
        return read_file(path, lambda text: game_of(parse_save(text), seed))
    player, save = player_of(model), read_file(path, parse_save)
    if (saved := save.own_agent or save.settings.model).lower() != player.model.name.lower():
        raise InputError(f"{path} holds the model {saved}, which cannot continue as {player.model.name}.")
    game = game_of(save, seed, {player.model.name.lower(): player.model})
    game.gate = player.gate or game.gate_mode
    game.tune(**player.options)
    return game


def saved_player(path: FilePath, words: list[str], settings: Mapping[str, str], roster: Roster = BUILT_IN) -> Game:
    """A save that is named as a player, with options: frozen, so that it plays as it is."""
    game = read_file(path, lambda text: game_of(parse_save(text), roster=roster))
    options = with_options(game.model, words, settings)
    game.gate, game.frozen = options.gate or game.gate_mode, True
    game.tune(**options.options)
    return game


def game_for(model: PlayerSpec, timeout: float = DEFAULT_TIMEOUT, **keywords: Any) -> Game:
    """`Game(model, ...)`, where the model may also be a save."""
    if not (save := file_in(model, ".json")):
        return Game(player_of(model, timeout), **keywords)
    saved = saved_player(*save)
    game = Game(saved.player, **{"frozen": True, **saved.rules, **keywords})
    game.take_up(saved.progress()._replace(episodes=0))
    return game


def format_save(game: Game, rival: Game | None = None) -> str:
    if not isinstance(game, Game):
        raise InputError(f"Expected a Game to save, not {quoted(game)}.")
    with game.held:
        return Save.model_validate(save_of(game, rival)).model_dump_json() + "\n"


def write_save(game: Game, path: FilePath) -> str:
    """Returns a sentence on what the save leaves out, if it leaves anything."""
    text = format_save(game)
    with replacing(path) as file:
        file.write(text)
    return omissions(game.progress().state)


def save_game(game: Game, path: FilePath) -> None:
    if left_out := write_save(game, path):
        warnings.warn(left_out, stacklevel=2)
