"""A user's own policy: a class with `choose()` and `update(arm, reward)`, made afresh for every run."""

import hashlib
import inspect
from collections.abc import Callable
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled.jit import kernel
from ..compiled.records import Singles
from ..errors import InputError, quoted
from ..settings import Setting, Values, read_settings, text_of
from .kinds import Kind, Policy
from .testbed import Testbed
from .trial import Totals, end_stage, new_trial, pull_arm

_SUPPLIED = ("arms", "pulls", "rng")  # to a constructor that names them


def own_policy(given: object) -> Policy:
    """From a class, or a `functools.partial` of one. The constructor's keyword defaults are its options."""
    plain = given.func if isinstance(given, partial) else given
    if not isinstance(plain, type) or not all(callable(getattr(plain, name, None)) for name in ("choose", "update")):
        raise InputError(f"A policy is a name, or a class with choose and update (not an instance): {quoted(given)}.")
    maker: Callable[..., Any] = given if isinstance(given, partial) else plain
    name, keywords = plain.__name__, given.keywords if isinstance(given, partial) else {}
    try:
        parameters = [each for each in inspect.signature(maker).parameters.values() if each.name not in _SUPPLIED]
    except ValueError:
        raise InputError(f"{name} does not take the arguments that it was given: {quoted(keywords)}.") from None
    for parameter in parameters:
        if parameter.default is parameter.empty and parameter.kind.name not in ("VAR_POSITIONAL", "VAR_KEYWORD"):
            raise InputError(f"{name} needs a default for {parameter.name}: it is given only {', '.join(_SUPPLIED)}.")
    kind = Kind(name, name, maker, tuple(filter(None, map(_option, parameters))))
    options = read_settings(name, kind.table, {key: value for key, value in keywords.items() if key in kind.table})
    return Policy("".join([name, *(f":{key}={text_of(value)}" for key, value in options.items())]), kind, options)


def _option(parameter: inspect.Parameter) -> Setting | None:
    name, default = parameter.name, parameter.default
    if isinstance(default, bool | np.bool_):
        return Setting(name, "switch", bool(default), name)
    if isinstance(default, Real):
        return Setting(name, "number", int(default) if isinstance(default, Integral) else float(default), name)
    return Setting(name, "text", default, name) if isinstance(default, str) else None


@kernel
def _pull_boxed(box: NDArray[Any], arm: int, sample: Singles) -> float:
    trial = box[0]
    reward = pull_arm(trial, arm)
    if trial.pulls == trial.stage_ends[trial.stage]:
        end_stage(trial, sample)
    return reward


def play_runs(maker: Callable[..., Any], options: Values, testbed: Testbed, runs: range) -> Totals:
    """Play `runs` with a user's class. What goes in and comes out can be pickled, so another process may do it."""
    trial, sample = new_trial(testbed, runs)
    box, parameters = trial.boxed, inspect.signature(maker).parameters
    # `window=50` must stay an int, though `initial=5` may well be given 2.5.
    keywords = {
        name: int(value) if type(parameters[name].default) is int and float(value).is_integer() else value
        for name, value in options.items()
    }
    for run in runs:
        # The hash leaves no way from the generator back to the seed, and so to the arms.
        rng = np.random.default_rng(int.from_bytes(hashlib.sha256(f"{testbed.seed} {run}".encode()).digest()))
        supplied = zip(_SUPPLIED, (testbed.arms, testbed.pulls, rng), strict=True)
        policy = maker(**keywords, **{name: value for name, value in supplied if name in parameters})
        for _ in range(testbed.pulls):
            arm = _arm_of(choice := policy.choose(), testbed.arms, rng)
            if arm is None:
                raise InputError(
                    f"{type(policy).__name__}.choose must return an arm from 0 to {testbed.arms - 1}, or a value "
                    f"(not NaN) for each arm, not {quoted(choice)}."
                )
            policy.update(arm, _pull_boxed(box, arm, sample))
    return trial.totals(sample)


def _arm_of(choice: Any, arms: int, rng: np.random.Generator) -> int | None:
    """The arm chosen, or the one with the highest value, ties at random. None if `choice` is neither."""
    if isinstance(choice, int | np.integer):
        return int(choice) if 0 <= choice < arms else None
    try:
        values = np.asarray(choice, float)
    except (TypeError, ValueError):
        return None
    if values.shape != (arms,):
        return None
    (best,) = (values == values[values.argmax()]).nonzero()  # Empty if any is NaN.
    return int(best[rng.integers(len(best)) if len(best) > 1 else 0]) if len(best) else None
