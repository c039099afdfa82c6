"""The queue of jobs and the threads under it."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from mixture_of_bandits import InputError
from mixture_of_bandits.web.api import jobs as module
from mixture_of_bandits.web.api.jobs import Job, Jobs, Stage
from mixture_of_bandits.web.spare import Punctuality, SpareThreads
from tests.servers import eventually, playing

LONG_ARENA = {"players": ["mob"], "worlds": ["cluster"], "seeds": 3000}


class Report(BaseModel):
    done: bool


def report(done):
    return Report(done=done)


@pytest.fixture
def threads(monkeypatch):
    monkeypatch.setattr("mixture_of_bandits.web.spare.usable_cores", lambda: 2)
    return SpareThreads(Punctuality())


class Desk:
    """Jobs whose stages only note that they ran. They pile up behind a first job until `finish`."""

    def __init__(self, threads):
        self.jobs, self.ran, self._open = Jobs(threads), [], threading.Event()

    def _steps(self, note):
        self._open.wait(30)
        if isinstance(note, Exception):
            raise note
        self.ran.append(note)
        yield

    def tab(self, key, *stages):
        return self.jobs.followed(Job(key, [Stage(cost, self._steps(note)) for cost, note in stages], report))

    async def finish(self, *jobs):
        self._open.set()
        return [json.loads(await job.ended) for job in jobs]


def on_a_desk(test):
    """Runs a test with small limits, on a thread of its own, since Playwright may hold this one's event loop."""

    def run(threads, monkeypatch):
        monkeypatch.setattr(module, "CACHED_CHARACTERS", 2 * len('{"done":true}\n'))
        monkeypatch.setattr(module, "MAX_JOBS", 3)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(asyncio.run, asyncio.wait_for(test(Desk(threads)), 30)).result()

    return run


@on_a_desk
async def test_short_stages_go_first_and_equal_ones_in_order_of_arrival(desk):
    with (
        desk.tab("a", (0, "first")),
        desk.tab("b", (0.01, "b sketch"), (9, "b")) as b,
        desk.tab("c", (0.01, "c sketch"), (9, "c")) as c,
        desk.tab("d", (1, "slider")) as d,
    ):
        assert (b.place, c.place, d.place) == (1, 2, 3)
        assert json.loads(await anext(d.updates())) == {"done": False, "place": 3}
        await desk.finish(b, c, d)
    assert desk.ran == ["first", "b sketch", "c sketch", "slider", "b", "c"]


@on_a_desk
async def test_a_job_is_shared_and_lasts_as_long_as_any_of_its_tabs(desk):
    with desk.tab("a", (0, "first")), ExitStack() as stays:
        with desk.tab("b", (1, "shared")), desk.tab("c", (0.5, "abandoned")):
            job = stays.enter_context(desk.tab("b", (1, "again")))
        assert await desk.finish(job) == [{"done": True}]
    assert (desk.ran, len(desk.jobs)) == (["first", "shared"], 0)
    assert json.loads(desk.jobs.start("b", [], report).body) == {"done": True}


@on_a_desk
async def test_the_cache_forgets_its_oldest_and_the_queue_has_an_end(desk):
    with desk.tab("a", (0, "a")) as a, desk.tab("b", (1, "b")) as b, desk.tab("c", (2, "c")) as c:
        desk.jobs.start("c", [Stage(2, iter(()))], report)
        with pytest.raises(HTTPException, match="busy"):
            desk.jobs.start("d", [Stage(1, iter(()))], report)
        await desk.finish(a, b, c)
    assert [bool(desk.jobs.start(key, [Stage(0, iter(()))], report).body) for key in "abc"] == [False, True, True]


@on_a_desk
async def test_a_failure_is_told_to_its_tab_and_neither_kept_nor_passed_on(desk):
    with desk.tab("a", (0, InputError("No."))) as a, desk.tab("b", (1, KeyError())) as b, desk.tab("c", (2, "c")) as c:
        refusal, fault, result = await desk.finish(a, b, c)
    assert (refusal["error"], "its log" in fault["error"], result) == ("No.", True, {"done": True})
    assert not desk.jobs.start("a", [Stage(0, iter(()))], report).body


def test_a_crowd_of_games_and_a_job_take_turns(threads):
    order, gates = [], [threading.Event(), threading.Event()]
    blockers = [threads.submit(gate.wait, lane) for gate, lane in zip(gates, "ab", strict=True)]
    eventually(lambda: all(blocker.running() for blocker in blockers))
    turns = [threads.submit(lambda name=name: order.append(name)) for name in ("one", "gone", "two", "three")]
    threads.submit(lambda: order.append("job"), lane="jobs")
    turns[1].cancel()
    gates[0].set()
    turns[-1].result()
    gates[1].set()
    assert order == ["one", "job", "two", "three"]


def test_a_lane_that_is_stuck_holds_up_no_other(threads):
    compiled = threading.Event()
    stuck = [threads.submit(compiled.wait, lane="jobs") for _ in range(3)]
    assert threads.submit(lambda: "played").result(30) == "played"
    compiled.set()
    assert all(turn.result(30) for turn in stuck)


def test_long_jobs_all_show_something_stall_nothing_and_end_with_their_tabs(server):
    with ExitStack() as tabs:
        requests = [LONG_ARENA | {"first_seed": seed} for seed in (0, 0, 1, 2, 3, 4)]
        streams = [tabs.enter_context(server.http.stream("POST", "api/arena", json=body)) for body in requests]
        lines = [stream.raise_for_status().iter_lines() for stream in streams]
        for updates in lines:
            assert next(update for update in map(json.loads, updates) if update.get("rows"))["headline"]
        assert json.loads(server.http.post("api/bandits", json={"runs": 51}).text.splitlines()[-1])["done"]
        with playing(server.url) as player:
            assert player.train()["episode"] == 20
        assert server.health()["jobs"] == 5
    eventually(lambda: server.health()["jobs"] == 0, seconds=10)


def test_a_long_comparison_is_sketched_from_a_few_runs_first(server):
    with server.http.stream("POST", "api/bandits", json={"runs": 100_000}) as stream:
        sketch = next(update for update in map(json.loads, stream.iter_lines()) if update.get("policies"))
    assert (sketch["done"], sketch["verdict"], 1 < sketch["runs"] < 1000) == (False, "", True)
