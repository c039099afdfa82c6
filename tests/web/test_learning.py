"""What the chart card is told."""

import json
from decimal import Decimal

import numpy as np
import pytest
from msgspec import to_builtins

from mixture_of_bandits import Game, InputError, Update
from mixture_of_bandits.agents.registry import TEXTBOOK
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.play.highlights import Highlights
from mixture_of_bandits.play.trail import MOST_SAMPLES
from mixture_of_bandits.web.live.learning import ChartDesk, curve_of, weights_of
from mixture_of_bandits.web.live.messages import json_of
from mixture_of_bandits.web.live.updates import worked_update


def live(player, episodes, **keywords):
    game = Game(player, seed=7, **keywords)
    highlights = Highlights(game)
    while game.episodes < episodes:
        highlights.sprint()
    return game


def number(text):
    return Decimal(text.replace("−", "-"))


@pytest.mark.parametrize("player", ["mob", "mob_knight:gamma=0.95", *TEXTBOOK])
def test_an_update_adds_up_exactly_as_it_is_shown(player):
    game = live(player, 2)
    for _ in range(10):
        worked = worked_update(game)
        assert number(worked.reward) + number(worked.gamma) * number(worked.next_value) == number(worked.target)
        assert number(worked.target) - number(worked.value) == number(worked.error)
        assert (worked.alpha is None) == (player.startswith(("mob", "fqi", "dqn")))
        for name, *gradient, before, change, after in worked.changes:
            assert number(before) + number(change) == number(after)
            if gradient:
                product = number(worked.alpha) * number(worked.error) * number(gradient[0])
                assert abs(product - number(change)) <= Decimal("0.00005")
            if game.tick:
                assert float(number(after)) == pytest.approx(game.weights[name], abs=3e-4)
        game.step()


def test_an_update_that_does_not_follow_its_stated_rule_shows_only_what_changed():
    class Clipped:
        def __init__(self):
            self.weights = {"a": 0.0}

        def act(self, observation):
            return 0

        def learn(self, step):
            return Update(1, 0.5, np.nan, 0, [[0], [0.25]], alpha=1, gradient=[1])

    game = Game(Clipped)
    assert curve_of(game).charts == ["regret", "weights"]
    game.step()
    assert curve_of(game).charts == ["regret", "weights", "update"]
    assert worked_update(game).changes == [["a", "0.0000", "0.2500", "0.2500"]]


def test_the_trail_holds_true_weights_stays_small_and_survives_a_save():
    game, alone = live("mob", 300), Game("mob", seed=7)
    alone.run(256)
    rows = dict(weights_of(game).rows)
    assert len(rows) <= MOST_SAMPLES + 1
    assert {0, 1, 2, 300} < rows.keys()
    assert rows[256] == pytest.approx(list(alone.weights.values()), rel=1e-3)
    assert alone.history.trail.samples == ()
    save = json.loads(format_save(game))
    assert weights_of(game_of(parse_save(json.dumps(save)))) == weights_of(game)
    save["trail"]["names"].pop()
    with pytest.raises(InputError, match="one weight for each name"):
        parse_save(json.dumps(save))


def test_the_curve_tells_worlds_epsilon_and_yardsticks_under_the_rules_in_force():
    game = live("mob", 3)
    curve = curve_of(game)
    assert curve.worlds == [result.world for result in game.history.recent]
    assert curve.epsilons == [(0, 1), (1, 0.4), (2, 0.32)]
    assert curve_of(live("sarsa:epsilon=0.3", 1)).epsilons == [(0, 0.3)]
    assert curve.yardsticks["Greedy"] == pytest.approx(13.9, abs=2)
    assert curve_of(live("mob", 1, noise=0.2)).yardsticks["Greedy"] > curve.yardsticks["Greedy"] + 3
    assert curve_of(live("mob", 1, world="cluster")).yardsticks != curve.yardsticks


def test_details_travel_only_while_their_chart_is_open_and_never_twice():
    games, desk = [live("q_learning", 1), live("dqn", 1)], ChartDesk()

    def news(chart, at_rest=True):
        return [(to_builtins(message)["type"], message.seat) for message in desk.news(games, chart, at_rest, False)]

    assert news("regret") == [("curve", 0), ("curve", 1)]
    assert news("update") == [("update", 0), ("update", 1)]
    assert news("update") == []
    games[0].step()
    assert news("regret") == news("update", at_rest=False) == []
    assert news("update") == [("update", 0)]


@pytest.mark.parametrize(
    ("player", "advice"),
    [
        ("q_learning:gamma=1:epsilon=1:alpha=0.05", "Lower γ or ε,"),
        ("monte_carlo:alpha=1:gamma=1", "Lower α,"),
        ("sarsa:alpha=1:gamma=1", "Lower α or γ,"),
    ],
)
def test_divergence_is_put_down_to_what_the_rule_leans_on(player, advice):
    game = live(player, 40)
    assert advice in curve_of(game).blown_up
    reloaded = game_of(parse_save(format_save(game)))
    assert (curve_of(reloaded).blown_up, reloaded.ticks) == (curve_of(game).blown_up, 0)
    assert "null" not in json_of(weights_of(game))
    assert "nan" not in json_of(worked_update(game))
