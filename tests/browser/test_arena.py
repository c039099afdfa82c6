from playwright.sync_api import expect


def finished(tab):
    expect(tab.page.locator("#state")).to_contain_text("Finished")


def test_a_question_gets_a_sentence_a_chart_and_a_command_that_reproduces_it(visit, mob):
    tab = visit("arena")
    finished(tab)
    tab.page.get_by_role("button", name="Do knight moves pay?").click()
    expect(tab.page.locator("#verdicts")).to_contain_text("MoB Knight, compared with MoB Baseline: better by")
    finished(tab)
    expect(tab.page.locator("#charts circle")).to_have_count(6)
    command = tab.page.locator("#command").inner_text().split()[1:]
    assert tab.download("Download CSV").read_text() == mob(*command, "--format", "csv")[1]


def test_my_painting_can_be_a_world(visit, mob, tmp_path, monkeypatch):
    game = visit("?world=painted")
    game.drag((5, 0), (5, 29))
    game.shows("gold-total", 30)
    tab = visit("arena?players=greedy,clairvoyant&worlds=painting&seeds=2&test=3", beside=game)
    finished(tab)
    expect(tab.page.locator("#table")).to_contain_text("painting · Clairvoyant (sees the board)")
    tab.download("Download painting.txt").replace(tmp_path / "painting.txt")
    monkeypatch.chdir(tmp_path)
    command = tab.page.locator("#command").inner_text().split()[1:]
    assert tab.download("Download CSV").read_text() == mob(*command, "--format", "csv")[1]


def test_results_fill_in_live_and_cancel_keeps_them(visit):
    tab = visit("arena?players=mob,mob:off&seeds=900")
    expect(tab.page.locator("#table tbody tr")).to_have_count(6)
    tab.press("Cancel")
    expect(tab.page.locator("#state")).to_contain_text("Cancelled after")
    expect(tab.page.locator("#table")).to_be_visible()


def test_bad_settings_get_a_clear_message(visit):
    tab = visit("arena?players=oracle")
    expect(tab.alert).to_contain_text("unknown player")
    tab.page.get_by_label("MoB Baseline", exact=True).check()
    for seeds, cause in (("0", "from 1 to"), ("90000", "too large")):
        tab.page.get_by_label("Seeds", exact=True).fill(seeds)
        tab.press("Run")
        expect(tab.alert).to_contain_text(cause)
