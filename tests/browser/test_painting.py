from playwright.sync_api import expect

from mixture_of_bandits.formats.board_link import pack_board
from mixture_of_bandits.world.board import GOLD
from tests.boards import filled
from tests.browser.tabs import PHONE
from tests.servers import eventually

BLANK = "?world=painted&seed=1"


def gold_cells(tab):
    rows = tab.saved()["painting"]
    return {(row, column) for row in range(30) for column in range(30) if rows[row][column] == "G"}


def test_a_one_step_mouse_drag_paints_its_whole_line_and_undoes_as_one(visit):
    tab = visit(BLANK)
    expect(tab.page.get_by_text("Nothing is painted yet")).to_be_visible()
    tab.drag((0, 0), (29, 29))
    assert gold_cells(tab) == {(step, step) for step in range(30)}
    tab.drag((0, 0), (9, 9), button="right")
    tab.shows("gold-total", 20)
    tab.page.keyboard.press("Control+z")
    tab.shows("gold-total", 30)
    tab.press("Undo")
    tab.shows("gold-total", 0)
    tab.press("Redo")
    tab.shows("gold-total", 30)


def test_a_one_step_touch_drag_paints_its_whole_line(visit):
    tab = visit(BLANK, **PHONE)
    tab.open_tab("Paint")
    tab.choose("gold")
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, cells in (("touchStart", [(4, 0)]), ("touchMove", [(4, 29)]), ("touchEnd", [])):
        points = [dict(zip("xy", tab.point(*cell), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.shows("gold-total", 30)
    assert gold_cells(tab) == {(4, column) for column in range(30)}


def test_painting_by_keyboard(visit):
    tab = visit(BLANK)
    tab.board.focus()
    for key in ("Enter", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowUp", "ArrowUp", "Enter", "Delete"):
        tab.page.keyboard.press(key)
    assert gold_cells(tab) == {(15, 15), (15, 16), (15, 17)}


def test_stones_and_a_start_can_be_painted_while_it_runs(visit):
    tab = visit("?world=empty&seed=1&speed=60")
    tab.press("Start")
    expect(tab.page.get_by_test_id("tick")).not_to_have_text("0")
    tab.choose("stone")
    tab.drag((2, 0), (2, 29))
    tab.choose("start")
    tab.drag((9, 9), (5, 5))
    painting = tab.saved()["painting"]
    assert (painting[2], "".join(painting).index("@")) == ("S" * 30, 5 * 30 + 5)
    expect(tab.page.get_by_label("World per episode")).to_have_value("painted")
    expect(tab.button("Pause")).to_be_visible()


def test_a_new_tab_is_offered_the_last_painting(visit):
    first = visit(BLANK)
    first.drag((3, 0), (3, 9))
    first.shows("gold-total", 10)
    second = visit("?world=empty", beside=first)
    second.press("Use it")
    second.shows("gold-total", 10)


def test_someone_elses_link_does_not_replace_the_last_painting(visit):
    first = visit(BLANK)
    first.drag((3, 0), (3, 9))
    first.shows("gold-total", 10)
    visit(f"?board={pack_board(filled(GOLD))}", beside=first)
    third = visit("?world=empty", beside=first)
    third.press("Use it")
    third.shows("gold-total", 10)


def test_undo_brings_a_replaced_painting_back_after_a_reload(visit):
    tab = visit(BLANK)
    tab.drag((3, 0), (3, 9))
    tab.press("spiral")
    expect(tab.story).to_contain_text("Undo brings back")
    tab.page.reload()
    tab.ready().press("Undo")
    tab.shows("gold-total", 10)


def test_keyboard_lines_with_different_brushes_are_separate_strokes(visit):
    tab = visit(BLANK)
    tab.board.press("Shift+ArrowRight")
    tab.choose("start")
    tab.board.press("Shift+ArrowLeft")
    tab.press("Undo")
    assert gold_cells(tab) == {(15, 15), (15, 16)}


def test_after_back_the_controls_show_what_will_be_used(visit, server):
    tab = visit(BLANK)
    tab.choose("stone")
    tab.page.get_by_label("Size").fill("3")
    tab.page.goto(f"{server.url}healthz")
    tab.page.go_back()
    tab.ready().drag((5, 5), (5, 5))
    tab.shows("gold-total", 1)
    expect(tab.page.get_by_role("radio", name="gold")).to_be_checked()
    expect(tab.page.get_by_label("Size")).to_have_value("1")


def test_a_swipe_scrolls_while_no_brush_is_in_hand(visit):
    tab = visit(BLANK, **PHONE)
    touch = tab.page.context.new_cdp_session(tab.page)
    x, y = tab.point(25, 15)
    for kind, rises in (("touchStart", [0]), ("touchMove", [60]), ("touchMove", [150]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up} for up in rises]})
    eventually(lambda: tab.page.evaluate("scrollY"))
    assert tab.number("gold-total") == 0
