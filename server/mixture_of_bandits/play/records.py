"""What a game leaves for others to read: frames, traces, rounds and replays. None of it ever changes."""

from typing import NamedTuple

from ..agents.interface import Reasons
from ..compiled.records import Floats
from ..world.observation import Observation


class GateReading(NamedTuple):
    """The gate at one decision: risk = σ(weights · inputs)."""

    risk: float | None  # P(bypass); None until it is fitted
    fired: bool
    inputs: tuple[float, ...]
    weights: tuple[float, ...]


class GateStatus(NamedTuple):
    mode: str
    threshold: float
    fitted: bool
    fires: int
    labels: int
    positives: int
    labels_missing: int  # before it can be fitted
    kind_missing: str  # one of LABEL_KINDS
    accuracy: float
    balanced_accuracy: float
    positive_share: float


class Tick(NamedTuple):
    """One move, and all that went into it."""

    observation: Observation  # before the move
    values: Floats | None  # the agent's own, banned or not; None if it gave only an action
    banned: range  # the actions that the gate ruled out
    reasons: Reasons | None
    first_pick: int  # the action before the gate had its say
    action: int
    explored: bool
    reward: float
    gate: GateReading | None
    label: int | None  # whether the first pick was a bypass, if it was a length-8 leap
    revalued: bool = False  # True if `values` and `reasons` are by settings changed since the move

    def __repr__(self) -> str:
        move = f"action {self.action}{' (explored)' * self.explored}, reward {self.reward:g}"
        return (
            f"<Tick {self.observation.tick} from {self.observation.position}: {move}; fields {', '.join(self._fields)}>"
        )


class Scene(NamedTuple):
    """A game at one moment."""

    episode: int
    world: str
    cells: bytes  # the true board, as it is now
    start: int
    marker: int | None  # the painting's start marker
    gold_total: int
    gold_dug: int
    stones: int
    score: float
    over: bool
    observation: Observation
    gold_belief: Floats  # as the agent reckons it
    epsilon: float  # how often the engine explores on the agent's behalf
    ticks_missing: int  # before a refit changes the weights
    gate: GateStatus | None
    gate_reading: GateReading | None  # at the tick, or before an episode's first move for that one
    tick: Tick | None  # the move that led here, if it was played on its own

    def __repr__(self) -> str:
        tally = f"tick {self.observation.tick}, gold {self.gold_dug}/{self.gold_total}, score {self.score:g}"
        return f"<Scene: episode {self.episode} on {self.world}, {tally}>"
