"""Share, Save and Open."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mixture_of_bandits import read_board

RING = Path(__file__).parent.parent / "fixtures" / "ring.txt"


def results_of(tab):
    return list(csv.DictReader(tab.download("Download episode results as CSV").read_text().splitlines()))


def as_text(rows):
    return [{name: str(value) for name, value in row.items()} for row in rows]


def test_a_shared_link_replays_the_same_run_in_a_fresh_profile(visit, server, mob):
    tab = visit("?model=mob_global", script="Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    tab.press("scatter")
    tab.drag((0, 0), (20, 29))
    tab.train()
    tab.press("Share")
    link = tab.page.get_by_label("Link").input_value()
    board = tab.download("Download the board as text")
    tab.press("Done")
    assert len(link) < 500
    friend = visit(link.removeprefix(server.url))
    friend.train()
    headless = mob.rows("run", "--model", "mob_global", "--seed", tab.saved()["seed"], "--board", board)
    assert results_of(friend) == results_of(tab) == as_text(headless)


def test_saves_move_between_the_page_and_mob_run_and_make_the_same_frozen_moves(visit, mob, tmp_path):
    tab = visit("?seed=12&model=mob_knight")
    tab.train()
    mob.rows("run", "--load", tab.download("Save"), "--episodes", 30, "--save", tmp_path / "more.json")
    tab.open_file("more.json", (tmp_path / "more.json").read_bytes())
    tab.shows("episode", 50)
    tab.page.get_by_label("Freeze").check()
    tab.train()
    assert results_of(tab)[-20:] == as_text(mob.rows("run", "--load", tmp_path / "more.json", "--frozen"))


def test_a_dropped_board_file_opens_as_people_type_it(visit):
    tab = visit()
    typed = "\ufeff" + "\r\n".join(map(";".join, RING.read_text().lower().splitlines()))
    files = tab.page.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], 'ring.csv')); return files; }",
        typed,
    )
    tab.board.dispatch_event("drop", {"dataTransfer": files})
    expect(tab.story).to_contain_text("now your painting")
    tab.shows("gold-total", read_board(RING).cells.count(1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1, "settings": {"mod', "cut short"),
        (b'{"format": 9}', "newer release"),
        (b"." * 3_000_000, "512 KiB"),
        (RING.read_bytes().replace(b"@", b"<"), "Line 4, cell 4: '<'"),
    ],
    ids=["truncated", "newer", "oversized", "typo"],
)
def test_a_bad_file_is_named_as_text_and_the_game_is_untouched(visit, content, cause):
    tab = visit()
    tab.press("spiral")
    tab.train()
    before = tab.saved()
    tab.open_file("<img src=x>.json", content)
    expect(tab.alert).to_contain_text("Cannot open <img src=x>.json.")
    expect(tab.alert).to_contain_text(cause)
    assert tab.saved() == before


def test_the_game_that_a_save_replaces_can_be_brought_back(visit):
    tab = visit("?seed=1")
    tab.press("spiral")
    tab.train()
    before = tab.saved()
    tab.open_file("knight.json", RING.with_name("format-1-knight.json").read_bytes())
    expect(tab.story).to_contain_text("Opened MoB Knight")
    tab.press("Bring that back")
    assert tab.saved() == before
