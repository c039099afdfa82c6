"""Films the README's animation, from the real page in Chromium: `python -m tools.film_readme`."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from mixture_of_bandits.replay.picture import gif_of
from tests.chromium import launch_chromium
from tests.servers import Server

ANIMATION = Path(__file__).parent.parent / "docs/images/game.gif"
MAX_BYTES = 1_500_000
ADDRESS = "?seed=2&world=cluster"
SHUTTER_MS = 260  # after a move: the leap has landed, and its gems are in the air


def _shot(page: Page) -> bytes:
    page.clock.run_for(SHUTTER_MS)
    return page.screenshot(animations="disabled")


def _episode(page: Page) -> Iterator[bytes]:
    """A trained digger's next episode. The page's clock is held, so that a slow machine takes the same pictures."""
    page.get_by_role("button", name="Train 20 episodes").click()
    expect(page.get_by_test_id("episode")).to_have_text("20")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_enabled()
    page.mouse.move(0, 0)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    yield _shot(page)
    tick, gold, total = page.get_by_test_id("tick"), page.locator("#gold-dug"), page.get_by_test_id("gold-total")
    for move in range(1, 101):
        page.get_by_role("button", name="Step", exact=True).dispatch_event("click")
        while tick.inner_text() != str(move):
            page.clock.run_for(16)
        yield _shot(page)
        if gold.inner_text() == total.inner_text():
            return


def main() -> None:
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 720})
        page.clock.install()
        page.goto(server.compiled().url + ADDRESS)
        film = gif_of(list(_episode(page)), lambda png: Image.open(io.BytesIO(png)).convert("RGB"))
    if len(film) >= MAX_BYTES:
        raise SystemExit(f"The animation has {len(film):,} bytes, and must stay under {MAX_BYTES:,}.")
    ANIMATION.write_bytes(film)
    print(f"Wrote {ANIMATION.name}: {len(film):,} bytes.")


if __name__ == "__main__":
    main()
