"""Painting, fresh boards, undo and redo."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from mixture_of_bandits.web.live.reports import present_frame
from mixture_of_bandits.world.board import GOLD
from tests.web.sessions import do, new_session, paint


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
    for cover in (lambda: paint(session, 9), lambda: do(session, "generate", world="spiral")):
        do(session, "world", world="scatter")
        assert session.game.board == mine
        assert "Undo brings back" in cover().message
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


def test_a_dragged_start_marker_leaves_no_trail():
    session = new_session(world="painted")
    paint(session, 0, 1, 2)
    for cell in (0, 1, 2, 3):
        paint(session, cell, stroke=2, brush="start")
    assert (session.game.board.cells.count(GOLD), session.game.board.start) == (3, 3)


def shown(session):
    return to_builtins(replace(present_frame(session), applied=0))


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
