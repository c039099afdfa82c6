"""Before anything is compiled, light kernels run as plain Python, and play the very same game."""

import json
import os
import subprocess
import sys
from pathlib import Path

from mixture_of_bandits import Game
from mixture_of_bandits.compiled.interpreting import impatience
from mixture_of_bandits.formats.save import format_save
from mixture_of_bandits.web.live.messages import json_of
from mixture_of_bandits.web.live.reports import present_frame
from tests.web.sessions import do, new_session, paint

PLAYERS = ("mob", "mob_knight:without=length", "mob_global", "greedy", "random", "q_learning", "mob:ban")
WORLDS = ("auto", "cluster", "spiral", "scatter", "empty")


def walk(save):
    """Everything that a page can do short of an episode's end, which needs a fit."""
    for index, player in enumerate(PLAYERS):
        world = WORLDS[index % len(WORLDS)]
        session = new_session(model=player, world=world, seed=str(2**53 - 1 - index), noise=str(index % 3 / 10))
        if player == "mob_global":
            do(session, "open_save", save=save)
        for stage in range(5):
            for _ in range(4):
                yield present_frame(session)
                do(session, "step")
            if stage == 2:
                paint(session, *range(200, 700, 7))
            if stage == 3:
                do(session, "undo")
        do(session, "generate", world="spiral")
        yield present_frame(session)


def frames_of(save):
    """The gate's P is the one figure that a frame does not round."""
    return [json.loads(json_of(frame), parse_float=lambda text: round(float(text), 9)) for frame in walk(save)]


def test_an_empty_cache_gives_the_frames_of_compiled_code_without_compiling(tmp_path):
    trained = Game("mob_global", seed=3)
    trained.run(15)
    first_launch = subprocess.run(
        [sys.executable, "-W", "error", "-m", "tests.test_first_launch"],
        input=format_save(trained),
        env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)},
        cwd=Path(__file__).parent.parent,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert list(tmp_path.iterdir()) == []
    frames = frames_of(json.loads(format_save(trained)))
    assert json.loads(first_launch.stdout) == frames
    assert any(frame["gate"] and frame["gate"]["fitted"] and frame["decision"] for frame in frames)


if __name__ == "__main__":
    with impatience():
        print(json.dumps(frames_of(json.load(sys.stdin))))
