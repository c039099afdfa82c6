"""Finding and starting Chromium: the MOB_CHROMIUM setting, then PATH, then Playwright's own."""

import os
import shutil


def launch_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("MOB_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path)
