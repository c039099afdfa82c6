"""The deciding side of the game: planner and gate together. It is handed a belief, never the board."""

from ..compiled.jit import kernel
from ..compiled.records import Record
from ..compiled.streams import Stream
from .belief import Belief
from .features import compute_features
from .gate import ALWAYS_BAN, ON, THRESHOLD, Gate, bypass_risk
from .moves import is_long_leap
from .options import Options, list_options, pick
from .planner import Planner, value_options
from .scout.search import Scout, value_plans


class Decision(Record):
    origin: int  # the take-off cell
    first_pick: int  # the action before the gate had its say
    action: int
    explored: bool
    risk: float  # P(bypass); meaningless until the gate is fitted
    has_risk: bool
    gate_fired: bool


class Agent(Record):
    planner: Planner
    gate: Gate
    epsilon: float
    chance: Stream
    options: Options
    decision: Decision


@kernel
def decide(agent: Agent, belief: Belief, scout: Scout | None) -> int:
    """Value every move, pick one, and pick again if the gate bans it."""
    options, gate, decision = agent.options, agent.gate, agent.decision
    list_options(options, belief)
    if scout is None:  # numba drops the other branch, so only Scout's games wait for it to compile.
        compute_features(agent.planner.table, options, belief)
        value_options(agent.planner, options)
    else:
        value_plans(scout, options, belief)

    risk = bypass_risk(gate, belief)
    fired = gate.setting == ALWAYS_BAN or (gate.setting == ON and gate.fitted and risk > THRESHOLD)
    action, explored = pick(options, False, agent.epsilon, agent.chance)
    decision.first_pick = action
    if fired and is_long_leap(action):
        action, explored = pick(options, fired, agent.epsilon, agent.chance)

    gate.fires += fired
    decision.origin, decision.action, decision.explored = belief.position, action, explored
    decision.risk, decision.has_risk, decision.gate_fired = risk, gate.fitted, fired
    return action
