"""Every feature through every interface, at the usual size and ten times it, in wall time.

Run with `uv run python -m tests.bench.interfaces`.
"""

import os
import secrets
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import mixture_of_bandits as mob
from mixture_of_bandits.formats.tables import write_table
from tests.browser.tabs import Tab
from tests.chromium import launch_chromium
from tests.servers import Server, playing

SEED = secrets.randbelow(10**6)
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


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(line):
    """Seconds and peak megabytes of a whole process."""
    started = time.perf_counter()
    report = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read(), file=__import__('sys').stderr))"
    )
    script = f"{report}; from mixture_of_bandits.cli import main; main()"
    status = subprocess.run(
        [sys.executable, "-c", script, *line.split()], capture_output=True, text=True, check=True
    ).stderr
    return f"{time.perf_counter() - started:.2f} s, {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


def python_and_command_line(folder):
    features = [
        ("Train Baseline", 20, lambda n: mob.train("mob", n, seed=SEED), f"run --seed {SEED} --episodes"),
        (
            "Train Scout",
            20,
            lambda n: mob.train("mob_scout", n, seed=SEED),
            f"run --model mob_scout --seed {SEED} --episodes",
        ),
        ("Train, trace and save", 20, None, f"run --trace {folder}/trace --save {folder}/save --episodes"),
        ("Arena, seeds", 12, lambda n: mob.run_arena(seeds=n, first_seed=SEED), f"arena --first-seed {SEED} --seeds"),
        ("Bandits, runs", 2000, lambda n: mob.compare_bandits(runs=n, seed=SEED), f"bandits --seed {SEED} --runs"),
        ("Slots, plays", 100_000, lambda n: mob.play_slots(plays=n, seed=SEED), f"slots --seed {SEED} --plays"),
    ]
    for name, size, call, line in features:
        if call:
            call(1)
        for count in (size, 10 * size):
            yield f"{name}: {count:,}", call and f"{seconds(lambda: call(count)):.3f} s", command(f"{line} {count}")  # noqa: B023
    yield "Help", None, command("--help")


def launch(folder):
    for name in ("First launch", "Later launch"):
        started = time.perf_counter()
        with Server(env={**os.environ, "NUMBA_CACHE_DIR": str(folder)}) as server:
            server.http.get("").raise_for_status()
            page = time.perf_counter() - started
            with playing(server.url) as player:
                board = time.perf_counter() - started
                player.do("step")
                move = time.perf_counter() - started
                player.train()
                trained = time.perf_counter() - started
            server.compiled()
            everything = time.perf_counter() - started
            server.process.send_signal(signal.SIGINT)
            stop = seconds(server.process.wait)
        print(f"{name}: page {page:.1f} s, board {board:.1f} s, first move {move:.1f} s, Train 20 {trained:.1f} s")
        print(f"  every kernel {everything:.1f} s; Ctrl-C {stop:.1f} s")


def stopwatch(page, act, done):
    return page.evaluate(STOPWATCH.format(act=act, done=done))


def game_page(page, url):
    for model in ("mob_scout", "mob_knight", "mob"):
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        launch(Path(scratch))
        with Server() as server, sync_playwright() as playwright:
            page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
            lab_pages(page, server.compiled().url)
            playground(page, server.url)
            game_page(page, server.url)
        write_table(("work", "Python", "command line"), python_and_command_line(scratch), sys.stdout)
    print(f"\nSeed {SEED}.")
