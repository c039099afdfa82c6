"""Worlds, the sensor, digging and the score."""

import numpy as np
import pytest

from mixture_of_bandits.play.game import Game
from mixture_of_bandits.world.belief import note_reading
from mixture_of_bandits.world.board import EMPTY, GOLD, STONE
from tests.boards import board_with, cell, filled
from tests.engine.insides import by_hand, inside

EAST_4, WEST_4, NORTH_1, KNIGHT_NNE = 18, 22, 0, 32


def openings(world, count=400):
    game = Game(world=world, seed=5)
    for episode in range(count):
        game.restart_episode(episode)
        yield inside(game).world


def test_a_leap_digs_its_path_and_stones_cost_every_crossing():
    board = board_with(gold=[(5, 6), (5, 9), (20, 20)], stones=[(5, 7)], start=(5, 5))
    game, act = by_hand(board=board)
    assert act(EAST_4) == pytest.approx(2 - 0.5 - 0.05)
    assert act(WEST_4) == pytest.approx(-0.5 - 0.05)
    assert (game.scene().score, game.scene().over) == (0.9, False)
    assert (inside(game).belief.stone[cell(5, 7)], inside(game).belief.gold[cell(5, 6)]) == (1, 0)


def test_a_knight_digs_the_long_leg_first_and_the_last_gold_ends_the_episode():
    board = board_with(gold=[(4, 5), (3, 5), (3, 6)], stones=[(5, 6), (4, 6)], start=(5, 5))
    game, act = by_hand("mob_knight", board=board)
    assert act(KNIGHT_NNE) == pytest.approx(2.95)
    assert game.scene().over


def test_a_move_off_the_board_is_illegal():
    assert not Game(board=board_with(start=(0, 5))).scene().observation.legal[NORTH_1]


def test_a_board_with_no_gold_runs_to_the_end():
    (result,) = Game(world="empty").run(1)
    assert (result.ticks, result.score, result.regret) == (100, -5, 5)


def test_a_full_board_starts_in_the_middle_and_clears_it():
    state = inside(Game(board=filled(GOLD)))
    assert (state.belief.position, state.ground.gold_total) == (cell(15, 15), 899)


def test_one_reading_follows_bayes_rule():
    belief = inside(Game(board=board_with(start=(0, 0)))).belief
    note_reading(belief, np.uint64(500), 2, GOLD)
    assert belief.gold[500] == pytest.approx(0.08 * 0.86 / (0.08 * 0.86 + 0.92 * 0.07))


@pytest.mark.parametrize("away", [1, 2, 3])
def test_the_sensor_errs_as_often_as_the_rules_say(away):
    game, target = Game(board=filled(GOLD)), cell(15, 15 + away)
    readings = []
    for episode in range(4000):
        game.restart_episode(episode)
        belief = inside(game).belief
        readings.append(
            np.argmax([belief.empty[target] / 0.87, belief.gold[target] / 0.08, belief.stone[target] / 0.05])
        )
    wrong = 0.035 * away
    assert np.bincount(readings) / 4000 == pytest.approx([wrong, 1 - 2 * wrong, wrong], abs=0.02)
    assert belief.gold[cell(15, 19)] == 0.08


@pytest.mark.parametrize(("world", "low", "high"), [("cluster", 45, 54), ("scatter", 52, 56), ("spiral", 85, 105)])
def test_worlds_hold_the_expected_gold_and_stones_and_start_on_an_empty_cell(world, low, high):
    counts = []
    for state in openings(world):
        assert state.ground.opening[state.ground.start] == EMPTY
        counts.append(np.bincount(state.ground.opening, minlength=3))
    mean = np.mean(counts, axis=0)
    assert low < mean[GOLD] < high
    assert mean[STONE] / (900 - mean[GOLD]) == pytest.approx(0.045, abs=0.003)


def test_auto_mixes_the_three_worlds():
    shares = np.bincount([state.kind for state in openings("auto", 3000)])[1:] / 3000
    assert shares == pytest.approx([0.6, 0.2, 0.2], abs=0.03)


def test_a_repainted_cell_returns_to_the_prior_and_the_episode_stays_off_the_curve():
    board = board_with(gold=[(29, 29)], start=(5, 5))
    game = Game(board=board)
    game.advance(1)
    game.paint(board.painted([cell(5, 4)], GOLD), [cell(5, 4)])
    assert (inside(game).belief.gold[cell(5, 4)], inside(game).ground.gold_total) == (0.08, 2)
    game.run(2)
    assert [result.episode for result in game.history.recent] == [1]
