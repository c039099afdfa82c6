import re

from playwright.sync_api import expect


def test_the_three_views_after_training_and_a_reload(visit):
    tab = visit("?seed=1", viewport={"width": 1366, "height": 650})
    page = tab.page
    tab.train()
    expect(page.locator("#curve")).to_contain_text(re.compile(r"ε 0\.05Random \d+Greedy \d+gate on"))
    expect(page.locator("#curve .shape")).to_have_count(20)
    tab.open_tab("Update")
    expect(page.locator("#sums")).to_be_in_viewport(ratio=1)
    expect(page.locator("#sweeps-note")).to_contain_text("The last fit took")
    expect(tab.button("Train 20 episodes")).to_be_in_viewport(ratio=1)
    page.reload()
    tab.ready().open_tab("Weights")
    expect(page.locator("#weight-paths polyline").last).to_have_attribute("points", re.compile(r"^(\S+ ){20}\S+$"))
    tab.choose("MoB Scout")
    expect(page.get_by_role("tab", name="Update")).to_be_hidden()


def test_each_step_shows_its_update_and_divergence_is_announced(visit):
    tab = visit("?model=q_learning&alpha=1&gamma=1&seed=1")
    tab.open_tab("Update")
    expect(tab.page.locator("#no-update")).to_be_visible()
    tab.step()
    score = tab.page.locator("#score").inner_text()
    expect(tab.page.locator("#sums")).to_contain_text(f"reward {score}0 + γ 1 × max Q(s′, a′) 0.000 = target {score}0")
    tab.page.get_by_label("Rewind").press("ArrowLeft")
    expect(tab.page.locator("#update-source")).to_contain_text("Not the rewound move")
    tab.train()
    expect(tab.alert).to_contain_text("The weights have blown up: at α 1")
    tab.press("Reset")
    expect(tab.alert).to_be_hidden()


def test_only_a_player_with_a_fit_offers_a_refit(visit):
    tab = visit("?model=q_learning")
    expect(tab.button("Refit Q now")).to_be_hidden()
    for model in ("FQI", "Random"):
        tab.page.get_by_label("Other model").select_option(label=model)
        expect(tab.button("Refit Q now")).to_be_visible(visible=model == "FQI")
    tab.choose("MoB Scout")
    expect(tab.button("Refit Q now")).to_be_visible()
