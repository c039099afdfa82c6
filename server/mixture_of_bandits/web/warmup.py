"""Compiling the kernels, or loading them from the cache, while the pages are already being served."""

import logging
from threading import Thread

from ..agents.models import MODELS, Model
from ..agents.players import Player
from ..agents.registry import BUILT_IN
from ..api import run_arena
from ..bandits.experiment import compare_bandits
from ..bandits.slots import SlotMachines, play_slots
from ..compiled.interpreting import impatience
from ..play.game import Game
from ..world.board import GOLD, Board
from .live.address import Address
from .live.commands import parse_command
from .live.reports import present_frame
from .live.session import Session

_REHEARSAL = (
    '{"type": "generate", "world": "cluster"}',
    '{"type": "step"}',
    '{"type": "paint", "stroke": 0, "brush": "gold", "cells": [0]}',
    '{"type": "refit"}',
)

logger = logging.getLogger(__name__)


@impatience()
def _compile_what_cannot_wait() -> None:
    """Baseline's heavy kernels, in the order that a newcomer needs them. Moves run as plain Python meanwhile."""
    Game().refit()
    one_move = Game("greedy", board=Board().painted([1], GOLD).starting_at(0), noise=0)
    while not one_move.step():
        pass
    for name in ("mob", "random", "greedy"):
        Game(name).run(1)


def _rehearse_game(model: Model) -> None:
    session = Session(Address(Player(model), seed=0))
    for text in _REHEARSAL:
        present_frame(session)
        session.handle(parse_command(text))
    while not session.game.episodes:
        session.tick()
    session.game.run(1)


def _rehearse_jobs() -> None:
    play_slots(plays=1)
    SlotMachines().pull(0)
    compare_bandits(pulls=1, runs=1)
    run_arena(["clairvoyant"], ["cluster"], seeds=1, test=1, jobs=1)


class Warmup:
    """Plays a little of everything. Until it has, a game works in a thread of its own, where it may wait."""

    def __init__(self) -> None:
        self.finished = False
        self.failure: str | None = None

    def start(self) -> "Warmup":
        Thread(target=self.run, name="warmup", daemon=True).start()
        return self

    def run(self) -> None:
        try:
            _compile_what_cannot_wait()
            for name in ("q_learning", *MODELS, "greedy", "random"):
                _rehearse_game(BUILT_IN[name])
            _rehearse_jobs()
        except Exception as error:
            logger.exception("The engine could not be compiled.")
            self.failure = f"The engine could not be compiled ({type(error).__name__}); the log has the details."
        else:
            self.finished = True
