"""Layout, sharpness and accessibility, on every page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE
from tests.servers import eventually
from tests.tools import missing

AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"
PROFILES = {"laptop": {}, "dark": {"color_scheme": "dark"}, "phone": PHONE}


def every_state(visit, profile):
    game = visit("?seed=7&model=mob_global&world=moon", **profile)
    yield game
    game.train()
    game.step_until(game.page.locator("#bars .banned").count)
    game.press("Why that move?")
    yield game
    game.press("Rules and keys")
    yield game
    game.page.keyboard.press("Escape")
    game.page.locator("#why-close").click()
    game.press("Compare")
    game.open_tab("Tune")
    expect(game.button("Bring that back")).to_be_visible()
    yield game
    game.press("Play it yourself")
    expect(game.story).to_contain_text("Your turn")
    yield game
    game.press("Finish and reveal")
    expect(game.page.locator("#round-verdict")).to_be_visible()
    yield game
    arena = visit("arena?players=mob,greedy,clairvoyant&seeds=2&test=2", **profile)
    expect(arena.page.locator("#state")).to_contain_text("Finished")
    yield arena
    lab = visit("bandits?runs=100", **profile)
    lab.press("Reveal the rates", "Thompson: one pull")
    expect(lab.page.locator("#slots-story")).to_contain_text("came top")
    expect(lab.page.locator("#table tbody tr")).to_have_count(5)
    yield lab
    lesson = visit("lessons", ready=False, **profile)
    link = lesson.page.get_by_test_id("lesson-link").nth(1)
    expect(link).to_be_visible()
    yield lesson
    link.click()
    lesson.press("A little more")
    yield lesson
    for place in ("Step 2", "Step 3", "Finished"):
        lesson.press("Do it for me")
        expect(lesson.page.locator(".lesson-strip header")).to_contain_text(place)
    yield lesson


def assert_fit_for_everyone(tab):
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci` in .ci.")
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(AXE.read_text())
    # Describing and sending back everything that passed would take longer than the checks.
    findings = tab.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    assert [(finding["id"], finding["nodes"][0]["html"]) for finding in serious] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= tab.page.viewport_size["width"]


@pytest.mark.parametrize("profile", PROFILES)
def test_no_serious_axe_findings_and_no_sideways_scroll(visit, profile):
    for tab in every_state(visit, PROFILES[profile]):
        assert_fit_for_everyone(tab)


@pytest.mark.parametrize("model", ["mob", "mob_scout"])
def test_the_game_fits_a_laptop_without_scrolling(visit, model):
    tab = visit(f"?model={model}&seed=1")
    tab.train()
    tab.step()
    assert tab.page.evaluate("document.documentElement.scrollHeight") <= 768


def test_on_a_phone_nothing_covers_the_story_or_the_header(visit):
    tab = visit("?noise=0&lesson=blind", **PHONE)
    tab.press("A little more")
    for width, height in ((375, 700), (740, 360), (568, 320)):
        tab.page.set_viewport_size({"width": width, "height": height})
        for part in (tab.story, tab.button("Share"), tab.page.get_by_role("link", name="Game", exact=True)):
            part.click(trial=True)  # This waits until nothing else would take the click.


def test_the_board_is_sharp_at_any_pixel_ratio_also_when_it_changes(visit):
    tab = visit()
    screen = tab.page.context.new_cdp_session(tab.page)
    for ratio in (1, 1.5, 3, 2):
        size = {"width": 1366, "height": 768, "mobile": False, "deviceScaleFactor": ratio}
        screen.send("Emulation.setDeviceMetricsOverride", size)
        pixels = round(tab.board.bounding_box()["width"] * ratio)
        expect(tab.board).to_have_attribute("width", str(pixels))


def test_every_control_of_the_game_is_reached_by_tab_and_has_a_tooltip(visit):
    tab, reached = visit("?model=mob_global"), set()
    tab.press("cluster", "Step")
    eventually(lambda: tab.number("tick"))
    for _ in range(90):
        tab.page.keyboard.press("Tab")
        name, tooltip = tab.page.evaluate(
            """() => { const at = document.activeElement;
              return [at.id || at.name || at.textContent,
                at === document.body || !!at.closest('[title], a, canvas')]; }"""
        )
        assert tooltip, name
        reached.add(name)
    assert {"board", "play", "Step", "model", "brush", "undo", "spiral", "world", "seed", "paint-tab"} <= reached
    assert {"share", "scrubber", "ask-why", "gate-toggle", "train", "play-yourself"} <= reached
