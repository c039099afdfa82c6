"""Who is in a tournament: named players, users' objects, files, whole folders and saves."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from ..agents.guests.models import broken_model
from ..agents.guests.source import agent_files
from ..agents.guests.state import omissions
from ..agents.loading import PlayerSpec, file_in, listed_players, try_player
from ..agents.players import Player, Roster
from ..agents.registry import BUILT_IN
from ..errors import InputError, names_in
from ..formats.save import saved_player
from ..play.game import Game
from ..play.progress import Progress
from ..settings import Setting


class Entrant(NamedTuple):
    name: str
    label: str
    player: Player
    progress: Progress | None = None  # of a game or a save, which plays as it is
    path: Path | None = None

    @property
    def sees_board(self) -> bool:
        return self.player.model.sees_board

    @property
    def open_settings(self) -> dict[str, Setting]:
        """Those that a tournament may set for it."""
        return {} if self.progress else self.player.open_settings


EntrantSpec = PlayerSpec | Game


def _is_folder(spec: object) -> bool:
    return (
        isinstance(spec, str | os.PathLike) and spec != "" and str(spec).lower() not in BUILT_IN and os.path.isdir(spec)
    )


class _InFolder(NamedTuple):
    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


def _listed(specs: EntrantSpec | Iterable[EntrantSpec]) -> list[EntrantSpec]:
    listed: list[EntrantSpec] = []
    for spec in listed_players(specs) if isinstance(specs, str) else names_in(specs):
        listed += map(_InFolder, agent_files(Path(spec))) if _is_folder(spec) else [spec]
    return listed


def _entrant(spec: EntrantSpec, timeout: float, roster: Roster = BUILT_IN) -> Entrant:
    if isinstance(spec, Game):
        progress = spec.progress()
        if left_out := omissions(progress.state):
            warnings.warn(f"{spec.player.name} enters the arena as its save would. {left_out}", stacklevel=1)
        return Entrant(spec.player.name, f"{spec.player.label}, as trained", spec.player, progress)
    if save := file_in(spec, ".json"):
        (path, words, settings), game = save, saved_player(*save, roster)
        name = ":".join([path.stem, *words, *map("=".join, settings.items())])
        return Entrant(name, name, game.player, game.progress(), path)
    file = file_in(spec, ".py")
    try:
        player = try_player(spec, "player", timeout)
    except InputError as error:
        # A name that was typed wrong stops everything; one student's file does not.
        if not isinstance(spec, _InFolder):
            raise
        player = Player(broken_model(spec.path.stem, str(error)))
    return Entrant(player.name, player.label, player, path=file[0] if file else None)


def _told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Where names clash, a save gains its suffix, a file its folder, and what still clashes a number."""
    playing = {entrant.name for entrant in entrants if not entrant.progress}
    entrants = [
        each._replace(name=each.path.name, label=each.path.name)
        if each.progress and each.path and each.name == each.path.stem and each.name in playing
        else each
        for each in entrants
    ]
    names, seen, apart = Counter(entrant.name for entrant in entrants), Counter[str](), []
    for entrant in entrants:
        lead = f"{entrant.path.absolute().parent.name}/" if entrant.path and names[entrant.name] > 1 else ""
        seen[lead + entrant.name] += 1
        tail = f"#{count}" if (count := seen[lead + entrant.name]) > 1 else ""
        apart.append(entrant._replace(name=lead + entrant.name + tail, label=lead + entrant.label + tail))
    return apart


def entrants_of(specs: EntrantSpec | Iterable[EntrantSpec], timeout: float, jobs: int) -> list[Entrant]:
    """Files load side by side. Whoever is listed twice enters once."""
    listed = _listed(specs)
    with ThreadPoolExecutor(jobs) as pool:
        named = list(pool.map(lambda spec: None if file_in(spec, ".json") else _entrant(spec, timeout), listed))
    # A save leads to no code, but it may be of an agent that is named beside it.
    models = [each.player.model for each in named if each]
    roster = BUILT_IN | {f"{model.name}.py": model for model in models if model.own_name}
    entrants = [each or _entrant(spec, timeout, roster) for each, spec in zip(named, listed, strict=True)]

    def identity(entrant: Entrant) -> object:
        maker = entrant.player.model.make
        thing = getattr(maker, "thing", maker)  # a user's own object, if it is one
        return entrant.name, entrant.path.resolve() if entrant.path else id(entrant.progress or thing)

    return _told_apart(list({identity(entrant): entrant for entrant in entrants}.values()))
