"""The main walk, in Firefox."""

import pytest

from tests.browser.firefox import css, launch_firefox, named
from tests.servers import eventually

BOARD, START = css("[data-testid=board]"), named("button", "Start")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as running:
        yield running
    assert running.page_errors == []


def shown(firefox, test_id):
    return firefox.text(css(f"[data-testid={test_id}]"))


def paint(firefox, *cells):
    firefox.wait_until_enabled(START)
    firefox.drag(BOARD, *(((column + 0.5) / 30, (row + 0.5) / 30) for row, column in cells))


def paint_a_line_of_gold(firefox, url):
    firefox.open(url)
    paint(firefox, (5, 0), (5, 29))
    eventually(lambda: shown(firefox, "gold-total") == "30")


def test_paint_start_train_and_the_gate(firefox, server):
    paint_a_line_of_gold(firefox, f"{server.url}?world=painted&seed=1")
    firefox.click(START)
    eventually(lambda: int(shown(firefox, "tick")) > 2)
    firefox.click(*(named("button", name) for name in ("Pause", "cluster", "Train 20 episodes")))
    eventually(lambda: int(shown(firefox, "episode")) >= 20)
    assert int(shown(firefox, "gate-fires")) > 0
    firefox.click(css("[data-testid=gate-toggle]"))
    eventually(lambda: "off" in shown(firefox, "gate-pill").lower())


def test_after_a_reload_the_brush_on_show_is_the_one_that_paints(firefox, server):
    stone = named("radio", "stone")
    paint_a_line_of_gold(firefox, f"{server.url}?world=painted&seed=2")
    firefox.click(stone)
    firefox.reload()
    eventually(lambda: shown(firefox, "gold-total") == "30")
    paint(firefox, (0, 3), (9, 3))  # Stones would bury one gem, and gold would add nine.
    eventually(lambda: shown(firefox, "gold-total") != "30")
    assert (int(shown(firefox, "gold-total")) < 30) == firefox.read(stone, "node.checked")


def test_the_arena_answers_and_a_reload_restores_no_control_behind_its_results(firefox, server):
    spiral = named("checkbox", "spiral")
    firefox.open(f"{server.url}arena?players=mob,random&seeds=3&test=5")
    eventually(lambda: "Random loses to MoB Baseline" in firefox.text(css("#headline")))
    firefox.click(spiral)
    assert not firefox.read(spiral, "node.checked")
    firefox.reload()
    eventually(lambda: "spiral" in firefox.text(css("#differences")))
    assert firefox.read(spiral, "node.checked")


def test_the_bandit_lab_compares_strategies(firefox, server):
    firefox.open(f"{server.url}bandits?runs=500")
    eventually(lambda: "Thompson" in firefox.text(css("#table")))
