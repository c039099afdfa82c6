"""The two challenges, as a visitor meets them."""

import re

from playwright.sync_api import expect

from mixture_of_bandits.web.challenges.beat import BeatRequest, beat
from tests.browser.tabs import PHONE
from tests.browser.test_everyone import assert_fit_for_everyone
from tests.servers import eventually

NO_STORAGE = """for (const area of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, area, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


def winning_actions(deal):
    """Those of Baseline, which leave Random far behind."""
    route, actions = beat(BeatRequest(rival="mob", deal=deal, give_up=True)).round.outcome.agent_route, []
    for landing in route[1:]:
        actions.append(beat(BeatRequest(rival="random", deal=deal, actions=actions)).round.landings.index(landing))
    return actions


def test_a_win_is_kept_and_a_friend_is_dared_to_the_same_hidden_board(visit):
    tab = visit("beat?rival=random&deal=5", ready=False, reduced_motion="reduce")
    page, (*earlier, last) = tab.page, winning_actions(5)
    expect(tab.story).to_contain_text("Your turn")
    opening = tab.board.evaluate("board => board.toDataURL()")
    page.evaluate("actions => history.replaceState({ ...history.state, actions }, '')", earlier)
    page.reload()
    page.locator("#pad button").nth(last).click()
    expect(page.locator("#news")).to_have_text("Random is beaten.")
    tab.press("Dare a friend")
    assert_fit_for_everyone(tab)

    friend = visit(page.locator("#link").input_value().rpartition("/")[2], ready=False, reduced_motion="reduce")
    expect(friend.page.locator("#dared")).to_contain_text(page.locator("#score").inner_text())
    expect(friend.story).to_contain_text("Your turn")
    assert friend.board.evaluate("board => board.toDataURL()") == opening
    friend.press("Finish and reveal")
    expect(friend.page.locator("#news")).to_contain_text("You fell short of your friend")

    page.get_by_role("link", name="Next: Greedy").click()
    expect(page.locator("#task")).to_contain_text("Greedy")
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("#to-beat")).to_have_text("Take on Greedy")
    page.goto(friend.page.url)
    page.emulate_media(reduced_motion="no-preference")
    tab.press("Finish and reveal")
    expect(page.locator("#news")).to_contain_text("only practice")
    eventually(lambda: tab.pixels("ground") > tab.board.bounding_box()["width"] ** 2 / 2)  # The fog has gone.


def test_a_round_by_keyboard_survives_reload_and_back_without_storage(visit):
    tab = visit("beat?rival=mob&deal=5", ready=False, script=NO_STORAGE)
    expect(tab.story).to_contain_text("Your turn")
    for key in ("Enter", *["ArrowRight"] * 4, "Enter"):
        tab.page.keyboard.press(key)
    tab.shows("tick", 2)
    tab.page.reload()
    tab.shows("tick", 2)
    tab.page.get_by_role("link", name="Scout").click()
    expect(tab.page).to_have_url(re.compile(r"mob_scout&deal=\d+"))
    assert_fit_for_everyone(tab)
    tab.page.go_back()
    tab.shows("tick", 2)


def test_stumping_keeps_to_the_budget_keeps_the_best_and_leaves_the_game_alone(visit):
    tab = visit("?seed=1&world=empty")
    tab.drag((3, 3), (3, 9))
    tab.shows("gold-total", 7)
    tab.train()
    page, before = tab.page, tab.saved()
    page.get_by_role("link", name="Lessons").first.click()
    page.get_by_role("link", name="Paint a trap").click()
    tab.press("Test it on Baseline")
    expect(tab.alert).to_contain_text("Paint some gold first")
    tab.drag((0, 0), (0, 19))
    tab.drag((29, 0), (29, 19))
    expect(page.locator("#gold-left")).to_have_text("0 left")
    tab.press("Test it on Baseline")
    expect(page.locator("#verdict")).to_contain_text("your best yet")
    best = page.locator("#best").inner_text().split()[-1]
    tab.press("Watch it fail")
    expect(tab.story).to_contain_text("worst start")
    assert_fit_for_everyone(tab)
    tab.press("Clear")
    page.reload()
    expect(page.locator("#gold-left")).to_have_text("30 left")
    tab.press("Bring back my best")
    expect(page.locator("#verdict")).to_have_text(re.compile(f"Regret {best}$"))
    page.get_by_role("link", name="Game").click()
    assert tab.ready().saved() == before


def test_stumping_on_a_phone_without_storage(visit):
    tab = visit("stump", ready=False, script=NO_STORAGE, **PHONE)
    expect(tab.story).to_contain_text("Pick a brush")
    tab.choose("gold")
    tab.page.touchscreen.tap(*tab.point(4, 4))
    tab.board.press("Enter")
    expect(tab.page.locator("#gold-left")).to_have_text("28 left")
    tab.page.reload()
    tab.page.get_by_role("link", name="Knight").tap()
    tab.press("Test it on Knight")
    expect(tab.page.locator("#gold-left")).to_have_text("28 left")
    expect(tab.page.locator("#verdict")).to_be_in_viewport()
    assert_fit_for_everyone(tab)
