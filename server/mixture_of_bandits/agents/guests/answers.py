"""Whatever `act` returned, as a checked Decision, and what `learn` returned, as a checked Update."""

from numbers import Integral
from typing import Any

import numpy as np

from ...compiled.records import Floats
from ...errors import quoted
from ..interface import Decision, Update

_MOST_SWEEPS = 50
_LARGEST = 1e150  # so that products stay finite


class NonsenseError(Exception):
    """The message completes "act returned …"."""


def _values(given: Any, actions: int) -> Floats:
    values = np.asarray(given)
    if values.dtype.kind not in "buif" or values.ndim == 0:
        raise NonsenseError(f"{quoted(given)}; return an action's index, or a value for each of the {actions} actions")
    if values.shape != (actions,):
        raise NonsenseError(f"values of shape {values.shape}; it needs one for each of the {actions} actions")
    return values.astype(float)


def _action(given: Any, actions: int) -> int:
    index = given.item() if getattr(given, "ndim", None) == 0 else given
    if isinstance(index, bool) or not isinstance(index, Integral) or not 0 <= int(index) < actions:
        raise NonsenseError(f"{quoted(given)} as an action; that is a whole number from 0 to {actions - 1}")
    return int(index)


def decision_in(answer: Any, actions: int) -> tuple[int | None, Floats | None, bool]:
    if isinstance(answer, tuple) and len(answer) == 2:
        answer = Decision(*answer)
    if not isinstance(answer, Decision):
        is_index = isinstance(answer, int | float) or getattr(answer, "ndim", None) == 0
        return (_action(answer, actions), None, False) if is_index else (None, _values(answer, actions), False)
    if answer.action is None and answer.values is None:
        raise NonsenseError("a Decision with neither an action nor values")
    return (
        None if answer.action is None else _action(answer.action, actions),
        None if answer.values is None else _values(answer.values, actions),
        bool(answer.explored),
    )


def _finite(given: Any) -> Floats:
    return np.asarray(np.nan_to_num(np.asarray(given, float), nan=_LARGEST).clip(-_LARGEST, _LARGEST))


def _number(given: Any) -> Any:
    return None if given is None else _finite(given).item()


def plain_update(update: Update, weight_count: int) -> Update:
    """With finite floats and short text. Arrays that do not match the agent's weights are left out."""
    weights, gradient = _finite(update.weights), _finite(update.gradient)
    has_weights = weights.shape[1:] == (weight_count,) and len(weights) > 1
    return Update(
        reward=_finite(update.reward).item(),
        gamma=_finite(update.gamma).item(),
        next_value=_finite(update.next_value).item(),
        value=_finite(update.value).item(),
        weights=weights[-_MOST_SWEEPS:] if has_weights else None,
        alpha=_number(update.alpha),
        gradient=gradient if gradient.shape == (weight_count,) else None,
        reward_name=str(update.reward_name)[:40],
        next_name=str(update.next_name)[:40],
        value_name=str(update.value_name)[:40],
        gradient_name=str(update.gradient_name)[:40],
        value_after=_number(update.value_after),
    )
