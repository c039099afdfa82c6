"""A browser tab, driven as a person would drive it."""

import json
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
_COUNT_PIXELS = """(board, name) => {
  const hex = getComputedStyle(board).getPropertyValue(name);
  const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += wanted.every((value, k) => Math.abs(data[at + k] - value) < 24);
  return count;
}"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.board, self.story, self.alert = (
            page.get_by_test_id("board"),
            page.locator("#story"),
            page.get_by_role("alert"),
        )

    def ready(self):
        expect(self.button("Start")).to_be_enabled()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def shows(self, test_id, text):
        expect(self.page.get_by_test_id(test_id)).to_have_text(str(text))

    def number(self, test_id):
        return int(self.page.get_by_test_id(test_id).inner_text())

    def train(self):
        goal = self.number("episode") + 20
        self.press("Train 20 episodes")
        self.shows("episode", goal)
        self.ready()

    def step(self):
        before = self.page.locator(".tally").inner_text()
        self.press("Step")
        expect(self.page.locator(".tally")).not_to_have_text(before, use_inner_text=True)

    def step_until(self, condition, limit=250):
        for _ in range(limit):
            self.step()
            if condition():
                return
        raise AssertionError(f"It did not happen in {limit} steps.")

    def chosen_kind(self):
        return self.page.locator("#bars .move-row:has(.chosen)").get_attribute("data-kind")

    def pixels(self, colour):
        """How many of the board's pixels have one of the stylesheet's colours."""
        return self.board.evaluate(_COUNT_PIXELS, f"--{colour}")

    def point(self, row, column):
        box = self.board.bounding_box()
        return box["x"] + (column + 0.5) * box["width"] / 30, box["y"] + (row + 0.5) * box["height"] / 30

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.point(*end))
        self.page.mouse.up(button=button)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return Path(download.value.path())

    def saved(self):
        return json.loads(self.download("Save").read_text())

    def open_file(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
