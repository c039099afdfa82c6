"""The two fits against their references, and whole runs."""

import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from mixture_of_bandits.agents.gate import fit_gate
from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.agents.registry import BUILT_IN
from mixture_of_bandits.agents.textbook import fqi
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save
from mixture_of_bandits.play.game import Game
from mixture_of_bandits.play.results import CURVE_POINTS
from tests.boards import ODD_BOARDS, board_with
from tests.engine.insides import inside
from tests.engine.reference import dense_transitions


@pytest.mark.parametrize("model", ["mob", "mob_knight"])
@pytest.mark.parametrize("episodes", [3, 90])
def test_the_compiled_fit_matches_the_readable_one(model, episodes):
    """Both learn from the same moves, and must agree on every sweep of every fit."""

    class Pair(fqi.Agent):
        def learn(self, step):
            compiled.learn(step)
            if update := super().learn(step):
                (theirs,) = compiled.updates
                assert theirs.weights == pytest.approx(np.array(update.weights), abs=1e-5)
                numbers = [[one.reward, one.next_value, one.value, one.value_after] for one in (theirs, update)]
                assert numbers[0] == pytest.approx(numbers[1], abs=1e-4)

    compiled, Pair.model = Game(model).agent, model
    game = Game(Pair, seed=1)
    game.run(episodes)
    assert game.weights == pytest.approx(compiled.weights, abs=1e-5)
    assert game.weights["path_gold"] > 0.5


def test_each_transition_leads_to_the_next_and_the_last_is_terminal():
    game = Game(seed=2)
    (result,) = game.run(1)
    taken, rewards, following, allowed = dense_transitions(game.agent.memory, result.ticks)
    for tick in range(result.ticks - 1):
        assert np.isclose(following[tick][allowed[tick]], taken[tick + 1], atol=1e-5).all(axis=1).any()
    assert not allowed[-1].any()
    expected = np.sum(taken[:, 1] - 0.5 * taken[:, 2] - 0.05)
    assert rewards.sum() == pytest.approx((result.score + expected) / 2)


@pytest.mark.parametrize("seed", range(4))
def test_the_gate_fit_matches_scikit_learn(seed):
    game = Game(seed=seed)
    game.run(30)
    gate = inside(game).run.gate
    inputs, labels = gate.label_inputs.T, gate.labels
    peer = LogisticRegression(C=100, class_weight="balanced", fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    guesses = peer.fit(inputs, labels).predict(inputs)
    assert gate.weights == pytest.approx(peer.coef_[0], abs=1e-4)
    assert gate.accuracy == pytest.approx(accuracy_score(labels, guesses))
    assert gate.balanced_accuracy == pytest.approx(balanced_accuracy_score(labels, guesses))


def test_a_gate_short_of_a_class_keeps_what_it_had():
    game = Game()
    game.run(15)
    gate = inside(game).run.gate
    before = gate.weights.copy()
    gate.labels[9:] = 0
    assert not fit_gate(gate)
    assert gate.fitted
    assert np.array_equal(gate.weights, before)


@pytest.mark.parametrize("model", MODELS)
def test_one_seed_gives_one_run_however_it_is_cut_up(model):
    stepped, results = Game(model, seed=9), []
    while len(results) < 10:
        results += stepped.advance(7)
    assert results[:10] == Game(model, seed=9).run(10) != Game(model, seed=10).run(10)


@pytest.mark.parametrize("model", BUILT_IN)
def test_single_ticks_and_the_plain_interface_each_give_the_run_of_the_fused_loop(model):
    (stepped, plain, fused), results = (Game(model, seed=9) for _ in range(3)), []
    while len(results) < 9:
        results += stepped.step()
        stepped.scene()  # Looking changes nothing.
    assert results == fused.run(9) == inside(plain)._play_by_interface(1000, 9, math.inf, recording=False)
    assert stepped.weights == pytest.approx(fused.weights, abs=1e-6)
    assert plain.weights == pytest.approx(fused.weights, abs=1e-6)


@pytest.mark.parametrize("model", MODELS)
def test_reading_a_game_writes_nothing_and_its_records_never_change(model):
    game = Game(model, seed=2, gate=True)
    game.run(8)
    for move in (game.restart_episode, game.step):
        move()
        before = bytes(inside(game).run), bytes(game.agent.mind)
        scene = game.scene()
        frame = frame_of(scene, model)
        format_save(game)
        is_unchanged = (bytes(inside(game).run), bytes(game.agent.mind)) == before
        assert is_unchanged  # On a failure, pytest would spend minutes on a diff of the bytes.
    game.run(2)
    assert frame_of(scene, model) == frame


def test_players_meet_the_same_worlds():
    worlds = [[(row.world, row.gold_total) for row in Game(model, seed=4).run(8)] for model in MODELS]
    assert all(met == worlds[0] for met in worlds)


@pytest.mark.parametrize("board", ODD_BOARDS)
@pytest.mark.parametrize("model", ["mob", "mob_knight", "mob_global"])
def test_odd_boards_run_300_episodes_and_stay_finite(model, board):
    game = Game(model, board=ODD_BOARDS[board])
    assert len(game.run(300)) == 300
    run = inside(game).run
    assert np.isfinite([*game.weights.values(), *run.gate.weights, *run.choice.values]).all()


def test_a_sparse_painting_does_not_teach_the_digger_to_ignore_gold():
    patch = board_with(gold=[(row, column) for row in range(3) for column in range(3)])
    assert np.mean([row.gold_dug for row in Game(board=patch).run(300)[200:]]) > 0.85 * 9


def test_neither_q_nor_the_gate_decays_in_1000_episodes():
    game = Game(seed=6)
    results = game.run(1000)
    early, late = results[20:320], results[700:]
    assert np.mean([row.regret for row in late]) < 1.1 * np.mean([row.regret for row in early])
    assert 0.2 < sum(row.gate_fires for row in late) / sum(row.ticks for row in late) < 0.45
    assert 0.06 < inside(game).run.gate.positive_share < 0.22

    assert len(game.history.points) <= CURVE_POINTS
    counts, regrets = zip(*game.history.points.values(), strict=True)
    assert (sum(counts), sum(regrets)) == (1000, pytest.approx(sum(row.regret for row in results)))


def test_frozen_play_changes_nothing_that_was_learned():
    game = Game()
    game.run(10)
    weights, labels = game.weights, inside(game).run.gate.labels_logged
    game.frozen = True
    game.run(5)
    assert (game.weights, inside(game).run.gate.labels_logged) == (weights, labels)
