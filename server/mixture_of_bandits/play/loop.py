"""The tick loop, fused with a compiled agent; and the one kernel that a tick needs when Python runs the loop."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ..agents.compiled import Kernels
from ..compiled.jit import kernel, with_fixed_types
from ..compiled.records import Boxed
from .run import Run, Tallies, begin, end_episode, move, pick_action

BY_VALUES = -1


@cache
def fused_loop(kernels: Kernels) -> Callable[[Boxed, Boxed, Any, int, Tallies], int]:
    value, note, store, fit = kernels

    @kernel
    def play(boxed_run: Boxed, boxed_mind: Boxed, memory: Any, ticks: int, tallies: Tallies) -> int:
        """Play `ticks` ticks, or until `tallies` is full. Returns how many episodes ended."""
        run: Run = boxed_run[0]
        mind, senses, ground, ended = boxed_mind[0], run.world.senses, run.world.ground, 0
        for _ in range(ticks):
            if ground.over:
                run.world.episode += 1
                begin(run)
            value(mind, senses, run.choice.values)
            action = pick_action(run)
            if not run.frozen:
                note(mind, memory, senses, action)
            reward = move(run)
            if not run.frozen:
                store(mind, memory, senses, reward, ground.over)
            if ground.over:
                if not run.frozen:
                    fit(mind, memory, senses, ground.over)
                end_episode(run, tallies, ended)
                ended += 1
                if ended == len(tallies):
                    break
        return ended

    return with_fixed_types(play)


@kernel
def begin_boxed(boxed: Boxed) -> None:
    begin(boxed[0])


@kernel
def settle(boxed: Boxed, action: int) -> tuple[int, float, bool]:
    """Take `action`, or pick one BY_VALUES. Returns the action, its reward, and whether the episode is over."""
    run: Run = boxed[0]
    if action == BY_VALUES:
        pick_action(run)
    else:
        run.choice.first_pick = run.choice.action = action
        run.choice.explored = run.choice.gate_fired = False
    reward = move(run)
    return run.choice.action, reward, run.world.ground.over
