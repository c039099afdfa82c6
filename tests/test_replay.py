"""`mob.watch`, and the files that a replay makes. The replay's page is in browser/test_replay.py."""

import io

import numpy as np
import pytest
from PIL import Image

import mixture_of_bandits as mob
from mixture_of_bandits import InputError, watch
from mixture_of_bandits.formats.save import format_save
from tests.boards import board_with
from tests.test_objects import COPIERS, JUNK

BOARD = board_with(gold=[(3, 4), (3, 5), (3, 8)], stones=[(20, 9)], start=(3, 2))
GOLD, STONE, GROUND, DUG = (249, 189, 36), (135, 145, 158), (253, 246, 230), (227, 210, 176)


def greedy(observation):
    return observation.features[:, observation.feature_names.index("path_gold")]


def holds(picture, row, column, colour):
    cell = np.asarray(picture.convert("RGB"), int)[row * 16 : row * 16 + 16, column * 16 : column * 16 + 16]
    return (np.abs(cell - colour).max(axis=2) < 10).sum() >= 5


@pytest.mark.parametrize("player", ["mob_knight:gamma=0.3", "mob_scout", "clairvoyant", greedy])
def test_it_shows_the_arenas_first_test_episode(player):
    [row] = mob.run_arena(player, ["spiral"], seeds=1, first_seed=4, test=1, noise=0.1, jobs=1)
    replay = watch(player, world="spiral", seed=4, noise=0.1)
    assert (replay.result.regret, len(replay.scenes)) == (pytest.approx(row.regret), row.ticks + 1)


def test_a_game_its_save_and_its_name_play_alike_and_the_game_is_left_as_it_was(tmp_path):
    game, untouched = mob.train(seed=2), mob.train(seed=2)
    mob.save_game(game, tmp_path / "game.json")
    assert watch(game, seed=2).result[:8] == watch(tmp_path / "game.json", seed=2).result[:8]
    assert watch(game, seed=2).result == watch(seed=2).result != watch(seed=2, train=0).result
    assert watch(game, seed=9).scenes[0].cells == watch("random", seed=9).scenes[0].cells
    for one in (game, untouched):
        one.advance(7)
    assert watch(game, board=BOARD).result == game.play(BOARD)
    assert watch(game).result.regret != watch(game, gamma=0, gate=False).result.regret
    assert (format_save(game), game.run(2)) == (format_save(untouched), untouched.run(2))


def test_an_agent_file_plays_and_its_game_carries_on(tmp_path):
    (tmp_path / "east.py").write_text("def act(observation):\n    return 2\n")
    game = mob.Game(tmp_path / "east.py", board=BOARD)
    assert watch(game).result.score == watch(tmp_path / "east.py", board=BOARD).result.score == 2.7
    assert game.run(1)[0].score == 2.7
    game.close()


def test_the_gif_has_a_frame_for_each_tick_and_a_board_has_a_picture(tmp_path):
    watch(lambda _: 2, board=BOARD).save(tmp_path / "east.GIF")
    with Image.open(tmp_path / "east.GIF") as gif:
        assert (gif.n_frames, gif.size, holds(gif, 3, 4, GOLD), holds(gif, 25, 25, GROUND)) == (7, (480, 480), 1, 0)
        gif.seek(5)
        assert (holds(gif, 3, 4, GOLD), holds(gif, 3, 4, DUG), holds(gif, 3, 8, GOLD)) == (False, True, True)
    picture = Image.open(io.BytesIO(BOARD._repr_png_()))
    assert all(holds(picture, *spot) for spot in ((3, 4, GOLD), (20, 9, STONE), (25, 25, GROUND)))


@pytest.mark.parametrize("copier", COPIERS)
def test_a_replay_copies_and_prints_briefly(copier):
    replay = watch(lambda _: 2, board=BOARD)
    twin = COPIERS[copier](replay)
    assert (twin.html(), twin._repr_png_()) == (replay.html(), replay._repr_png_())
    assert repr(twin) == "<Replay: lambda · painted world, seed 0; 6 ticks, regret 0.30>"


def test_bad_input_is_refused_in_a_line(tmp_path):
    for name in ("player", "world", "board", "seed", "train", "gamma", "gate", "gama"):
        for player in ("mob", mob.Game()):
            for junk in JUNK[1:]:
                with pytest.raises(InputError, match=r"\A.*\Z"):
                    watch(**{"player": player, name: junk})
    for keywords in ({"world": "painted"}, {"world": "spiral", "board": BOARD}, {"train": 2, "frozen": True}):
        with pytest.raises(InputError):
            watch(**keywords)
    replay = watch("greedy", board=BOARD)
    for path in (None, 3, tmp_path, tmp_path / "x.mp4", tmp_path / "missing/x.gif"):
        with pytest.raises(InputError):
            replay.save(path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("model", ["mob", "mob_scout"])
def test_mob_run_writes_its_last_episode_and_changes_nothing_else(model, request, tmp_path, monkeypatch):
    command, run = request.getfixturevalue("mob"), ("run", "--model", model, "--episodes", 3)
    monkeypatch.chdir(tmp_path)
    rows = command.rows(*run, "--trace", "a", "--save", "a.json")
    assert command.rows(*run, "--trace", "b", "--save", "b.json", "--replay", "b.html") == rows
    assert command.rows(*run, "--replay", "c.html") == rows
    for one, other in (("a", "b"), ("a.json", "b.json"), ("b.html", "c.html")):
        assert (tmp_path / one).read_bytes() == (tmp_path / other).read_bytes()
    assert "trained for 2 episodes" in (tmp_path / "c.html").read_text(encoding="utf-8")
    for wrong in (("--replay", "x.mp4"), ("--replay", "b.html", "--trace", "b.html")):
        assert command(*run, *wrong)[:2] == (2, "")
