import re

import pytest
from playwright.sync_api import expect

from mixture_of_bandits.formats.board_link import pack_board
from tests.boards import board_with
from tests.browser.tabs import PHONE


def finished(tab):
    expect(tab.page.locator("#state")).to_contain_text("Finished")


def command_gives_the_table(tab, mob):
    command = tab.page.locator("#command").inner_text().split()[1:]
    assert tab.download("Download CSV").read_text() == mob(*command, "--format", "csv")[1]


def test_a_question_gets_a_sentence_a_chart_and_a_command_that_reproduces_it(visit, mob):
    tab = visit("arena")
    finished(tab)
    tab.page.get_by_role("button", name="Do knight moves pay?").click()
    expect(tab.page.locator("#verdicts")).to_contain_text("MoB Knight, compared with MoB Baseline: better by")
    finished(tab)
    expect(tab.page.locator("#headline")).to_contain_text("MoB Knight beats MoB Baseline on cluster")
    expect(tab.page.locator("#differences circle")).to_have_count(3)
    expect(tab.page.locator("#table .world")).to_have_text(["cluster", "scatter", "spiral"])
    command_gives_the_table(tab, mob)


def test_my_painting_can_be_a_world(visit, mob, tmp_path, monkeypatch):
    game = visit("?world=painted")
    game.drag((5, 0), (5, 29))
    game.shows("gold-total", 30)
    tab = visit("arena?players=greedy,clairvoyant&worlds=painting&seeds=2&test=3", beside=game)
    finished(tab)
    expect(tab.page.locator("#notice")).to_contain_text("so your own is played")
    expect(tab.page.locator("#table tbody th")).to_have_text(["painting", "Greedy", "Clairvoyant (sees the board)"])
    tab.download("Download painting.txt").replace(tmp_path / "painting.txt")
    monkeypatch.chdir(tmp_path)
    command_gives_the_table(tab, mob)
    expect(tab.page).to_have_url(re.compile("board="))
    friend = visit("arena?" + tab.page.url.split("?")[1])
    finished(friend)
    assert friend.download("Download CSV").read_text() == tab.download("Download CSV").read_text()


def test_a_links_painting_is_played_and_shown_in_place_of_ones_own(visit):
    own, linked = pack_board(board_with(gold=[(1, 1)])), pack_board(board_with(gold=[(2, 2), (3, 4)]))
    script = f"""localStorage.setItem("mob.1.painting", '"{own}"')"""
    tab = visit(f"arena?players=greedy&seeds=2&test=1&board={linked}", script=script)
    gold = tab.page.locator("#board-picture .gold")
    expect(gold).to_have_count(2)
    expect(tab.page.get_by_label("the link's painting")).to_be_checked()
    tab.press("Use mine instead", "Update")
    expect(gold).to_have_count(1)
    expect(tab.page).to_have_url(re.compile(f"board={own}"))


def test_results_fill_in_live_and_cancel_keeps_them_with_their_own_command_and_address(visit, mob):
    tab = visit("arena?players=mob,mob:off&seeds=900")
    expect(tab.page.locator("#table tbody tr:not(.world)")).to_have_count(6)
    tab.press("Cancel")
    expect(tab.page.locator("#state")).to_contain_text("Cancelled after")
    expect(tab.page.locator("#table")).to_be_visible()
    seeds = tab.page.locator("#state").inner_text().split()[2]
    expect(tab.page).to_have_url(re.compile(f"&seeds={seeds}&"))
    command_gives_the_table(tab, mob)


def test_an_edit_outdates_the_results_and_back_restores_no_control_behind_them(visit):
    tab = visit("arena?players=mob,greedy&seeds=2&test=1")
    finished(tab)
    outdated, seeds = tab.page.get_by_text("Out of date"), tab.page.get_by_label("Seeds", exact=True)
    for box in (tab.page.get_by_label("Random", exact=True), tab.page.get_by_label("spiral", exact=True)):
        box.click()
        expect(outdated).to_be_visible()
        box.click()
        expect(outdated).to_be_hidden()
    seeds.fill("3")
    expect(outdated).to_be_visible()
    tab.page.get_by_role("link", name="Bandits").click()
    tab.page.go_back()
    expect(tab.page.locator("#state")).to_have_text("Finished: 2 seeds.")
    expect(seeds).to_have_value("2")


def test_any_player_that_the_command_takes_comes_from_the_address_or_the_field(visit, mob):
    tab = visit("arena?players=MOB:on,+greedy&worlds=auto&seeds=2&test=1")
    finished(tab)
    field = tab.page.get_by_label("A tuned player")
    field.fill("mob:sideways")
    tab.press("Add")
    expect(tab.page.locator("#tuned-problem")).to_contain_text("sideways")
    field.fill("mob_knight:on")
    field.press("Enter")
    expect(tab.page.locator("#command")).to_contain_text("--players mob:on,greedy,mob_knight:on --worlds auto")
    finished(tab)
    command_gives_the_table(tab, mob)


def test_on_a_phone_the_answer_lands_in_view_with_the_best_columns(visit):
    tab = visit("arena?seeds=2&test=1", **PHONE)
    finished(tab)
    for button in (tab.page.get_by_role("button", name="Does the gate help?"), tab.button("Run")):
        button.tap()
        finished(tab)
        expect(tab.page.locator("#headline")).to_be_in_viewport(ratio=1)
        expect(tab.page.locator("#differences")).to_be_in_viewport(ratio=0.9)
    expect(tab.page.get_by_text("Scroll the table")).to_be_visible()
    column, table = (tab.page.locator(part).bounding_box() for part in ("#table thead th:nth-child(3)", "#table"))
    assert column["x"] + column["width"] <= table["x"] + table["width"]


def test_a_place_in_the_queue_and_a_failure_on_the_way_are_shown(visit):
    tab = visit("arena?players=greedy&seeds=1&test=1")
    finished(tab)
    for line, shown in (('{"place": 3}', "number 3 in the server's queue"), ('{"error": "It broke."}', "It broke.")):
        tab.page.route("**/api/arena", lambda route, _, line=line: route.fulfill(body=line))
        tab.press("Run")
        expect(tab.page.locator("#outcome")).to_contain_text(shown)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("worlds=painting", "does not hold one"),
        ("board=abc", "cut short"),
        ("worlds=moon", "'moon'"),
        ("seeds=x", "whole"),
    ],
)
def test_a_bad_address_says_what_is_wrong(visit, query, cause):
    expect(visit(f"arena?{query}").alert).to_contain_text(cause)


def test_bad_settings_get_a_clear_message(visit):
    tab = visit("arena?players=oracle")
    expect(tab.alert).to_contain_text("unknown player")
    tab.page.get_by_label("MoB Baseline", exact=True).check()
    for seeds, cause in (("0", "from 1 to"), ("90000", "too large")):
        tab.page.get_by_label("Seeds", exact=True).fill(seeds)
        tab.press("Run")
        expect(tab.alert).to_contain_text(cause)


def test_a_sweep_gets_a_chart_for_each_world_and_keeps_to_its_address_and_command(visit, mob):
    tab = visit("arena?players=mob,q_learning&noise=0.14&alpha=0.01&seeds=2&train=2&test=1")
    finished(tab)
    expect(tab.page.get_by_label("Q-learning", exact=True)).to_be_checked()
    tab.page.get_by_label("How does this setting matter?").select_option("gamma")
    tab.press("Update")
    expect(tab.page.locator("#sweep-charts circle")).to_have_count(3 * 2 * 5)
    expect(tab.page).to_have_url(re.compile("noise=0.14.*sweep=gamma"))
    tab.page.reload()
    finished(tab)
    expect(tab.page.locator("#command")).to_contain_text("--noise 0.14 --sweep gamma=0,0.25,0.5,0.75,1")
    expect(tab.page.locator("#command")).to_contain_text("q_learning:alpha=0.01")
    command_gives_the_table(tab, mob)
