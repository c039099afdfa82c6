"""Saves: a game's settings, painting and learning as JSON. The replay is left out."""

import warnings
from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, ValidationError, model_validator

from ..agents.gate import MAX_LABELS
from ..agents.guests.state import omissions
from ..agents.loading import PlayerSpec, file_in, player_of
from ..agents.models import Model
from ..agents.players import Player, Roster, with_options
from ..agents.registry import BUILT_IN
from ..errors import MAX_SEED, InputError, first_problem, one_of, quoted
from ..play.game import LAST_EPISODE, Game
from ..play.progress import GateFit, Progress
from ..play.results import CURVE_POINTS, EpisodeResult
from ..play.trail import MOST_SAMPLES, MOST_WEIGHTS, Sample, Trail
from ..settings import DEFAULT_TIMEOUT, Value
from ..world.worlds import world_named
from .board_text import board_rows, parse_board
from .files import FilePath, read_file, replacing
from .migrations import MIGRATIONS

FORMAT = 2
SAVED_RESULTS = 200

# A count that only grows stops at the largest that JavaScript holds, so that whatever loads can be saved again.
Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, MAX_SEED))]
Episodes = Annotated[int, Field(ge=0, le=LAST_EPISODE)]
Share = Annotated[float, Field(ge=0, le=1)]
Bounded = Annotated[float, Field(ge=-1e6, le=1e6)]
Input = Annotated[float, Field(ge=-5, le=5)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SavedFit(Part):
    weights: dict[str, Bounded]
    first_after_episodes: Episodes
    on_after_episodes: Episodes | None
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
    score: Bounded
    regret: Bounded
    gate_fires: Count
    gate_labels: Count


class SavedCurve(Part):
    span: int = Field(ge=1, le=LAST_EPISODE)
    # A point's first episode, how many episodes it holds, and their summed regret.
    points: list[tuple[Episodes, Annotated[Count, Field(ge=1)], Annotated[float, Field(ge=0, le=1e22)]]] = Field(
        max_length=CURVE_POINTS
    )


class SavedTrail(Part):
    names: list[str] = Field([], max_length=MOST_WEIGHTS)
    # How many episodes had ended, ε in the last of them, and the weights then.
    samples: list[tuple[Episodes, Share | None, list[float]]] = Field([], max_length=MOST_SAMPLES)

    @model_validator(mode="after")
    def _check_widths(self) -> Self:
        if any(len(weights) != len(self.names) for _, _, weights in self.samples):
            raise InputError("Each sample needs one weight for each name.")
        return self


class SavedSettings(Part, extra="allow"):
    """Its other fields are the rules and the model's own settings, which the game checks."""

    __pydantic_extra__: dict[str, Value]
    model: str
    world: str
    gate: bool | Literal["ban"] | None
    frozen: bool


class Save(Part):
    format: Literal[2]
    settings: SavedSettings
    own_agent: str | None = Field(None, exclude_if=lambda name: name is None)
    seed: int = Field(ge=0, le=MAX_SEED)
    painting: list[str] | None
    episodes: Episodes
    episodes_trained: Count
    weights: dict[str, float]
    state: dict[str, JsonValue]
    gate: SavedGate
    results: list[SavedResult] = Field(max_length=SAVED_RESULTS)
    curve: SavedCurve
    trail: SavedTrail = SavedTrail()
    rival: "Save | None" = Field(
        None, exclude_if=lambda rival: rival is None
    )  # the second digger, in a race on the page

    @model_validator(mode="before")
    @classmethod
    def _bring_up_to_date(cls, content: Any) -> Any:
        """Before anything else, since another format's fields would only give misleading complaints."""
        if not isinstance(content, dict) or "format" not in content:
            raise InputError('This is not a Mixture of Bandits save: it has no "format".')
        if isinstance(content["format"], int) and content["format"] > FORMAT:
            raise InputError(
                f"This save has format {quoted(content['format'])}, from a newer release; "
                f"this one reads formats up to {FORMAT}. Upgrade to open it."
            )
        for old_format, migrate in MIGRATIONS.items():
            content = migrate(content) if content["format"] == old_format else content
        return content


def save_of(game: Game) -> Save:
    progress, history = game.progress(), game.history
    newest = list(islice(reversed(history.recent), SAVED_RESULTS))
    gate = {"on": True, "off": False}.get(game.gate_mode or "", game.gate_mode)
    return Save.model_validate(
        {
            "format": FORMAT,
            "settings": {"model": game.model.name, "world": game.world, "gate": gate, "frozen": game.frozen}
            | game.settings,
            "own_agent": game.model.own_name,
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
            "trail": game.history.trail._asdict(),
        }
    )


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


def format_save(game: Game) -> str:
    if not isinstance(game, Game):
        raise InputError(f"Expected a Game to save, not {quoted(game)}.")
    with game.held:
        return save_of(game).model_dump_json() + "\n"


def write_save(game: Game, path: FilePath) -> str:
    """Returns a sentence on what the save leaves out, if it leaves anything."""
    text = format_save(game)
    with replacing(path) as file:
        file.write(text)
    return omissions(game.progress().state)


def save_game(game: Game, path: FilePath) -> None:
    if left_out := write_save(game, path):
        warnings.warn(left_out, stacklevel=2)
