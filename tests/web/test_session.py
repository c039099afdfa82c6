"""What commands do to a game, with no socket in between."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mixture_of_bandits import Game, InputError
from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.web.live.address import read_address
from mixture_of_bandits.web.live.commands import parse_command
from mixture_of_bandits.web.live.frames import frame_of
from mixture_of_bandits.web.live.learning import curve_of
from mixture_of_bandits.web.live.reports import present_frame, settings_of
from mixture_of_bandits.web.live.session import Session
from mixture_of_bandits.world.board import GOLD
from tests.engine.insides import inside


def new_session(**parameters):
    return Session(read_address({"seed": "1", **parameters}.items())[0])


def do(session, kind, **fields):
    return session.handle(parse_command(json.dumps({"type": kind, **fields})))


def paint(session, *cells, stroke=1, brush="gold"):
    return do(session, "paint", stroke=stroke, brush=brush, cells=cells)


def test_a_stroke_on_a_generated_board_adopts_it_and_undoes_as_one_step():
    session = new_session(world="cluster")
    generated = session.game.opening_board()
    assert "your painting" in paint(session, 0).message
    paint(session, 1)
    assert (session.game.world, session.game.board) == ("painted", generated.painted([0, 1], GOLD))
    do(session, "undo")
    assert (session.game.world, session.game.board, session.game.opening_board()) == ("cluster", None, generated)
    do(session, "redo")
    assert session.game.opening_board() == generated.painted([0, 1], GOLD)


def test_the_painting_survives_other_worlds_and_whatever_replaces_it_can_be_undone():
    session = new_session(world="painted")
    paint(session, 5, 6)
    mine = session.game.board
    for replace in (lambda: paint(session, 9), lambda: do(session, "generate", world="spiral")):
        do(session, "world", world="scatter")
        assert session.game.board == mine
        assert "Undo brings back" in replace().message
        do(session, "undo")
        assert (session.game.board, session.game.world) == (mine, "scatter")


def test_every_click_gives_a_fresh_board_and_keeps_the_learning():
    session = new_session()
    session.game.run(3)
    weights, boards = session.game.weights, set()
    for _ in range(5):
        do(session, "generate", world="cluster")
        boards.add(session.game.board)
    assert (len(boards), session.game.weights, session.game.episodes) == (5, weights, 3)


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
    assert [replaced.save.episodes for replaced in session.replaced] == [8]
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


ODD = st.sampled_from([None, -1, 900, 1e308, math.nan, 10**40, "x", [], [[]], {}, True])


def commands_of(kinds, **fields):
    fields = {name: st.one_of(valid, valid, valid, ODD) for name, valid in fields.items()}
    return st.fixed_dictionaries({"type": st.sampled_from(kinds.split()), **fields})


COMMANDS = st.one_of(
    commands_of("start pause step reset refit train undo redo round_give_up round_leave round_start nonsense"),
    commands_of("step train"),
    commands_of("gate frozen hold compare", on=st.booleans()),
    commands_of("model", model=st.sampled_from(list(MODELS))),
    commands_of("world generate", world=st.sampled_from(["auto", "cluster", "empty", "painted"])),
    commands_of("tune", settings=st.fixed_dictionaries({}, optional={"gamma": st.floats(0, 1), "noise": st.just(0)})),
    commands_of("seed", seed=st.integers(0, 2**53)),
    commands_of("speed", ticks_per_second=st.floats(0, 61)),
    commands_of("round_move", action=st.integers(0, 48)),
    commands_of("export", what=st.sampled_from(["save", "board", "results"])),
    commands_of(
        "paint",
        stroke=st.integers(0, 2),
        brush=st.sampled_from(["gold", "stone", "erase", "start"]),
        cells=st.lists(st.integers(0, 899), max_size=9) | st.just(list(range(900))),
    ),
)


def numbers_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, float):
        yield value


@settings(max_examples=150)
@given(st.lists(st.tuples(COMMANDS, st.integers(0, 40)), min_size=5, max_size=25))
def test_any_sequence_of_commands_keeps_the_game_sound(steps):
    session = new_session()
    for command, ticks in steps:
        before = bytes(inside(session.game).run)
        try:
            session.handle(parse_command(json.dumps(command)))
        except InputError:
            assert bytes(inside(session.game).run) == before
        session.game.advance(ticks)
        if ticks % 2:
            session.tick()
        assert {(game.world, game.board) for game in session.games} == {(session.easel.world, session.easel.board)}
        frame = present_frame(session)
        assert all(map(math.isfinite, numbers_in(frame.model_dump())))
        assert frame.gold_total == frame.gold_dug + frame.cells.count("G")
        assert 0 <= frame.tick <= 100
    assert game_of(parse_save(format_save(session.game))).board == session.game.board


def test_a_dragged_start_marker_leaves_no_trail():
    session = new_session(world="painted")
    paint(session, 0, 1, 2)
    for cell in (0, 1, 2, 3):
        paint(session, cell, stroke=2, brush="start")
    assert (session.game.board.cells.count(GOLD), session.game.board.start) == (3, 3)


def shown(session):
    return present_frame(session).model_dump(exclude={"applied"})


def paused_after_digging_gold(**parameters):
    session = new_session(**parameters)
    if not parameters:
        do(session, "generate", world="cluster")
    session.game.run(3)
    while present_frame(session).gold_dug < 8 or not session.game.under_way:
        do(session, "step")
    return session


@pytest.mark.parametrize("parameters", [{}, {"world": "cluster"}], ids=["painted", "generated"])
@pytest.mark.parametrize("brush", ["gold", "stone", "erase", "start"])
def test_undo_in_mid_episode_puts_everything_back_and_redo_repeats_it(brush, parameters):
    session = paused_after_digging_gold(**parameters)
    before = shown(session)
    paint(session, *(before["cells"].index(symbol) for symbol in "g-G.S"), brush=brush)
    after = shown(session)
    assert after != before
    do(session, "undo")
    assert shown(session) == before
    do(session, "redo")
    assert shown(session) == after
    do(session, "undo")
    session.game.run(1)
    assert session.game.history.recent[-1].episode == before["episode"]


def test_undo_brings_no_gold_back_that_was_dug_in_the_meantime():
    session = paused_after_digging_gold()
    total = present_frame(session).gold_total
    paint(session, present_frame(session).cells.index("g"), brush="erase")
    for _ in range(4):
        do(session, "step")
    do(session, "undo")
    frame = present_frame(session)
    assert (frame.gold_total, frame.gold_dug + frame.cells.count("G")) == (total, total)


def test_undo_puts_the_world_back_unless_the_user_chose_another_since():
    session = new_session()
    do(session, "generate", world="cluster")
    do(session, "world", world="spiral")
    do(session, "generate", world="scatter")
    assert "back to spiral" in do(session, "undo").message
    assert "still spiral" in do(session, "undo").message
    assert (session.game.world, session.game.board) == ("spiral", None)
    do(session, "redo")
    do(session, "redo")
    assert (session.game.world, present_frame(session).world) == ("painted", "painted")


def test_one_stroke_number_with_another_brush_is_another_undo_step():
    session = new_session(world="painted")
    paint(session, 0, 1, 2)
    paint(session, 9, brush="start")
    assert session.game.board.cells.count(GOLD) == 3
    do(session, "undo")
    assert (session.game.board.cells.count(GOLD), session.game.board.start) == (3, None)


def test_no_change_is_silent():
    session = new_session(world="painted", frozen="on")
    paint(session, 7, brush="start")
    assert "start marker" in paint(session, 7, stroke=2).message
    assert "emptied the cell" in paint(session, 7, stroke=9, brush="start").message
    assert "Freeze is off" in do(session, "reset").message
    do(session, "world", world="spiral")
    do(session, "step")
    assert "earlier painting. The digger starts there" in paint(session, 9, stroke=3, brush="start").message


def train(session):
    do(session, "train")
    while not (notice := session.sprint()):
        pass
    return notice.message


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
