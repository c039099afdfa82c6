"""The settings that the arena page offers to set or sweep."""

import numpy as np
from pydantic import BaseModel

from ...agents.players import Player
from ...settings import RULES, Setting, text_of

_STEPS = 5


class Knob(BaseModel):
    name: str
    label: str
    default: str
    values: str  # worth sweeping, as `--sweep` takes them
    is_rule: bool = False


_TRAIN = Knob(name="train", label="Training episodes (train)", default="", values="1,2,5,10,20,50")


def _values(setting: Setting) -> list[str]:
    if setting.kind == "switch":
        return ["off", "on"]
    if setting.kind == "names":
        return ["none", *setting.words]
    if setting.kind == "text":
        return [str(setting.default)]
    if setting.low is None or setting.high is None:
        spread = np.array([0, 0.5, 1, 2, 4]) * (float(setting.default) or 1)
    else:
        spread = (np.geomspace if setting.logarithmic else np.linspace)(setting.low, setting.high, _STEPS)
    spread = spread.round() if setting.kind == "whole" else spread
    return list(dict.fromkeys(text_of(float(f"{value:.6g}")) for value in spread))


def knobs_of(player: Player) -> list[Knob]:
    """Those that the player leaves open."""
    knobs = [
        Knob(
            name=name,
            label=setting.label if name in RULES else f"{setting.label} ({name})",
            default=text_of(setting.default),
            values=",".join(_values(setting)),
            is_rule=name in RULES,
        )
        for name, setting in (player.open_settings | RULES).items()
    ]
    return [_TRAIN] * player.model.learns + knobs
