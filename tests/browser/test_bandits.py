import re

from playwright.sync_api import expect


def test_pull_watch_thompson_and_reveal(visit):
    tab = visit("bandits?shuffle=3")
    page, story = tab.page, tab.page.locator("#slots-story")
    expect(page.locator("#interval-0")).to_contain_text("5–95%")
    tab.press(*["Pull A"] * 5)
    expect(page.locator("#pulls-0")).to_have_text("5 pulls")
    expect(page.locator("#interval-0")).not_to_contain_text("5–95%")
    tab.press("Play every machine 20 times", "Thompson: one pull")
    expect(story).to_contain_text("came top")
    draws = page.locator("#machines .mark.blue text").all_text_contents()
    highest = max(int(re.search(r"\d+", draw)[0]) for draw in draws)
    assert (len(draws), f"top draw {highest}%" in draws) == (4, True)

    page.reload()
    tab.press("Thompson: 200 pulls", "Reveal the rates")
    expect(page.locator("#regrets")).to_contain_text("201")
    rates = [int(text[5:-1]) / 100 for text in page.locator("#machines text", has_text="true").all_text_contents()]
    assert sorted(rates) == [0.1, 0.2, 0.3, 0.4]
    expect(page.locator("#regrets")).to_contain_text(f"You85{12 + 5 * (0.4 - rates[0]):.1f}")


def test_own_rates_are_checked_and_a_refusal_keeps_the_machines(visit):
    tab = visit("bandits")
    for rates, machines in (("0.2, 50%, 0.9", 3), ("0.2, 7", 3)):
        tab.page.get_by_label("Rates").fill(rates)
        tab.press("New machines")
        expect(tab.page.locator("#machines .card")).to_have_count(machines)
    expect(tab.page.locator("#slots-problem")).to_contain_text("from 0 to 1")


def test_the_explorer_follows_its_sliders(visit):
    page = visit("bandits").page
    expect(page.locator("#explorer-summary")).to_contain_text("22.7%")
    page.get_by_label("Wins slider").fill("2")
    expect(page.locator("#explorer-summary")).to_contain_text("15.0%, and the rate is between 4% and 30%")


def test_strategies_follow_the_sliders_and_the_address_and_download(visit, mob):
    tab = visit("bandits?runs=300&seed=4")
    expect(tab.page.locator("#verdict")).to_contain_text("lower than greedy's")
    expect(tab.page.locator("#regret-chart .name", has_text=re.compile("."))).to_have_count(5)
    tab.page.get_by_label("Arms slider").fill("8")
    tab.choose("Bernoulli")
    expect(tab.page).to_have_url(re.compile("family=bernoulli&arms=8"))
    expected = mob("bandits", "--family", "bernoulli", "--arms", 8, "--runs", 300, "--seed", 4, "--format", "csv")[1]
    assert tab.download("Download CSV").read_text() == expected
    tab.page.get_by_label("Arms", exact=True).fill("1")
    expect(tab.page.locator("#strategies-problem")).to_contain_text("from 2 to")


def test_a_stale_answer_never_replaces_a_newer_one(visit):
    page, held = visit("bandits?runs=50").page, []
    expect(page.locator("#table tbody tr")).to_have_count(5)
    page.route("**/api/bandits", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/bandits"):
        page.get_by_label("Arms slider").fill("9")
    page.get_by_role("radio", name="Bernoulli").check()
    expect(page.locator("#table tbody tr")).to_have_count(4)
    held[0].continue_()
    page.wait_for_timeout(700)
    expect(page.locator("#table tbody tr")).to_have_count(4)
