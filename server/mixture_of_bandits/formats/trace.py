"""Traces: every tick of a run, as JSON Lines."""

import json
from collections.abc import Iterator
from typing import TextIO

from ..digger.board import SIZE, Board
from ..digger.episode import NO_LABEL
from ..digger.game import Game
from ..digger.insight import path_of
from ..digger.results import EpisodeResult
from .board_text import board_rows


def traced_episodes(game: Game, episodes: int, file: TextIO) -> Iterator[list[EpisodeResult]]:
    """Like `Game.chunks`, writing a line for each episode and each tick."""
    state = game.state
    ground, decision, landings = state.ground, state.agent.decision, state.agent.options.landings
    for _ in range(episodes):
        game.restart_episode()
        board = board_rows(Board(ground.cells.tobytes()))
        print(
            json.dumps({"episode": state.episode, "board": board, "start": divmod(ground.start, SIZE)}),
            file=file,
        )
        tick = 0
        results: list[EpisodeResult] = []
        while not results:
            results = game.advance(1)
            action, label = decision.action, state.label
            line = {
                "tick": tick,
                "first_pick": decision.first_pick,
                "action": action,
                "path": path_of(game.model.moves[action], int(landings[action])),
                "reward": round(state.reward, 2),
                "gate_p": decision.risk if decision.has_risk else None,
                "gate_fired": decision.gate_fired,
                "label": None if label == NO_LABEL else label,
            }
            print(json.dumps(line), file=file)
            tick += 1
        yield results
