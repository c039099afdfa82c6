"""A replay as a file and in a notebook, with no server."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import mixture_of_bandits as mob
from tests.browser.tabs import PHONE, Tab
from tests.browser.test_everyone import AXE
from tests.servers import eventually
from tests.tools import missing

NOTEBOOK = Path(__file__).parents[2] / "examples/own_agent.ipynb"


@pytest.fixture
def page(browser, request):
    context, problems = browser.new_context(offline=True, **getattr(request, "param", {})), []
    page = context.new_page()
    page.on("pageerror", problems.append)
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
    yield page
    context.close()
    assert problems == []


@pytest.mark.parametrize("page", [{"color_scheme": "dark"}, PHONE], indirect=True, ids=["dark", "phone"])
def test_a_saved_replay_plays_scrubs_and_shows_the_bars(page, tmp_path):
    replay = mob.watch("mob_global", world="cluster", seed=7)
    replay.save(tmp_path / "replay.html")
    page.goto((tmp_path / "replay.html").as_uri())
    tab = Tab(page)
    tab.shows("tick", 0)
    assert replay.result.ticks < 100
    expect(page.locator("[data-rule=max_ticks]")).to_have_text(str(replay.result.ticks))
    for key, tick in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        tab.shows("tick", tick)
    firing = next(scene for scene in replay.scenes if scene.tick and scene.tick.banned)
    page.get_by_role("slider").fill(str(firing.observation.tick))
    expect(page.locator(".move").nth(firing.tick.action)).to_contain_class("chosen")
    expect(page.locator("#gold-dug")).to_have_text(str(firing.gold_dug))
    eventually(lambda: tab.pixels("gate") > 30)
    page.get_by_role("slider").fill(str(replay.result.ticks - 2))
    tab.press("Play")
    tab.shows("tick", replay.result.ticks)
    expect(tab.button("Play")).to_be_visible()
    assert float(page.locator("#score").inner_text()) == replay.result.score
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci` in .ci.")
    page.evaluate(AXE.read_text())
    assert [found["id"] for found in page.evaluate("axe.run()")["violations"]] == []


def test_an_agents_name_stays_text(page):
    def agent(_):
        return 2

    agent.__name__ = name = "\"'></iframe></title><img src=x onerror=alert(1)> $style &amp; é"
    page.set_content(mob.watch(agent)._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.get_by_test_id("tick")).to_have_text("0")
    expect(frame.locator("h1")).to_contain_text(name)
    assert page.locator("img").count() == frame.locator("img").count() == 0


def test_the_example_notebook_runs_and_its_replays_play_apart(page, tmp_path):
    notebook = nbformat.read(NOTEBOOK, 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output]
    assert any(data["text/plain"].startswith("<Board") and "image/png" in data for data in shown)
    assert (tmp_path / "ring.html").exists()
    page.set_content("".join(data.get("text/html", "") for data in shown))
    expect(page.locator("table tbody tr")).to_have_count(6)
    first, second, third = (page.locator("iframe").nth(index).content_frame for index in range(3))
    expect(second.get_by_test_id("tick")).to_have_text("0")
    second.get_by_role("button", name="Forward one move").click()
    for frame, tick in ((second, "1"), (first, "0"), (third, "0")):
        expect(frame.get_by_test_id("tick")).to_have_text(tick)
    expect(second.locator(".move.chosen")).to_have_count(1)
