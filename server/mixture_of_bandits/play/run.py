"""The engine's side of a game, and the parts of a tick that are the same whoever plays."""

from typing import Any

import numpy as np

from ..agents.gate import ABSENT, MAX_LABELS, ON, Gate, fit_gate, log_label
from ..compiled.jit import kernel, thin_kernel
from ..compiled.records import Record
from ..compiled.streams import CHOICE, open_stream
from ..world.board import NO_CELL
from ..world.episode import World, begin_episode, take_action
from ..world.ground import is_bypass
from ..world.moves import FIRST_QUEEN, is_long_leap
from .choice import Choice, choose, exploration_rate

NO_LABEL = NEVER = -1

# What is written for each finished episode.
TALLY = np.dtype(
    [
        (name, np.int64)
        for name in ("episode", "world", "ticks", "gold_total", "gold_dug", "stones", "gate_fires", "gate_labels")
    ]
)
Tallies = np.typing.NDArray[Any]


class Run(Record):
    world: World  # First, so that an observation is the first bytes of a run.
    choice: Choice
    gate: Gate
    frozen: bool  # no learning and no exploring
    epsilon: float  # or DECAY

    fires_before: int  # the gate's count when this episode began
    label: int  # of the latest tick: 0, 1 or NO_LABEL
    gate_fitted_after: int  # how many episodes it took, or NEVER
    gate_on_after: int  # likewise, until it was both fitted and on
    episodes_trained: int  # those that ended while it was not frozen

    ticks: int  # ever played
    illegal_moves: int
    last_firing: int  # what `ticks` came to with that tick, or 0
    last_queen_jump: int


@thin_kernel
def begin(run: Run) -> None:
    world = run.world
    begin_episode(world)
    open_stream(run.choice.chance, world.seed, world.suite, world.episode, CHOICE)
    run.fires_before = run.gate.fires


@thin_kernel
def pick_action(run: Run) -> int:
    """By the values in `run.choice`."""
    epsilon = 0.0 if run.frozen else exploration_rate(run.epsilon, run.world.episode)
    choose(run.choice, run.gate, run.world.senses, epsilon)
    return run.choice.action


@thin_kernel
def move(run: Run) -> float:
    """Take the chosen action, and tell the gate how its first pick would have gone. Returns the reward."""
    world, choice, options = run.world, run.choice, run.world.senses.options
    run.label = NO_LABEL
    if run.gate.mode != ABSENT and is_long_leap(choice.first_pick):
        origin, landing = world.senses.belief.position, options.landings[choice.first_pick]
        run.label = is_bypass(world.ground, origin, choice.first_pick, landing)
        if not run.frozen:
            log_label(run.gate, run.label == 1)
    run.ticks += 1
    run.illegal_moves += options.landings[choice.action] == NO_CELL
    if choice.gate_fired:
        run.last_firing = run.ticks
    if options.moves[choice.action] >= FIRST_QUEEN:
        run.last_queen_jump = run.ticks
    return take_action(world, choice.action)


@kernel
def note_gate_dates(run: Run) -> None:
    episodes = run.world.episode + run.world.ground.over
    if run.gate.fitted and run.gate_fitted_after == NEVER:
        run.gate_fitted_after = episodes
    if run.gate.fitted and run.gate.mode == ON and run.gate_on_after == NEVER:
        run.gate_on_after = episodes


@thin_kernel
def refit_gate(run: Run) -> None:
    fit_gate(run.gate)
    note_gate_dates(run)


@thin_kernel
def end_episode(run: Run, tallies: Tallies, index: int) -> None:
    if not run.frozen:
        run.episodes_trained += 1
        refit_gate(run)
    tally, world, ground, gate = tallies[index], run.world, run.world.ground, run.gate
    tally.episode, tally.world, tally.ticks = world.episode, world.kind, world.senses.belief.tick
    tally.gold_total, tally.gold_dug, tally.stones = ground.gold_total, ground.gold_dug, ground.stones
    tally.gate_fires, tally.gate_labels = gate.fires - run.fires_before, min(gate.labels_logged, MAX_LABELS)
