"""Traces: every tick of a run, as JSON Lines."""

import json
from collections.abc import Iterator
from typing import TextIO

from ..play.game import Game
from ..play.records import Scene, Tick
from ..play.results import EpisodeResult
from ..world.board import SIZE, Board
from .board_text import board_rows


def _line_of(tick: Tick) -> dict[str, object]:
    return {
        "tick": tick.observation.tick,
        "first_pick": tick.first_pick,
        "action": tick.action,
        "path": tick.observation.path(tick.action),
        "reward": tick.reward,
        "gate_p": tick.gate and tick.gate.risk,
        "gate_fired": bool(tick.banned),
        "label": tick.label,
    }


def trace_scene(scene: Scene, file: TextIO) -> None:
    """The line of the move that led to it, or else of the episode that it opens."""
    opening = {"episode": scene.episode, "board": board_rows(Board(scene.cells)), "start": divmod(scene.start, SIZE)}
    print(json.dumps(_line_of(scene.tick) if scene.tick else opening), file=file)


def traced_episodes(game: Game, episodes: int, file: TextIO) -> Iterator[list[EpisodeResult]]:
    """Like `Game.chunks`, writing a line for each episode and each tick."""
    for _ in range(episodes):
        game.restart_episode()
        trace_scene(game.scene(), file)
        results: list[EpisodeResult] = []
        while not results:
            results = game.step()
            assert game.tick
            print(json.dumps(_line_of(game.tick)), file=file)
        yield results
