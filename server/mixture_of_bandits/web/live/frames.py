"""A game's records, turned into messages."""

from binascii import b2a_base64
from typing import Any

import numpy as np

from ...compiled.records import Floats
from ...play.game import Game
from ...play.records import GateReading, GateStatus, Scene, Tick
from ...world.belief import SENSOR_RADIUS
from ...world.board import GOLD, NO_CELL, SIZE
from .messages import Decision, Frame, GateState

# By kind + 3 · dug + 3 · gave gold.
_CELL_SYMBOLS = bytes.maketrans(bytes(range(9)), b".GS-GsgGs")
_LARGEST_SHOWN = 1e300  # JSON has no infinity, and no NaN, which is shown as the lowest.


def _base64(array: np.typing.NDArray[Any]) -> str:
    return b2a_base64(array.tobytes(), newline=False).decode()


def _chances(probabilities: Floats) -> str:
    return _base64((probabilities * 255.999).astype(np.uint8))


def _rounded(numbers: Floats | tuple[float, ...]) -> list[float]:
    rounded: list[float] = (np.rint(np.fmin(np.fmax(numbers, -_LARGEST_SHOWN), _LARGEST_SHOWN) * 1e4) / 1e4).tolist()
    return rounded


def cell_symbols(kinds: bytes) -> str:
    return kinds.translate(_CELL_SYMBOLS).decode()


def view_of(scene: Scene) -> dict[str, Any]:
    """The fields of a `View`."""
    known = scene.observation
    digs = (known.dug.view(np.uint8) + known.found_gold).ravel()
    return {
        "tick": known.tick,
        "over": scene.over,
        "position": known.cell,
        "gold_total": scene.gold_total,
        "gold_dug": scene.gold_dug,
        "stones": scene.stones,
        "score": scene.score,
        "cells": cell_symbols((np.frombuffer(scene.cells, np.uint8) + 3 * digs).tobytes()),
        "belief": _chances(scene.gold_belief),
        "stone_belief": _chances(known.stone),
        "unseen": _chances(known.unseen),
    }


def _gold_around(cells: bytes, origin: tuple[int, int]) -> list[int]:
    rows, columns = (range(max(at - SENSOR_RADIUS, 0), min(at + SENSOR_RADIUS + 1, SIZE)) for at in origin)
    return [cell for row in rows for column in columns if cells[cell := row * SIZE + column] == GOLD]


def _decision(scene: Scene, tick: Tick) -> Decision:
    before, reasons = tick.observation, tick.reasons
    landings = before.landing_cells.tolist()
    values: list[float | None] = [None] * len(landings)
    if tick.values is not None:
        values = [None if at == NO_CELL else value for value, at in zip(_rounded(tick.values), landings, strict=True)]
    banned = {action: value for action in tick.banned if (value := values[action]) is not None}
    has_plan = reasons is not None and reasons.plans is not None and not scene.over
    return Decision(
        origin=before.cell,
        action=tick.action,
        first_pick=tick.first_pick,
        explored=tick.explored,
        reward=tick.reward,
        values=[0.0 if action in banned else value for action, value in enumerate(values)] if banned else values,
        banned=banned,
        revalued=tick.revalued,
        landings=landings,
        allowed=before.allowed.view(np.uint8).tolist(),
        terms=list(reasons.terms) if reasons else [],
        weights=_rounded(reasons.weights) if reasons else [],
        features=_base64(np.rint(reasons.features * 1000).astype("<i2")) if reasons else "",
        plan=reasons.plans[tick.action].tolist() if has_plan else [],  # type: ignore[union-attr, index]
        bypassed=_gold_around(scene.cells, before.position) if tick.label == 1 else [],
    )


def outlook_of(game: Game) -> Decision | None:
    """How the agent values the moves before it. A twin takes one, so the game is left as it was."""
    twin = game.frozen_twin()
    twin.step()
    scene = twin.scene()
    return scene.tick and _decision(scene, scene.tick._replace(banned=range(0)))


def _gate(status: GateStatus, reading: GateReading) -> GateState:
    terms = (np.rint(np.array(reading.inputs + reading.weights) * 1e4) / 1e4).tolist()
    return GateState(
        on=status.mode != "off",
        fitted=status.fitted,
        threshold=status.threshold,
        p=reading.risk,
        fired=reading.fired,
        fires=status.fires,
        labels=status.labels,
        positives=status.positives,
        labels_missing=status.labels_missing,
        kind_missing=status.kind_missing,
        accuracy=status.accuracy,
        balanced_accuracy=status.balanced_accuracy,
        always_no_accuracy=1 - status.positive_share,
        inputs=terms[: len(reading.inputs)],
        weights=terms[len(reading.inputs) :],
    )


def frame_of(scene: Scene, model: str, seq: int = 0, applied: int = 0, running: bool = False, number: int = 0) -> Frame:
    return Frame(
        **view_of(scene),
        seq=seq,
        applied=applied,
        running=running,
        game=number,
        model=model,
        episode=scene.episode,
        world=scene.world,
        start=scene.start,
        marker=scene.marker,
        transitions_missing=scene.ticks_missing,
        decision=scene.tick and _decision(scene, scene.tick),
        gate=_gate(scene.gate, scene.gate_reading) if scene.gate and scene.gate_reading else None,
    )
