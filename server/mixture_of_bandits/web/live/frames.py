"""A game's state, turned into messages."""

from binascii import b2a_base64
from functools import cache
from typing import Any

import numpy as np

from ...compiled.records import Bytes, Floats
from ...digger import gate as gate_rules
from ...digger.belief import SENSOR_RADIUS
from ...digger.board import GOLD, MAX_TICKS, NO_CELL, SIZE
from ...digger.episode import NEVER, Run
from ...digger.game import Game
from ...digger.insight import gold_belief, latest_plan, latest_terms, terms_of
from ...digger.models import MODELS
from ...digger.moves import FIRST_KNIGHT, FIRST_LONG_LEAP, MOVES
from ...digger.results import score_of
from ...digger.windows import window
from ...digger.worlds import PAINTED, WORLDS
from .messages import Curve, Decision, Frame, GateState, Hello, ModelInfo, MoveInfo

# By kind + 3 · dug + 3 · gave gold.
_CELL_SYMBOLS = bytes.maketrans(bytes(range(9)), b".GS-GsgGs")


@cache
def hello() -> Hello:
    moves = [
        MoveInfo(kind=kind, heading=heading, path=[down * SIZE + right for down, right in path])
        for kind, heading, path in MOVES
    ]
    return Hello(
        models=[
            ModelInfo(
                name=model.name,
                label=model.label,
                summary=model.summary,
                plans=model.plans,
                moves=[moves[move] for move in model.moves],
                terms=[(term.name, term.label) for term in terms_of(model)],
            )
            for model in MODELS.values()
        ],
        gate_terms=[(term.name, term.label) for term in gate_rules.GATE_INPUTS],
        gate_threshold=gate_rules.THRESHOLD,
        labels_to_fit=gate_rules.LABELS_TO_FIT,
        labels_per_class=gate_rules.LABELS_PER_CLASS,
        max_ticks=MAX_TICKS,
        sensor_radius=SENSOR_RADIUS,
    )


def _base64(array: np.typing.NDArray[Any]) -> str:
    return b2a_base64(array.tobytes(), newline=False).decode()


def _chances(probabilities: Floats) -> str:
    return _base64((probabilities * 255.999).astype(np.uint8))


def cell_symbols(kinds: Bytes, dug: Bytes | int = 0) -> str:
    return (kinds + 3 * dug).tobytes().translate(_CELL_SYMBOLS).decode()


def view_of(game: Game, kinds: Bytes, gold: Floats) -> dict[str, Any]:
    """The fields of a `View`, showing `kinds` as the board and `gold` as the belief."""
    belief, ground = game.state.belief, game.state.ground
    tick, gold_dug, stones = belief.tick, ground.gold_dug, ground.stones
    return {
        "tick": tick,
        "over": ground.over,
        "position": belief.position,
        "gold_total": ground.gold_total,
        "gold_dug": gold_dug,
        "stones": stones,
        "score": score_of(gold_dug, stones, tick),
        "cells": cell_symbols(kinds, np.sign(belief.times_dug) + belief.found_gold),
        "belief": _chances(gold),
        "stone_belief": _chances(belief.stone),
    }


def _gold_around(state: Run, cell: int) -> list[int]:
    top, bottom, left, right = window(cell, SENSOR_RADIUS)
    rows, columns = np.nonzero(state.ground.cells.reshape(SIZE, SIZE)[top:bottom, left:right] == GOLD)
    return [int(cell) for cell in (rows + top) * SIZE + columns + left]


def _decision(game: Game) -> Decision:
    state, count = game.state, len(game.model.moves)
    agent = state.agent
    options, decision = agent.options, agent.decision
    values, landings = options.values[:count].round(4).tolist(), options.landings[:count].tolist()
    if decision.gate_fired:
        values[FIRST_LONG_LEAP:FIRST_KNIGHT] = [0.0] * (FIRST_KNIGHT - FIRST_LONG_LEAP)
    weights, features = latest_terms(game)
    return Decision(
        origin=decision.origin,
        action=decision.action,
        first_pick=decision.first_pick,
        explored=decision.explored,
        reward=round(state.reward, 2),
        values=[None if landing == NO_CELL else value for value, landing in zip(values, landings, strict=True)],
        landings=landings,
        allowed=options.allowed[:count].tolist(),
        weights=weights.round(4).tolist(),
        features=_base64(np.rint(features * 1000).astype("<i2")),
        plan=latest_plan(game),
        bypassed=_gold_around(state, decision.origin) if state.label == 1 else [],
    )


def _gate(game: Game, has_moved: bool) -> GateState:
    state = game.state
    gate, decision = state.agent.gate, state.agent.decision
    if has_moved:
        risk = decision.risk if decision.has_risk else None
    else:
        risk = gate_rules.bypass_risk(gate, state.belief) if gate.fitted else None
    labels, positives = gate_rules.count_labels(gate)
    return GateState(
        on=game.gate,
        fitted=gate.fitted,
        p=risk,
        fired=has_moved and decision.gate_fired,
        fires=gate.fires,
        labels=labels,
        positives=positives,
        accuracy=gate.accuracy,
        balanced_accuracy=gate.balanced_accuracy,
        always_no_accuracy=1 - gate.positive_share,
        inputs=gate.inputs.round(4).tolist(),
        weights=gate.weights_used.round(4).tolist(),
    )


def frame_of(game: Game, seq: int = 0, applied: int = 0, running: bool = False, number: int = 0) -> Frame:
    state = game.state
    view, kind = view_of(game, state.ground.cells, gold_belief(game)), state.kind
    return Frame(
        **view,
        seq=seq,
        applied=applied,
        running=running,
        game=number,
        model=game.model.name,
        episode=state.episode,
        world=WORLDS[kind],
        marker=game.board.start if game.board and kind == PAINTED else None,
        transitions_missing=game.transitions_missing,
        decision=_decision(game) if view["tick"] else None,
        gate=_gate(game, view["tick"] > 0),
    )


def curve_of(game: Game) -> Curve:
    fitted_after = game.state.gate_fitted_after
    return Curve(
        points=game.history.curve(),
        span=game.history.span,
        gate_fitted_after=None if fitted_after == NEVER else fitted_after,
    )
