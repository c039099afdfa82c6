import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from mixture_of_bandits import Game, InputError, watch
from tests.boards import board_with

NAME = "mixture_of_bandits.gym:GoldDigger-v0"


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("model", ["mob", "mob_scout"])
@pytest.mark.parametrize("observation", ["belief", "features"])
def test_it_passes_gymnasiums_checks(model, observation):
    environment = gymnasium.make(NAME, model=model, observation=observation, render_mode="rgb_array").unwrapped
    check_env(environment)
    assert environment.render().shape == (480, 480, 3)


def test_it_is_the_same_game_as_the_engines():
    game, environment = Game("mob_global", seed=8), gymnasium.make(NAME, model="mob_global")
    for seed in (8, None):
        environment.reset(seed=seed)
        results = []
        while not results:
            results = game.step()
            observation, reward, terminated, truncated, info = environment.step(game.tick.action)
            assert (reward, terminated) == (pytest.approx(game.tick.reward), bool(results))
            assert not truncated or observation["tick"] == 100
            assert np.allclose(observation["belief"][0], game.scene().observation.gold)
        assert info["regret"] == pytest.approx(results[0].regret)


def test_an_illegal_move_stays_in_place_and_costs_the_tick():
    environment = gymnasium.make(NAME, board=board_with(gold=[(0, 1)], start=(0, 0))).unwrapped
    observation, _ = environment.reset(seed=0)
    assert list(observation["action_mask"][:8]) == [0, 0, 1, 1, 1, 0, 0, 0]
    observation, reward, _, _, info = environment.step(0)
    assert (list(observation["position"]), observation["tick"], reward, info["illegal"]) == ([0, 0], 1, -0.05, True)
    with pytest.raises(InputError, match="0 to 31"):
        environment.step(32)
    assert environment.step(np.int64(2))[1:4] == (0.95, True, False)


def test_tick_100_is_the_games_own_end():
    environment = gymnasium.make(NAME, world="empty")
    environment.reset(seed=0)
    endings = [environment.unwrapped.step(0)[2:4] for _ in range(environment.spec.max_episode_steps)]
    assert endings == [(False, False)] * 99 + [(True, False)]


def test_it_takes_the_rules_a_world_for_one_episode_and_any_kind_of_whole_number():
    environment = gymnasium.make(NAME, board=board_with(stones=[(0, 1)], start=(0, 0)), stone_cost=2, noise=0)
    observation, _ = environment.reset(seed=np.int64(3))
    assert observation["belief"][1, 0, :3].tolist() == [0, 1, 0]
    assert environment.step(2.0)[1] == -2.05
    environment.reset(options={"world": "spiral"})
    assert "spiral" in repr(environment.unwrapped)
    for wrong in (lambda: environment.step(2.5), lambda: environment.reset(options={"wrold": "spiral"})):
        with pytest.raises(InputError):
            wrong()
    with pytest.raises(InputError, match="no setting 'gamma'"):
        gymnasium.make(NAME, gamma=0.9)


@pytest.mark.parametrize("model", ["mob", "mob_knight", "mob_global", "mob_scout"])
def test_the_features_and_the_test_worlds_are_those_that_an_agent_gets_in_the_arena(model):
    settings = {"noise": 0.1} | ({} if model == "mob_scout" else {"without": "path_stone+time"})
    game = Game(model, seed=3, frozen=True, **settings)
    game.begin_tests("spiral")
    environment = gymnasium.make(NAME, model=model, world="spiral", observation="features", testing=True, **settings)
    for seed in (3, None):
        game.restart_episode()
        (observation, info), over = environment.reset(seed=seed), False
        while not over:
            over, known = game.step(), game.tick.observation
            assert observation in environment.observation_space
            assert np.allclose(observation, (known.features * known.allowed[:, None]).ravel(), atol=1e-6)
            assert list(environment.unwrapped.action_masks()) == list(info["action_mask"]) == list(known.allowed)
            observation, _, _, _, info = environment.step(game.tick.action)
        assert info["regret"] == pytest.approx(over[0].regret)
    assert environment.unwrapped.feature_names == known.feature_names
    trained_on, _ = environment.reset(seed=3, options={"testing": False})
    assert not np.array_equal(trained_on, environment.reset(seed=3)[0])


def test_every_layer_of_the_belief_follows_every_kind_of_move():
    def wanderer(observation, rng):
        return rng.integers(observation.actions)

    wanderer.model = "mob_scout"
    game, environment = Game(wanderer, seed=1), gymnasium.make(NAME, model="mob_scout")
    for seed in (1, None, None):
        environment.reset(seed=seed)
        for _ in range(100):
            game.step()
            known, (observation, *_) = game.scene().observation, environment.step(game.tick.action)
            assert np.array_equal(observation["belief"], np.float32([known.gold, known.stone, known.unseen]))


def test_render_draws_what_a_gif_draws():
    moves, board = [33, 42, 0, 0, 0, 20, 2], board_with(gold=[(5, 11)], stones=[(2, 1)], start=(2, 0))

    def scripted(observation):
        return moves[observation.tick % 7]

    scripted.model = "mob_scout"
    pictures = watch(scripted, board=board, seed=2).pictures()
    environment = gymnasium.make(NAME, model="mob_scout", board=board, testing=True, render_mode="rgb_array")
    environment.reset(seed=2)
    for tick, picture in enumerate(pictures):
        assert tick % 5 or np.array_equal(environment.render(), picture)
        if picture is not pictures[-1]:
            environment.step(moves[tick % 7])


def pair(count=3, autoreset_mode=AutoresetMode.NEXT_STEP, **keywords):
    """The native vector, and Gymnasium's own over single environments."""
    native = gymnasium.make_vec(NAME, count, autoreset_mode=autoreset_mode, **keywords)
    assert type(native).__name__ == "GoldDiggerVectorEnv"
    return native, gymnasium.make_vec(NAME, count, "sync", {"autoreset_mode": autoreset_mode}, **keywords)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "keywords",
    [
        {"model": "mob_global"},
        {"board": board_with(gold=[(0, 1)], start=(0, 0)), "max_episode_steps": 9},
        {"board": board_with(gold=[(0, 1)], start=(0, 0)), "observation": "features", "model": "mob_knight"},
    ],
    ids=["whole", "cut short", "features"],
)
def test_the_vector_gives_what_single_environments_give_and_never_overwrites_it(mode, keywords):
    native, reference = pair(autoreset_mode=mode, **keywords)
    assert (native.observation_space, native.action_space) == (reference.observation_space, reference.action_space)
    ours, theirs = ([one.reset(seed=5, options={"world": "spiral"})] for one in (native, reference))
    endings = 0
    for actions in np.random.default_rng(0).integers(native.single_action_space.n, size=(230, 3)):
        for one, seen in ((native, ours), (reference, theirs)):
            seen.append(one.step(actions))
            ended = seen[-1][2] | seen[-1][3]
            if mode is AutoresetMode.DISABLED and ended.any():
                seen.append(one.reset(options={"reset_mask": ended}))
        endings += ended.sum()
        assert np.array_equal(native.action_masks(), reference.call("action_masks"))
    assert endings >= 6
    for mine, expected in zip(ours, theirs, strict=True):
        assert data_equivalence(mine, expected, exact=True), (mine, expected)


@pytest.mark.parametrize("observation", ["belief", "features"])
def test_a_copy_of_the_vector_carries_on_identically_and_on_its_own(observation):
    vector = gymnasium.make_vec(NAME, 2, observation=observation, render_mode="rgb_array")
    vector.reset(seed=[4, 4])
    vector.step([10, 12])
    twins = copy.copy(vector), copy.deepcopy(vector), pickle.loads(pickle.dumps(vector))
    runs = [([one.step([tick % 32, 9.0]) for tick in range(105)], one.render()) for one in (*twins, vector)]
    assert all(data_equivalence(run, runs[-1], exact=True) for run in runs[:-1])


def test_the_vector_refuses_bad_input_and_loses_nothing():
    vector, reference = pair(2, AutoresetMode.DISABLED, max_episode_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        vector.step([0, 0])
    for one in (vector, reference):
        one.reset(seed=1)
    for actions in ([0], [0, 32], [-1, 0], [0, 0.5], [0, np.nan], [[0], [0, 1]], ["a", "b"], None):
        with pytest.raises(InputError, match="2 whole numbers from 0 to 31"):
            vector.step(actions)
    for keywords in ({"seed": [1]}, {"seed": [1, "x"]}, {"seed": -1}, {"options": {"reset_mask": [1]}}, {"options": 3}):
        with pytest.raises(InputError):
            vector.reset(**keywords)
    assert data_equivalence(vector.step([2, 4]), reference.step([2, 4]))
    with pytest.raises(InputError, match="0 is over"):
        vector.step([0, 0])
    for wrong in ({"num_envs": 10**6}, {"observation": "x"}, {"without": "time"}, {"autoreset_mode": 3}, {"gamma": 1}):
        with pytest.raises(InputError):
            gymnasium.make_vec(NAME, **wrong)
    with pytest.raises(AttributeError):
        vector.noise = 0


def test_the_ppo_examples_agent_file_plays_its_network(tmp_path):
    """Training needs torch, so the network here is set by hand: path_gold, through a ReLU."""
    source = (Path(__file__).parents[1] / "examples/maskable_ppo.py").read_text(encoding="utf-8")
    layers = {"hidden_weights": np.eye(11)[:2].tolist(), "hidden_biases": [-2, 0], "output_weights": [5, 1]}
    (tmp_path / "ppo.py").write_text(source.split("'''")[1].format(steps=1, model="mob", **layers))
    tick = watch(tmp_path / "ppo.py").scenes[9].tick
    assert np.allclose(tick.values, tick.observation.features[:, 1])
