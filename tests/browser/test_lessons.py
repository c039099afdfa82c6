"""The lessons, walked as a student would walk them."""

import re
from itertools import pairwise
from statistics import fmean

import pytest
from playwright.sync_api import expect

from mixture_of_bandits import Game
from mixture_of_bandits.web.api.lessons import lessons, parse_lessons
from tests.browser.tabs import PHONE
from tests.test_docs import blocks


def at(tab, place):
    expect(tab.page.locator(".lesson-strip header")).to_contain_text(place)


def outcome(tab):
    return tab.page.get_by_role("region", name="What happened")


def recent_regret(player, episodes=20, **settings):
    return fmean(result.regret for result in Game(player, **settings).run(episodes)[-10:])


def test_a_lesson_from_its_card_to_the_arena_with_reload_and_back(visit):
    tab = visit("lessons", ready=False)
    links = tab.page.get_by_test_id("lesson-link")
    expect(links).to_have_count(len(lessons()))
    tab.choose("A little more")
    links.nth(1).click()
    at(tab, "Step 1 of 3")
    seed, board = int(tab.page.locator("#seed").input_value()), tab.board.bounding_box()
    tab.train()
    at(tab, "Step 2 of 3")
    tab.open_tab("Tune")
    tab.page.get_by_test_id("setting-noise").fill("0.2")
    tab.page.keyboard.press("Enter")
    at(tab, "Step 3 of 3")
    tab.page.wait_for_url("**noise=0.2*")
    tab.page.reload()
    at(tab, "Step 3 of 3")
    tab.train()
    sharp, noisy = (recent_regret("mob", seed=seed, noise=noise) for noise in (0, 0.2))
    for words in (
        f"came to {sharp:.1f}".removesuffix(".0"),
        f"it was {noisy:.1f}".removesuffix(".0"),
        "“A little more”",
    ):
        expect(outcome(tab)).to_contain_text(words)
    assert tab.board.bounding_box() == board
    assert tab.page.evaluate("document.documentElement.scrollHeight") <= 768
    expect(tab.alert).to_have_count(0)

    outcome(tab).get_by_role("link", name="Ask the arena").click()
    tab.page.wait_for_url("**/arena?*sweep=noise*")
    tab.page.go_back()
    expect(outcome(tab)).to_contain_text("Over twice as much")
    tab.shows("episode", 20)
    tab.page.get_by_role("link", name="Lessons").click()
    expect(tab.page.locator("#blind")).to_contain_text("Done")


@pytest.mark.parametrize("lesson", lessons()[2:], ids=lambda lesson: lesson.id)
def test_each_race_can_be_finished_by_keyboard_from_the_strip(visit, lesson):
    tab = visit(f"{lesson.setup[2:]}&seed=3&speed=turbo&lesson={lesson.id}")
    tab.button(lesson.answer).press("Enter")
    for number, (before, step) in enumerate(pairwise([None, *lesson.steps]), 1):
        if before and before.press == step.press == ["Start"]:
            continue  # The game is running, so this step passes by itself.
        at(tab, f"Step {number}")
        expect(tab.button("Do it for me")).to_be_focused()
        tab.page.keyboard.press("Enter")
    expect(outcome(tab)).to_contain_text("You predicted it")
    assert "–" not in outcome(tab).inner_text()
    if "{regret_b}" in lesson.happened:  # The lesson and the line under the boards give the same figures.
        said, standing = (
            re.findall(r"\d+(?:\.\d)?", part.inner_text()) for part in (outcome(tab), tab.page.locator("#standing"))
        )
        assert float(standing[-1]) in map(float, said)


def test_the_slot_machines_on_a_phone(visit):
    tab = visit("bandits?rates=0.1,0.2,0.3,0.6&shuffle=1&lesson=explore", **PHONE)
    tab.press("Play them all equally", *["Pull A"] * 10)
    for place in ("Step 2", "Step 3"):
        at(tab, place)
        tab.press("Do it for me")
    expect(outcome(tab)).to_contain_text("Playing all equally would give up 30")
    expect(outcome(tab).get_by_role("link", name="Next")).to_be_in_viewport()
    expect(tab.page.locator("#address-problem")).to_be_empty()


@pytest.mark.parametrize("gate_wins", [True, False])
def test_a_teachers_lesson_says_when_a_seed_goes_against_the_claim(visit, gate_wins):
    """The manual's recipe, with the gate for the knight, since the gate does lose on some seeds."""
    (recipe,) = blocks("lessons.md", "toml")
    (lesson,) = parse_lessons(recipe.replace("model=mob_knight&versus=mob", "versus=mob:off"))
    regrets = ((seed, [recent_regret(p, seed=seed, world="cluster") for p in ("mob", "mob:off")]) for seed in range(99))
    seed = next(seed for seed, (on, off) in regrets if (on < off) == gate_wins)
    tab = visit("lessons", ready=False)
    tab.page.route("**/api/lessons", lambda route: route.fulfill(json=[lesson.model_dump()]))
    tab.page.goto(tab.page.url.replace("lessons", f"{lesson.setup}&seed={seed}&lesson=knight"))
    tab.press("Yes", "Do it for me")
    expect(outcome(tab)).to_contain_text("Knight's regret was")
    assert ("went against the usual result" in outcome(tab).inner_text()) != gate_wins


def test_other_settings_pause_a_lesson_and_leaving_it_keeps_the_game(visit):
    tab = visit("?world=cluster&versus=mob:off&lesson=gate")
    tab.press("No, it hurts")
    gate = tab.page.get_by_test_id("gate-toggle")
    gate.uncheck()
    tab.train()
    at(tab, "Paused")
    gate.check()
    at(tab, "Step 2 of 3")
    tab.press("Leave the lesson")
    tab.page.reload()
    tab.shows("episode", 20)
    expect(tab.page.locator(".lesson-strip")).to_have_count(0)


def test_an_unknown_lesson_is_named(visit):
    expect(visit("?lesson=<b>x").page.locator(".lesson-strip")).to_contain_text("There is no lesson “<b>x”.")
