"""The board and the bars as parts: plain data in, pixels out."""

from playwright.sync_api import expect

from tests.browser.tabs import Tab
from tests.servers import eventually

MOUNT_TWO = """async () => {
  const { Board } = await import("./static/js/game/board/board.js");
  const { state } = await import("./static/js/game/store.js");
  const [frame, { moves }] = [state.seats[0].frames.at(-1), state.rules.models[0]];
  for (const [name, fired] of [["firing", true], ["quiet", false]]) {
    const canvas = Object.assign(document.createElement("canvas"), { className: "board", id: name });
    canvas.style.width = "300px";
    document.body.append(canvas);
    const cells = (fired ? "." : "G").repeat(900);
    const frames = [{ ...frame, cells, gate: { ...frame.gate, fired } }];
    new Board(canvas).show({ frames, moves, sensorRadius: 3, clear: true });
  }
}"""


def test_boards_on_one_page_each_keep_their_own_scene(visit):
    tab = visit("?world=empty&seed=1")
    tab.page.evaluate(MOUNT_TWO)
    firing, quiet = Tab(tab.page), Tab(tab.page)
    firing.board, quiet.board = tab.page.locator("#firing"), tab.page.locator("#quiet")
    eventually(lambda: firing.pixels("gate") > 30 and quiet.pixels("gold") > 3000)
    tab.step()
    assert (firing.pixels("gold"), quiet.pixels("gate"), tab.pixels("gate"), tab.pixels("gold")) == (0, 0, 0, 0)


def test_the_board_and_the_bars_load_without_the_store_or_the_socket(visit):
    tab, loaded = visit("healthz", ready=False), []
    tab.page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    tab.page.evaluate(
        """async () => {
          await import("./static/js/game/board/board.js");
          const { Bars } = await import("./static/js/game/seat/bars.js");
          const moves = [..."12345678"].map((heading) => ({ kind: "1", heading, path: [0] }));
          new Bars(document.body, moves).show(undefined);
        }"""
    )
    expect(tab.page.locator(".move")).to_have_count(8)
    assert "scenes.js" in loaded
    assert not {"store.js", "state.js", "connection.js"} & set(loaded)
