"""Scout's pooled belief, and how it is learned."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from mixture_of_bandits.agents.scout import clues
from mixture_of_bandits.agents.scout.hindsight import RIDGE, fit_guesses
from mixture_of_bandits.agents.scout.pooling import WEIGHT_COUNT, pool_belief
from mixture_of_bandits.play.game import Game
from mixture_of_bandits.world.belief import note_dig
from mixture_of_bandits.world.board import GOLD, SIZE, STONE
from tests.boards import board_with, cell
from tests.engine.insides import inside, scout_of
from tests.engine.reference import around


@pytest.fixture(scope="module")
def trained():
    game = Game("mob_scout", seed=3)
    game.run(20)
    return game


def frozen_on(game, world, ticks=0, episode=0):
    twin = game.frozen_twin()
    twin.begin_tests(world, episode)
    twin.advance(ticks, episodes=1)
    return twin


def mean_regret(game, episodes=25):
    return np.mean([result.regret for result in frozen_on(game, "cluster").run(episodes)])


def test_ring_clues_match_plain_window_sums(trained):
    game = frozen_on(trained, "spiral", ticks=30)
    pool_belief(scout_of(game).pool, inside(game).belief)
    found, layout = scout_of(game).pool.clues, scout_of(game).pool.gold_layout
    gold, bare = layout.gold.reshape(SIZE, SIZE), layout.bare.reshape(SIZE, SIZE)
    for at in np.ndindex(SIZE, SIZE):
        gold_within = [around(gold, at, radius).sum() for radius in (0, 1, 2, 3, 6)]
        bare_within = [around(bare, at, radius).sum() for radius in (0, 1, 2)]
        expected = [*np.sqrt(np.diff(gold_within).clip(0)) * [2, 1, 1, 0.5], *np.diff(bare_within) / [4, 8]]
        assert found.values[clues.GOLD_AT_1 : clues.BARE_AT_2 + 1, cell(*at)] == pytest.approx(expected, abs=1e-5)


def test_a_row_of_gold_points_at_the_cells_beyond_its_ends_and_not_around_the_edge():
    game = Game("mob_scout", board=board_with(start=(20, 20)))
    for column in (27, 28, 29):
        note_dig(inside(game).belief, cell(5, column), GOLD)
    pool_belief(scout_of(game).pool, inside(game).belief)
    values = scout_of(game).pool.clues.values
    assert values[clues.LINE, [cell(5, 26), cell(5, 25), cell(4, 27), cell(6, 0)]] == pytest.approx([2.6, 0.6, 0, 0])
    assert values[clues.GOLD_BESIDE, [cell(5, 26), cell(4, 26), cell(6, 0)]] == pytest.approx([1, 0, 0])


def test_clumping_tells_the_worlds_apart_from_readings_alone(trained):
    def clumping(world):
        return np.median(
            [scout_of(frozen_on(trained, world, 25, episode)).pool.gold_layout.clumping for episode in range(5)]
        )

    assert clumping("scatter") < 0.15 < clumping("spiral") < 0.6 < clumping("cluster")


def test_the_running_rates_approach_the_board_s_own(trained):
    kinds = np.random.default_rng(0).choice(3, (SIZE, SIZE), p=[0.55, 0.25, 0.2])
    game = trained.frozen_twin()
    game.board = board_with(gold=np.argwhere(kinds == GOLD), stones=np.argwhere(kinds == STONE))
    frozen = frozen_on(game, "painted", ticks=90)
    assert scout_of(frozen).pool.gold_layout.gold_rate == pytest.approx(0.25, abs=0.05)
    assert scout_of(frozen).pool.gold_layout.stone_rate == pytest.approx(0.2, abs=0.05)


def test_the_pooled_belief_predicts_gold_better_than_the_sensor_s(trained):
    pooled = plain = 0.0
    for episode in range(10):
        game = frozen_on(trained, "cluster", 12, episode)
        truth = inside(game).ground.cells == GOLD
        pooled += np.sum((game.scene().gold_belief.ravel() - truth) ** 2)
        plain += np.sum((inside(game).belief.gold - truth) ** 2)
    assert pooled < 0.95 * plain


def test_some_gold_is_always_expected_while_the_episode_goes_on(trained):
    game = frozen_on(trained, "empty", ticks=99)
    assert game.scene().gold_belief.ravel().sum() >= 0.99


def test_gold_along_the_edge_overrules_what_other_boards_taught(trained):
    frame = board_with(gold=[at for at in np.ndindex(SIZE, SIZE) if {0, SIZE - 1} & set(at)])
    assert trained.weights["patch_edge"] < -1
    result = trained.play(frame)
    assert result.gold_dug >= result.gold_total - 2


def test_the_fit_matches_scikit_learn_and_two_halves_come_close_to_the_whole():
    random, count = np.random.default_rng(0), 800
    inputs = random.normal(size=(count, WEIGHT_COUNT))
    labels = random.random(count) < 1 / (1 + np.exp(-inputs @ random.normal(0, 0.3, WEIGHT_COUNT)))
    peer = LogisticRegression(C=1 / RIDGE, fit_intercept=False, tol=1e-10).fit(inputs, labels)

    def fitted(batches):
        game = Game("mob_scout")
        hindsight, belief = game.agent.mind.hindsight, inside(game).belief
        belief.found_gold[:count] = labels
        for batch in np.split(np.arange(count), batches):
            columns = slice(WEIGHT_COUNT, WEIGHT_COUNT + len(batch))
            hindsight.inputs[:, columns], hindsight.cells[columns], hindsight.count = inputs[batch].T, batch, len(batch)
            fit_guesses(hindsight, belief, True)
        return hindsight.weights

    assert fitted(batches=1) == pytest.approx(peer.coef_[0], abs=1e-4)
    assert fitted(batches=2) == pytest.approx(peer.coef_[0], abs=0.05)


def test_training_lowers_frozen_regret(trained):
    assert mean_regret(trained, 60) < 0.9 * mean_regret(Game("mob_scout", seed=3), 60)


def test_loaded_weights_hold_until_there_is_enough_to_better_them(trained):
    poor = dict.fromkeys(trained.weights, 0.1)
    game = Game("mob_scout", seed=3)
    game.weights = poor
    before = mean_regret(game, 15)
    while game.scene().ticks_missing:
        assert game.weights == poor
        game.run(1)
    assert mean_regret(game, 15) < 0.8 * before


def test_frozen_play_changes_no_weight(trained):
    twin = trained.frozen_twin()
    twin.run(3)
    twin.refit()
    assert twin.weights == trained.weights


@pytest.mark.parametrize("interruption", ["restart", "paint"])
def test_guesses_are_dropped_when_their_board_changes(interruption):
    game = Game("mob_scout")
    game.advance(10)
    assert game.agent.mind.hindsight.count > 200
    if interruption == "restart":
        game.restart_episode()
    else:
        game.paint(game.opening_board().painted([5], GOLD), [5])
    game.refit()
    assert not any(game.weights.values())
