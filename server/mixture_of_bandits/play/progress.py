"""What a game has learned, as plain data that a save can hold."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..agents.gate import GATE_INPUTS, INPUT_COUNT, MAX_LABELS
from ..agents.interface import LARGEST_WEIGHT, Agent
from ..agents.models import Model
from ..errors import InputError, quoted
from ..settings import Setting
from .driver import Driver
from .run import NEVER, Run

_INPUT_NAMES = [feature.name for feature in GATE_INPUTS]
_WEIGHT = Setting("A weight", "number", 0.0, "", low=-LARGEST_WEIGHT, high=LARGEST_WEIGHT)


class GateFit(NamedTuple):
    weights: dict[str, float]
    first_after_episodes: int
    on_after_episodes: int | None  # None until it has been on while fitted
    accuracy: float
    balanced_accuracy: float
    positive_share: float


class Progress(NamedTuple):
    episodes: int
    episodes_trained: int
    weights: dict[str, float]
    state: dict[str, Any]  # the rest of what a user's agent holds
    gate_fit: GateFit | None
    gate_fires: int
    gate_labels: list[Any]  # oldest first: the six inputs, then the label


def gate_fit_of(run: Run) -> GateFit | None:
    gate, on_after = run.gate, None if run.gate_on_after == NEVER else run.gate_on_after
    if not gate.fitted:
        return None
    weights = dict(zip(_INPUT_NAMES, gate.weights.tolist(), strict=True))
    return GateFit(weights, run.gate_fitted_after, on_after, gate.accuracy, gate.balanced_accuracy, gate.positive_share)


def progress_of(driver: Driver, episodes: int) -> Progress:
    run, gate, agent = driver.run, driver.run.gate, driver.agent
    oldest_first = np.arange(max(gate.labels_logged - MAX_LABELS, 0), gate.labels_logged) % MAX_LABELS
    inputs = gate.label_inputs[:-1, oldest_first].round(6).tolist()
    labels = list(zip(*inputs, gate.labels[oldest_first].tolist(), strict=True))
    state = agent.export_state()
    return Progress(episodes, run.episodes_trained, agent.weights, state, gate_fit_of(run), gate.fires, labels)


def give_weights(model: Model, agent: Agent, weights: Mapping[str, float]) -> None:
    """A weight left out is zero, so weights saved before a feature existed play as they did."""
    if not hasattr(weights, "items"):
        raise InputError('Give the weights by name, as in {"path_gold": 1.0}.')
    given, names = dict(weights.items()), agent.weights
    if unknown := [name for name in given if name not in names]:
        raise InputError(f"{model.label} has no weight named {quoted(unknown[0])}.")
    agent.set_weights({name: float(_WEIGHT.read(given.get(name, 0.0))) for name in names})


def take_up(driver: Driver, progress: Progress) -> None:
    run, gate = driver.run, driver.run.gate
    if progress.state:
        driver.agent.import_state(progress.state)
    else:
        give_weights(driver.model, driver.agent, progress.weights)
    rows = np.array(progress.gate_labels, float).reshape(-1, INPUT_COUNT)
    run.episodes_trained, gate.fires, gate.labels_logged = progress.episodes_trained, progress.gate_fires, len(rows)
    gate.labels[: len(rows)] = rows[:, -1]
    gate.label_inputs[:-1, : len(rows)] = rows[:, :-1].T
    gate.label_inputs[-1] = 1.0  # the bias
    if fit := progress.gate_fit:
        if fit.weights.keys() != set(_INPUT_NAMES):
            raise InputError(f"The gate's weights must be exactly {', '.join(_INPUT_NAMES)}.")
        gate.weights[:] = [fit.weights[name] for name in _INPUT_NAMES]
        gate.accuracy, gate.balanced_accuracy = fit.accuracy, fit.balanced_accuracy
        gate.fitted, gate.positive_share = True, fit.positive_share
        run.gate_fitted_after = fit.first_after_episodes
        run.gate_on_after = NEVER if fit.on_after_episodes is None else fit.on_after_episodes
