"""Who can enter the arena."""

from typing import NamedTuple

from ..digger.gate import ALWAYS_BAN, OFF, ON
from ..digger.models import MODELS
from ..errors import InputError, quoted

CLAIRVOYANT = "clairvoyant"


class Player(NamedTuple):
    name: str
    label: str
    summary: str
    model: str | None = None  # the model to train, if it learns
    gate: int | None = None  # the gate's setting in the test; None is the model's default
    weights: dict[str, float] | None = None  # for a Baseline that is told its weights and learns nothing


_VARIANTS = {
    "on": (ON, "gate on", "Tested with the gate on"),
    "off": (OFF, "gate off", "The same training, tested with the gate off"),
    "ban": (ALWAYS_BAN, "no leap 8", "The same training, tested with length-8 leaps always banned"),
}

PLAYERS = {
    player.name: player
    for player in (
        *(Player(model.name, model.label, model.summary, model.name) for model in MODELS.values()),
        *(
            Player(f"{model.name}:{suffix}", f"{model.label} ({label})", summary, model.name, setting)
            for model in MODELS.values()
            for suffix, (setting, label, summary) in _VARIANTS.items()
            if suffix != ("on" if model.gate_on else "off")
        ),
        # With no weights every move ties, and ties go at random.
        Player("random", "Random", "A random allowed leap", gate=OFF, weights={}),
        Player(
            "greedy",
            "Greedy",
            "The allowed leap with the best expected reward right now",
            gate=OFF,
            weights={"path_gold": 1.0, "path_stone": -0.5},
        ),
        Player(CLAIRVOYANT, "Clairvoyant", "The yardstick, not a rival: a search that sees the true board"),
    )
}


def player_named(name: str) -> Player:
    spelled = name.strip().lower()
    model, _, suffix = spelled.partition(":")
    if spelled in PLAYERS:
        return PLAYERS[spelled]
    if model in MODELS and suffix in _VARIANTS:  # It spells out the model's default.
        return PLAYERS[model]._replace(name=spelled)
    raise InputError(
        f"Unknown player {quoted(name)}; choose from {', '.join(MODELS)} (each may end in :on, :off or :ban), "
        f"random, greedy, {CLAIRVOYANT}."
    )
