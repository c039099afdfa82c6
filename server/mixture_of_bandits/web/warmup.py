"""Compiling the kernels, or loading them from the cache, while the pages are already being served."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from ..api import run_arena
from ..bandits.experiment import compare_bandits
from ..bandits.slots import SlotMachines, play_slots
from ..digger.models import MODELS
from ..digger.windows import window
from .live.address import Address
from .live.commands import parse_command
from .live.session import Session

_REHEARSAL = (
    '{"type": "generate", "world": "cluster"}',
    '{"type": "step"}',
    '{"type": "paint", "stroke": 0, "brush": "gold", "cells": [0]}',
    '{"type": "refit"}',
    '{"type": "round_start"}',
)


def _rehearse_game(model: str) -> None:
    """Call every kernel that a game calls from the event loop, which must never wait for the compiler."""
    session = Session(Address(model, seed=0))
    session.game.run(1)
    session.game.state.agent.gate.fitted = True
    session.frame(0)
    window(0, 1)
    for text in _REHEARSAL:
        session.handle(parse_command(text))
    assert session.round
    session.round.move(next(action for action, cell in enumerate(session.round.message().landings) if cell >= 0))


def _rehearse_jobs() -> None:
    play_slots(plays=1)
    SlotMachines().pull(0)
    compare_bandits(pulls=1, runs=1)
    run_arena(["clairvoyant"], ["cluster"], seeds=1, test=1, jobs=1)


class Warmup:
    def __init__(self) -> None:
        thread = ThreadPoolExecutor(1, "warmup")
        self._models: dict[str, Future[None]] = {name: thread.submit(_rehearse_game, name) for name in MODELS}
        self._jobs = thread.submit(_rehearse_jobs)
        thread.shutdown(wait=False)

    @property
    def finished(self) -> bool:
        return self._jobs.done()

    def is_ready(self, model: str) -> bool:
        return self._models[model].done()

    async def wait_for(self, model: str) -> None:
        await asyncio.shield(asyncio.wrap_future(self._models[model]))
