"""A game's settings, read from its URL parameters."""

import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...digger.board import Board
from ...digger.models import model_named
from ...digger.worlds import world_named
from ...errors import MAX_SEED, InputError, one_of, quoted, whole_number
from ...formats.board_link import unpack_board
from .commands import MAX_SPEED


@dataclass
class Address:
    model: str = "mob"
    world: str | None = None  # auto, or painted if there is a board
    seed: int = field(default_factory=lambda: secrets.randbelow(100_000))
    speed: float | None = 20  # None is turbo
    gate: bool | None = None  # the model's default
    frozen: bool = False
    board: Board | None = None


def _seed(text: str) -> int:
    return whole_number("The seed", int(text) if text.isdecimal() and len(text) < 40 else text, 0, MAX_SEED)


def _speed(text: str) -> float | None:
    if text.lower() == "turbo":
        return None
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not 1 <= speed <= MAX_SPEED:
        raise InputError(f"The speed must be from 1 to {MAX_SPEED} ticks a second, or turbo, not {quoted(text)}.")
    return speed


_READERS: dict[str, Callable[[str], object]] = {
    "model": lambda text: model_named(text).name,
    "world": world_named,
    "seed": _seed,
    "speed": _speed,
    "gate": lambda text: one_of("gate setting", text, ("on", "off")) == "on",
    "frozen": lambda text: one_of("frozen setting", text, ("on", "off")) == "on",
    "board": unpack_board,
}


def read_address(parameters: Iterable[tuple[str, str]]) -> tuple[Address, list[str]]:
    """The settings, and a complaint for each bad value, which leaves its default in place."""
    address, complaints = Address(), []
    for name, text in {name.lower(): text.strip() for name, text in parameters}.items():
        if name in _READERS:  # Mail and chat programs add parameters of their own.
            try:
                setattr(address, name, _READERS[name](text))
            except InputError as error:
                complaints.append(str(error))
    return address, complaints
