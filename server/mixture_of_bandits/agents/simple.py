"""The two players that learn nothing, which every learner should beat."""

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Floats, Record
from ..world.features import PATH_GOLD, PATH_STONE
from ..world.observation import Observation
from ..world.senses import Senses
from .compiled import CompiledAgent, Kernels
from .interface import Reasons


class _Blank(Record):
    unused: int  # A record needs a field.


@kernel
def _no_preference(mind: _Blank, senses: Senses, values: Floats) -> None:
    values[:] = 0.0


@kernel
def _expected_reward(mind: _Blank, senses: Senses, values: Floats) -> None:
    features = senses.features.values
    for action in range(senses.options.count):
        values[action] = features[PATH_GOLD, action] - senses.belief.stone_cost * features[PATH_STONE, action]


class Random(CompiledAgent):
    """Every move ties, and ties go at random."""

    kernels, mind = Kernels(_no_preference), _Blank.zeroed()


class Greedy(CompiledAgent):
    kernels, mind = Kernels(_expected_reward), _Blank.zeroed()

    def reasons(self, observation: Observation, values: Floats) -> Reasons:
        terms = ("path_gold", "path_stone")
        features = observation.features[:, [observation.feature_names.index(term) for term in terms]]
        return Reasons(terms, np.array([1, -observation.stone_cost]), features.T)
