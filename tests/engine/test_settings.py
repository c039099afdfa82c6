"""The table of settings, through Python and the command line."""

import numpy as np
import pytest

from mixture_of_bandits import Game, InputError, run_arena, train
from mixture_of_bandits.agents.registry import BUILT_IN
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.settings import RULES
from mixture_of_bandits.world.belief import note_reading
from tests.boards import board_with
from tests.engine.insides import inside

# Baseline's regret on the auto mix, from an independent prototype.
REFERENCE = {
    "gamma": {0: 13.1, 0.3: 11.0, 0.9: 10.5, 1: 20},
    "noise": {0: 7.4, 0.14: 15.5, 0.2: 21},
    "stone_cost": {0: 6.4, 2: 13.3},
    "epsilon": {0: 10.2, 1: 9.6},
    "ridge": {100: 10.9, 10_000: 20},
    "tau": {0.2: 10.7, 0.8: 10.6},
    "without": {"path_stone": 12.9, "region_gold": 12.8, "length": 10.1},
}


@pytest.mark.parametrize("name", REFERENCE)
def test_each_setting_moves_the_regret_as_in_the_reference(name):
    rows = run_arena("mob", "auto", first_seed=300, seeds=16, sweep={name: REFERENCE[name]})
    assert {getattr(row, name): row.regret for row in rows} == pytest.approx(REFERENCE[name], rel=0.13)


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("model", BUILT_IN)
def test_each_end_of_every_range_plays_and_saves_without_nan(model, end):
    table = {**RULES, **BUILT_IN[model].settings}
    ends = {
        name: getattr(row, end) if row.kind != "names" else row.words * (end == "high") for name, row in table.items()
    }
    for settings in [*({name: value} for name, value in ends.items()), ends]:
        game = Game(model, **settings)
        regrets = [row.regret for row in game.run(2 if game.model.tick_cost > 10 else 30)]
        game.step()
        assert np.isfinite([*regrets, *game.weights.values()]).all()
        frame = frame_of(game.scene(), model)
        assert np.isfinite([frame.score, *frame.decision.weights]).all()
        assert np.isfinite(game.scene().gold_belief).all()
        assert game_of(parse_save(format_save(game))).settings == game.settings


def test_flags_keywords_attributes_and_the_player_syntax_agree(mob):
    expected = Game("mob_knight", gamma=0.9, stone_cost=0.125, without=["time", "length"], gate=False).run(5)
    assigned = Game("mob_knight:off:gamma=0.9")
    assigned.stone_cost, assigned.without = np.float32(0.125), "length+time"
    assert assigned.run(5) == expected != Game("mob_knight", gate=False).run(5)
    rows = mob.rows("run", "--model", "mob_knight:off:without=length+time", "--gamma", 0.9, "--stone-cost", 0.125)
    assert rows[:5] == [result._asdict() for result in expected]
    assert all(row.score == pytest.approx(row.gold_dug - row.stones / 8 - row.ticks / 20) for row in expected)


def test_players_that_differ_in_a_setting_do_not_share_their_training():
    rows = run_arena("mob,mob:gamma=0,mob:gamma=0.6", "auto", seeds=3, test=10)
    assert rows[0].regret == rows[2].regret != rows[1].regret
    assert run_arena("mob,greedy", "auto", seeds=3, test=10, gamma=0)[0].regret == rows[1].regret


@pytest.mark.parametrize("player", ["greedy", "mob_scout", "clairvoyant"])
def test_those_who_plan_follow_the_rules_in_force(player):
    stones = [sum(row.stones for row in Game(player, frozen=True, stone_cost=cost).run(4)) for cost in (0, 0.5, 5)]
    assert stones[0] > stones[1] >= stones[2]


def test_a_feature_that_is_switched_off_is_left_out_of_the_fit_and_comes_back():
    game = train(episodes=10)
    weights = game.weights
    game.without = "path_gold"
    assert game.weights["path_gold"] == 0 != game.weights["dest_gold"] - weights["dest_gold"]
    game.without = None
    assert game.weights == pytest.approx(weights, abs=0.05)


def test_a_faultless_sensor_overrules_a_stale_belief():
    game = Game(board=board_with(gold=[(0, 1), (29, 29)], start=(0, 0)), noise=0)
    note_reading(inside(game).belief, np.uint64(1), 1, 0)
    assert inside(game).belief.empty[1] == 1


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game(gama=0.9), "no setting 'gama'"),
        (lambda: Game("mob_scout", gamma=0.9), "mob_scout has no setting 'gamma'"),
        (lambda: Game("greedy:tau=1"), "no setting 'tau'"),
        (lambda: Game("greedy", gate=True), "no gate"),
        (lambda: Game("mob:noise=0"), "is a rule"),
        (lambda: Game("mob:gamma=1:gamma=0"), "twice"),
        (lambda: Game("mob:gamma"), "'gamma'"),
        (lambda: Game(gamma=float("nan")), "from 0 to 1"),
        (lambda: Game(epsilon="often"), "or decay"),
        (lambda: Game(without="is_knight"), "Unknown feature 'is_knight'"),
        (lambda: run_arena("greedy", gamma=0.5), "no setting 'gamma'"),
        (lambda: run_arena("mob", sweep="gamma="), "1 to 100 values"),
        (lambda: run_arena("mob", sweep="gamma=0,1", gamma=1), "both set and swept"),
    ],
)
def test_an_unknown_name_or_a_bad_value_is_refused_in_one_line(attempt, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        attempt()
    assert "\n" not in str(refusal.value)
