"""Players as the command line and Python name them."""

from .players import Player, player_named

PlayerSpec = str | Player


def player_of(spec: PlayerSpec, what: str = "model") -> Player:
    return spec if isinstance(spec, Player) else player_named(spec, what=what)
