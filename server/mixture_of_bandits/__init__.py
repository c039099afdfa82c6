"""Paint a world, press Start, and watch a reinforcement-learning agent think."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .agents.interface import AgentError, Decision, Step, Update
    from .api import run_arena, train
    from .arena.claims import validate
    from .bandits.experiment import compare_bandits
    from .bandits.posterior import posterior
    from .bandits.slots import SlotMachines, play_slots
    from .errors import InputError
    from .formats.board_text import format_board, parse_board, read_board
    from .formats.save import load_game, save_game
    from .play.game import Game
    from .replay.recording import Replay
    from .replay.watching import watch
    from .world.board import Board
    from .world.observation import Observation

__all__ = [
    "AgentError",
    "Board",
    "Decision",
    "Game",
    "InputError",
    "Observation",
    "Replay",
    "SlotMachines",
    "Step",
    "Update",
    "compare_bandits",
    "format_board",
    "load_game",
    "parse_board",
    "play_slots",
    "posterior",
    "read_board",
    "run_arena",
    "save_game",
    "train",
    "validate",
    "watch",
]
_HOMES = {
    "agents.interface": ("AgentError", "Decision", "Step", "Update"),
    "world.observation": ("Observation",),
    "api": ("run_arena", "train"),
    "arena.claims": ("validate",),
    "bandits.experiment": ("compare_bandits",),
    "bandits.posterior": ("posterior",),
    "bandits.slots": ("SlotMachines", "play_slots"),
    "world.board": ("Board",),
    "play.game": ("Game",),
    "replay.recording": ("Replay",),
    "replay.watching": ("watch",),
    "errors": ("InputError",),
    "formats.board_text": ("format_board", "parse_board", "read_board"),
    "formats.save": ("load_game", "save_game"),
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `mob --help` does not wait for numba."""
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
