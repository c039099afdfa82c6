"""Features, the allowed moves and the gate's ban, checked tick by tick."""

import numpy as np
import pytest

from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.play.game import Game
from mixture_of_bandits.world.board import GOLD, SIZE
from mixture_of_bandits.world.options import list_options
from tests.boards import board_with
from tests.engine.insides import inside, ticks_of
from tests.engine.reference import around, features_of, path_of

LONG_LEAPS = range(24, 32)


def trained(model="mob", episodes=12, **settings):
    game = Game(model, seed=3, **settings)
    game.run(episodes)
    return game


@pytest.mark.parametrize(("model", "shape"), [("mob", (32, 11)), ("mob_knight", (40, 14)), ("mob_global", (40, 11))])
def test_features_and_values_match_a_plain_reference(model, shape):
    game = trained(model, 3)
    assert (len(game.model.kit.moves), len(game.weights)) == shape
    for before in ticks_of(game, 40):
        belief, tick = before.world.senses.belief, game.tick
        for action, move in enumerate(game.model.kit.moves):
            path = path_of(move, divmod(belief.position, SIZE), belief.gold.reshape(SIZE, SIZE))
            assert list(tick.observation.path(action)) == (path or [])
            assert tuple(tick.observation.landings[action]) == (path[-1] if path else (-1, -1))
            expected = [features_of(move, path, belief)[name] if path else 0 for name in game.weights]
            assert tick.observation.features[action] == pytest.approx(expected, abs=1e-9)
            if path:
                assert tick.values[action] == pytest.approx(tick.reasons.weights @ expected)


@pytest.mark.parametrize("model", MODELS)
def test_cells_beyond_the_sensor_change_no_decision(model):
    game, random = trained(model, 8), np.random.default_rng(0)
    game.restart_episode()
    twin, changed = game.frozen_twin(), 0
    game.frozen = True
    for _ in range(25):
        game.advance(1)
        # Scramble what neither the sensor nor the shovel has touched by the end of this tick.
        belief = inside(game).belief
        hidden = (belief.unseen == 1) & (belief.times_dug == 0)
        inside(twin).ground.cells[:] = np.where(hidden, random.integers(0, 3, 900), inside(game).ground.cells)
        inside(twin).ground.cells[~hidden & (belief.found_gold > inside(twin).belief.found_gold)] = GOLD
        inside(twin).ground.gold_total += 100
        changed += np.sum(inside(twin).ground.cells != inside(game).ground.cells)
        twin.advance(1)
        assert inside(twin).run.choice.action == inside(game).run.choice.action
        assert np.array_equal(inside(twin).run.choice.values, inside(game).run.choice.values)
        if inside(game).ground.over:
            break
    assert changed > 2000


def test_the_rule_against_landing_twice_lifts_when_only_long_leaps_remain():
    state = inside(Game(board=board_with(start=(0, 0)))).world.senses
    options = state.options
    state.belief.landed[1] = True
    list_options(options, state.belief)
    assert not options.allowed[2]
    state.belief.landed.reshape(SIZE, SIZE)[:5, :5] = True
    list_options(options, state.belief)
    assert list(np.flatnonzero(options.allowed)) == [2, 3, 4, 10, 11, 12, 18, 19, 20, 26, 27, 28]


def test_the_gate_reads_labels_fires_and_bans_by_the_rules():
    game, banned_picks = trained(), 0
    gate, decision = inside(game).run.gate, inside(game).run.choice
    dug_ticks = []
    for before in ticks_of(game, 1500):
        belief, truth = before.world.senses.belief, before.world.ground.cells.reshape(SIZE, SIZE) == GOLD
        at, gold = divmod(belief.position, SIZE), belief.gold.reshape(SIZE, SIZE)
        dug_ticks = dug_ticks if belief.tick else []
        local = around(gold, at, 3)
        inputs = [local.mean(), local.max(), local.mean() - gold.mean()]
        inputs += [sum(dug_ticks[-3:]), sum(dug_ticks[-5:]), belief.tick / 100, 1]
        dug_ticks.append(inside(game).ground.gold_dug > before.world.ground.gold_dug)
        assert decision.risk == pytest.approx(1 / (1 + np.exp(-before.gate.weights @ inputs)))
        assert decision.gate_fired == (decision.risk > 0.5)
        assert not (decision.gate_fired and decision.action in LONG_LEAPS)

        labelled = decision.first_pick in LONG_LEAPS
        assert gate.labels_logged - before.gate.labels_logged == labelled
        if labelled:
            on_path = any(truth[cell] for cell in path_of(decision.first_pick, at, gold))
            assert game.tick.label == (not on_path and around(truth, at, 3).any())
            banned_picks += decision.gate_fired
    assert banned_picks > 20


def test_a_gate_switched_off_still_learns_but_never_fires():
    game = trained(gate=False)
    assert inside(game).run.gate.fitted
    assert inside(game).run.gate.fires == 0
