"""A learner's update as a worked sum, and why learning has blown up."""

from contextlib import suppress

import numpy as np
from msgspec import Struct

from ...agents.interface import LARGEST_WEIGHT, AgentError, Update
from ...play.game import Game
from ...play.trail import MOST_WEIGHTS
from ...settings import text_of

_DIGITS, _WEIGHT_DIGITS = 3, 4


class Worked(Struct):
    """Each result is worked from the figures as they are shown, so that a reader's own sums agree with it."""

    reward: str
    gamma: str
    next_value: str
    target: str
    value: str
    error: str
    reward_name: str
    next_name: str
    value_name: str
    gradient_name: str
    alpha: str | None  # only if each change is alpha × error × gradient
    value_after: str | None
    changes: list[list[str]]  # a weight's name, its gradient if there is an alpha, before, change, after
    sweeps: list[float]  # for a fit, the largest change of a weight in each


def _shown(number: float, digits: int, least_digits: int = 0) -> str:
    """Zeros beyond `least_digits` are dropped."""
    if abs(number) >= LARGEST_WEIGHT:
        return f"{number:.2e}".replace("e+", "e").replace("-", "−")
    whole, _, decimals = f"{round(number, digits) + 0.0:.{digits}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0').ljust(least_digits, '0')}".rstrip(".").replace("-", "−")


def _changes(update: Update, names: list[str], shown_error: float) -> tuple[list[list[str]], bool]:
    """The largest first; and whether they are alpha × error × gradient."""
    before, after = np.asarray(update.weights)[[0, -1]]
    changes, gradient, by_rule = after.round(_WEIGHT_DIGITS) - before.round(_WEIGHT_DIGITS), np.zeros(len(names)), False
    if update.alpha is not None and update.gradient is not None:
        error, gradient = update.reward + update.gamma * update.next_value - update.value, np.asarray(update.gradient)
        with np.errstate(all="ignore"):
            if by_rule := bool(np.allclose(before + update.alpha * error * gradient, after)):
                changes = (update.alpha * shown_error * gradient.round(_DIGITS)).round(_WEIGHT_DIGITS)
    rows = []
    for at in np.argsort(-np.abs(changes), kind="stable")[:MOST_WEIGHTS]:
        old, change = float(before.round(_WEIGHT_DIGITS)[at]), float(changes[at])
        figures = [_shown(figure, _WEIGHT_DIGITS, _WEIGHT_DIGITS) for figure in (old, change, old + change)]
        rows.append([names[at], *[_shown(float(gradient.round(_DIGITS)[at]), _DIGITS, _DIGITS)] * by_rule, *figures])
    return rows, by_rule


def worked_update(game: Game) -> Worked | None:
    if not (updates := game.updates):
        return None
    # Training stops on an episode's last move, which has no next value, and so shows least of the rule.
    update = updates[0] if game.tick is None and not updates[-1].next_value else updates[-1]
    reward, gamma, next_value, value = (round(number, _DIGITS) for number in update[:4])
    target, names = reward + gamma * next_value, list(game.weights)
    changes, by_rule = ([], False) if update.weights is None else _changes(update, names, target - value)
    is_fit = update.weights is not None and update.alpha is None
    return Worked(
        reward=_shown(reward, _DIGITS, _DIGITS),
        gamma=_shown(gamma, _DIGITS),
        next_value=_shown(next_value, _DIGITS, _DIGITS),
        target=_shown(target, 2 * _DIGITS, _DIGITS),
        value=_shown(value, _DIGITS, _DIGITS),
        error=_shown(target - value, 2 * _DIGITS, _DIGITS),
        reward_name=update.reward_name,
        next_name=update.next_name,
        value_name=update.value_name,
        gradient_name=update.gradient_name,
        alpha=f"{update.alpha:g}" if by_rule else None,
        value_after=None if update.value_after is None else _shown(update.value_after, _DIGITS, _DIGITS),
        changes=changes,
        sweeps=np.abs(np.diff(np.asarray(update.weights), axis=0)).max(axis=1, initial=0).tolist() if is_fit else [],
    )


def _leans_on(game: Game) -> str:
    """What its rule takes for the next value. A save holds no update, so after one a twin makes a few."""
    if not game.updates and game.model.runs != "in its own process":  # A file's twin shares its globals.
        game = game.twin()
        game.frozen = False
        with suppress(AgentError):  # It is reported when the agent makes the move for real.
            game.advance(2)
    return "".join(update.next_name for update in game.updates[-1:])


def why_blown_up(game: Game) -> str:
    """From its settings, and from what its rule leans on."""
    numbers = {name: value for name, value in game.settings.items() if isinstance(value, float)}
    leans_on = _leans_on(game)
    causes = {}
    if numbers.get("alpha", 0) >= 0.1:
        causes["α"] = f"at α {text_of(numbers['alpha'])} an update overshoots its target"
    if "Q" in leans_on and numbers.get("gamma", 0) >= 0.9:
        causes["γ"] = f"at γ {text_of(numbers['gamma'])} each estimate feeds on the next one's error"
    if "max" in leans_on and numbers.get("epsilon", 0) >= 0.5:
        causes["ε"] = f"at ε {text_of(numbers['epsilon'])} it seldom tries the best moves that it counts on"
    why = "; ".join(causes.values()) or "each update left a larger error than it mended"
    return f"The weights have blown up: {why}. Lower {' or '.join(causes) or 'the step size'}, then start again."
