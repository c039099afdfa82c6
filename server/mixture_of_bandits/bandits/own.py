"""A user's own policy: a class with `choose()` and `update(arm, reward)`, made afresh for every run."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..agents.guests.keywords import keywords_for, settings_of
from ..agents.interface import entropy_of
from ..compiled.jit import kernel
from ..compiled.records import Singles
from ..errors import InputError, quoted
from ..settings import Values
from .kinds import Kind, Policy, policy_of
from .testbed import Testbed
from .trial import Totals, end_stage, new_trial, pull_arm

CHUNK_PULLS = 10_000  # between pauses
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
    kind = Kind(name, name, maker, tuple(settings_of(maker, _SUPPLIED, {}).values()))
    return policy_of(kind, {key: value for key, value in keywords.items() if key in kind.table})


@kernel
def _pull_boxed(box: NDArray[Any], arm: int, sample: Singles) -> float:
    trial = box[0]
    reward = pull_arm(trial, arm)
    if trial.pulls == trial.stage_ends[trial.stage]:
        end_stage(trial, sample)
    return reward


def warm_up() -> None:
    """Compile or load the kernels, so that no timeout counts them against a policy."""
    trial, sample = new_trial(Testbed("gaussian", 0, 2, 1, 0, 1, 0), range(1))
    _pull_boxed(trial.boxed, 0, sample)


def play_runs(maker: Callable[..., Any], options: Values, testbed: Testbed, runs: range) -> Totals:
    """Play `runs` with a user's class. What goes in and comes out can be pickled, so another process may do it."""
    trial, sample = new_trial(testbed, runs)
    box = trial.boxed
    keywords = keywords_for(maker, options, arms=testbed.arms, pulls=testbed.pulls, rng=None)
    for run in runs:
        rng = np.random.default_rng(entropy_of(testbed.seed, run))
        policy = maker(**keywords | ({"rng": rng} if "rng" in keywords else {}))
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
