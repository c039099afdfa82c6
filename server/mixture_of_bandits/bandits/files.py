"""A user's policy from a file. It plays in a process of its own, under the guards that agent files have."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..agents.guests.host import Host
from ..agents.guests.process import LOADING_SECONDS, GuestProcess
from ..agents.guests.source import Source
from ..agents.loading import file_in, listed_players, read_timeout
from ..errors import InputError
from ..settings import Setting, Values
from .kinds import Kind, Policy, policy_of
from .own import CHUNK_PULLS, own_policy, play_runs, warm_up
from .testbed import Testbed
from .trial import Totals

PlayRuns = Callable[[Values, Testbed, range], Totals]


def _policy_class(host: Host) -> type:
    """The class named Policy, or else the only one with `choose` and `update`."""
    names = vars(host.module)
    found = [each for each in names.values() if isinstance(each, type) and hasattr(each, "choose")]
    if isinstance(chosen := names.get("Policy", found[0] if len(found) == 1 else None), type):
        return chosen
    raise InputError(f"{host.path.name} needs one class with choose and update, or one named Policy.")


def _options(host: Host) -> tuple[Setting, ...]:
    warm_up()
    return own_policy(_policy_class(host)).kind.options


def _play(host: Host, options: Values, testbed: Testbed, runs: range) -> Totals:
    host.seed_globals(runs.start)
    return play_runs(_policy_class(host), options, testbed, runs)


class PolicyFile(NamedTuple):
    source: Source
    timeout: float  # for each CHUNK_PULLS pulls

    @contextmanager
    def opened(self) -> Iterator[tuple[tuple[Setting, ...], PlayRuns]]:
        """Its options, and a function like `play_runs`, for as long as its process lives."""
        with closing(GuestProcess(self.source, self.timeout)) as process:
            yield process.ask((_options,), seconds=LOADING_SECONDS), partial(self._ask, process)

    def _ask(self, process: GuestProcess, options: Values, testbed: Testbed, runs: range) -> Any:
        seconds = self.timeout * math.ceil(testbed.pulls / CHUNK_PULLS)
        return process.ask((_play, options, testbed, runs), seconds=seconds)


def _file_policy(file: PolicyFile, words: list[str], given: dict[str, str]) -> Policy:
    name = file.source.path.stem
    with file.opened() as (options, _):
        return policy_of(Kind(name, name, file, options), given | dict.fromkeys(words, ""))


def with_files(policies: Any, timeout: float) -> Any:
    """The policies, with each that names a file loaded. Only the command line and Python may call this."""
    if not isinstance(policies, str | os.PathLike | list | tuple):
        return policies
    loaded = []
    for given in policies if isinstance(policies, list | tuple) else [policies]:
        for spec in listed_players(given) if isinstance(given, str) else [given]:
            file = file_in(spec, ".py")
            loaded.append(
                _file_policy(PolicyFile(Source.read(file[0]), read_timeout(timeout)), *file[1:]) if file else spec
            )
    return loaded
