"""Scout's plans and their values, and whole runs."""

import numpy as np
import pytest

from mixture_of_bandits.agents.gate import LABELS_TO_FIT
from mixture_of_bandits.agents.scout import dials
from mixture_of_bandits.agents.scout.search import PLAN_STEPS
from mixture_of_bandits.play.game import Game
from mixture_of_bandits.world.board import GOLD, SIZE
from tests.boards import ODD_BOARDS, board_with, cell
from tests.engine.insides import inside, scout_of, ticks_of
from tests.engine.reference import around, path_of

LONG_LEAPS = range(24, 32)


@pytest.fixture(scope="module")
def trained():
    game = Game("mob_scout", seed=3)
    game.run(20)
    return game


def decisions(game, ticks):
    """Yield the belief behind each decision, once its tick is played."""
    return (before.world.senses.belief for before in ticks_of(game, ticks))


def assert_displayable(game):
    game.step()
    (_, weights, features, _), belief = game.tick.reasons, game.scene().gold_belief
    assert np.isfinite([*game.weights.values(), *weights, *game.tick.values]).all()
    assert np.abs(features).max() <= 32
    assert 0 <= belief.min() <= belief.max() <= 1


def test_every_legal_move_has_a_plan_whose_terms_add_up_to_its_value(trained):
    game = trained.frozen_twin()
    for _ in decisions(game, 120):
        tick, before = game.tick, game.tick.observation
        _, weights, features, plans = tick.reasons
        assert features.shape == (len(game.model.terms), 48)
        assert tick.values[before.legal] == pytest.approx((weights @ features)[before.legal])
        assert np.array_equal(scout_of(game).routes[before.legal, 0], before.landing_cells[before.legal])
        assert tick.values[tick.action] == pytest.approx(tick.values[before.allowed].max())
        assert len(plans[tick.action]) == min(PLAN_STEPS - 1, 99 - before.tick)


def test_two_step_plans_find_the_best_second_move_and_count_gold_once(trained):
    """With sight and pull switched off, a plan is worth its gold less its stones."""
    game = trained.frozen_twin()
    scout, options = scout_of(game), inside(game).world.senses.options
    scout.plan_steps = 2
    scout.dials.tuning[:, [dials.SIGHT, dials.PULL, dials.STONE_WARNING]] = [-40, 0, 0, 0]
    options.count = 40
    game.restart_episode()
    game.advance(12)
    for belief in decisions(game, 3):
        gold, plain = scout.prices.gold.reshape(SIZE, SIZE), belief.gold.reshape(SIZE, SIZE)
        stones = scout.pool.stone.reshape(SIZE, SIZE) * (0.5 + scout.dials.now[dials.STONE])
        for move in np.flatnonzero(game.tick.observation.legal[:40]):
            first = path_of(move, divmod(belief.position, SIZE), plain)
            seconds = filter(None, (path_of(second, first[-1], plain) for second in range(40)))
            later = max(sum(gold[at] * (at not in first) - stones[at] for at in path) for path in seconds)
            expected = sum(gold[at] - stones[at] for at in first) + scout.dials.now[dials.DISCOUNT] * later
            assert game.tick.values[move] == pytest.approx(expected, abs=1e-9)


def test_sight_and_pull_match_their_definitions(trained):
    game = trained.frozen_twin()
    game.advance(15)
    prices, now = scout_of(game).prices, scout_of(game).dials.now
    doubt, lure = prices.doubt.reshape(SIZE, SIZE), prices.lure.reshape(SIZE, SIZE)
    fade = now[dials.REACH] ** np.abs(np.subtract.outer(np.arange(SIZE), np.arange(SIZE)))
    assert prices.pull == pytest.approx((fade @ lure @ fade).ravel())
    for at in np.ndindex(SIZE, SIZE):
        near, wide = around(doubt, at, 3).sum(), around(doubt, at, 5).sum()
        assert prices.sight[cell(*at)] == pytest.approx(near + now[dials.WIDE_SIGHT] * (wide - near), abs=1e-9)


def test_restored_weights_make_the_same_frozen_moves_and_looking_changes_none(trained):
    original, restored = trained.frozen_twin(), Game("mob_scout", seed=3, frozen=True)
    restored.weights = trained.weights
    restored.restart_episode(trained.episodes)
    for _ in range(150):
        restored.scene()
        original.advance(1)
        restored.advance(1)
        assert np.array_equal(inside(original).run.choice.values, inside(restored).run.choice.values)


def test_it_digs_gold_that_is_walled_in_by_stones(trained):
    wall = [(row, column) for row in range(11, 18) for column in range(11, 18) if (row, column) != (14, 14)]
    assert trained.play(board_with(gold=[(14, 14)], stones=wall, start=(9, 9))).gold_dug == 1


def test_with_more_gold_than_time_it_prices_gold_and_stones_as_the_score_does(trained):
    game = trained.frozen_twin()
    game.paint(ODD_BOARDS["all gold"], [])
    game.advance(80)
    assert scout_of(game).prices.gold.max() == pytest.approx(1, abs=0.05)
    assert scout_of(game).term_prices.min() == pytest.approx(-0.5, abs=0.05)


def test_it_finds_gold_that_is_painted_behind_its_back(trained):
    game = trained.frozen_twin()
    game.paint(board_with(start=(15, 15)), [])
    game.advance(20)
    patch = [cell(row, column) for row in (14, 15, 16) for column in (12, 13)]
    game.paint(game.board.painted(patch, GOLD), patch)
    (result,) = game.run(1)
    assert result.gold_dug == result.gold_total == 6


def test_the_gate_labels_fits_and_bans_as_for_the_other_models():
    game = Game("mob_scout", seed=1, gate=True)
    gate, decision = inside(game).run.gate, inside(game).run.choice
    while gate.labels_logged < LABELS_TO_FIT:
        game.run(1)
    assert gate.fitted
    assert sum(result.gate_fires for result in game.run(3)) > 0
    game.gate, banned_picks = "ban", 0
    for _ in decisions(game, 300):
        assert decision.action not in LONG_LEAPS
        banned_picks += decision.first_pick in LONG_LEAPS
    assert banned_picks > 0


@pytest.mark.parametrize("board", ODD_BOARDS)
def test_odd_boards_stay_finite(board):
    game = Game("mob_scout", board=ODD_BOARDS[board])
    for _ in range(25):
        game.advance(63)
        assert_displayable(game)


@pytest.mark.parametrize("signs", [(1,), (-1,), (1, -1), (-1, 1, 1)])
def test_the_largest_weights_that_load_stay_finite_through_play_and_refits(signs):
    game = Game("mob_scout")
    game.weights = dict(zip(game.weights, np.resize(signs, len(game.weights)) * 1e6, strict=True))
    while game.scene().ticks_missing:
        game.run(1)
        assert_displayable(game)
    assert max(map(abs, game.weights.values())) < 1e6


def test_it_has_far_less_regret_than_knight_on_the_same_worlds(trained):
    knight = Game("mob_knight", seed=3)
    knight.run(20)
    scout_regret, knight_regret = (sum(row.regret for row in game.frozen_twin().run(60)) for game in (trained, knight))
    assert scout_regret < 0.6 * knight_regret
