"""What the engine asks of an agent in another process. These run there, and keep each agent under a number."""

import inspect
import pickle
from pathlib import Path
from typing import Any

from ...settings import Values
from ...world.observation import Lens, Observation
from ..interface import AgentError, Step
from .guest import Guest, Profile, profile_of, summary_of
from .host import Host


def _thing(host: Host) -> Any:
    names = vars(host.module)
    if inspect.isclass(names.get("Agent")) and hasattr(names["Agent"], "act"):
        return names["Agent"]
    if callable(names.get("act")):
        return names["act"]
    raise AgentError(f"{host.path.name}: it has no act; define act(observation), or a class Agent with that method.")


def describe(host: Host) -> Profile:
    profile = profile_of(_thing(host), getattr(host.module, "model", "mob"))
    return profile._replace(summary=summary_of(host.module) or profile.summary)


def opened(host: Host) -> list[Path]:
    return [path for path in host.opened if path.suffix != ".pyc"]


def create(host: Host, number: int, feature_names: tuple[str, ...], settings: Values, entropy: int) -> None:
    host.seed_globals(entropy)
    host.held[number] = Guest(_thing(host), feature_names, settings, entropy)


def copy_of(host: Host, number: int, original: int) -> None:
    host.held[number] = host.held[original].twin()


def drop(host: Host, number: int) -> None:
    host.held.pop(number, None)


def pack(host: Host, number: int) -> bytes:
    return pickle.dumps(host.held[number])


def unpack(host: Host, number: int, packed: bytes) -> None:
    host.held[number] = pickle.loads(packed)


def use_lens(host: Host, lens: Lens) -> None:
    host.held["lens"] = lens


def show(host: Host, content: bytes, training: bool) -> None:
    """Each observation is sent once. The calls after this mean it, and the one before it."""
    host.held["before"], host.held["now"] = host.held.get("now"), Observation(content, host.held["lens"], training)


def begin_episode(host: Host, number: int, entropy: int) -> None:
    host.seed_globals(entropy)
    host.held[number].begin_episode(entropy)


def act(host: Host, number: int) -> tuple[int | None, bytes | None, bool]:
    action, values, explored = host.held[number].act(host.held["now"])
    return action, None if values is None else values.tobytes(), explored


def learn(host: Host, number: int, action: int, reward: float, over: bool) -> None:
    before, now = host.held["before"], host.held["now"]
    host.held[number].learn(Step(before, action, reward, *((None, now) if over else (now, None))))


def on_observation(host: Host, number: int, method: str, *arguments: Any) -> Any:
    return getattr(host.held[number], method)(host.held["now"], *arguments)


def attribute(host: Host, number: int, name: str, *arguments: Any) -> Any:
    """A property's value, or a method's result."""
    found = getattr(host.held[number], name)
    return found(*arguments) if callable(found) else found
