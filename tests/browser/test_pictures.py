"""The board and the charts, as images for a slide."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def pixels_of(path, colour):
    image = Image.open(path).convert("RGB")
    assert image.size == (1920, 1080)
    return int((np.abs(np.asarray(image, int) - colour).max(axis=2) < 12).sum())


def test_the_board_and_a_chart_download_in_their_colours(visit):
    tab = visit("?seed=1&world=spiral")
    tab.press("Share")
    assert pixels_of(tab.download("Download the board as a picture"), (245, 179, 27)) > 3000

    lab = visit("bandits?runs=100")
    expect(lab.page.locator("#table tbody tr")).to_have_count(5)
    with lab.page.expect_download() as download:
        lab.page.locator("#regret-chart").get_by_role("button").click()
    assert download.value.suggested_filename == "total-regret-so-far.png"
    assert pixels_of(download.value.path(), (21, 101, 216)) > 1000
