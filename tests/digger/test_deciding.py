"""Features, the allowed moves and the gate's ban, checked tick by tick."""

import numpy as np
import pytest

from mixture_of_bandits.digger.board import GOLD, NO_CELL, SIZE
from mixture_of_bandits.digger.features import FEATURES
from mixture_of_bandits.digger.game import Game
from mixture_of_bandits.digger.models import MODELS
from mixture_of_bandits.digger.options import list_options
from tests.boards import board_with
from tests.digger.reference import around, features_of, path_of

LONG_LEAPS = range(24, 32)


def trained(model="mob", episodes=12, **settings):
    game = Game(model, seed=3, **settings)
    game.run(episodes)
    return game


def ticks_of(game, count):
    """Yield the state before each tick, once that tick is played."""
    for _ in range(count):
        game.show_settings()
        before = game.state.clone()
        game.advance(1)
        yield before


@pytest.mark.parametrize(("model", "shape"), [("mob", (32, 11)), ("mob_knight", (40, 14)), ("mob_global", (40, 11))])
def test_features_and_values_match_a_plain_reference(model, shape):
    game = trained(model, 3)
    assert (len(game.model.moves), len(game.weights)) == shape
    agent, names = game.state.agent, [feature.name for feature in FEATURES]
    for before in ticks_of(game, 40):
        belief, weights = before.belief, before.agent.planner.weights
        for action, move in enumerate(game.model.moves):
            path = path_of(move, divmod(belief.position, SIZE), belief.gold.reshape(SIZE, SIZE))
            assert agent.options.landings[action] == (path[-1][0] * SIZE + path[-1][1] if path else NO_CELL)
            if path:
                expected = [features_of(move, path, belief)[name] for name in game.weights]
                actual = [agent.planner.table.values[names.index(name), action] for name in game.weights]
                assert actual == pytest.approx(expected, abs=1e-9)
                assert agent.options.values[action] == pytest.approx(weights[: shape[1]] @ expected)


@pytest.mark.parametrize("model", MODELS)
def test_cells_beyond_the_sensor_change_no_decision(model):
    game, random = trained(model, 8), np.random.default_rng(0)
    game.restart_episode()
    twin, changed = game.frozen_twin(), 0
    game.frozen = True
    for _ in range(25):
        game.advance(1)
        # Scramble what neither the sensor nor the shovel has touched by the end of this tick.
        belief = game.state.belief
        hidden = (belief.unseen == 1) & (belief.times_dug == 0)
        twin.state.ground.cells[:] = np.where(hidden, random.integers(0, 3, 900), game.state.ground.cells)
        twin.state.ground.cells[~hidden & (belief.found_gold > twin.state.belief.found_gold)] = GOLD
        twin.state.ground.gold_total += 100
        changed += np.sum(twin.state.ground.cells != game.state.ground.cells)
        twin.advance(1)
        assert twin.state.agent.decision.action == game.state.agent.decision.action
        assert np.array_equal(twin.state.agent.options.values, game.state.agent.options.values)
        if game.state.ground.over:
            break
    assert changed > 2000


def test_the_rule_against_landing_twice_lifts_when_only_long_leaps_remain():
    state = Game(board=board_with(start=(0, 0))).state
    options = state.agent.options
    state.belief.landed[1] = True
    list_options(options, state.belief)
    assert not options.allowed[2]
    state.belief.landed.reshape(SIZE, SIZE)[:5, :5] = True
    list_options(options, state.belief)
    assert list(np.flatnonzero(options.allowed)) == [2, 3, 4, 10, 11, 12, 18, 19, 20, 26, 27, 28]


def test_the_gate_reads_labels_fires_and_bans_by_the_rules():
    game, banned_picks = trained(), 0
    gate, decision = game.state.agent.gate, game.state.agent.decision
    dug_ticks = []
    for before in ticks_of(game, 1500):
        belief, truth = before.belief, before.ground.cells.reshape(SIZE, SIZE) == GOLD
        at, gold = divmod(belief.position, SIZE), belief.gold.reshape(SIZE, SIZE)
        dug_ticks = dug_ticks if belief.tick else []
        local = around(gold, at, 3)
        inputs = [local.mean(), local.max(), local.mean() - gold.mean()]
        inputs += [sum(dug_ticks[-3:]), sum(dug_ticks[-5:]), belief.tick / 100, 1]
        dug_ticks.append(game.state.ground.gold_dug > before.ground.gold_dug)
        assert decision.risk == pytest.approx(1 / (1 + np.exp(-before.agent.gate.weights @ inputs)))
        assert decision.gate_fired == (decision.risk > 0.5)
        assert not (decision.gate_fired and decision.action in LONG_LEAPS)

        labelled = decision.first_pick in LONG_LEAPS
        assert gate.labels_logged - before.agent.gate.labels_logged == labelled
        if labelled:
            on_path = any(truth[cell] for cell in path_of(decision.first_pick, at, gold))
            assert game.state.label == (not on_path and around(truth, at, 3).any())
            banned_picks += decision.gate_fired
    assert banned_picks > 20


def test_a_gate_switched_off_still_learns_but_never_fires():
    game = trained(gate=False)
    assert game.state.agent.gate.fitted
    assert game.state.agent.gate.fires == 0
