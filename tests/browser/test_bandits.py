import re

from playwright.sync_api import expect

from tests.browser.tabs import PHONE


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
    highest = max((re.search(r"[\d.]+", draw)[0] for draw in draws), key=float)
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


def test_no_address_costs_the_tabs_pulls_and_equal_machines_are_equal(visit, server):
    tab = visit("bandits?rates=0,005;0,005&runs=50")
    page = tab.page
    tab.press("Pull A", "Reveal the rates")
    expect(page.locator("#slots-story")).to_contain_text("equally good")
    expect(page.locator("#machines text", has_text="true")).to_have_text(["true 0.5%"] * 2)
    expect(page).to_have_url(re.compile("shuffle"))
    own = page.url
    page.goto(f"{server.url}bandits?rates=0.5,abc&runs=50&wins=-1&drfit=1")
    expect(page.locator("#pulls-0")).to_have_text("1 pull")
    expect(page.locator("#slots-problem")).to_contain_text("'abc' is not a win rate")
    expect(page.locator("#address-problem")).to_contain_text('no setting "drfit"')
    expect(page.locator("#explorer-problem")).to_contain_text("Wins must be a whole number")
    page.goto(f"{server.url}bandits?rates=0.1,0.2,0.3&runs=50")
    expect(page.locator("#machines .card")).to_have_count(3)
    page.goto(own)
    expect(page.locator("#pulls-0")).to_have_text("1 pull")


def test_edited_strategies_and_a_typed_seed_survive_run_reload_and_back(visit, mob, server):
    tab = visit("bandits?policies=greedy,thompson&runs=50")
    page = tab.page
    tab.press("Remove Thompson", "Add strategy", "Add strategy")
    page.get_by_label("ε-greedy α").last.fill("0.2")
    page.get_by_label("Seed", exact=True).fill("77")
    tab.press("Run experiment")
    expect(page.locator("#verdict")).to_contain_text("too few runs")
    expect(page).to_have_url(re.compile("seed=77"))
    policies = "greedy,epsilon,epsilon:epsilon=0.01:alpha=0.2"
    expected = mob("bandits", "--policies", policies, "--runs", 50, "--seed", 77, "--format", "csv")[1]
    page.reload()
    page.goto(f"{server.url}healthz")
    page.go_back()
    expect(page.get_by_label("Seed", exact=True)).to_have_value("77")
    expect(page.get_by_label("ε-greedy α").last).to_have_value("0.2")
    assert tab.download("Download CSV").read_text() == expected


def test_every_preset_answers_in_view_on_a_phone(visit):
    tab = visit("bandits?preset=ucb", **PHONE)
    page, verdict = tab.page, tab.page.locator("#verdict")
    expect(verdict).to_contain_text("UCB1 (c 2) has the lowest regret")
    expect(page.locator("#table-hint")).to_be_visible()
    for preset, answer in (
        ("ε-greedy", "ε-greedy (ε 0.1) has"),
        ("Optimistic starts", "Optimistic has"),
        ("Gradient baseline", "Gradient (α 0.4) has"),
        ("Drifting arms", "ε-greedy (ε 0.1, α 0.1) has"),
        ("Parameter study", "UCB1 (c 0.5)"),
    ):
        tab.press(preset)
        expect(verdict).to_contain_text(answer)
        expect(verdict).to_be_in_viewport()
        expect(tab.button(preset)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#study-chart circle")).to_have_count(26)
    page.get_by_label("Arms", exact=True).fill("")
    expect(page.locator("#strategies-problem")).to_contain_text("arms must be a whole number")
    expect(page.locator("#strategies-problem")).to_be_in_viewport()
    tab.press("Pull A")
    expect(page.locator("#slots-story")).to_contain_text("You pulled A")
    expect(page.locator("#slots-story")).to_be_in_viewport()
    tab.press("Reveal the rates")
    expect(page.locator("#revealed")).to_be_in_viewport(ratio=0.9)
