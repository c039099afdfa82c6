"""No sequence of commands, good or bad, leaves a game unsound."""

import json
import math

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from mixture_of_bandits import InputError
from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.web.live.commands import parse_command
from mixture_of_bandits.web.live.reports import present_frame
from tests.engine.insides import inside
from tests.web.sessions import new_session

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
        assert all(map(math.isfinite, numbers_in(to_builtins(frame))))
        assert frame.gold_total == frame.gold_dug + frame.cells.count("G")
        assert 0 <= frame.tick <= 100
    assert game_of(parse_save(format_save(session.game))).board == session.game.board
