"""The pages behind a proxy, and inside another site's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.proxies import nginx
from tests.servers import Server


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_under_a_stripped_prefix_the_last_slash_does_not_matter(page, server, tmp_path):
    with nginx(tmp_path, [server], idle_seconds=60) as url:
        page.goto(url.removesuffix("/") + "?model=mob_knight&seed=4", wait_until="commit")
        expect(page.get_by_role("button", name="Start", exact=True)).to_be_enabled()
        expect(page.get_by_role("radio", name="MoB Knight", exact=True)).to_be_checked()
        assert page.url.startswith(f"{url}?")
        page.goto(f"{url}arena/?seeds=3&test=2")
        expect(page.locator("#state")).to_have_text("Finished: 3 seeds.")
        page.goto(f"{url}bandits/?arms=3")
        assert page.url.startswith(f"{url}bandits?")
        assert "arms=3" in page.url


def test_only_the_named_sites_may_frame_the_game(page, server, tmp_path):
    with nginx(tmp_path, [server], idle_seconds=60) as proxy:
        course = proxy.replace("dig/", "course.html")
        with Server("--allow-frame", course) as framed:
            frames = f'<iframe id="named" src="{framed.url}"></iframe><iframe id="default" src="{server.url}"></iframe>'
            (tmp_path / "course.html").write_text(frames)
            with page.expect_console_message(lambda line: "frame-ancestors 'none'" in line.text):
                page.goto(course)
            expect(page.frame_locator("#named").get_by_role("button", name="Start", exact=True)).to_be_enabled()
            expect(page.frame_locator("#default").get_by_test_id("board")).to_have_count(0)
