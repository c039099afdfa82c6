"""What commands do to a game, with no socket in between."""

import pytest

from mixture_of_bandits import Game
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save
from mixture_of_bandits.web.live.address import read_address
from mixture_of_bandits.web.live.learning import curve_of
from mixture_of_bandits.web.live.reports import present_frame, settings_of
from tests.engine.insides import inside
from tests.web.sessions import do, new_session, paint, train


@pytest.mark.parametrize(
    "command", [{"kind": "reset"}, {"kind": "model", "model": "mob_global"}, {"kind": "seed", "seed": 9}]
)
def test_starting_afresh_discards_learning_and_keeps_the_painting(command):
    session = new_session(gate="off")
    paint(session, 3)
    painting = session.game.board
    session.game.run(8)
    do(session, "start")
    assert "starts afresh" in do(session, **command).message
    assert [replaced.save["episodes"] for replaced in session.replaced] == [8]
    game = session.game
    assert (game.episodes, any(game.weights.values()), game.history.points, session.transport.running) == (
        0,
        False,
        {},
        False,
    )
    assert (game.board, game.gate, inside(game).run.gate.labels_logged) == (painting, False, 0)


def test_the_gate_follows_each_models_default_until_the_user_chooses():
    session = new_session()
    do(session, "model", model="mob_scout")
    assert not session.game.gate
    do(session, "gate", on=True)
    do(session, "model", model="mob_scout")
    assert session.game.gate


def test_a_new_world_waits_for_the_next_episode_unless_this_one_has_not_begun():
    session = new_session()
    do(session, "world", world="empty")
    assert inside(session.game).ground.gold_total == 0
    do(session, "step")
    do(session, "world", world="spiral")
    assert [result.world for result in session.game.run(2)] == ["empty", "spiral"]


def test_refit_says_what_is_missing():
    session = new_session(world="empty")
    session.game.advance(50)
    held = inside(session.game).run.gate.labels_logged
    assert do(session, "refit").message == f"Refitted Q. The gate needs {200 - held} more labels."
    assert any(session.game.weights.values())
    session.game.run(60)
    assert "10 more bypass labels" in do(session, "refit").message


def test_a_round_is_played_on_the_same_start_and_teaches_the_agent_nothing():
    session = new_session(model="mob_knight")
    before, start = format_save(session.game), inside(session.game).ground.start
    view = do(session, "round_start")
    while not view.over:
        assert "G" not in view.cells
        assert "S" not in view.cells
        assert view.outcome is None
        view = do(
            session,
            "round_move",
            action=max(
                range(40), key=lambda action: view.landings[action] * 7 % 31 if view.landings[action] >= 0 else -1
            ),
        )
    assert view.route[0] == view.outcome.agent_route[0] == start
    assert view.outcome.board.count("G") == view.gold_total
    assert (view.outcome.agent_episodes, view.outcome.agent_score > view.score) == (20, True)
    assert do(session, "round_start").route == [start]
    do(session, "round_start", new_board=True)
    finished = do(session, "round_give_up")
    assert (finished.score, finished.outcome.board != view.outcome.board) == (-5, True)
    do(session, "round_leave")
    assert format_save(session.game) == before


def test_a_bad_parameter_names_the_valid_values_and_leaves_the_default():
    address, complaints = read_address(
        [("MODEL", "Mob_Global"), ("world", "moon"), ("speed", "nan"), ("seed", "-1"), ("x", "")]
    )
    assert (address.player.name, address.world, address.speed, len(complaints)) == ("mob_global", None, 20, 3)
    assert "cluster, spiral, scatter" in complaints[0]


def test_no_change_is_silent():
    session = new_session(world="painted", frozen="on")
    paint(session, 7, brush="start")
    assert "start marker" in paint(session, 7, stroke=2).message
    assert "emptied the cell" in paint(session, 7, stroke=9, brush="start").message
    assert "Freeze is off" in do(session, "reset").message
    do(session, "world", world="spiral")
    do(session, "step")
    assert "earlier painting. The digger starts there" in paint(session, 9, stroke=3, brush="start").message


def test_train_counts_every_press_and_no_frozen_episode():
    session = new_session()
    assert [train(session)[:23] for _ in range(2)] == ["Trained for 20 episodes", "Trained for 40 episodes"]
    do(session, "frozen", on=True)
    assert train(session).startswith("Played 20 episodes, without learning")
    do(session, "round_start")
    assert do(session, "round_give_up").outcome.agent_episodes == 40


def test_the_curve_marks_when_the_gate_came_on_and_not_when_it_could_have():
    session = new_session(gate="off")
    train(session)
    assert curve_of(session.game).gate_on_after is None
    do(session, "gate", on=True)
    assert curve_of(session.game).gate_fitted_after < curve_of(session.game).gate_on_after == 20


def test_a_revealed_board_is_not_dealt_again():
    session, boards = new_session(), set()
    for _ in range(3):
        do(session, "round_start", new_board=True)
        boards.add(do(session, "round_give_up").outcome.board)
        do(session, "round_leave")
    assert len(boards) == 3


def test_the_last_firing_and_queen_jump_are_found_after_flat_out_play():
    session, watched, latest = new_session(seed="7", model="mob_global"), Game("mob_global", seed=7), {}
    train(session)
    while watched.episodes < 20:
        watched.step()
        for event, happened in (("firing", watched.tick.banned), ("queen_jump", watched.tick.action >= 32)):
            latest |= {event: frame_of(watched.scene(), "")} if happened else {}
    assert {event: frame_of(session.seats[0].highlights.scenes(event)[-1], "") for event in latest} == latest
    assert len(latest) == 2


def test_settings_come_from_the_address_and_a_wrong_one_is_named():
    session = new_session(model="mob:tau=0.4", gamma="0.9", without="time length", **{"stone-cost": "2"})
    assert settings_of(session).tuned == {"stone_cost": "2", "tau": "0.4", "gamma": "0.9", "without": "length+time"}
    wrong = {"model": "mob_scout", "gamma": "0.9", "nosie": "0", "noise": "9", "utm_source": "mail", "fbclid": "x"}
    assert [complaint[:33] for complaint in read_address(wrong.items())[1]] == [
        "MoB Scout has no setting 'gamma';",
        "MoB Scout has no setting 'nosie';",
        "noise must be a number from 0 to ",
    ]


def test_a_learners_setting_shows_at_once_and_a_rule_starts_a_new_run():
    session = new_session()
    train(session)
    do(session, "step")
    before = present_frame(session).decision.values
    do(session, "tune", settings={"gamma": 0})
    assert (present_frame(session).decision.values != before, session.game.episodes) == (True, 20)
    assert "New rules" in do(session, "tune", settings={"noise": 0.2}).message
    assert (session.game.episodes, session.game.gamma, session.game.noise) == (0, 0, 0.2)
