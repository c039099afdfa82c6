"""What the chart card is told: the regret curve always, and the weights or an update only while they are on show."""

from functools import lru_cache
from statistics import fmean
from time import monotonic
from typing import Literal

from msgspec import Struct

from ...agents.registry import BUILT_IN
from ...play.game import Game
from ...settings import Value
from ...world.board import Board
from .updates import Worked, why_blown_up, worked_update

Chart = Literal["regret", "weights", "update"]
READING_SECONDS = 0.5  # In a running game, the details change no faster than this.
_YARDSTICK_EPISODES = {"random": 30, "greedy": 100}


class Curve(Struct, tag="curve"):
    seat: int
    label: str
    points: list[tuple[int, float]]  # episode and regret
    span: int  # episodes to a point
    worlds: list[str]  # of each point, until points merge
    epsilons: list[tuple[int, float]]  # episode and ε
    yardsticks: dict[str, float]  # mean regret by label, under the rules and world in force
    gate_fitted_after: int | None
    gate_on_after: int | None  # when it was first both fitted and on
    charts: list[Chart]  # those that the agent has something for
    blown_up: str | None  # why, if it has


class Weights(Struct, tag="weights"):
    seat: int
    names: list[str]
    rows: list[tuple[int, list[float]]]  # the episodes that had ended, and the weights then


class UpdateShown(Struct, tag="update"):
    seat: int
    worked: Worked | None  # None until there has been one


@lru_cache(256)
def _yardsticks(world: str, board: Board | None, **rules: Value) -> dict[str, float]:
    regrets = {}
    for name, episodes in _YARDSTICK_EPISODES.items():
        game = Game(name, world=world, board=board)
        game.tune(**rules)
        regrets[BUILT_IN[name].label] = round(fmean(result.regret for result in game.run(episodes)), 1)
    return regrets


def _setting_of(game: Game) -> tuple[str, Board | None]:
    return game.world, game.board if game.world == "painted" else None


def curve_of(game: Game, seat: int = 0, with_yardsticks: bool = True) -> Curve:
    fit, history, points = game.gate_fit, game.history, game.history.curve()
    worlds = {result.episode: result.world for result in history.recent} if history.span == 1 else {}
    offered: dict[Chart, object] = {
        "regret": True,
        "weights": game.weights,
        "update": game.model.gives_updates or game.updates,
    }
    return Curve(
        seat=seat,
        label=game.player.label,
        points=points,
        span=history.span,
        worlds=[worlds.get(episode, "") for episode, _ in points] if worlds else [],
        epsilons=[(at - 1, round(epsilon, 3)) for at, epsilon, _ in game.history.trail.samples if epsilon is not None],
        yardsticks=_yardsticks(*_setting_of(game), **game.rules) if points and with_yardsticks else {},
        gate_fitted_after=fit and fit.first_after_episodes,
        gate_on_after=fit and fit.on_after_episodes,
        charts=[chart for chart, content in offered.items() if content],
        blown_up=why_blown_up(game) if game.blown_up else None,
    )


def weights_of(game: Game, seat: int = 0) -> Weights:
    trail = game.history.trail.extended(game.episodes + game.under_way, None, game.weights)
    return Weights(seat=seat, names=list(trail.names), rows=[(at, weights) for at, _, weights in trail.samples])


class ChartDesk:
    """Remembers what one page has been sent, and sends nothing twice."""

    def __init__(self) -> None:
        self._sent: dict[tuple[type, int], Struct] = {}
        self._details_due = 0.0

    def news(
        self, games: list[Game], chart: Chart, at_rest: bool, curve_changed: bool, with_yardsticks: bool = True
    ) -> list[Curve | Weights | UpdateShown]:
        messages: list[Curve | Weights | UpdateShown] = []
        if chart == "regret" and not (at_rest or curve_changed):
            return messages
        if at_rest or curve_changed:
            messages += [curve_of(game, seat, with_yardsticks) for seat, game in enumerate(games)]
        if chart != "regret" and (at_rest or monotonic() >= self._details_due):
            self._details_due = monotonic() + READING_SECONDS
            messages += [
                weights_of(game, seat) if chart == "weights" else UpdateShown(seat=seat, worked=worked_update(game))
                for seat, game in enumerate(games)
            ]
        # The page forgets a seat that leaves.
        self._sent = {key: message for key, message in self._sent.items() if key[1] < len(games)}
        messages = [message for message in messages if self._sent.get((type(message), message.seat)) != message]
        self._sent |= {(type(message), message.seat): message for message in messages}
        return messages
