"""The tick loop: observe, decide, apply, and learn when an episode ends."""

from typing import Annotated, Any

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Record
from ..compiled.streams import CHOICE, SENSOR, START, WORLD, Stream, open_stream
from .agent import Agent, decide
from .belief import Belief, reset_belief
from .board import CELLS, MAX_TICKS, NO_CELL
from .fqi import MAX_SWEEPS, TOLERANCE, fit_q
from .gate import MAX_LABELS, fit_gate, log_label
from .ground import Ground, apply, is_bypass, observe, reset_ground
from .moves import is_long_leap
from .options import list_options
from .planner import exploration_rate
from .replay import Recorder, Replay, note_move, store
from .scout.hindsight import fit_guesses, note_guesses
from .scout.search import Scout
from .worlds import PAINTED, generate, pick_start

NO_LABEL = -1
NEVER = -1

# What the loop writes for each finished episode.
TALLY = np.dtype(
    [
        (name, np.int64)
        for name in (
            "episode",
            "world",
            "ticks",
            "gold_total",
            "gold_dug",
            "stones",
            "gate_fires",
            "gate_labels",
        )
    ]
)
Tallies = np.typing.NDArray[Any]
BoxedRun = np.typing.NDArray[Any]  # `Run.boxed`, for the kernels that Python calls at every tick


class Run(Record):
    """The whole state of one game, but for its replay."""

    seed: int
    suite: int  # 0 in a game. Tests use others, so their worlds never appear in training.
    world: int  # of the episodes to come
    painting: Annotated[Bytes, CELLS]
    painted_start: int
    frozen: bool  # no learning and no exploration
    transitions_to_fit: int  # Q is not refitted until the replay has seen this many

    episode: int
    kind: int  # of this episode's world
    fires_before: int  # the gate's count when this episode began
    gate_fitted_after: int  # how many episodes it took, or NEVER
    reward: float  # of the latest tick
    label: int  # of the latest tick: 0, 1 or NO_LABEL

    ground: Ground
    belief: Belief
    agent: Agent
    recorder: Recorder
    layout_stream: Stream


@kernel
def begin_episode(run: Run) -> None:
    """Lay out episode number `run.episode` and take its first readings."""
    ground, stream = run.ground, run.layout_stream
    start = NO_CELL
    if run.world == PAINTED:
        for cell in range(CELLS):
            ground.opening[cell] = run.painting[cell]
        run.kind, start = PAINTED, run.painted_start
    else:
        open_stream(stream, run.seed, run.suite, run.episode, WORLD)
        run.kind = generate(ground.opening, run.world, stream)
    if start == NO_CELL:
        open_stream(stream, run.seed, run.suite, run.episode, START)
        start = pick_start(ground.opening, stream)
    open_stream(ground.noise, run.seed, run.suite, run.episode, SENSOR)
    open_stream(run.agent.chance, run.seed, run.suite, run.episode, CHOICE)
    reset_ground(ground, start)
    reset_belief(run.belief, start)
    run.recorder.waiting = False
    run.fires_before = run.agent.gate.fires
    observe(ground, run.belief)


@kernel
def _act(run: Run, action: int) -> None:
    """Apply an action, then observe for the next decision."""
    options = run.agent.options
    run.reward = apply(run.ground, run.belief, options.moves[action], options.landings[action])
    if not run.ground.over:
        observe(run.ground, run.belief)


@kernel
def take_turn(boxed: BoxedRun, action: int) -> tuple[float, bool]:
    """One tick for a player who stands in for `decide`. Returns the reward, and whether it was the last."""
    run: Run = boxed[0]
    _act(run, action)
    list_options(run.agent.options, run.belief)
    return run.reward, run.ground.over


@kernel
def learn(run: Run, replay: Replay | None, scout: Scout | None) -> None:
    """Refit Q, or Scout's neighbour model, and the gate, each if it has enough data."""
    has_enough = run.recorder.total >= run.transitions_to_fit
    if scout is not None:
        cleared = run.ground.over and run.belief.tick < MAX_TICKS  # Only the last gold ends an episode early.
        fit_guesses(scout.hindsight, run.belief, cleared)
        if has_enough:
            for row in range(len(scout.pool.weights)):
                scout.pool.weights[row] = scout.hindsight.weights[row]
    if replay is not None and has_enough:
        count = min(run.recorder.total, len(replay.rewards))
        fit_q(replay, count, run.agent.planner.weights, MAX_SWEEPS, TOLERANCE)
    if fit_gate(run.agent.gate) and run.gate_fitted_after == NEVER:
        run.gate_fitted_after = run.episode + run.ground.over


@kernel
def _tally(run: Run, tallies: Tallies, index: int) -> None:
    tally, ground, gate = tallies[index], run.ground, run.agent.gate
    tally.episode, tally.world, tally.ticks = run.episode, run.kind, run.belief.tick
    tally.gold_total, tally.gold_dug, tally.stones = ground.gold_total, ground.gold_dug, ground.stones
    tally.gate_fires, tally.gate_labels = gate.fires - run.fires_before, min(gate.labels_logged, MAX_LABELS)


@kernel
def advance(boxed: BoxedRun, replay: Replay | None, scout: Scout | None, ticks: int, tallies: Tallies) -> int:
    """Play `ticks` ticks, or until `tallies` is full. Returns how many episodes ended.

    A linear model brings its `replay`, and MoB Scout its `scout`; the other is None.
    """
    run: Run = boxed[0]
    ground, agent, recorder = run.ground, run.agent, run.recorder
    options, ended = agent.options, 0
    for _ in range(ticks):
        if ground.over:
            run.episode += 1
            begin_episode(run)
        agent.epsilon = 0.0 if run.frozen else exploration_rate(run.episode)
        action = decide(agent, run.belief, scout)
        if scout is not None:
            if run.frozen:
                scout.hindsight.count = 0
            else:
                note_guesses(scout.hindsight, scout.pool, run.belief)
                recorder.total += 1

        first_pick, run.label = agent.decision.first_pick, NO_LABEL
        if is_long_leap(first_pick):
            run.label = is_bypass(ground, run.belief.position, first_pick, options.landings[first_pick])
        _act(run, action)

        if run.frozen:
            recorder.waiting = False
        else:
            if run.label != NO_LABEL:
                log_label(agent.gate, run.label == 1)
            if replay is not None:
                if recorder.waiting:
                    store(replay, recorder, agent.planner, options, True)
                note_move(recorder, agent.planner, action, run.reward)
                if ground.over:
                    store(replay, recorder, agent.planner, options, False)
            if ground.over:
                learn(run, replay, scout)
        if ground.over:
            _tally(run, tallies, ended)
            ended += 1
            if ended == len(tallies):
                break
    return ended
