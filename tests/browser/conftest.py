import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.tabs import Tab
from tests.chromium import launch_chromium
from tests.tools import missing

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            missing("No Chromium found: install it, or set MOB_CHROMIUM.")
        yield chromium


@pytest.fixture
def visit(browser, server):
    """Opens a page in a fresh profile, or `beside` another. No page may raise, or ask another origin."""
    contexts, problems = [], []

    def open_tab(path="", url=server.url, beside=None, script=None, ready=True, **profile):
        if not beside:
            contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **profile}))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda request: url in request.url or problems.append(request.url))
        if script:
            page.add_init_script(script)
        page.goto(url + path)
        tab = Tab(page)
        return tab.ready() if ready and not path.startswith(("arena", "bandits")) else tab

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []
