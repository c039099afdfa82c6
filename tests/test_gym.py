import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from mixture_of_bandits import Game, InputError
from tests.boards import board_with

NAME = "mixture_of_bandits.gym:GoldDigger-v0"


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("model", ["mob", "mob_scout"])
def test_it_passes_gymnasiums_checks(model):
    environment = gymnasium.make(NAME, model=model, render_mode="rgb_array").unwrapped
    check_env(environment)
    assert environment.render().shape == (360, 360, 3)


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
