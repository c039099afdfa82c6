"""A user's agent in a game: as a function, a class or a file."""

import copy
import json
import pickle
import signal
import subprocess
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType

import numpy as np
import psutil
import pytest

import mixture_of_bandits as mob
from mixture_of_bandits.formats.save import format_save
from tests.agents.students import CLONE, LEARNER, defined, write
from tests.boards import board_with
from tests.servers import MOB, eventually


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, clone=CLONE, learner=LEARNER))


def test_a_clone_of_greedy_plays_as_greedy_in_place_and_from_a_file():
    greedy, *clones = (
        mob.Game(player, seed=3, stone_cost=2).run(3) for player in ("greedy", defined(CLONE, "act"), "clone.py")
    )
    assert clones == [greedy, greedy]


def test_a_learner_learns_the_same_in_place_and_from_a_file_and_explains_its_values():
    games = mob.train(defined(LEARNER, "Agent"), 12, alpha=0.01), mob.train("learner.py:alpha=0.01", 12)
    assert games[0].weights == games[1].weights
    assert games[0].weights["path_gold"] > 0.3
    for game in games:
        game.step()
        assert game.tick.reasons.weights @ game.tick.reasons.features == pytest.approx(game.tick.values)
    assert games[0].agent.rate == 0.01


@pytest.mark.parametrize("player", [defined(LEARNER, "Agent"), "learner.py"], ids=["in place", "file"])
def test_a_learner_keeps_its_learning_through_saves_copies_and_tuning(player):
    game = mob.train(player, 3, alpha=0.01)
    mob.save_game(game, "game.json")
    others = [mob.load_game("game.json", model=player), copy.deepcopy(game)]
    others += [pickle.loads(pickle.dumps(game))] if isinstance(player, str) else []
    weights = game.weights
    for each in (game, *others):
        each.alpha = 0.0
        assert each.run(1)[0].episode == 3
    assert [format_save(other) for other in others] == [format_save(game)] * len(others)
    assert game.weights == weights


def test_a_save_never_leads_to_code():
    mob.save_game(mob.train("learner.py", 1), "game.json")
    with pytest.raises(mob.InputError, match="name that agent too"):
        mob.load_game("game.json")


def test_any_plain_data_survives_a_save_and_the_rest_is_named():
    class Tabular:
        def __init__(self):
            self.table, self.recent, self.helper, self.big = defaultdict(float), deque(maxlen=2), len, None

        def act(self, observation):
            return 10

        def learn(self, step):
            self.table[step.observation.position, step.action] += 1
            self.recent.append((step.reward, float("inf"), np.float32(2), {2**70}, b"\xff", frozenset([1])))
            self.big = np.zeros(10**6)

    game = mob.train(Tabular, 1)
    with pytest.warns(UserWarning, match="leave out helper, big"):
        mob.save_game(game, "game.json")
    loaded = mob.load_game("game.json", model=Tabular).agent
    assert (loaded.table, loaded.recent, loaded.recent.maxlen, loaded.table["new"]) == (
        game.agent.table | {"new": 0},
        game.agent.recent,
        2,
        0,
    )
    assert game.progress().state["left_out"] == ["helper", "big"]


def test_an_illegal_action_stays_in_place_and_an_observation_says_what_it_holds():
    seen = []
    game = mob.Game(lambda observation: seen.append(observation) or 0, board=board_with(start=(0, 0)))
    assert (game.run(1)[0].score, game.illegal_moves, seen[-1].position, seen[-1].tick) == (-5, 100, (0, 0), 99)
    first = seen[0]
    assert (first.tick, first.training, first.paths[18], first.paths[0]) == (
        0,
        True,
        ((0, 1), (0, 2), (0, 3), (0, 4)),
        (),
    )
    assert first.gold.shape == first.stone.shape == first.unseen.shape == first.dug.shape == (30, 30)
    assert (first.features.shape, first.features[0].any(), first.legal.sum()) == ((32, 11), False, 12)
    assert "path_gold" in repr(first)


def test_a_feature_that_is_switched_off_reads_as_zero():
    assert mob.train(defined(LEARNER, "Agent"), 2, without="path_gold").weights["path_gold"] == 0


def test_divergence_is_no_crash():
    game = mob.train(defined(LEARNER, "Agent"), 30, alpha=5, gamma=1)
    assert game.blown_up
    mob.save_game(game, "game.json")
    assert mob.load_game("game.json", model=defined(LEARNER, "Agent")).weights == game.weights


def test_a_files_process_holds_no_engine_and_ends_with_its_game(tmp_path, capfd):
    write(tmp_path, nosy="import sys\ndef act(observation):\n    assert 'numba' not in sys.modules\n    return 0")
    before = set(psutil.Process().children())
    game = mob.train("nosy.py", 1)
    (process,) = set(psutil.Process().children()) - before
    del game
    assert not process.is_running()


def test_mob_new_writes_an_agent_that_plays_and_never_overwrites(mob, tmp_path):
    assert mob("new", "mine.py")[0] == 0
    assert mob.rows("run", "--model", "mine.py:curiosity=0", "--episodes", 2) == mob.rows(
        "run", "--model", "greedy", "--episodes", 2
    )
    code, _, errors = mob("new", "clone.py")
    assert (code, "exists already" in errors, (tmp_path / "clone.py").read_text()) == (2, True, CLONE)


def test_mob_run_continues_a_files_save_and_names_its_mistakes(mob, tmp_path):
    whole = mob.rows("run", "--model", "learner.py", "--episodes", 4)
    mob.rows("run", "--model", "learner.py", "--episodes", 2, "--save", "half.json")
    assert mob.rows("run", "--model", "learner.py", "--load", "half.json", "--episodes", 2) == whole[2:]
    write(tmp_path, wrong="def act(observation):\n    return 1 / 0")
    assert mob("run", "--model", "wrong.py")[::2] == (2, "mob: wrong.py, line 2: ZeroDivisionError: division by zero\n")


def test_tuning_keeps_what_was_learned_even_if_it_began_at_random_or_is_private():
    class Noisy(defined(LEARNER, "Agent")):
        def __init__(self, rng, alpha=0.02):
            super().__init__(rng, alpha)
            self.weights, self._notes = np.random.random(14), []

    game = mob.train(Noisy, 1)
    weights, notes = game.weights, game.agent._notes
    game.alpha, game.without = 0.5, "time"
    assert (game.weights, game.agent.rate, game.agent._notes is notes) == (weights, 0.5, True)


def test_a_save_cannot_put_a_learners_setting_out_of_its_range(tmp_path):
    save = json.loads(format_save(mob.train("q_learning", 1)))
    save["state"]["attributes"]["alpha"] = 10**9
    (tmp_path / "game.json").write_text(json.dumps(save))
    with pytest.raises(mob.InputError, match="alpha must be"):
        mob.load_game("game.json")


@pytest.mark.parametrize(("timeout", "code"), [("1", 2), ("500", 130)], ids=["timeout", "ctrl-c"])
def test_a_learner_that_hangs_is_stopped_and_its_learning_is_saved(tmp_path, timeout, code):
    hang = """
        self.ended = getattr(self, "ended", 0) + (after is None)
        while self.ended == 3:
            open("hung", "w")
            try:
                while True: pass
            except BaseException:
                while True: pass
"""
    write(tmp_path, hangs=LEARNER + hang)
    with subprocess.Popen([*MOB, "run", "--model", "hangs.py", "--timeout", timeout, "--save", "game.json"]) as run:
        eventually((tmp_path / "hung").exists, seconds=120)
        if code == 130:
            run.send_signal(signal.SIGINT)
        assert run.wait(30) == code
    assert mob.load_game("game.json", model="hangs.py").weights["path_gold"] > 0.1


def test_a_file_finds_its_data_and_its_features_however_it_was_saved(tmp_path):
    code = """
class Agent:
    def __init__(self, feature_names):
        self.column = feature_names.index(open("choice.txt").read())  # é
    def act(self, observation):
        return observation.features[:, self.column]
"""
    (folder := tmp_path / "hw 1").mkdir()
    (folder / "choice.txt").write_text("path_gold")
    (folder / "Zoë.py").write_text(code, encoding="utf-16", newline="\r\n")
    assert mob.Game("hw 1/Zoë.py", stone_cost=0).run(1) == mob.Game("greedy", stone_cost=0).run(1)


def test_learning_survives_a_save_in_slots_nested_tables_and_arrays_that_grow():
    @dataclass(slots=True)
    class Counting:
        alpha: float = 1.0
        counts: dict = field(default_factory=lambda: defaultdict(lambda: defaultdict(float)))
        rewards: np.ndarray = field(default_factory=lambda: np.zeros(1))

        def act(self, observation):
            return observation.features[:, 1]

        def learn(self, step):
            self.counts[step.action][step.observation.position] += self.alpha
            self.rewards = np.append(self.rewards, step.reward)

    mob.save_game(game := mob.train(Counting, 1), "game.json")
    loaded = mob.load_game("game.json", model=Counting)
    for each in (game, loaded):
        each.alpha = 2
        each.run(1)
    assert (loaded.agent.counts, list(loaded.agent.rewards)) == (game.agent.counts, list(game.agent.rewards))


def test_weights_on_the_class_are_each_games_own_and_are_saved():
    class Shared:
        weights = {"path_gold": 0.0}  # noqa: RUF012

        def act(self, observation):
            return 10

        def learn(self, step):
            self.weights["path_gold"] += 1

    mob.save_game(game := mob.train(Shared, 1), "game.json")
    assert mob.Game(Shared).weights == {"path_gold": 0}
    assert mob.load_game("game.json", model=Shared).weights == game.weights == {"path_gold": 100}


def test_a_loaded_game_names_only_the_settings_that_were_tuned():
    mob.save_game(mob.train("sarsa", 1, gamma=0.9), "game.json")
    assert mob.run_arena([mob.load_game("game.json")], "auto", seeds=2, test=1)[0].player == "sarsa:gamma=0.9"


def test_a_partial_of_a_class_and_an_imported_module_play_and_a_tick_prints_briefly():
    module = ModuleType("learner")
    module.__file__ = "learner.py"
    games = mob.train(partial(defined(LEARNER, "Agent"), alpha=0.01), 1), mob.train(module, 1, alpha=0.01)
    assert games[0].weights == games[1].weights
    games[0].step()
    assert max(len(repr(games[0].tick)), len(repr(games[0].scene()))) < 250
