"""The lab's set-up unless told otherwise. It imports nothing heavy, so `mob --help` can show it."""

from typing import NamedTuple


class Defaults(NamedTuple):
    family: str = "gaussian"
    arms: int = 5
    pulls: int = 500
    runs: int = 2000
    epsilon: float = 0.1
    centre: float = 0
    spread: float = 1
    drift: float = 0
    # The slot machines.
    rates: tuple[float, ...] = (0.1, 0.2, 0.3, 0.4)
    plays: int = 200


DEFAULTS = Defaults()
