"""The size of a tournament unless told otherwise. It imports nothing heavy, so `mob --help` can show it."""

from typing import NamedTuple


class Defaults(NamedTuple):
    players: tuple[str, ...] = ("mob", "mob_knight", "mob_global")
    worlds: tuple[str, ...] = ("cluster", "scatter", "spiral")
    seeds: int = 12
    first_seed: int = 0
    train: int = 20
    test: int = 50


DEFAULTS = Defaults()
