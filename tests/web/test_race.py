"""Two seats, looking back, and what a link replays; with no socket in between."""

import json

import pytest

from mixture_of_bandits import Game, InputError, load_game, save_game
from mixture_of_bandits.agents.loading import player_of
from mixture_of_bandits.formats.board_text import parse_board
from mixture_of_bandits.formats.files import MAX_BYTES
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.web.live.address import ROSTER, read_address
from mixture_of_bandits.web.live.reloading import reload
from mixture_of_bandits.web.live.reports import present_frame, settings_of
from mixture_of_bandits.web.live.session import Session
from mixture_of_bandits.web.served import AgentOptions, ServedAgents
from tests.agents.students import LEARNER, write
from tests.web.sessions import do, new_session, paint, train


@pytest.mark.parametrize("rival", ["mob:off", "mob_scout", "greedy", "mob_knight:gamma=0"])
def test_each_seat_gives_the_numbers_that_it_gives_alone(rival):
    session = new_session(versus=rival, noise="0.1")
    for _ in range(130):
        do(session, "step")
    train(session)
    for game, player in zip(session.games, ["mob", rival], strict=True):
        alone = Game(player, seed=1, noise=0.1)
        assert list(game.history.recent) == alone.run(21)
        # The compiler may order a sum one way for a single tick and another in the fused loop.
        assert game.weights == pytest.approx(alone.weights, abs=1e-10)
    means = [sum(result.regret for result in list(game.history.recent)[-10:]) / 10 for game in session.games]
    assert present_frame(session).standing.regrets == pytest.approx(means)


def test_painting_undo_and_tuning_in_a_race_do_what_they_do_alone():
    race, alone = new_session(versus="mob:off"), new_session(gate="off")
    for session, seat in ((race, 1), (alone, 0)):
        train(session)
        for _ in range(5):
            do(session, "step")
        paint(session, *range(60))
        paint(session, *range(90, 120), stroke=2, brush="stone")
        do(session, "undo")
        do(session, "tune", settings={"gamma": 0.2}, seat=seat)
        train(session)
    assert list(race.games[1].history.recent) == list(alone.game.history.recent)
    assert (race.game.gamma, race.games[1].weights) == (0.6, alone.game.weights)
    assert (settings_of(race).difference, settings_of(race).rival.difference) == ("gate on, γ 0.6", "gate off, γ 0.2")


def test_turbo_leaves_the_seats_level():
    session = new_session(versus="mob_knight", speed="turbo")
    for _ in range(20):
        session.sprint()
        frame = present_frame(session)
        assert frame.over or frame.rival.over or (frame.episode, frame.tick) == (frame.rival.episode, frame.rival.tick)


def test_a_race_is_saved_opened_and_resumed_whole():
    session = new_session()
    do(session, "compare", on=True)
    train(session)
    save = json.loads(do(session, "export", what="save").text)
    opened, reloaded = new_session(), Session(read_address(settings_of(session).address.items())[0])
    do(opened, "open_save", save=save)
    do(reloaded, "resume", save=save)
    for other in (opened, reloaded):
        assert [(game.gate, game.weights) for game in other.games] == [(g.gate, g.weights) for g in session.games]
    save["rival"]["seed"] = 2
    with pytest.raises(InputError, match="not in one race"):
        do(session, "open_save", save=save)
    do(session, "compare", on=False)
    assert ([game.episodes for game in session.games], session.replaced[-1].save["rival"]["episodes"]) == ([20], 20)


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "paint", "stroke": 1, "brush": "gold", "cells": [3]},
        {"kind": "generate", "world": "spiral"},
        {"kind": "world", "world": "scatter"},
        {"kind": "tune", "settings": {"gamma": 0.1}},
        {"kind": "gate", "on": False},
        {"kind": "refit"},
    ],
    ids=lambda change: change["kind"],
)
def test_a_link_replays_the_run_unless_it_is_said_not_to(change):
    session = new_session(versus="mob_global:tau=0.3", stone_cost="1")
    do(session, **change)
    train(session)
    friend = Session(read_address(settings_of(session).address.items())[0])
    train(friend)
    assert session.departure is None
    assert [game.history.recent for game in friend.games] == [game.history.recent for game in session.games]
    do(session, **change)
    assert settings_of(session).departure
    do(session, "reset")
    assert session.departure is None


def test_a_resumed_run_departs_from_its_link_and_a_save_of_another_run_is_handed_back():
    session = new_session()
    untrained = json.loads(do(session, "export", what="save").text)
    train(session)
    trained = json.loads(do(session, "export", what="save").text)
    for save, departs in ((untrained, False), (trained, True)):
        do(session := new_session(), "resume", save=save)
        assert (bool(session.departure), session.replaced) == (departs, [])
    do(session := new_session(seed="2"), "resume", save=trained)
    assert (session.game.episodes, session.replaced[0].save["episodes"]) == (0, 20)


def test_the_board_of_an_earlier_frame_is_the_one_played_and_downloaded():
    session = new_session(world="scatter")
    opening = session.game.opening_board()
    for _ in range(60):
        do(session, "step")
    past = {name: getattr(present_frame(session), name) for name in ("cells", "start", "marker", "episode")}
    train(session)
    assert parse_board(do(session, "export", what="board", past=past).text) == opening
    view = do(session, "round_start", past=past)
    assert (view.position, session.round.contest.board.cells) == (past["start"], opening.cells)


def test_the_values_follow_a_knob_before_any_move_and_looking_changes_nothing():
    session, unwatched = new_session(), new_session()
    train(session), train(unwatched)
    before = present_frame(session).outlook.values
    for each in (session, unwatched):
        do(each, "tune", settings={"gamma": 0})
    after = present_frame(session).outlook.values
    for each in (session, unwatched):
        do(each, "step")
    assert before != after == present_frame(session).decision.values
    assert present_frame(session) == present_frame(unwatched)


@pytest.mark.parametrize("seat", [0, 1])
def test_looking_back_in_a_race_shows_both_seats_as_they_were(seat):
    raced, watched = (new_session(versus="mob_global") for _ in range(2))
    train(raced)
    while min(game.episodes for game in watched.games) < 20:
        before = watched.games[seat].ticks
        watched.tick()
        if "firing" in watched.seats[seat].events_since(before):
            last = [frame_of(watched.games[each].scene(), watched.games[each].model.name) for each in (seat, 1 - seat)]
    found = do(raced, "look_back", event="firing", seat=seat)
    assert [found.frames[-1], found.others[-1]] == last


@pytest.mark.parametrize(("model", "setting"), [("q_learning", "alpha"), ("dqn", "units"), ("fqi", "ridge")])
def test_a_python_learner_tuned_before_its_run_plays_as_its_link_does(model, setting):
    session = new_session(model=model)
    do(session, "tune", settings={setting: 0.01 if setting == "alpha" else 8, "noise": 0.1})
    friend = Session(read_address(settings_of(session).address.items())[0])
    for _ in range(2):
        session.game.run(1)
        session.game.restart_episode()
        assert present_frame(session).outlook
    assert list(session.game.history.recent) == friend.game.run(2)


def test_the_save_of_a_race_between_two_full_agents_can_be_sent_back():
    class Hoarder:
        def __init__(self):
            self.weights, self.notes = {f"weight_{number}": number / 7 for number in range(200)}, ""

        def act(self, observation):
            return observation.features[:, 1]

        def learn(self, step):
            self.notes = "x" * 153_000

    roster = {"hoarder": player_of(Hoarder).model}
    session = Session(read_address([("versus", "hoarder")], roster)[0], roster)
    for game in session.games:
        game.run(1)
        for episode in range(1, 200):
            game.history.add(game.history.recent[0]._replace(episode=episode))
    text = do(session, "export", what="save").text
    assert 2 * 153_000 < len(text) < MAX_BYTES - 100_000  # with room for the trail and the gate's labels


def served(folder, code):
    return ServedAgents(ROSTER, AgentOptions([write(folder, mine=code)]))


def test_a_reload_starts_afresh_what_the_new_code_shapes_otherwise_and_says_so(tmp_path):
    code = """
class Agent:
    model = "mob"
    def __init__(self, feature_names):
        self.weights, self.ticks = dict.fromkeys(feature_names, 0.0), 0
    def act(self, observation):
        return observation.features @ [self.weights[name] for name in observation.feature_names]
    def learn(self, step):
        self.weights["path_gold"] = self.ticks = self.ticks + 1
"""
    roster = served(tmp_path, code)
    session = Session(read_address([("versus", "greedy")], roster)[0], roster)
    do(session, "step")
    session.roster = served(tmp_path, code.replace('"mob"', '"mob_knight"'))
    assert "what it had learned except weights;" in reload(session, carry_on=False).message
    do(session, "step")
    assert session.game.weights["path_gold"] == 2


@pytest.mark.parametrize("meanwhile", ["def act(:", LEARNER.replace("gamma", "discount")], ids=["broken", "renamed"])
def test_a_race_resumes_on_a_server_that_started_with_another_version_of_its_file(tmp_path, meanwhile):
    good, address = served(tmp_path, LEARNER), {"seed": "1", "alpha": "0.01", "versus": "mine:alpha=0.03"}
    first = Session(read_address(address.items(), good)[0], good)
    for game in first.games:
        game.run(1)
    save = json.loads(do(first, "export", what="save").text)
    roster = served(tmp_path, meanwhile)
    session = Session(read_address(address.items(), roster)[0], roster)
    do(session, "resume", save=save)
    session.roster = good
    reload(session, carry_on=False)
    assert [(game.alpha, game.weights) for game in session.games] == [
        (game.alpha, game.weights) for game in first.games
    ]


@pytest.mark.parametrize("name", ["sarsa", "my agent"])
def test_the_page_and_the_command_line_read_each_others_saves_whatever_a_file_is_called(tmp_path, name):
    file, path = write(tmp_path, **{name: LEARNER}) / f"{name}.py", tmp_path / "game.json"
    save_game(game := Game(file), path)
    with pytest.raises(InputError, match="name that agent too"):
        load_game(path)
    roster = ServedAgents(ROSTER, AgentOptions([file]))
    session = Session(read_address([], roster)[0], roster)
    do(session, "open_save", save=json.loads(path.read_text()))
    assert session.game.run(1) == game.run(1)
    path.write_text(do(session, "export", what="save").text)
    assert load_game(path, model=file).weights == game.weights


def test_a_knob_that_discards_learning_says_so_and_keeps_the_trained_game_once():
    session = new_session(model="dqn")
    session.game.run(1)
    trained = session.game.progress().state
    assert "afresh" not in do(session, "tune", settings={"gamma": 0.3}).message
    assert "Earlier games" in do(session, "tune", settings={"units": 8}).message
    do(session, "tune", settings={"units": 9})
    assert [replaced.save["state"] for replaced in session.replaced] == [trained]


def test_a_seat_that_does_without_nothing_has_every_feature():
    settings = settings_of(new_session(versus="mob:without=path_stone"))
    assert (settings.difference, settings.rival.difference) == ("every feature", "without path_stone")
