"""What the server sends over the websocket. Each message has its tag as its `type`; formats/frames.py has the frame."""

from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct

from ...formats.frames import Frame, MoveInfo, View
from ...settings import Value
from .learning import Curve, UpdateShown, Weights


class Status(Struct, tag="status"):
    state: Literal["compiling", "ready"]


class Notice(Struct, tag="notice"):
    """What a command just did, in a sentence."""

    message: str


class Error(Struct, tag="error"):
    message: str
    code: Literal["refused", "address", "too_fast", "full", "failed", "agent"] = "refused"


class ModelInfo(Struct):
    name: str
    label: str
    summary: str
    featured: bool  # one of the four models; the rest are listed under Other
    plans: bool
    refits: bool
    moves: list[MoveInfo]
    terms: list[tuple[str, str]]  # name and label
    settings: list[dict[str, Any]]  # rows of the table of settings


class Hello(Struct, tag="hello"):
    models: list[ModelInfo]
    rules: list[dict[str, Any]]  # rows of the table of settings
    gate_terms: list[tuple[str, str]]
    labels_to_fit: int
    labels_per_class: int
    max_labels: int
    max_ticks: int
    gold_reward: float
    tick_cost: float
    sensor_radius: int
    default_speed: int
    max_speed: int
    max_file_kib: int
    training_episodes: int


class SeatSettings(Struct):
    model: str
    player: str  # with its options, as the arena takes it
    difference: str  # in a race, what sets it apart beside its model
    gate: bool
    gate_mode: str | None  # on, off or ban; None for a model with no gate
    values: dict[str, Value]  # of the rules and the model's settings
    tuned: dict[str, str]  # those that differ from their defaults, as in an address


class Settings(SeatSettings, tag="settings"):
    applied: int
    rival: SeatSettings | None
    world: str
    seed: int
    speed: float | None
    frozen: bool
    address: dict[str, str]  # the URL parameters that give these settings
    departure: str | None  # why that address may not replay this run; None if it does
    board: str | None  # the painting, packed
    earlier_boards: list[str]  # the latest that Undo would bring back, for `restore_undo`
    can_undo: bool
    can_redo: bool


class Highlight(Struct, tag="highlight"):
    """The answer to `look_back`."""

    seat: int
    frames: list[Frame]  # The event is in the last.
    others: list[Frame | None]  # in a race, the other seat at each of those moments, if that is known


class Outcome(Struct):
    board: str
    agent_route: list[int]
    agent_score: float
    agent_gold: int
    agent_stones: int
    agent_episodes: int  # of training


class Round(View, tag="round"):
    """A human's round. Until there is an outcome, `cells` holds only what they have dug."""

    route: list[int]
    reward: float
    landings: list[int]
    outcome: Outcome | None


class Autosave(Struct, tag="save"):
    save: dict[str, Any]  # formats/save_schema.py has its fields


class Replaced(Struct, tag="replaced"):
    """A game has given up its place. The page keeps it, if it had been trained."""

    applied: int
    save: dict[str, Any] | None  # None if there is nothing newer than the page's own


class File(Struct, tag="file"):
    name: str
    text: str
    notice: str


Charts = Curve | Weights | UpdateShown
Message = Status | Notice | Error | Hello | Settings | Frame | Round | Charts | Autosave | Replaced | File | Highlight


_encode = msgspec.json.Encoder(enc_hook=np.generic.item).encode


def json_of(message: Struct) -> str:
    return _encode(message).decode()
