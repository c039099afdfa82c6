"""From values to an action: the highest allowed, now and then a random one, and none that the gate bans."""

import math
from typing import Annotated

from ..agents.gate import ABSENT, ALWAYS_BAN, ON, Gate, bypass_risk
from ..compiled.jit import kernel, thin_kernel
from ..compiled.records import Floats, Ints, Record
from ..compiled.streams import Stream, below, uniform
from ..world.moves import MOVE_COUNT, TIE, is_long_leap
from ..world.options import Options
from ..world.senses import Senses

DECAY = -1.0  # in place of a constant ε


class Choice(Record):
    values: Annotated[Floats, MOVE_COUNT]  # by action; meaningless for an illegal move
    candidates: Annotated[Ints, MOVE_COUNT]  # scratch
    chance: Stream

    first_pick: int  # the action before the gate had its say
    action: int
    explored: bool
    risk: float  # P(bypass); meaningless until the gate is fitted
    gate_fired: bool


@kernel
def exploration_rate(epsilon: float, episode: int) -> float:
    if epsilon != DECAY:
        return epsilon
    return 1.0 if episode == 0 else max(0.05, 0.5 * 0.8 ** float(episode))


@kernel
def _pick(choice: Choice, options: Options, ban_long_leaps: bool, epsilon: float) -> None:
    """ε-greedy among the allowed actions, ties at random."""
    choice.explored = uniform(choice.chance) < epsilon
    count, best = 0, -math.inf
    for action in range(options.count):
        is_open = (options.allowed[action] != 0) & (not (ban_long_leaps & is_long_leap(action)))
        choice.candidates[count] = action
        count += is_open
        best = max(best, choice.values[action] if is_open else best)
    if not choice.explored:
        open_count, count = count, 0
        for index in range(open_count):
            action = choice.candidates[index]
            choice.candidates[count] = action
            count += choice.values[action] >= best - TIE
    choice.action = choice.candidates[below(choice.chance, count)]


@thin_kernel
def choose(choice: Choice, gate: Gate, senses: Senses, epsilon: float) -> None:
    """Pick an action by `choice.values`, and pick again if the gate bans it."""
    fired = gate.mode == ALWAYS_BAN
    if gate.mode != ABSENT:
        choice.risk = bypass_risk(gate.weights, senses.belief, gate.inputs)
        fired |= gate.mode == ON and gate.fitted and choice.risk > gate.threshold
    _pick(choice, senses.options, False, epsilon)
    choice.first_pick, choice.gate_fired = choice.action, fired
    if fired and is_long_leap(choice.action):
        _pick(choice, senses.options, fired, epsilon)
    gate.fires += fired
