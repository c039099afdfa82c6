"""Where an agent keeps its learning: in helper objects, in private, or in its class's body."""

import json
import queue
from types import SimpleNamespace

import numpy as np
import pytest

import mixture_of_bandits as mob
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from tests.agents.students import defined, write

NESTED = """
import numpy as np

class Layer:
    def __init__(self, size):
        self._w = np.zeros(size)

class Optimizer:
    def __init__(self, agent, rate):
        self.agent, self.rate, self.arrays = agent, rate, [layer._w for layer in agent.layers["q"]]

class Agent:
    def __init__(self, alpha=0.01):
        self.layers = {"q": [Layer(11), Layer(11)]}
        self.optimizer = Optimizer(self, alpha)

    def act(self, observation):
        return observation.features @ sum(layer._w for layer in self.layers["q"])

    def learn(self, step):
        taken = step.observation.features[step.action]
        error = step.reward - self.act(step.observation)[step.action]
        for array in self.optimizer.arrays:
            array += self.optimizer.rate * error * taken
"""


class Still:
    def act(self, observation):
        return 10


def reopened(game, text=None):
    return game_of(parse_save(text or format_save(game)), roster={game.model.name.lower(): game.model})


@pytest.mark.parametrize("in_file", [False, True])
def test_learning_in_helpers_carries_on_from_a_save(tmp_path, in_file):
    game = mob.train(write(tmp_path, nested=NESTED) / "nested.py" if in_file else defined(NESTED, "Agent"), 2)
    loaded = reopened(game)
    assert game.progress().state["left_out"] == []
    assert loaded.run(2) == game.run(2)
    assert loaded.progress().state == game.progress().state


def test_a_setting_reaches_a_helper_and_costs_it_no_learning():
    game = mob.train(defined(NESTED, "Agent"), 1)
    learned = game.agent.layers["q"][0]._w.copy()
    game.alpha = 0.5
    assert (game.agent.optimizer.rate, learned.any()) == (0.5, True)
    assert (game.agent.layers["q"][0]._w == learned).all()


def test_a_save_reaches_only_the_data_of_helpers():
    game = mob.Game(defined(NESTED, "Agent"))
    save = json.loads(format_save(game))
    paths = "optimizer", "optimizer.__dict__", "optimizer.__class__", "optimizer.agent.act", "act.__globals__", "no.w"
    save["state"]["attributes"] = {path: {"dict": []} for path in paths}
    assert reopened(game, json.dumps(save)).run(1) == game.run(1)


def test_objects_that_a_save_cannot_fill_are_named_there_and_in_the_arena(tmp_path):
    class Late(Still):
        def __init__(self):
            self.made_later, self.grown, self.library = None, [SimpleNamespace(count=0)], queue.Empty()

        def learn(self, step):
            for _ in range(1000):  # Far too long a chain to follow.
                self.made_later = SimpleNamespace(parent=self.made_later)
            self.grown.append(SimpleNamespace(count=1))

    game = mob.train(Late, 1)
    with pytest.warns(UserWarning, match="leave out made_later, grown, library:"):
        mob.save_game(game, tmp_path / "game.json")
    game.agent.made_later = SimpleNamespace(w=np.ones(2))
    with pytest.warns(UserWarning, match="Late enters the arena as its save would"):
        mob.run_arena([game], "auto", seeds=1, test=1)
    assert game.progress().state["attributes"] == {}


def test_learning_that_is_all_private_is_named_and_outlives_tuning():
    class Private(Still):
        def __init__(self, alpha=1.0):
            self._alpha, self._table, self.steps = alpha, SimpleNamespace(w=np.zeros(1)), 0

        def learn(self, step):
            self._table.w += self._alpha
            self.steps += 1

    game = mob.train(Private, 1)
    game.alpha = 0.5
    game.run(1)
    assert (game.agent._table.w[0], game.progress().state["left_out"]) == (150, ["_table.w"])
    assert mob.train("dqn", 2).progress().state["left_out"] == []


def test_what_a_class_declares_is_each_copys_own():
    class Helper:
        seen = []  # noqa: RUF012

    class Declaring(Still):
        table, births, _notes, helper = {}, [], set(), Helper()

        def __init__(self):
            self.births.append(1)

        def act(self, observation):
            self.table[observation.tick] = self.table.get(observation.tick, 0) + 1
            self._notes.add(1)
            self.helper.seen.append(1)
            return 10

    for player in (Declaring, Declaring()):
        Declaring.births.clear()
        game = mob.train(player, 1)
        game.twin().run(1)
        assert (Declaring.table, Declaring.births, Declaring._notes, Helper.seen) == ({}, [], set(), [])
        for agent in (game.agent, reopened(game).agent):
            assert (agent.table, len(agent.helper.seen)) == (dict.fromkeys(range(100), 1), 100)


def test_what_is_reached_through_the_class_is_not_split_in_two():
    class Mixed(Still):
        first, second = [], []

        def learn(self, step):
            Mixed.first.append(1)
            type(self).second.append(1)

    agent = mob.train(Mixed, 1).agent
    assert len(agent.first) == len(agent.second) == 100
