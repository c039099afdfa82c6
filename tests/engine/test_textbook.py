"""Each textbook rule on tiny arrays, and each learner in whole games."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from mixture_of_bandits import Game, Step, run_arena
from mixture_of_bandits.agents.registry import TEXTBOOK
from mixture_of_bandits.agents.textbook import dqn, fqi, monte_carlo, q_learning, reinforce, sarsa
from mixture_of_bandits.arena.tournament import Tournament
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from tests.boards import ODD_BOARDS

NAMES = ("path_gold", "path_stone")


def seen(*features, tick=1, training=True):
    """The last action is never allowed."""
    features = np.array([*features, [9, 9]], float)
    allowed = np.arange(len(features)) < len(features) - 1
    return SimpleNamespace(
        features=features, allowed=allowed, tick=tick, training=training, feature_names=NAMES, stone_cost=0.5
    )


FIRST, SECOND = seen([1, 0], [0, 1], tick=0), seen([2, 0], [0, 3])
OPENING, ENDING = Step(FIRST, 0, 1.0, SECOND), Step(SECOND, 0, 4.0, None)


def learner(module, weights=(1, 2), **settings):
    agent = module.Agent(np.random.default_rng(0), NAMES, gamma=0.5, **settings)
    agent.weights = np.array(weights, float)
    return agent


def test_q_learning_leans_on_the_best_allowed_next_move():
    agent = learner(q_learning, alpha=0.1)
    assert agent.learn(OPENING)[:4] == (1, 0.5, 6, 1)
    assert agent.weights == pytest.approx([1.3, 2])  # 1 + 0.1 × (1 + 0.5 × 6 − 1)
    agent.learn(ENDING)
    assert agent.weights == pytest.approx([1.58, 2])  # 1.3 + 0.1 × (4 − 2.6) × 2


def test_sarsa_leans_on_the_move_that_it_took():
    agent = learner(sarsa, alpha=0.1)
    assert agent.learn(OPENING) is None
    agent.learn(ENDING)
    assert agent.weights == pytest.approx([1.46, 2])  # 1 + 0.1 × (1 + 0.5 × 2 − 1), then + 0.1 × (4 − 2.2) × 2


def test_monte_carlo_works_back_through_the_returns():
    agent = learner(monte_carlo, alpha=0.1)
    assert agent.learn(OPENING) is None
    agent.learn(ENDING)
    assert agent.weights == pytest.approx([1.56, 2])  # 1 + 0.1 × (4 − 2) × 2, then + 0.1 × (3 − 1.4)


def test_reinforce_follows_the_gradient_of_the_log_policy():
    agent = learner(reinforce, (0, 0), alpha=0.1)
    agent.baseline = 1.0
    agent.learn(OPENING)
    agent.learn(ENDING)
    assert agent.weights == pytest.approx([0.4, -0.55])  # 0.1 × ((4 − 1) × [1, −1.5] + (3 − 1) × [0.5, −0.5])
    assert agent.baseline == pytest.approx(1.5)


def test_fqi_regresses_on_frozen_targets():
    agent = learner(fqi, (0, 0), ridge=1)
    agent.learn(OPENING)
    sweeps = agent.learn(ENDING).weights  # r̃ is 0.975 and 2.975, and w = (y₁ + 2 y₂) / (1 + 4 + λ).
    assert np.array(sweeps[1:3]) == pytest.approx(np.array([[6.925 / 6, 0], [(6.925 + 6.925 / 6) / 6, 0]]))
    assert agent.weights == pytest.approx([1.385, 0], abs=0.01)


def test_dqn_takes_a_step_of_adam_toward_the_frozen_networks_target():
    agent = dqn.Agent(np.random.default_rng(0), NAMES, alpha=0.1, gamma=0.5, units=2)
    agent.network, agent.frozen = np.array([[1.0, -1], [1, 1], [2, 2]]), np.ones((3, 2))
    updates = [agent.learn(OPENING) for _ in range(dqn.BATCH)]
    assert updates[-1][:4] == (1, 0.5, 6, 2)
    assert agent.mean == pytest.approx(np.array([[-0.4, 0], [0, 0], [-0.2, 0]]))  # 0.1 × the gradient; error −2
    assert agent.network == pytest.approx(np.array([[1.1, -1], [1, 1], [2.1, 2]]))


@pytest.mark.parametrize("module", [sarsa, monte_carlo, reinforce])
@pytest.mark.parametrize("breaking", [FIRST, seen([1, 1], training=False)], ids=["restarted", "frozen"])
def test_moves_before_a_break_are_not_joined_to_those_after_it(module, breaking):
    broken, fresh = learner(module), learner(module)
    broken.learn(OPENING)
    broken.act(breaking)
    for agent in (broken, fresh):
        agent.learn(ENDING)
    assert broken.weights.tolist() == fresh.weights.tolist() != [1, 2]


@pytest.mark.parametrize("name", TEXTBOOK)
def test_each_beats_greedy_within_100_episodes(name):
    train = 20 if name in ("fqi", "dqn") else 100
    assert run_arena(["greedy", name], "auto", seeds=2, first_seed=500, train=train, test=20)[1].seeds_won == 2


def test_a_sweep_over_train_trains_once_and_gives_the_rows_of_separate_matches():
    players, sizes = ["mob", "mob:off", "dqn", "greedy"], {"seeds": 2, "test": 2}
    swept = run_arena(players, "auto", sweep="train=3,0,1", **sizes)
    assert [row[:-1] for row in swept] == [
        row for n in (3, 0, 1) for row in run_arena(players, "auto", train=n, **sizes)
    ]
    costs = [Tournament("mob", sweep=sweep, test=1).cpu_seconds() for sweep in ("train=1000", "train=800,900,1000")]
    assert costs[1] < 1.1 * costs[0]


def test_a_copy_in_its_own_process_scores_and_updates_as_the_original(mob, tmp_path):
    for name in TEXTBOOK:
        mob("new", tmp_path / f"my_{name}.py", "--like", name)
        copied, original = Game(str(tmp_path / f"my_{name}.py"), seed=3), Game(name, seed=3)
        assert copied.run(2) == original.run(2)
        assert copied.updates[-1][:4] == original.updates[-1][:4]
        copied.close()


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_save_keeps_what_it_knew(name):
    game = Game(name, seed=4)
    game.run(20)
    text = format_save(game)
    loaded, board = game_of(parse_save(text)), game.opening_board()
    assert json.loads(text)["state"]["left_out"] == []
    assert loaded.play(board) == game.play(board)
    if name in ("fqi", "dqn"):  # Their replays start empty.
        loaded.run(2)
        loaded.refit()
        assert loaded.updates == []
    assert all(row.meaning and (row.kind == "names" or row.high) for row in game.model.settings.values())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("board", [None, ODD_BOARDS["all gold"]], ids=["auto", "all gold"])
@pytest.mark.parametrize("name", ["q_learning", "sarsa", "monte_carlo"])
def test_divergence_is_told_and_breaks_nothing(name, board):
    game = Game(name, board=board, alpha=1, gamma=1, epsilon=1)
    game.run(30)
    for each in (game, game_of(parse_save(format_save(game)))):
        each.step()
        assert each.blown_up
        assert np.isfinite(frame_of(each.scene(), name).decision.weights).all()
