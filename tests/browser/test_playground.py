"""Tune, Compare, and the games that something replaced."""

import json
import re

from playwright.sync_api import expect

from mixture_of_bandits import Game
from tests.servers import eventually


def setting(tab, name):
    return tab.page.get_by_test_id(f"setting-{name}")


def bars(tab):
    return tab.page.locator("#bars .move i").evaluate_all("bars => bars.map((bar) => bar.style.height)")


def earlier_games(tab):
    return tab.page.locator("#earlier-games li")


def test_knobs_move_the_bars_before_any_move_and_a_dragged_rule_keeps_one_game(visit):
    tab = visit("?seed=2")
    tab.train()
    tab.open_tab("Tune")
    trained = eventually(lambda: len(set(bars(tab))) > 5 and bars(tab))
    setting(tab, "gamma").fill("0,1")
    shortsighted = eventually(lambda: bars(tab) != trained and bars(tab))
    tab.page.get_by_test_id("feature-path_gold").click()
    eventually(lambda: bars(tab) != shortsighted)
    expect(tab.page).to_have_url(re.compile("gamma=0.1&without=path_gold"))
    setting(tab, "tau").fill("7")
    setting(tab, "tau").press("Enter")
    expect(tab.alert).to_contain_text("tau must be a number from 0 to 1")
    expect(setting(tab, "tau")).to_have_value("0.5")

    for _ in range(8):
        tab.page.get_by_label("Sensor noise, slider").press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("noise=0.086"))
    tab.shows("episode", 0)
    expect(earlier_games(tab)).to_have_count(1)
    tab.press("Bring that back")
    tab.shows("episode", 20)
    expect(setting(tab, "noise")).to_have_value("0.07")
    tab.press("Foresight: back to the default, 0.6")
    expect(setting(tab, "gamma")).to_have_value("0.6")


def test_the_last_five_trained_games_stay_within_reach_across_reloads(visit):
    tab, saves = visit("?seed=1"), []
    seed = tab.page.get_by_label("Seed")
    for replace in (
        lambda: tab.press("Reset"),
        lambda: tab.choose("MoB Knight"),
        lambda: (seed.fill("9"), seed.press("Enter")),
        lambda: tab.press("Compare"),
        lambda: tab.choose("MoB Global"),
        lambda: tab.page.goto(tab.page.url.split("?")[0] + "?seed=4"),
    ):
        tab.train()
        if len(saves) == 1:
            tab.train()
        saves.append(tab.saved())
        replace()
        tab.shows("episode", 0)
    tab.page.reload()
    expect(earlier_games(tab.ready())).to_have_count(5)
    tab.train()
    for place, save in ((2, saves[3]), (4, saves[1])):
        tab.press("Earlier games")
        earlier_games(tab).nth(place).get_by_role("button").click()
        assert tab.saved() == save
        expect(earlier_games(tab)).to_have_count(5)


def test_back_twice_gives_the_trained_game_and_storage_of_the_last_release_opens(visit, server):
    tab = visit("?seed=3")
    tab.train()
    before = tab.saved()
    for other in ("?seed=4", "?model=mob_knight"):
        tab.page.goto(server.url + other)
        tab.ready()
    tab.page.go_back()
    tab.ready().page.go_back()
    tab.shows("episode", 20)
    assert tab.ready().saved() == before

    left = {"address": "model=mob&seed=3&world=auto", "query": "model=mob&world=auto&seed=3", "save": before}
    tab.page.goto(server.url + "bandits")
    tab.page.evaluate("text => (sessionStorage.clear(), sessionStorage.setItem('mob.1.left', text))", json.dumps(left))
    tab.page.goto(f"{server.url}?{left['query']}")
    assert tab.ready().saved() == before


def test_a_refused_save_replaces_nothing_and_share_says_what_the_link_gives(visit):
    tab = visit("?seed=3")
    tab.train()
    tab.open_file("odd.json", json.dumps(tab.saved() | {"weights": {"luck": 1}}).encode())
    expect(tab.alert).to_contain_text("luck")
    expect(tab.button("Bring that back")).to_have_count(0)
    tab.press("Share")
    expect(tab.page.get_by_role("dialog")).to_contain_text("replays this run")
    tab.press("Done")
    tab.drag((3, 3), (3, 9))
    expect(tab.story).to_contain_text("your painting")
    tab.press("Share")
    expect(tab.page.get_by_role("dialog")).to_contain_text("may differ from this run, because its board was changed")
    assert json.loads(tab.download("Save the game").read_text())["episodes"] == 20


def test_the_last_firing_is_found_after_training_and_its_board_is_the_one_played(visit):
    tab, game = visit("?seed=7&model=mob_global"), Game("mob_global", seed=7)
    while game.episodes < 20:
        game.step()
        if game.tick.banned:
            last = game.scene()
    tab.train()
    tab.press("Last gate firing")
    tab.shows("episode", last.episode)
    tab.shows("tick", last.observation.tick)
    expect(tab.page.locator("#bars .banned")).to_have_count(1)
    tab.press("Play it yourself", "Play the board I was watching")
    expect(tab.story).to_contain_text(f"There is {last.gold_total} gold")


def test_a_race_trains_paints_rewinds_and_reloads(visit):
    tab = visit("?seed=6")
    tab.press("Compare")
    expect(tab.page.get_by_test_id("rival-board")).to_be_visible()
    expect(tab.page).to_have_url(re.compile("versus=mob:off"))
    tab.train()
    regrets = [sum(result.regret for result in Game(player, seed=6).run(20)[10:]) / 10 for player in ("mob", "mob:off")]
    expect(tab.page.locator("#standing")).to_contain_text(f"{min(regrets):.1f} against {max(regrets):.1f}")
    tab.shows("gate-pill", "ON")
    tab.page.locator("#seat-1").get_by_role("radio").check()
    tab.shows("gate-pill", "OFF")
    tab.press("clear")
    tab.board = tab.page.get_by_test_id("rival-board")
    tab.drag((4, 0), (4, 29))
    expect(tab.page.locator("#seat-gold-0")).to_have_text("gold 0/30")
    tab.step()
    tab.step()
    tab.page.get_by_label("Rewind").press("ArrowLeft")
    tab.shows("tick", 1)
    before = tab.saved()
    tab.page.reload()
    after = tab.ready().saved()
    assert (after["weights"], after["rival"]["weights"]) == (before["weights"], before["rival"]["weights"])
    tab.page.get_by_role("link", name="Ask the arena").click()
    expect(tab.page.locator("#state")).to_contain_text("Finished")
    tab.page.go_back()
    tab.shows("episode", 20)
    tab.press("Compare")
    expect(tab.page.get_by_test_id("rival-board")).to_be_hidden()
    tab.shows("episode", 20)
