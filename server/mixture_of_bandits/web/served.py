"""The agent files named by `mob serve --agent`, kept up to date as they are saved."""

import asyncio
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from watchfiles import awatch

from ..agents.guests.models import OwnProcess, broken_model, model_of_file
from ..agents.guests.quota import Quota
from ..agents.guests.remote import Launch
from ..agents.guests.source import Source, agent_files
from ..agents.interface import Agent
from ..agents.loading import read_timeout
from ..agents.models import Model, Setup
from ..agents.players import Roster
from ..agents.registry import BUILT_IN
from ..arena.tournament import usable_cores
from ..errors import InputError
from ..settings import DEFAULT_AGENT_PROCESSES, DEFAULT_TIMEOUT

SETTLE_MILLISECONDS = 100  # An editor's save may come in several steps.
WAKE_MILLISECONDS = 200  # The watch can be cancelled only when it wakes, and Ctrl-C waits for that.


class AgentOptions(NamedTuple):
    paths: Sequence[Path] = ()  # files, or folders of them
    timeout: float = DEFAULT_TIMEOUT
    most_processes: int = DEFAULT_AGENT_PROCESSES


class ServedAgents(Mapping[str, Model]):
    """The game page's roster: those files first, then the built-in models. A page can name these and nothing else.

    A file that has gone is listed only while a game plays it. Its name gives a broken model, which keeps learning safe.
    """

    def __init__(self, built_in: Roster, options: AgentOptions) -> None:
        paths, self._timeout, self._quota = options.paths, read_timeout(options.timeout), Quota(options.most_processes)
        self._paths = [path.resolve() for path in paths]
        # Each is by name in lower case, and is replaced whole, so that any thread can read it.
        self.files: dict[str, Model] = {}  # for the arena, which has its own bound on processes
        self._for_games: dict[str, Model] = {}
        self._playing: defaultdict[str, WeakSet[Agent]] = defaultdict(WeakSet)
        self._built_in, self.version = built_in, 0
        self.listeners: set[Callable[[], None]] = set()
        self._names: dict[Path, str] = {}
        self._sources: dict[Path, Source | None] = {}  # None once it has gone
        self._latest_load: dict[Path, object] = {}
        for path in paths:
            if not path.is_dir() and path.suffix.lower() != ".py":
                raise InputError(f"--agent takes a .py file or a folder of them, not {path}.")
            agent_files(path) if path.is_dir() else Source.read(path)
        with ThreadPoolExecutor(usable_cores()) as pool:
            for path, loaded in zip(files := self._files(), pool.map(self._load, files), strict=True):
                self._publish(path, *loaded)

    def __getitem__(self, name: str) -> Model:
        return self._for_games.get(name) or self._built_in[name]

    def __iter__(self) -> Iterator[str]:
        gone = [name for name in self._for_games if name not in self.files and self._playing[name]]
        return iter([*self.files, *self._built_in, *gone])  # A page opens on the first.

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def on_command_line(self, player: str) -> str:
        """The same player with its file's path, from the folder that the server was started in."""
        name, colon, options = player.partition(":")
        paths = [os.path.relpath(path) for path, served_as in self._names.items() if served_as == name]
        return (paths[0] if paths else name) + colon + options

    def _files(self) -> list[Path]:
        files = []
        for path in self._paths:
            try:
                files += agent_files(path) if path.is_dir() else [path]
            except (InputError, OSError):  # A folder may be empty for a moment.
                continue
        return [file for file in dict.fromkeys(files) if file.is_file()]

    def _load(self, path: Path) -> tuple[Source | None, Model]:
        if not path.exists():
            fault = f"{path.name} was renamed or deleted. Put it back, or choose another model."
            return None, broken_model(path.stem, fault)._replace(summary=fault)
        try:
            source = Source.read(path).with_neighbours()
        except InputError as error:
            return Source(path, b""), broken_model(path.stem, str(error))
        model = model_of_file(Launch(source, self._timeout))
        return model.make.launch.source if isinstance(model.make, OwnProcess) else source, model

    def _name_for(self, path: Path) -> str:
        stem, taken = re.sub(r"[:,\s]", "_", path.stem), {*BUILT_IN, *self._for_games}
        return next(name for number in count(1) if (name := stem + f"_{number}" * (number > 1)).lower() not in taken)

    def _publish(self, path: Path, source: Source | None, model: Model) -> None:
        name = self._names[path] = self._names.get(path) or self._name_for(path)
        if model.fault and (before := self._for_games.get(name.lower())):  # Its games keep their settings meanwhile.
            model = model._replace(kit=before.kit, settings=before.settings)
        self._sources[path], self.version = source, self.version + 1
        key, model = name.lower(), model._replace(name=name, label=name)
        self._for_games = self._for_games | {key: model._replace(make=partial(self._make_for_game, model))}
        listed = self.files | {key: model}
        self.files = listed if source else {other: listed[other] for other in listed if other != key}
        for listener in self.listeners:
            listener()

    def _make_for_game(self, model: Model, setup: Setup) -> Agent:
        make = model.make
        if isinstance(make, OwnProcess):
            make = replace(make, launch=make.launch._replace(start=self._quota.start))
        self._playing[model.name.lower()].add(agent := make(setup))
        return agent

    def _stale(self, changed: set[Path]) -> list[Path]:
        def is_stale(source: Source | None) -> bool:
            return not (
                source and source.is_at_home() and {*source.with_neighbours().neighbours} <= {*source.neighbours}
            )

        gone = [path for path, source in list(self._sources.items()) if source and not path.exists()]
        return gone + [path for path in self._files() if path in changed or is_stale(self._sources.get(path))]

    async def _reload(self, path: Path) -> None:
        """On a thread of its own, since a file that hangs as it loads must not hold up the next save."""
        self._latest_load[path] = this_load = object()
        thread = ThreadPoolExecutor(1, "reload")
        loading = asyncio.wrap_future(thread.submit(self._load, path))
        thread.shutdown(wait=False)
        loaded = await loading
        if self._latest_load[path] is this_load:
            self._publish(path, *loaded)

    async def watch(self) -> None:
        """Until cancelled."""
        folders = {path if path.is_dir() else path.parent for path in self._paths}
        if not folders:
            return
        async with asyncio.TaskGroup() as reloads:
            async for changes in awatch(
                *folders, recursive=False, step=SETTLE_MILLISECONDS, rust_timeout=WAKE_MILLISECONDS
            ):
                for path in await asyncio.to_thread(self._stale, {Path(path) for _, path in changes}):
                    reloads.create_task(self._reload(path))
