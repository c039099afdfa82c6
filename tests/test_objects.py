"""Public objects behave as Python's own do."""

import copy
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import gymnasium
import numpy as np
import pytest

import mixture_of_bandits as mob
from mixture_of_bandits.agents.registry import BUILT_IN
from tests.boards import board_with
from tests.test_gym import NAME

COPIERS = {"copy": copy.copy, "deepcopy": copy.deepcopy, "pickle": lambda thing: pickle.loads(pickle.dumps(thing))}
BOARD = board_with(gold=[(3, 4), (3, 5)], stones=[(9, 9)], start=(1, 2))


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("model", BUILT_IN)
def test_a_copy_of_a_game_carries_on_identically_and_on_its_own(model, copier):
    game = mob.train(model, 2, seed=5, noise=0.1)
    game.advance(10)
    game.step()
    twin = COPIERS[copier](game)
    assert twin.run(3) == game.run(3)
    assert (twin.weights, twin.episodes, list(twin.history.recent)) == (game.weights, 5, list(game.history.recent))


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_the_environment_carries_on_identically(copier):
    environment = gymnasium.make(NAME)
    environment = environment.unwrapped if copier == "copy" else environment
    environment.reset(seed=1)
    environment.step(10)
    twin = COPIERS[copier](environment)
    for tick, action in enumerate((12, 14, 8), 2):
        (ours, reward, *_), (theirs, their_reward, *_) = twin.step(action), environment.step(action)
        assert (ours["tick"], reward) == (tick, their_reward)
        assert np.array_equal(ours["belief"], theirs["belief"])


def test_games_and_rows_return_from_a_process_pool():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        game = pool.submit(mob.train, "mob_knight", 3, board=BOARD, gamma=0.3)
        rows = pool.submit(mob.run_arena, "mob", "auto", seeds=2, test=2, sweep="gamma=0,1")
        assert game.result().run(2) == mob.train("mob_knight", 3, board=BOARD, gamma=0.3).run(2)
        assert [row.gamma for row in rows.result()] == [0, 1]


@pytest.mark.parametrize("model", ["mob", "mob_scout"])
def test_threads_take_turns_on_one_game(model):
    game = mob.Game(model)
    with ThreadPoolExecutor(4) as pool:
        work = [pool.submit(task, argument) for task, argument in [(game.run, 2), (copy.deepcopy, game)] * 4]
    assert sorted(row for done in work[::2] for row in done.result()) == mob.Game(model).run(8)
    assert {done.result().episodes % 2 for done in work[1::2]} == {0}


@pytest.mark.parametrize(
    "thing",
    [
        mob.Game,
        mob.Board,
        lambda: mob.Game().scene().observation,
        lambda: gymnasium.make(NAME).unwrapped,
    ],
)
def test_a_misspelt_attribute_is_refused_and_printing_is_brief(thing):
    with pytest.raises(AttributeError):
        thing().gama = 0
    assert 10 < len(repr(thing())) < 400
    assert " at 0x" not in repr(thing())


def test_a_board_prints_as_its_file_and_takes_arrays():
    assert (mob.parse_board(str(BOARD)), repr(BOARD)) == (BOARD, "<Board: 2 gold, 1 stones, start at (1, 2)>")
    grid = np.frombuffer(BOARD.cells, np.uint8).reshape(30, 30)
    assert mob.Board(grid.astype(int), np.int64(32)) == mob.Board(grid.tolist(), (1, 2)) == BOARD


def test_numbers_and_switches_come_in_the_types_that_people_pass():
    game = mob.train(np.str_("mob"), np.int32(3), seed=7.0, gate="off", gamma="0.5")
    assert game.run("2") == mob.train("mob:off:gamma=0.5", 3, seed=7).run(np.array(2))
    game.frozen = "false"
    assert game.frozen is False


JUNK = [None, "x", "", b"x", -1, 2.5, float("nan"), [], [1, "a"], {}, {1: 2}, np.zeros(3), np.zeros((2, 2)), object()]
USES = {
    **{name: lambda junk, name=name: mob.Game(**{name: junk}) for name in ("model", "world", "board", "seed", "gate")},
    **{
        f"game.{name} =": lambda junk, name=name: setattr(mob.Game(), name, junk)
        for name in ("world", "board", "gate", "frozen", "weights", "seed", "gamma", "without", "episodes")
    },
    **{name: lambda junk, name=name: getattr(mob.Game(), name)(junk) for name in ("run", "play", "advance")},
    **{
        f"run_arena {name}": lambda junk, name=name: mob.run_arena(**{"seeds": 1, "train": 0, "test": 1, name: junk})
        for name in ("players", "worlds", "boards", "seeds", "sweep", "jobs", "executor", "noise")
    },
    **{name: getattr(mob, name) for name in ("Board", "format_board", "parse_board", "read_board", "load_game")},
    "Board start": lambda junk: mob.Board(start=junk),
    "painted": lambda junk: BOARD.painted(junk, 1),
    "save_game": lambda junk: mob.save_game(junk, "game.json"),
    "save_game path": lambda junk: mob.save_game(mob.Game(), junk),
    "validate": lambda junk: mob.validate(junk),
}


@pytest.mark.parametrize("use", USES)
def test_junk_works_or_raises_a_one_line_input_error(use, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refusals = []
    for junk in JUNK:
        try:
            USES[use](junk)
        except mob.InputError as error:
            refusals.append(str(error))
    assert len(refusals) >= len(JUNK) / 2
    assert "\n" not in "".join(refusals)
