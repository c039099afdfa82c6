import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mixture_of_bandits import InputError, load_game, save_game, train
from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.formats.files import replacing
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save, game_of, parse_save, save_of
from mixture_of_bandits.web.live.learning import curve_of
from mixture_of_bandits.web.live.messages import Autosave, json_of
from tests.boards import board_with

BOARD = board_with(gold=[(row, 9) for row in range(20)], stones=[(3, 3)], start=(2, 2))


@pytest.fixture(scope="module")
def saved():
    return format_save(train(episodes=10, board=BOARD, world="auto"))


@pytest.mark.parametrize("model", MODELS)
def test_a_save_opens_whole_and_makes_the_same_frozen_moves(model, tmp_path):
    game = train(model, 25, board=BOARD, world="auto", seed=11, gate=True)
    save_game(game, tmp_path / "game.json")
    loaded = load_game(tmp_path / "game.json")
    assert format_save(loaded) == format_save(game)
    game.frozen = loaded.frozen = True
    assert loaded.run(5) == game.run(5)


def test_after_loading_q_waits_for_1500_transitions(saved):
    game = game_of(parse_save(saved))
    weights = game.weights
    game.advance(1400)
    assert game.weights == weights
    game.advance(300)
    assert game.weights != weights


def test_an_untrained_save_learns_at_once():
    game = game_of(parse_save(format_save(train(episodes=0))))
    game.run(1)
    assert any(game.weights.values())


def test_a_long_run_saves_far_below_the_limit():
    assert len(format_save(train(episodes=3000, board=BOARD))) < 64 * 1024


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:900], "cut short"),
        (lambda text: text.replace('"format":2', '"format":3'), "format 3, from a newer release"),
        (lambda text: text.replace('"path_gold":', '"path_gould":'), "no weight named 'path_gould'"),
        (lambda text: text.replace('"weights":{', '"weights":{"x":NaN,', 1), "weights.x: .*finite"),
        (lambda text: text.replace('"mob"', '"mob_rook"'), "Unknown model 'mob_rook'"),
        (lambda text: text.replace("..@..", "..@."), "painting is broken. Line 3"),
        (lambda _: '{"name": 1}', "not a Mixture of Bandits save"),
        (lambda _: "[" * 100_000, "not JSON"),
    ],
)
def test_a_broken_save_names_its_cause(saved, damage, cause):
    with pytest.raises(InputError, match=cause):
        game_of(parse_save(damage(saved)))


JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3) | st.sampled_from([0, -1, 10**6, 10**12, 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.lists(st.integers(0, 1000), min_size=1, max_size=4), JUNK)
def test_a_mutated_save_is_refused_or_plays_with_finite_frames(saved, steps, junk):
    holder = content = json.loads(saved)
    for step in steps:
        parent, key = holder, list(holder)[step % len(holder)] if isinstance(holder, dict) else step % len(holder)
        holder = parent[key]
        if not holder or not isinstance(holder, dict | list):
            break
    parent[key] = junk
    try:
        game = game_of(parse_save(json.dumps(content)))
    except InputError:
        return
    game.run(2)
    game.step()
    frame = frame_of(game.scene(), "mob")
    values = [value for value in frame.decision.values if value is not None]
    assert np.isfinite([*values, *frame.gate.weights, *np.ravel(curve_of(game).points)]).all()
    assert parse_save(format_save(game)).episodes == game.episodes


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("precious")
    with pytest.raises(ZeroDivisionError), replacing(path) as file:
        file.write(f"half {1 / 0}")
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["precious"]


def test_a_save_carries_the_settings_and_a_frozen_game_stays_frozen(tmp_path):
    game = train("mob_knight:ban", 8, gamma=0.9, epsilon=0.2, noise=0.1, stone_cost=2, without=["time"], tau=0.3)
    game.frozen = True
    save_game(game, tmp_path / "game.json")
    loaded = load_game(tmp_path / "game.json")
    assert (loaded.settings, loaded.frozen, loaded.gate_mode) == (game.settings, True, "ban")
    assert loaded.run(3) == game.run(3)
    assert (loaded.episodes, loaded.episodes_trained) == (11, 8)


@pytest.mark.parametrize("episodes", [10**12, 10**15 - 1])
def test_whatever_loads_can_be_played_and_saved_again(saved, episodes):
    content = json.loads(saved) | {"episodes": episodes}
    content["gate"]["fires"] = 10**30
    game = game_of(parse_save(json.dumps(content)))
    game.run(1)
    assert parse_save(format_save(game)).episodes == episodes + 1


@pytest.mark.parametrize("model", [*MODELS, "greedy", "sarsa", "dqn", "q_learning:alpha=1:gamma=1"])
def test_what_a_page_is_sent_is_what_a_file_would_hold(model):
    game, rival = train(model, 9, board=BOARD, world="auto"), train("mob", 9)
    sent = json_of(Autosave(save_of(game, rival)))
    assert json.loads(sent)["save"] == json.loads(format_save(game, rival))
    assert parse_save(json.dumps(json.loads(sent)["save"])) == parse_save(format_save(game, rival))
