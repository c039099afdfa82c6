"""The roster of a server's agent files."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from mixture_of_bandits import AgentError, train
from mixture_of_bandits.agents.players import Player
from mixture_of_bandits.agents.registry import BUILT_IN
from mixture_of_bandits.formats.save import format_save, game_of, parse_save
from mixture_of_bandits.web.served import AgentOptions, ServedAgents
from tests.agents.students import LEARNER, write


async def watch_renaming(served, old, new):
    watching = asyncio.create_task(served.watch())
    await asyncio.sleep(0.05)  # It is watching once it first pauses.
    old.rename(new)
    async with asyncio.timeout(30):
        while list(served.files) != [new.stem]:
            await asyncio.sleep(0.02)
    watching.cancel()


def rename(served, old, new):
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        thread.submit(asyncio.run, watch_renaming(served, old, new)).result()


def test_a_renamed_file_leaves_the_list_and_its_games_keep_their_learning_until_it_is_back(tmp_path):
    ada, bob = write(tmp_path, ada=LEARNER) / "ada.py", tmp_path / "bob.py"
    served = ServedAgents(BUILT_IN, AgentOptions([tmp_path]))
    game = train(Player(served["ada"]), 1)
    weights = game.weights
    rename(served, ada, bob)
    assert list(served) == ["bob", *BUILT_IN, "ada"]  # The page that plays it still needs its moves.
    save = parse_save(format_save(game.handed_to(served["ada"])))
    del game
    assert list(served) == ["bob", *BUILT_IN]
    waiting = game_of(save, roster=served)
    with pytest.raises(AgentError, match=r"ada\.py was renamed or deleted"):
        waiting.step()
    rename(served, bob, ada)
    assert (list(served), waiting.handed_to(served["ada"]).weights) == (["ada", *BUILT_IN], weights)
