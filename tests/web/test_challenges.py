"""Beat the digger and Stump the digger, over HTTP."""

import json
from itertools import pairwise
from statistics import fmean

import pytest
from msgspec import to_builtins

from mixture_of_bandits.formats.framing import cell_symbols
from mixture_of_bandits.web.challenges.beat import LADDER, BeatRequest, beat
from mixture_of_bandits.web.challenges.rivals import rival_named
from mixture_of_bandits.web.challenges.stump import GOALS, STARTS
from mixture_of_bandits.world.board import GOLD, STONE, Board
from mixture_of_bandits.world.worlds import fresh_board

RIM = [*range(29), *range(29, 899, 30), *range(899, 870, -1), *range(870, 0, -30)]
POSTS = [step * len(RIM) // 30 for step in range(30)]
TRAP = Board().painted([RIM[at] for at in POSTS], GOLD).painted([RIM[at + 1] for at in POSTS], STONE)
HEAP = Board().painted([(row, column) for row in range(12, 17) for column in range(12, 18)], GOLD)


def round_of(server, **fields):
    return server.http.post("api/beat", json={"rival": "mob", "deal": "7", **fields}).json()


def score_of(server, board):
    answer = server.http.post("api/stump/score", json={"rival": "mob", "board": str(board)})
    return json.loads(answer.text.splitlines()[-1])


def test_a_deal_is_the_same_for_everyone_and_hidden_until_the_end(server):
    actions, view = [], round_of(server)["round"]
    while not view["over"]:
        assert view["outcome"] is None
        assert not {"G", "S"} & set(view["cells"])
        actions.append(max(range(32), key=lambda action: (view["landings"][action] >= 0, (action + len(actions)) % 29)))
        view = round_of(server, actions=actions)["round"]
    assert to_builtins(beat(BeatRequest(rival="mob", deal=7, actions=actions)).round) == view  # in another process
    assert view["route"][0] == view["outcome"]["agent_route"][0]
    assert view["outcome"]["board"] != round_of(server, deal=8, give_up=True)["round"]["outcome"]["board"]
    assert view["outcome"]["board"] != cell_symbols(fresh_board("auto", 7).cells)


def test_each_digger_on_the_ladder_is_harder_than_the_last():
    def mean_score(rival):
        ends = (beat(BeatRequest(rival=rival, deal=deal, give_up=True)).round.outcome for deal in range(30))
        return fmean(end.agent_score for end in ends)

    assert all(easier < harder for easier, harder in pairwise(map(mean_score, LADDER)))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rival": "clairvoyant"}, "Unknown digger"),
        ({"rival": "agent.py"}, "Unknown digger"),
        ({"deal": "12x"}, "deal"),
        ({"actions": [39]}, "does not have it"),
        ({"actions": [0] * 101}, "actions"),
    ],
)
def test_a_bad_round_is_refused_with_its_cause(server, fields, cause):
    assert cause in round_of(server, **fields)["error"]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (TRAP.painted([465], GOLD), "31 gold"),
        (TRAP.painted([465], STONE), "31 stones"),
        (TRAP.starting_at(465), "no start marker"),
        (Board(), "some gold"),
    ],
)
def test_the_server_holds_a_painting_to_the_rules(server, board, cause):
    assert cause in score_of(server, board)["error"]
    assert cause in server.http.post("api/stump/watch", json={"rival": "mob", "board": str(board), "start": 0}).text


def mean_regret(rival, board, starts):
    twin = rival_named(rival, GOALS).frozen_twin()
    twin.board = board
    twin.begin_tests("painted", STARTS)  # past those that are scored
    return fmean(result.regret for result in twin.run(starts))


@pytest.mark.parametrize("rival", GOALS)
def test_a_good_trap_wins_three_stars_and_a_heap_none(rival):
    assert mean_regret(rival, HEAP, 10) < GOALS[rival][0] < GOALS[rival][-1] <= mean_regret(rival, TRAP, 60)


def test_a_score_holds_on_other_starts_and_its_worst_start_can_be_watched(server):
    score = score_of(server, TRAP)["score"]
    assert abs(mean_regret("mob", TRAP, 2000) - score["regret"]) < 2 * score["margin"] < 0.6
    wanted = {"rival": "mob", "board": str(TRAP), "start": score["worst_start"]}
    assert server.http.post("api/stump/watch", json=wanted).json()["regret"] == score["worst_regret"] > score["regret"]
