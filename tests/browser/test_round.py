"""Play it yourself."""

from playwright.sync_api import expect

from mixture_of_bandits.formats.board_link import pack_board
from tests.boards import board_with
from tests.browser.tabs import PHONE
from tests.servers import eventually

BOARD = board_with(gold=[(10, 12), (10, 14), (11, 14)], stones=[(25, 25)], start=(10, 10))
ADDRESS = f"?seed=1&board={pack_board(BOARD)}"


def test_a_round_by_pointer_and_keyboard_ends_with_both_scores(visit):
    tab = visit(ADDRESS)
    before = tab.saved()
    tab.press("Play it yourself")
    expect(tab.story).to_contain_text("Your turn")
    assert tab.number("gold-total") > 3  # not the board that was on show
    tab.press("Play the board I was watching")
    tab.shows("gold-total", 3)
    dots = tab.pixels("you")
    tab.page.mouse.move(*tab.point(10, 14))
    eventually(lambda: tab.pixels("you") > dots + 50)
    tab.page.mouse.click(*tab.point(10, 14))
    expect(tab.page.locator("#score")).to_have_text("1.95")
    for key in ["ArrowRight"] * 5 + ["Enter"]:  # The first press moves from the board to the pad, on N.
        tab.page.keyboard.press(key)
    expect(tab.page.locator("#round-scores")).to_contain_text("You2.903/3")
    expect(tab.page.locator("#round-scores")).to_contain_text("MoB Baseline")

    tab.press("Again")
    tab.shows("tick", 0)
    tab.press("New board")
    expect(tab.page.get_by_test_id("gold-total")).not_to_have_text("3")
    expect(tab.story).to_contain_text(f"There is {tab.number('gold-total')} gold")
    tab.press("Finish and reveal")
    expect(tab.page.locator("#round-verdict")).to_contain_text("The agent wins")
    tab.press("Back to the digger")
    assert tab.ready().saved() == before


def test_on_a_phone_the_first_tap_previews_and_the_second_digs(visit):
    tab = visit(ADDRESS, **PHONE)
    tab.button("Play it yourself").tap()
    tab.button("Play the board I was watching").tap()
    expect(tab.story).to_contain_text("Your turn. There is 3 gold")
    tab.page.touchscreen.tap(*tab.point(10, 14))
    expect(tab.story).to_contain_text("Tap the same dot")
    expect(tab.page.locator("#pad .aimed")).to_have_accessible_name("leap 4 E")
    assert tab.number("tick") == 0
    tab.page.touchscreen.tap(*tab.point(10, 14))
    tab.shows("tick", 1)
    tab.button("leap 1 S").tap()
    expect(tab.page.locator("#round-scores")).to_contain_text("You2.903/3")
