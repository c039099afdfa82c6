"""The tick loop, fused with a compiled agent; and the one kernel that a tick needs when Python runs the loop."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ..agents.compiled import Kernels
from ..compiled.jit import heavy_kernel, kernel, thin_kernel, with_fixed_types
from ..compiled.records import Boxed
from .run import Run, Tallies, begin, end_episode, move, pick_action

BY_VALUES = -1


class Fused(NamedTuple):
    """The rules and one kind of agent, compiled together. Each takes the run, the agent's mind, and its memory."""

    tick: Callable[[Boxed, Boxed, Any], tuple[int, float, bool]]  # as `settle`; it leaves an episode's end undone
    play: Callable[[Boxed, Boxed, Any, int, Tallies], int]


@cache
def fused(kernels: Kernels) -> Fused:
    value, note, store, fit = kernels

    @thin_kernel
    def take_turn(run: Run, mind: Any, memory: Any) -> float:
        senses = run.world.senses
        value(mind, senses, run.choice.values)
        action = pick_action(run)
        if not run.frozen:
            note(mind, memory, senses, action)
        reward = move(run)
        if not run.frozen:
            store(mind, memory, senses, reward, run.world.ground.over)
        return reward

    @kernel
    def tick(boxed_run: Boxed, boxed_mind: Boxed, memory: Any) -> tuple[int, float, bool]:
        run: Run = boxed_run[0]
        reward = take_turn(run, boxed_mind[0], memory)
        return run.choice.action, reward, run.world.ground.over

    @heavy_kernel
    def play(boxed_run: Boxed, boxed_mind: Boxed, memory: Any, ticks: int, tallies: Tallies) -> int:
        """Play `ticks` ticks, or until `tallies` is full. Returns how many episodes ended."""
        run: Run = boxed_run[0]
        mind, ground, ended = boxed_mind[0], run.world.ground, 0
        for _ in range(ticks):
            if ground.over:
                run.world.episode += 1
                begin(run)
            take_turn(run, mind, memory)
            if ground.over:
                if not run.frozen:
                    fit(mind, memory, run.world.senses, ground.over)
                end_episode(run, tallies, ended)
                ended += 1
                if ended == len(tallies):
                    break
        return ended

    return Fused(with_fixed_types(tick), with_fixed_types(play))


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
