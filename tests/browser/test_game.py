"""Watching the digger."""

import re

import pytest
from playwright.sync_api import expect

from tests.servers import eventually


def test_the_gate_comes_on_by_itself_fires_and_can_be_switched_off(visit):
    tab = visit("?seed=4")
    tab.press("cluster", "Start")
    tab.shows("gate-pill", "— collecting labels —")
    tab.press("Turbo")
    tab.shows("gate-pill", "ON")
    tab.press("Pause", "Turbo")
    struck = tab.page.locator("#bars .banned")
    tab.step_until(struck.count)
    expect(struck).to_have_attribute("data-kind", "8")
    assert struck.evaluate("row => getComputedStyle(row, '::after').backgroundColor") == "rgb(198, 40, 40)"
    assert tab.pixels("gate") > 100
    assert tab.chosen_kind() != "8"
    headline = tab.page.locator(".headline")
    expect(headline).to_contain_text("Green ring")
    tab.step_until(lambda: not struck.count())
    expect(headline).not_to_contain_text("ring")

    fires = tab.number("gate-fires")
    tab.page.get_by_test_id("gate-toggle").click()
    tab.shows("gate-pill", "OFF")
    tab.step_until(lambda: tab.chosen_kind() == "8" and float(tab.page.locator("#risk").inner_text()) > 0.5)
    assert (tab.number("gate-fires"), tab.pixels("gate")) == (fires, 0)
    assert fires > 0


def test_global_shows_queen_jumps_with_a_blue_halo(visit):
    tab = visit("?model=mob_global&world=random&seed=1")
    expect(tab.page.get_by_label("World per episode")).to_have_value("scatter")
    assert tab.pixels("queen") == 0
    tab.step_until(lambda: tab.chosen_kind() == "queen")
    assert tab.pixels("queen") > 100


def test_knight_makes_knight_moves_and_switching_model_starts_afresh(visit):
    tab = visit("?MODEL=Mob_Knight&world=cluster&seed=1")
    tab.train()
    tab.step_until(lambda: tab.chosen_kind() == "knight")
    tab.choose("MoB Baseline")
    expect(tab.story).to_contain_text("starts afresh")
    tab.shows("episode", 0)
    tab.shows("gate-pill", "— collecting labels —")
    expect(tab.page).to_have_url(re.compile("model=mob&"))
    assert not any(tab.saved()["weights"].values())


def test_scout_draws_its_plan_and_explains_it(visit):
    tab = visit("?model=mob_scout&seed=1")
    tab.train()
    tab.step()
    expect(tab.page.locator("#bars .move")).to_have_count(48)
    assert tab.pixels("you") > 10
    tab.press("Why that move?")
    expect(tab.page.locator("#why-move")).to_contain_text("plan")


def test_the_pill_explains_a_gate_that_cannot_fit(visit):
    tab = visit("?world=empty&speed=turbo")
    tab.press("Start")
    tab.shows("gate-pill", "— too few bypasses to fit —")


def test_two_tabs_do_not_affect_each_other(visit):
    first = visit("?seed=2&world=cluster")
    second = visit("?seed=2&world=cluster", beside=first)
    gold = second.number("gold-total")
    first.press("clear")
    first.train()
    second.page.reload()
    assert (second.ready().number("episode"), second.number("gold-total")) == (0, gold)


def test_a_reload_resumes_but_another_address_starts_afresh(visit, server):
    tab = visit("?seed=3")
    tab.train()
    before = tab.saved()
    tab.page.reload()
    assert tab.ready().saved() == before
    tab.page.get_by_role("link", name="Bandits").click()
    expect(tab.page.get_by_text("Machine A")).to_be_visible()
    tab.page.get_by_role("link", name="Game", exact=True).click()
    assert tab.ready().saved() == before
    tab.page.goto(f"{server.url}?seed=4")
    assert tab.ready().number("episode") == 0


def test_a_bad_parameter_is_named_as_text(visit):
    tab = visit("?model=<img src=x>&board=abc")
    expect(tab.alert).to_contain_text("'<img src=x>'; choose from mob, mob_knight")
    expect(tab.alert).to_contain_text("cut short")
    expect(tab.page.get_by_role("radio", name="MoB Baseline")).to_be_checked()


def test_space_starts_and_pauses_even_after_a_click_and_question_mark_opens_the_rules(visit):
    tab = visit("?seed=1")
    tab.press("cluster")
    expect(tab.story).to_contain_text("your painting")
    gold = tab.number("gold-total")
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    tab.page.keyboard.press("Space")
    assert tab.ready().number("gold-total") == gold
    tab.page.keyboard.press("?")
    expect(tab.page.get_by_role("dialog")).to_contain_text("How it works")


def test_why_splits_a_move_and_the_gate_into_terms_that_add_up(visit):
    tab = visit("?seed=6&model=mob_knight&frozen=off")
    tab.train()
    tab.step()
    tab.press("Why that move?")
    rows = tab.page.locator("#why-move tbody tr")
    expect(rows).to_have_count(15)
    *terms, total = (line.replace("−", "-").split("\t") for line in rows.all_inner_texts())
    assert sum(float(term[3]) for term in terms) == pytest.approx(float(total[2]), abs=0.05)
    expect(tab.page.locator("#why-gate-note")).to_contain_text(f"= {tab.page.locator('#risk').inner_text()}.")
    expect(tab.page.locator("#gate-note")).to_contain_text("Always answering")

    bar = tab.page.locator("#bars [data-kind='4'] .move:not(.illegal, .chosen)").first
    bar.click()
    expect(tab.page.locator("#why-move thead")).to_contain_text(bar.get_attribute("aria-label").split(":")[0])
    eventually(lambda: tab.pixels("you") > 50)


def test_a_bypass_flashes_the_gold_that_was_left(visit):
    tab = visit("?seed=1&world=scatter")
    tab.step_until(lambda: "A bypass" in tab.story.inner_text())
    assert tab.pixels("alarm") > 30


def test_rewind_shows_each_moment_as_it_was_and_start_continues_from_the_present(visit):
    tab = visit("?seed=7&model=mob_global&world=scatter", reduced_motion="reduce")
    tab.train()

    def moment():
        panels = [tab.page.locator(part).inner_html() for part in ("#bars", "#predicting", "#gate-fires")]
        return [re.sub(r'tabindex="-?\d"', "", panel) for panel in panels], tab.pixels("strong"), tab.pixels("dug")

    seen = {}
    tab.step_until(lambda: seen.update({tab.number("tick"): moment()}) or len(seen) == 40)
    scrubber = tab.page.get_by_label("Rewind")
    for tick in (39, 38, 37):
        scrubber.press("ArrowLeft")
        tab.shows("tick", tick)
        assert moment() == seen[tick]
    tab.press("Last gate firing")
    expect(tab.page.locator("#bars .banned")).to_have_count(1)
    tab.press("Last queen jump")
    eventually(lambda: tab.chosen_kind() == "queen")
    tab.press("Step")
    tab.shows("tick", 41)


def test_a_mangled_link_leaves_the_tabs_game_untouched(visit):
    tab = visit("?seed=3")
    tab.press("spiral")
    tab.train()
    before = tab.saved()
    tab.page.wait_for_url("**board=*")
    tab.page.goto(tab.page.url[:-20])
    expect(tab.alert).to_contain_text("cut short")
    tab.press("Back to it")
    tab.shows("episode", 20)
    assert tab.ready().saved() == before


def test_settings_survive_a_reload_and_a_model_with_no_gate_plays(visit):
    tab = visit("?seed=3&gamma=0.9&gate=ban&stone_cost=2")
    tab.page.wait_for_url("**model=mob&*")
    tab.page.reload()
    settings = tab.ready().saved()["settings"]
    assert (settings["gamma"], settings["gate"], settings["stone_cost"]) == (0.9, "ban", 2)
    tab.page.get_by_label("Other model").select_option("greedy")
    expect(tab.page.get_by_test_id("gate-pill")).to_be_hidden()
    tab.step()
    tab.press("Why that move?")
    expect(tab.page.locator("#why-move tbody tr")).to_have_count(3)
