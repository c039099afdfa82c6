"""The pages while the engine compiles."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from tests.servers import Server

COMPILING_SECONDS = 240


def test_a_game_that_waits_for_the_compiler_can_be_paused_saved_and_played(visit, tmp_path):
    with Server(env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}) as cold:
        tab, arena = visit("?seed=5&speed=turbo", url=cold.url), visit("arena?seeds=1", url=cold.url)
        expect(arena.page.get_by_text("First launch")).to_be_visible()
        arena.page.close()
        page, veil = tab.page, tab.page.locator("#veil")
        tab.press("Start")
        expect(veil).to_contain_text("Compiling")
        tab.press("Pause")
        expect(tab.button("Start")).to_be_visible()
        with page.expect_download(timeout=COMPILING_SECONDS * 1000) as download:
            tab.press("Save")
        assert json.loads(Path(download.value.path()).read_text())["seed"] == 5
        page.locator("#play-yourself").click(timeout=COMPILING_SECONDS * 1000)
        expect(tab.story).to_contain_text("Your turn", timeout=COMPILING_SECONDS * 1000)
        expect(veil).to_have_text("")
        expect(tab.alert).to_have_count(0)


def test_a_later_launch_says_nothing_of_compiling(visit):
    tab = visit("arena?seeds=1")
    expect(tab.page.get_by_text("Finished")).to_be_visible()
    expect(tab.page.get_by_text("First launch")).to_have_count(0)
