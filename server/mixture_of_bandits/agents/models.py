"""The table of models. A model is a row: its kit, its settings, and how to make its agent."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..settings import LEARNING, RULES, Setting, UncheckedSetting, Values
from ..world.features import BIAS, FEATURES, IS_KNIGHT, LOOKAHEAD_GOLD, NEIGHBORHOOD_GOLD, TIME, Feature
from ..world.moves import KNIGHTS, LEAPS, QUEENS
from ..world.senses import Kit
from .clairvoyant import Clairvoyant
from .interface import Agent
from .linear.agent import LinearAgent
from .scout.agent import ScoutAgent
from .scout.search import TERMS
from .simple import Greedy, Random

CHUNK_SECONDS = 0.0075  # Short enough to stop promptly, long enough to hide the call.


class Setup(NamedTuple):
    """What an agent is made from."""

    kit: Kit
    settings: Values  # a value for each of the model's own
    entropy: int  # a seed of its own


class Model(NamedTuple):
    name: str
    label: str
    summary: str
    kit: Kit
    make: Callable[[Setup], Agent]
    settings: Mapping[str, Setting] = {}
    learns: bool = False
    gate: str | None = None  # its mode until the user chooses, or None for no gate
    engine_explores: bool = False  # whether the engine applies its `epsilon`
    gives_updates: bool = False  # known in advance; a user's agent shows it by returning one
    refits: bool = False  # whether it has a fit that can be run on request
    tick_cost: float = 3  # roughly the microseconds that a tick takes, for sizing jobs
    test_share: float = 1  # of that, once frozen
    own_terms: tuple[Feature, ...] = ()  # those that explain its values, if they are not its features
    sees_board: bool = False
    runs: Literal["compiled", "in place", "in its own process"] = "compiled"
    own_name: str | None = None  # of a user's file or object; a server may list it under another
    fault: str | None = None  # why a user's file would not load

    @property
    def chunk_ticks(self) -> int:
        """As many as take about CHUNK_SECONDS."""
        return max(1, int(CHUNK_SECONDS * 1e6 / self.tick_cost))

    @property
    def terms(self) -> tuple[Feature, ...]:
        return self.own_terms or tuple(FEATURES[feature] for feature in self.kit.features)

    def admitting(self, names: Iterable[str]) -> "Model":
        """A file that does not load cannot say which settings it has, so it takes any."""
        unknown = [name for name in names if self.fault and name not in {**RULES, **self.settings}]
        added = {name: UncheckedSetting(name, "text", "", name) for name in unknown}
        return self._replace(settings={**self.settings, **added}) if added else self

    def __deepcopy__(self, _: object) -> "Model":
        return self

    def __repr__(self) -> str:
        return f"<Model {self.name}: {self.summary}>"


def _linear_agent(setup: Setup) -> Agent:
    return LinearAgent(setup.kit, setup.settings)


@dataclass(frozen=True)
class Plain:
    """Makes an agent that needs nothing. Unlike a lambda, it can be pickled."""

    kind: Callable[[], Agent]

    def __call__(self, setup: Setup) -> Agent:
        return self.kind()


def feature_switches(kit: Kit) -> dict[str, Setting]:
    return {"without": LEARNING["without"]._replace(words=kit.feature_names)}


def linear(name: str, label: str, summary: str, moves: tuple[int, ...], features: tuple[int, ...]) -> Model:
    kit = Kit(moves, features)
    model = Model(name, label, summary, kit, _linear_agent, LEARNING | feature_switches(kit), learns=True)
    return model._replace(gate="on", engine_explores=True, gives_updates=True, refits=True, test_share=0.5)


BASE_FEATURES = tuple(range(BIAS, TIME + 1))
KNIGHT_FEATURES = (*BASE_FEATURES, NEIGHBORHOOD_GOLD, LOOKAHEAD_GOLD, IS_KNIGHT)
EVERY_MOVE = (*LEAPS, *KNIGHTS, *QUEENS)
_BASE_KIT = Kit((*LEAPS,), BASE_FEATURES)

MODELS = {
    model.name: model
    for model in (
        linear("mob", "MoB Baseline", "Leaps of 1, 2, 4 or 8 cells", *_BASE_KIT),
        linear("mob_knight", "MoB Knight", "Adds L-shaped moves", (*LEAPS, *KNIGHTS), KNIGHT_FEATURES),
        linear("mob_global", "MoB Global", "Adds long queen jumps", (*LEAPS, *QUEENS), BASE_FEATURES),
        Model(
            "mob_scout",
            "MoB Scout",
            "Learns how gold lies, and plans ahead",
            Kit(EVERY_MOVE, KNIGHT_FEATURES),
            Plain(ScoutAgent),
            {name: LEARNING[name] for name in ("epsilon", "tau")},
            learns=True,
            gate="off",
            engine_explores=True,
            refits=True,
            tick_cost=110,
            own_terms=TERMS,
        ),
    )
}
YARDSTICKS = {
    model.name: model
    for model in (
        Model("random", "Random", "A random allowed leap", _BASE_KIT, Plain(Random)),
        Model("greedy", "Greedy", "The allowed leap with the best expected reward right now", _BASE_KIT, Plain(Greedy)),
        Model(
            "clairvoyant",
            "Clairvoyant",
            "The yardstick, not a rival: a search that sees the true board",
            Kit(EVERY_MOVE, ()),
            Plain(Clairvoyant),
            tick_cost=80,
            sees_board=True,
        ),
    )
}
