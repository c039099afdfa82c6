"""Linear Q: Q(s, a) = w · φ(s, a), one weight vector for all moves."""

from typing import Annotated

from ..compiled.jit import kernel
from ..compiled.records import Floats, Ints, Record
from .features import FEATURES, FeatureTable
from .moves import MOVE_COUNT
from .options import Options


class Planner(Record):
    feature_count: int
    features: Annotated[Ints, len(FEATURES)]  # the model's features, as rows of the table
    weights: Annotated[Floats, len(FEATURES)]  # in the order of `features`
    weights_used: Annotated[Floats, len(FEATURES)]  # at the latest decision, which a refit may follow
    table: FeatureTable


@kernel
def value_options(planner: Planner, options: Options) -> None:
    options.values[:] = 0.0
    for slot in range(planner.feature_count):
        weight, feature = planner.weights[slot], planner.table.values[planner.features[slot]]
        planner.weights_used[slot] = weight
        for action in range(MOVE_COUNT):
            options.values[action] += weight * feature[action]


@kernel
def exploration_rate(episode: int) -> float:
    return 1.0 if episode == 0 else max(0.05, 0.5 * 0.8 ** float(episode))
