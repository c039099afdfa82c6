"""Whatever goes wrong, no painting is lost."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.proxies import BadNetwork, nginx
from tests.servers import Server, eventually

BLANK = "?world=painted&seed=1"
BROKEN_STORAGE = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
    "full from the first stroke": """const write = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
          if (value.includes('board=') || value.includes('"paint"')) throw new DOMException('', 'QuotaExceededError');
          write.call(this, key, value); }""",
    "disabled": """for (const area of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, area, { get() { throw new DOMException('', 'SecurityError'); } })""",
    "not JSON": "Storage.prototype.getItem = () => '{broken'",
    "wrong shape": """const read = Storage.prototype.getItem;
        Storage.prototype.getItem = function (key) { return key.endsWith('tab') ? read.call(this, key) : '[7]'; }""",
}


def disconnected(tab):
    return tab.page.get_by_text("Disconnected")


def test_killing_the_server_mid_run_loses_neither_painting_nor_weights(visit, own_server):
    tab = visit("?seed=5&speed=5", url=own_server.url)
    tab.press("cluster")
    tab.train()
    before = tab.saved()
    tab.press("Start")
    expect(tab.page.get_by_test_id("tick")).not_to_have_text("0")
    own_server.kill()
    expect(disconnected(tab)).to_be_visible()
    tab.drag((0, 0), (0, 29))
    own_server.start()
    after = tab.ready().saved()
    assert (after["weights"], after["gate"]["fit"], after["episodes"]) == (before["weights"], before["gate"]["fit"], 20)
    assert after["painting"] == ["G" * 30, *before["painting"][1:]]


@pytest.mark.parametrize("then", ["wait", "reload"])
def test_a_socket_dropped_mid_stroke_loses_none_of_it(visit, server, then):
    with closing(BadNetwork(server.port)) as network:
        tab = visit(BLANK, url=network.url)
        mouse = tab.page.mouse
        mouse.move(*tab.point(7, 0))
        mouse.down()
        mouse.move(*tab.point(7, 9))
        tab.shows("gold-total", 10)
        network.swallowing = True
        mouse.move(*tab.point(7, 19), steps=5)
        network.cut()
        mouse.move(*tab.point(7, 29), steps=5)
        mouse.up()
        if then == "reload":
            tab.page.reload()
        tab.shows("gold-total", 30)
        tab.press("Start")
        expect(tab.page.get_by_test_id("tick")).not_to_have_text("0")


def test_with_250_ms_of_latency_strokes_show_at_once_and_the_game_plays(visit, server):
    with closing(BadNetwork(server.port, delay=0.125)) as network:
        tab = visit(BLANK, url=network.url)
        tab.press("Start")
        eventually(lambda: tab.number("tick") > 40)
        tab.press("Pause")
        tab.ready()
        network.swallowing = True  # So the paint that appears cannot have come from the server.
        tab.drag((1, 0), (1, 29))
        eventually(lambda: tab.pixels("gold") > 300)
        network.cut()
        tab.shows("gold-total", 30)


def test_a_frozen_tab_returns_to_the_present(visit):
    tab = visit("?speed=60&seed=1")
    tab.press("Start")
    expect(tab.button("Pause")).to_be_visible()
    debugger = tab.page.context.new_cdp_session(tab.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    tab.page.wait_for_timeout(2500)
    debugger.send("Debugger.resume")
    eventually(lambda: tab.number("episode") >= 1)
    tab.press("Pause")
    tab.ready()
    # Had every tick been queued, there would be a frame for each.
    assert int(tab.page.get_by_label("Rewind").get_attribute("max")) < 100 + tab.number("tick") - 30


@pytest.mark.parametrize("fault", BROKEN_STORAGE)
def test_with_broken_storage_the_game_plays_and_a_reload_keeps_the_painting(visit, fault):
    tab = visit(BLANK, script=BROKEN_STORAGE[fault])
    tab.drag((7, 0), (7, 29))
    tab.train()
    if fault.startswith(("full", "disabled")):
        expect(tab.alert).to_contain_text("Use Save")
    tab.page.wait_for_url("**board=*")
    tab.page.reload()
    tab.ready().shows("gold-total", 30)


def test_two_replicas_behind_nginx_under_a_sub_path_with_an_idle_timeout(visit, own_server, tmp_path):
    with Server() as twin, nginx(tmp_path, [own_server, twin.compiled()], idle_seconds=2) as url:
        tab = visit(BLANK, url=url)
        tab.drag((7, 0), (7, 29))
        tab.train()
        before = tab.saved()
        with tab.page.expect_websocket():  # nginx closes the idle one.
            pass
        expect(tab.story).to_contain_text("Resumed")
        in_use = eventually(lambda: next((one for one in (own_server, twin) if one.health()["games"]), None))
        with tab.page.expect_websocket():
            in_use.kill()
        assert tab.ready().saved() == before
        in_use.start()
        tab.page.get_by_role("link", name="Arena").click()
        expect(tab.page.locator("#state")).to_contain_text("Finished")


def test_a_full_server_says_so_and_the_page_joins_when_there_is_room(visit):
    with Server("--max-games", "1") as small:
        first, second = visit(url=small.url), visit(url=small.url, ready=False)
        expect(second.page.get_by_text("The server is full")).to_be_visible()
        first.page.close()
        second.ready()


def test_closing_a_tab_ends_its_job(visit, server):
    tab = visit("arena?players=mob&seeds=1500")
    expect(tab.page.locator("#state")).to_contain_text("so far")
    assert server.health()["jobs"] == 1
    tab.page.close()
    eventually(lambda: server.health()["jobs"] == 0, seconds=10)


def test_moves_that_arrive_in_bunches_are_drawn_one_by_one_and_pause_shows_the_last(visit, server):
    with closing(BadNetwork(server.port)) as network:
        tab = visit("?seed=1&speed=5", url=network.url)
        tab.page.get_by_test_id("tick").evaluate("""(tick) => {
          window.drawn = new Set();
          new MutationObserver(() => drawn.add(Number(tick.textContent))).observe(tick, { childList: true });
        }""")
        network.bunch_seconds = 1
        tab.press("Start")
        eventually(lambda: tab.number("tick") >= 15)
        tab.press("Pause")
        drawn = tab.ready().page.evaluate("[...drawn]")
        assert drawn == sorted(drawn)
        assert len([tick for tick in drawn if tick <= 15]) > 8  # A bunch at a time would give four.
        network.bunch_seconds = 1e-9
        tab.press("Step")
        tab.shows("tick", drawn[-1] + 1)
