"""What every player is to the engine: it is handed an Observation, gives a Decision, and may learn."""

import copy
import hashlib
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from numpy.typing import ArrayLike

from ..compiled.records import Bytes, Floats, Ints
from ..errors import InputError
from ..settings import Values
from ..world.observation import Observation

LARGEST_WEIGHT = 1e6  # Weights that reach it have blown up.


def entropy_of(*key: int) -> int:
    """A seed for an agent, which the key fixes and which gives no way back to it."""
    return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:16])


class AgentError(InputError):
    """A user's agent failed. The message gives the file, the line and the cause."""


class Decision(NamedTuple):
    """An action's index, a value for every action, or both. Values alone mean the highest allowed one."""

    action: int | None = None
    values: ArrayLike | None = None
    explored: bool = False  # whether the action was a random one


class Step(NamedTuple):
    """One transition, to learn from."""

    observation: Observation
    action: int
    reward: float
    next_observation: Observation | None  # None at the end of an episode
    final_observation: Observation | None = None  # only then: what the digger knew at the last


class Update(NamedTuple):
    """One transition put through a learning rule, for the page: error = reward + gamma × next_value − value.

    `learn` and `refit` may return one.
    """

    reward: float
    gamma: float
    next_value: float
    value: float  # the estimate before the update
    weights: ArrayLike | None = None  # before and after; or for a fit, before and after each sweep
    alpha: float | None = None  # with `gradient`, where the weights changed by alpha × error × gradient
    gradient: ArrayLike | None = None
    next_name: str = "max Q(s′, a′)"
    value_name: str = "Q(s, a)"
    gradient_name: str = "φ"
    value_after: float | None = None  # where many transitions moved the estimate at once
    reward_name: str = "reward"


class Reasons(NamedTuple):
    """Why the values are what they are: values = weights @ features."""

    terms: tuple[str, ...]
    weights: Floats  # [term]
    features: Floats  # [term, action]
    plans: Ints | None = None  # [action, step]: the landings that are meant to follow each move


class Agent:
    """Only `act` is needed. The rest say that the agent learns nothing and has nothing to show."""

    @abstractmethod
    def act(self, observation: Observation) -> Decision: ...

    def learn(self, step: Step) -> None:
        """Follows each `act`, unless the game is frozen."""

    def begin_episode(self, entropy: int) -> None:
        """Comes before an episode's first `act`, with a seed for any chances that the agent takes in it."""

    def look(self, cells: Bytes, observation: Observation) -> None:
        """The true board, for a model that openly `sees_board`."""

    def interrupt(self) -> None:
        """The episode under way was abandoned, repainted or frozen."""

    def tune(self, settings: Values) -> None:
        """Take up new values for all of its settings."""

    def refit(self, observation: Observation) -> bool:
        """Learn from the ticks so far, without waiting for the episode's end. False if that is not its way."""
        return False

    @property
    def subject(self) -> Any:
        """The object that does the thinking."""
        return self

    @property
    def ticks_missing(self) -> int:
        """How many more it needs before a refit changes its weights."""
        return 0

    @property
    def weights(self) -> dict[str, float]:
        return {}

    @property
    def updates(self) -> list[Update]:
        """The latest one or two, newest last. Arrays in them have a column for each of `weights`."""
        return []

    def set_weights(self, weights: Mapping[str, float]) -> None:
        """`weights` has a value for each of its own."""

    def export_state(self) -> dict[str, Any]:
        """What a save must hold beside the weights, as plain JSON data."""
        return {}

    def import_state(self, state: Mapping[str, Any]) -> None:
        """Take up what `export_state` gave."""
        raise InputError("That save is of an agent file with a built-in model's name; name the file too.")

    def reasons(self, observation: Observation, values: Floats) -> Reasons | None:
        """For the latest `act`, if it can give them."""
        return None

    def gold_belief(self, observation: Observation) -> Floats:
        """The chance of gold in each cell, as this agent reckons it."""
        return observation.gold

    def twin(self) -> Self:
        """A copy that acts the same, and changes nothing of this one. It need not learn the same."""
        return copy.deepcopy(self)

    def close(self) -> None:
        """Give up whatever it holds outside this process."""
