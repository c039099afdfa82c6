"""A game's settings, read from its URL parameters and written back to them."""

import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...agents.gate import MODES
from ...agents.models import MODELS
from ...agents.players import Player, Roster, player_named
from ...agents.registry import BUILT_IN
from ...errors import MAX_SEED, InputError, one_of, quoted, switch, whole_number
from ...formats.board_link import pack_board, unpack_board
from ...settings import RULES, Setting, Value, read_settings, text_of
from ...world.board import Board
from ...world.worlds import world_named
from .commands import MAX_SPEED

ROSTER: Roster = {name: model for name, model in BUILT_IN.items() if not model.sees_board}
DEFAULT_SPEED = 20
MAX_COMPLAINTS = 5
_SPEED = Setting("The speed", "number", DEFAULT_SPEED, "", low=1, high=MAX_SPEED, words=("turbo",))
# What mail, chat and course software adds to a link.
_TRACKERS = re.compile(r"(utm|mc|mkt|mtm|pk|hsa|ref)?_.*|.*clid|.*braid|ref|si|igsh.*|source|authuser|usp")


@dataclass
class Address:
    player: Player = field(default_factory=lambda: Player(MODELS["mob"]))
    world: str | None = None  # auto, or painted if there is a board
    seed: int = field(default_factory=lambda: secrets.randbelow(100_000))
    speed: float | None = DEFAULT_SPEED  # None is turbo
    frozen: bool = False
    board: Board | None = None
    rules: dict[str, Value] = field(default_factory=dict)
    rival: Player | None = None


def _speed(text: str) -> float | None:
    speed = _SPEED.read(text)
    return None if speed == "turbo" else float(speed)


_READERS: dict[str, Callable[[str], object]] = {
    "world": world_named,
    "seed": lambda text: whole_number("The seed", text, 0, MAX_SEED),
    "speed": _speed,
    "frozen": lambda text: switch("frozen", text),
    "board": unpack_board,
}


def _read(address: Address, name: str, text: str, roster: Roster) -> None:
    model = address.player.model
    if name == "model":
        address.player = player_named(text, roster)
    elif name == "versus":
        address.rival = player_named(text, roster, "rival") if text else None
    elif name == "gate":
        address.player = address.player.gated(one_of("gate setting", text, MODES))
    elif name in _READERS:
        setattr(address, name, _READERS[name](text))
    elif name in RULES:
        address.rules |= read_settings("The game", RULES, {name: text})
    elif name in map(str.lower, model.settings) or (model.fault and not _TRACKERS.fullmatch(name)):
        address.player = address.player.tuned({name: text})
    elif text and name != "lesson" and not _TRACKERS.fullmatch(name):  # The page reads the lesson.
        known = ", ".join(["versus", *_READERS, *RULES, *model.settings])
        raise InputError(f"{model.label} has no setting {quoted(name)}; its address takes {known}.")


def read_address(parameters: Iterable[tuple[str, str]], roster: Roster = ROSTER) -> tuple[Address, list[str]]:
    """The settings, and a complaint for each bad name or value, which leaves the default in place."""
    given = {name.lower().replace("-", "_"): text.strip() for name, text in parameters}
    address, complaints = Address(Player(next(iter(roster.values())))), []
    for name in sorted(given, key=lambda name: name != "model"):  # The model says which settings there are.
        try:
            _read(address, name, given[name], roster)
        except InputError as error:
            complaints.append(str(error))
    return address, complaints[:MAX_COMPLAINTS]


def plain_name(player: Player) -> str:
    return player._replace(options=player.tuned_settings).name


def parameters_of(address: Address) -> dict[str, str]:
    """What `read_address` turns back into this address. Defaults are left out."""
    player = address.player
    values: dict[str, Value | None] = {
        "model": player.model.name,
        "world": address.world,
        "seed": address.seed,
        "gate": player.gate,
        **address.rules,
        **player.tuned_settings,
        "versus": plain_name(address.rival) if address.rival else None,
        "speed": None if address.speed == DEFAULT_SPEED else address.speed or "turbo",
        "frozen": address.frozen or None,
        "board": pack_board(address.board) if address.board else None,
    }
    return {name: text_of(value) for name, value in values.items() if value is not None}
