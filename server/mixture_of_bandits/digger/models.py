"""The model table. A model is a row: its moves and its features."""

from typing import NamedTuple

from ..errors import one_of
from .features import BIAS, IS_KNIGHT, LOOKAHEAD_GOLD, NEIGHBORHOOD_GOLD, TIME
from .moves import KNIGHTS, LEAPS, QUEENS


class Model(NamedTuple):
    name: str
    label: str
    summary: str
    moves: tuple[int, ...]  # the 32 leaps always come first
    features: tuple[int, ...]
    gate_on: bool = True  # the gate setting, until the user chooses
    tick_cost: int = 3  # roughly the microseconds that a tick takes, for sizing jobs
    plans: bool = False  # True if Scout's search values the moves, and not a linear Q over `features`


BASE_FEATURES = tuple(range(BIAS, TIME + 1))

MODELS = {
    model.name: model
    for model in (
        Model("mob", "MoB Baseline", "Leaps of 1, 2, 4 or 8 cells", (*LEAPS,), BASE_FEATURES),
        Model(
            "mob_knight",
            "MoB Knight",
            "Adds L-shaped moves",
            (*LEAPS, *KNIGHTS),
            (*BASE_FEATURES, NEIGHBORHOOD_GOLD, LOOKAHEAD_GOLD, IS_KNIGHT),
        ),
        Model("mob_global", "MoB Global", "Adds long queen jumps", (*LEAPS, *QUEENS), BASE_FEATURES),
        Model(
            "mob_scout",
            "MoB Scout",
            "Learns how gold lies, and plans ahead",
            (*LEAPS, *KNIGHTS, *QUEENS),
            features=(),
            gate_on=False,
            tick_cost=110,
            plans=True,
        ),
    )
}


def model_named(name: str) -> Model:
    return MODELS[one_of("model", name, MODELS)]
