"""Saves: a game's settings, painting and learning as JSON. The replay is left out."""

from itertools import islice
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..digger.episode import NEVER
from ..digger.game import MAX_EPISODES, Game
from ..digger.gate import GATE_INPUTS, INPUT_COUNT, MAX_LABELS, Gate, count_labels
from ..digger.results import CURVE_POINTS, EpisodeResult
from ..digger.worlds import world_named
from ..errors import MAX_SEED, InputError, first_problem, quoted
from .board_text import board_rows, parse_board
from .files import FilePath, read_file, replacing

FORMAT = 1
SAVED_RESULTS = 200
_INPUT_NAMES = [feature.name for feature in GATE_INPUTS]

Count = Annotated[int, Field(ge=0, le=1000 * MAX_EPISODES)]
Episodes = Annotated[int, Field(ge=0, le=MAX_EPISODES)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=-1e6, le=1e6)]
Input = Annotated[float, Field(ge=-5, le=5)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SavedFit(Part):
    weights: dict[str, Weight]
    first_after_episodes: Episodes
    accuracy: Share
    balanced_accuracy: Share
    positive_share: Share


class SavedGate(Part):
    fit: SavedFit | None
    fires: Count
    # Oldest first: the six inputs, then the label.
    labels: list[tuple[Input, Input, Input, Input, Input, Input, Literal[0, 1]]] = Field(max_length=MAX_LABELS)


class SavedResult(Part):
    episode: Episodes
    world: Annotated[str, AfterValidator(world_named)]
    ticks: Count
    gold_total: Count
    gold_dug: Count
    stones: Count
    score: Weight
    regret: Weight
    gate_fires: Count
    gate_labels: Count


class SavedCurve(Part):
    span: int = Field(ge=1, le=MAX_EPISODES)
    # A point's first episode, how many episodes it holds, and their summed regret.
    points: list[tuple[Episodes, Annotated[Count, Field(ge=1)], Annotated[float, Field(ge=0, le=1e18)]]] = Field(
        max_length=CURVE_POINTS
    )


class SavedSettings(Part):
    model: str
    world: str
    gate: bool


class Save(Part):
    format: Literal[1]
    settings: SavedSettings
    seed: int = Field(ge=0, le=MAX_SEED)
    painting: list[str] | None
    episodes: Episodes
    weights: dict[str, Weight]
    gate: SavedGate
    results: list[SavedResult] = Field(max_length=SAVED_RESULTS)
    curve: SavedCurve

    @model_validator(mode="before")
    @classmethod
    def _check_format(cls, content: Any) -> Any:
        """Before anything else, since another format's fields would only give misleading complaints."""
        if not isinstance(content, dict) or "format" not in content:
            raise InputError('This is not a Mixture of Bandits save: it has no "format".')
        if isinstance(content["format"], int) and content["format"] > FORMAT:
            raise InputError(
                f"This save has format {quoted(content['format'])}, from a newer release; "
                f"this one reads format {FORMAT}. Upgrade to open it."
            )
        return content


def _gate_of(gate: Gate, first_after_episodes: int) -> dict[str, Any]:
    held, _ = count_labels(gate)
    oldest_first = np.arange(gate.labels_logged - held, gate.labels_logged) % MAX_LABELS
    rows = np.vstack([gate.label_inputs[:-1].round(6), gate.labels]).T[oldest_first]
    fit = {
        "weights": dict(zip(_INPUT_NAMES, gate.weights.tolist(), strict=True)),
        "first_after_episodes": first_after_episodes,
        "accuracy": gate.accuracy,
        "balanced_accuracy": gate.balanced_accuracy,
        "positive_share": gate.positive_share,
    }
    return {"fit": fit if gate.fitted else None, "fires": gate.fires, "labels": rows.tolist()}


def save_of(game: Game) -> Save:
    history = game.history
    newest = list(islice(reversed(history.recent), SAVED_RESULTS))
    return Save.model_validate(
        {
            "format": FORMAT,
            "settings": {"model": game.model.name, "world": game.world, "gate": game.gate},
            "seed": game.seed,
            "painting": game.board and board_rows(game.board),
            "episodes": game.episodes,
            "weights": game.weights,
            "gate": _gate_of(game.state.agent.gate, game.state.gate_fitted_after),
            "results": [result._asdict() for result in reversed(newest)],
            "curve": {"span": history.span, "points": [(at, *point) for at, point in history.points.items()]},
        }
    )


def _restore_gate(gate: Gate, saved: SavedGate) -> None:
    gate.fires, gate.labels_logged = saved.fires, len(saved.labels)
    rows = np.array(saved.labels, float).reshape(-1, INPUT_COUNT)
    gate.labels[: len(rows)] = rows[:, -1]
    gate.label_inputs[:-1, : len(rows)] = rows[:, :-1].T
    gate.label_inputs[-1] = 1.0  # the bias
    if fit := saved.fit:
        if fit.weights.keys() != set(_INPUT_NAMES):
            raise InputError(f"The gate's weights must be exactly {', '.join(_INPUT_NAMES)}.")
        gate.weights[:] = [fit.weights[name] for name in _INPUT_NAMES]
        gate.accuracy, gate.balanced_accuracy = fit.accuracy, fit.balanced_accuracy
        gate.fitted, gate.positive_share = True, fit.positive_share


def game_of(save: Save, seed: int | None = None) -> Game:
    """The saved game, at the start of its next episode."""
    try:
        board = None if save.painting is None else parse_board("\n".join(save.painting))
    except InputError as error:
        raise InputError(f"The save's painting is broken. {error}") from None
    settings, seed = save.settings, save.seed if seed is None else seed
    game = Game(settings.model, world=settings.world, board=board, seed=seed, gate=settings.gate)
    game.weights = save.weights
    _restore_gate(game.state.agent.gate, save.gate)
    game.state.gate_fitted_after = save.gate.fit.first_after_episodes if save.gate.fit else NEVER
    game.history.recent.extend(EpisodeResult(**vars(result)) for result in save.results)
    game.history.span = save.curve.span
    game.history.points = {at: (count, regret) for at, count, regret in save.curve.points}
    game.restart_episode(save.episodes)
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


def load_game(path: FilePath, seed: int | None = None) -> Game:
    """Open a save from the page or from `mob run`, with its own seed or another."""
    return read_file(path, lambda text: game_of(parse_save(text), seed))


def format_save(game: Game) -> str:
    return save_of(game).model_dump_json() + "\n"


def save_game(game: Game, path: FilePath) -> None:
    with replacing(path) as file:
        file.write(format_save(game))
