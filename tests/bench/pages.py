"""The pages in Chromium, at the usual size and ten times it, in wall time.

Run with `uv run python -m tests.bench.pages`.
"""

import statistics
import time

from playwright.sync_api import sync_playwright

import mixture_of_bandits as mob
from tests.bench.timing import SEED, seconds
from tests.browser.tabs import Tab
from tests.chromium import launch_chromium
from tests.servers import Server

# Runs `act` in the page, and gives the seconds until a drawn frame satisfies `done`.
STOPWATCH = """async () => {{
  const $ = (selector) => document.querySelector(selector), started = performance.now();
  {act};
  do await new Promise(requestAnimationFrame); while (!({done}));
  return (performance.now() - started) / 1000;
}}"""
FRAME_RATE = """async (seconds) => {
  let frames = 0;
  const end = performance.now() + seconds * 1000;
  for (; performance.now() < end; frames++) await new Promise(requestAnimationFrame);
  return frames / seconds;
}"""


def stopwatch(page, act, done):
    return page.evaluate(STOPWATCH.format(act=act, done=done))


def game_page(page, url):
    for model in ("q_learning", "dqn", "mob_scout", "mob_knight", "mob"):
        page.goto(f"{url}?seed={SEED}&model={model}")
        tab = Tab(page).ready()
        wait = stopwatch(page, "$('[data-command=train]').click()", "$('#episode').textContent == 20")
        print(f"Train 20 episodes, {model}: {wait:.2f} s")
    tab.press("Turbo", "Start")
    first, started = tab.number("episode"), time.perf_counter()
    page.wait_for_timeout(5000)
    episodes, elapsed = tab.number("episode") - first, time.perf_counter() - started
    tab.press("Pause", "Turbo")
    headless = min(seconds(lambda: mob.train("mob", episodes, seed=SEED)) for _ in range(2))
    print(f"Turbo: {episodes / elapsed:,.0f} episodes/s, {headless / elapsed:.0%} of the headless rate")

    page.get_by_label("Speed").fill("60")
    tab.press("Start")
    tools, heaps, rates = page.context.new_cdp_session(page), [], []
    for _ in range(6):
        rates.append(page.evaluate(FRAME_RATE, 20))
        tools.send("HeapProfiler.collectGarbage")
        heaps.append(f"{tools.send('Runtime.getHeapUsage')['usedSize'] / 1e6:.1f}")
    print(f"At 60 ticks/s: {min(rates):.1f} frames/s at worst; heap every 20 s: {', '.join(heaps)} MB")


def playground(page, url):
    page.goto(f"{url}?seed={SEED}")
    tab = Tab(page).ready()
    tab.train()
    tab.open_tab("Tune")
    bars = "[...document.querySelectorAll('#bars .move i')].map((bar) => bar.style.height).join()"
    knob = "$('[data-testid=setting-gamma]')"
    turn = f"{knob}.dispatchEvent(new Event('input', {{bubbles: true}}))"
    waits = []
    for gamma in (0.1, 0.8, 0.3, 0.9, 0.2, 0.7, 0.4):
        page.wait_for_timeout(300)
        waits.append(stopwatch(page, f"const before = {bars}; {knob}.value = {gamma}; {turn}", f"{bars} != before"))
    print(f"From γ to the bars: {statistics.median(waits):.3f} s median, {max(waits):.3f} s at worst")

    page.goto(f"{url}?seed={SEED}&versus=mob_knight&speed=60")
    tab.ready().press("Start")
    print(f"A race at 60 ticks/s: {page.evaluate(FRAME_RATE, 10):.1f} frames/s")


def lab_pages(page, url):
    for seeds in (12, 120):
        page.goto(f"{url}arena?players=mob,mob_knight,mob_global&seeds=1&first_seed={SEED}")
        page.get_by_text("Finished").wait_for()
        act = f"$('[name=seeds]').value = {seeds}; $('#setup').requestSubmit()"
        print(
            f"""Arena page, {seeds} seeds: {stopwatch(page, act, "$('#state').textContent.startsWith('Fin')"):.2f} s"""
        )
    for runs in (2000, 20_000):
        page.goto(f"{url}bandits?runs={runs}&seed={SEED}")
        page.locator("#table table").wait_for()
        act = "$('#epsilon').stepUp(); $('#epsilon').dispatchEvent(new Event('input', {bubbles: true}))"
        waits = [stopwatch(page, act, "!$('.outdated')") for _ in range(7)]
        print(f"Bandit slider, {runs:,} runs: {statistics.median(waits):.3f} s median, {max(waits):.3f} s at worst")


def until_shown(page, url, text):
    return seconds(lambda: (page.goto(url), page.get_by_text(text).first.wait_for(timeout=120_000)))


def sweeps(page, url):
    for seeds in (12, 120):
        query = f"players=mob&worlds=auto&sweep=gamma=0,0.3,0.6,0.9,1&seeds={seeds}&first_seed={SEED}"
        print(f"A sweep of γ, {seeds} seeds: {until_shown(page, f'{url}arena?{query}', 'Finished'):.2f} s")
    loading = seconds(lambda: page.goto(f"{url}bandits?preset=study&seed={SEED}"))
    wait = stopwatch(page, "", "$('#table table') && !$('.outdated')")
    print(f"The parameter study: {loading + wait:.2f} s")


def challenges(page, url):
    for name, label in (("mob", "Baseline"), ("mob_scout", "Scout")):
        print(f"Beat {label}, to the board: {until_shown(page, f'{url}beat?rival={name}', 'Your turn'):.2f} s")
        page.goto(f"{url}stump?rival={name}")
        tab, row = Tab(page), SEED % 30
        tab.press("Clear")
        tab.drag((row, 0), (row, 29))
        wait = stopwatch(page, "$('#test').click()", "$('#verdict').textContent.includes('Regret')")
        print(f"Stump {label}: {wait:.2f} s")


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        for measure in (challenges, sweeps, lab_pages, playground, game_page):
            measure(page, server.compiled().url)
    print(f"\nSeed {SEED}.")
