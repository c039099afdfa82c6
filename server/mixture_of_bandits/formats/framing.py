"""A game's records, turned into frames. A server makes thousands a second, so each call to numpy counts."""

from typing import Any, cast

import numpy as np

from ..compiled.jit import kernel, with_fixed_types
from ..compiled.records import Boxed, Floats
from ..play.game import Game
from ..play.records import GateReading, GateStatus, Scene, Tick
from ..world.belief import SENSOR_RADIUS, Known
from ..world.board import CELLS, GOLD, NO_CELL, SIZE
from ..world.moves import MOVES
from ..world.senses import Sensed
from .frames import Decision, Frame, GateState, MoveInfo

_CELL_SYMBOLS = bytes.maketrans(bytes(range(9)), b".GS-GsgGs")
_LARGEST_SHOWN = 1e300  # JSON has no infinity, and no NaN, which is shown as the lowest.
_FULL_BYTE = 255.999
_MOVES = [MoveInfo(kind, heading, [down * SIZE + right for down, right in path]) for kind, heading, path in MOVES]


def moves_of(moves: tuple[int, ...]) -> list[MoveInfo]:
    return [_MOVES[move] for move in moves]


@with_fixed_types
@kernel
def _draw_layers(sensed: Boxed, kinds: bytes, gold: Floats, layers: bytearray) -> None:
    """The cells by kind + 3 · dug + 3 · gave gold, and then each layer of chances."""
    known: Known = sensed[0].belief
    for cell in range(CELLS):
        layers[cell] = kinds[cell] + 3 * (int(known.times_dug[cell] > 0) + known.found_gold[cell])
        layers[CELLS + cell] = int(gold[cell] * _FULL_BYTE)
        layers[2 * CELLS + cell] = int(known.stone[cell] * _FULL_BYTE)
        layers[3 * CELLS + cell] = int(known.unseen[cell] * _FULL_BYTE)


@with_fixed_types
@kernel
def _round(numbers: Floats) -> None:
    for index in range(len(numbers)):
        number = min(numbers[index], _LARGEST_SHOWN) if numbers[index] > -_LARGEST_SHOWN else -_LARGEST_SHOWN
        numbers[index] = np.rint(number * 1e4) / 1e4


def _rounded(numbers: Floats | tuple[float, ...]) -> list[float]:
    _round(rounded := np.array(numbers, float))
    return cast(list[float], rounded.tolist())


@with_fixed_types
@kernel
def _count_thousandths(numbers: Floats, thousandths: bytearray) -> None:
    """As little-endian int16."""
    for index in range(len(numbers)):
        whole = int(np.rint(numbers[index] * 1000))
        thousandths[2 * index], thousandths[2 * index + 1] = whole & 0xFF, whole >> 8 & 0xFF


def _thousandths(features: Floats) -> bytes:
    _count_thousandths(features.flatten(), thousandths := bytearray(2 * features.size))
    return bytes(thousandths)


def cell_symbols(kinds: bytes) -> str:
    return kinds.translate(_CELL_SYMBOLS).decode()


def view_of(scene: Scene) -> dict[str, Any]:
    """The fields of a `View`."""
    known = scene.observation
    sensed, gold = np.frombuffer(bytes(known), Sensed.layout), scene.gold_belief.ravel()
    _draw_layers(sensed, scene.cells, gold, layers := bytearray(4 * CELLS))
    drawn = bytes(layers)
    return {
        "tick": known.tick,
        "over": scene.over,
        "position": known.cell,
        "gold_total": scene.gold_total,
        "gold_dug": scene.gold_dug,
        "stones": scene.stones,
        "score": scene.score,
        "cells": cell_symbols(drawn[:CELLS]),
        "belief": drawn[CELLS : 2 * CELLS],
        "stone_belief": drawn[2 * CELLS : 3 * CELLS],
        "unseen": drawn[3 * CELLS :],
    }


def _gold_around(cells: bytes, origin: tuple[int, int]) -> list[int]:
    rows, columns = (range(max(at - SENSOR_RADIUS, 0), min(at + SENSOR_RADIUS + 1, SIZE)) for at in origin)
    return [cell for row in rows for column in columns if cells[cell := row * SIZE + column] == GOLD]


def _decision(scene: Scene, tick: Tick) -> Decision:
    before, reasons = tick.observation, tick.reasons
    landings = before.landing_cells.tolist()
    values: list[float | None] = [None] * len(landings) if tick.values is None else [*_rounded(tick.values)]
    for action, landing in enumerate(landings):
        if landing == NO_CELL:
            values[action] = None
    banned = {}
    for action in tick.banned:
        if (value := values[action]) is not None:
            banned[action], values[action] = value, 0.0
    has_plan = reasons is not None and reasons.plans is not None and not scene.over
    return Decision(
        origin=before.cell,
        action=tick.action,
        first_pick=tick.first_pick,
        explored=tick.explored,
        reward=tick.reward,
        values=values,
        banned=banned,
        revalued=tick.revalued,
        landings=landings,
        allowed=list(before.allowed.tobytes()),
        terms=reasons.terms if reasons else (),
        weights=_rounded(reasons.weights) if reasons else [],
        features=_thousandths(reasons.features) if reasons else b"",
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
    terms = _rounded(reading.inputs + reading.weights)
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
