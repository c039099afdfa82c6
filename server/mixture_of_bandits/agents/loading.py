"""Players as the command line and Python name them. Only here may a name lead to a user's code."""

import inspect
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..settings import DEFAULT_TIMEOUT, Setting, split_options
from .guests.models import model_of_file, model_of_object
from .guests.remote import Launch
from .guests.source import Source
from .interface import AgentError
from .players import Player, player_named, with_options

PlayerSpec = str | os.PathLike[str] | Player | Callable[..., Any]
_TIMEOUT = Setting("The timeout", "number", DEFAULT_TIMEOUT, "", low=0.01, high=86_400)


def read_timeout(seconds: object) -> float:
    return float(_TIMEOUT.read(seconds))


def listed_players(text: str) -> list[str]:
    """Commas part them, and so do spaces unless they are in a path."""
    names = []
    for part in map(str.strip, text.split(",")):
        is_path = os.path.exists(split_options(part)[0])
        names += [part] if is_path else part.split()
    return names


def file_in(spec: object, suffix: str) -> tuple[Path, list[str], dict[str, str]] | None:
    """The path and the options, if `spec` names that kind of file."""
    if not isinstance(spec, str | os.PathLike):
        return None
    name, words, settings = split_options(spec) if isinstance(spec, str) else (os.fspath(spec), [], {})
    return (Path(os.path.expanduser(name)), words, settings) if name.lower().endswith(suffix) else None


def try_player(spec: PlayerSpec, what: str = "model", timeout: float = DEFAULT_TIMEOUT) -> Player:
    """A file that does not load gives a player whose model has a `fault`."""
    if isinstance(spec, Player):
        return spec
    if isinstance(spec, partial) and inspect.isclass(spec.func) and not spec.args:
        return try_player(spec.func).tuned(spec.keywords)
    if file := file_in(getattr(spec, "__file__", spec) if inspect.ismodule(spec) else spec, ".py"):
        model = model_of_file(Launch(Source.read(file[0]), read_timeout(timeout)))
        return with_options(model, *file[1:])
    if file_in(spec, ".json"):
        raise InputError(f"{spec} is a save; open it with load_game, or mob run --load.")
    if isinstance(spec, str | os.PathLike):
        return player_named(os.fspath(spec), what=what)
    return Player(model_of_object(spec))


def player_of(spec: PlayerSpec, timeout: float = DEFAULT_TIMEOUT) -> Player:
    player = try_player(spec, timeout=timeout)
    if player.model.fault and player is not spec:
        raise AgentError(player.model.fault)
    return player
