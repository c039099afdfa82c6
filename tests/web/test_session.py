"""What commands do to a game, with no socket in between."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mixture_of_bandits import InputError
from mixture_of_bandits.digger.board import GOLD
from mixture_of_bandits.digger.models import MODELS
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.web.live.address import read_address
from mixture_of_bandits.web.live.commands import parse_command
from mixture_of_bandits.web.live.frames import frame_of
from mixture_of_bandits.web.live.session import Session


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
        assert session.game.opening_board() == mine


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
    assert "discarded" in do(session, **command).message
    game = session.game
    assert (game.episodes, any(game.weights.values()), game.history.points, session.running) == (0, False, {}, False)
    assert (game.board, game.gate, game.state.agent.gate.labels_logged) == (painting, False, 0)


def test_the_gate_follows_each_models_default_until_the_user_chooses():
    session = new_session()
    do(session, "model", model="mob_scout")
    assert session.game.gate == MODELS["mob_scout"].gate_on
    do(session, "gate", on=True)
    do(session, "model", model="mob_scout")
    assert session.game.gate


def test_a_new_world_waits_for_the_next_episode_unless_this_one_has_not_begun():
    session = new_session()
    do(session, "world", world="empty")
    assert session.game.state.ground.gold_total == 0
    do(session, "step")
    do(session, "world", world="spiral")
    assert [result.world for result in session.game.run(2)] == ["empty", "spiral"]


def test_refit_says_what_is_missing():
    session = new_session(world="empty")
    session.game.advance(50)
    held = session.game.state.agent.gate.labels_logged
    assert do(session, "refit").message == f"Refitted Q. The gate needs {200 - held} more labels."
    assert any(session.game.weights.values())
    session.game.run(60)
    assert "10 more bypass labels" in do(session, "refit").message


def test_a_round_is_played_on_the_same_start_and_teaches_the_agent_nothing():
    session = new_session(model="mob_knight")
    before, start = format_save(session.game), session.game.state.ground.start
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
    assert (address.model, address.world, address.speed, len(complaints)) == ("mob_global", None, 20, 3)
    assert "cluster, spiral, scatter" in complaints[0]


ODD = st.sampled_from([None, -1, 900, 1e308, math.nan, 10**40, "x", [], [[]], {}, True])


def commands_of(kinds, **fields):
    fields = {name: st.one_of(valid, valid, valid, ODD) for name, valid in fields.items()}
    return st.fixed_dictionaries({"type": st.sampled_from(kinds.split()), **fields})


COMMANDS = st.one_of(
    commands_of("start pause step reset refit train undo redo round_give_up round_leave round_start nonsense"),
    commands_of("step train"),
    commands_of("gate frozen hold", on=st.booleans()),
    commands_of("model", model=st.sampled_from(list(MODELS))),
    commands_of("world generate", world=st.sampled_from(["auto", "cluster", "empty", "painted"])),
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
        before = session.game.state.tobytes()
        try:
            session.handle(parse_command(json.dumps(command)))
        except InputError:
            assert session.game.state.tobytes() == before
        session.game.advance(ticks)
        frame = frame_of(session.game)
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
