"""Edit, save, see."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.agents.students import CLONE, LEARNER, write
from tests.servers import Server, eventually, playing

STUCK = "import time\ndef act(observation):\n    time.sleep(1000 * (observation.tick == 3))\n    return 10"


@pytest.fixture
def serve(server, tmp_path):
    """Serves a folder that holds mine.py."""
    servers = []

    def start(code, *flags):
        servers.append(Server("--agent", write(tmp_path, mine=code), *flags).start())
        return servers[-1].compiled()

    yield start
    for running in servers:
        family = psutil.Process(running.process.pid).children()
        running.kill()
        assert not psutil.wait_procs(family, 20, lambda _: None)[1] or all(one.status() == "zombie" for one in family)


def test_a_saved_file_reloads_a_mistake_pauses_and_the_next_good_save_carries_on(visit, serve, tmp_path):
    tab = visit("?seed=1&speed=60", url=serve(LEARNER).url)
    tab.press("cluster")
    tab.train()
    before = tab.saved()
    assert (before["settings"]["model"], before["settings"]["alpha"]) == ("mine", 0.02)
    tab.press("Start")
    write(tmp_path, mine=LEARNER.replace("return values", "return <b>"))
    expect(tab.alert).to_contain_text("mine.py, line 16: SyntaxError")
    assert tab.ready().saved()["state"]["attributes"]["weights"]
    write(tmp_path, mine=LEARNER.replace("return values", "return valeus"))
    expect(tab.alert).to_contain_text("mine.py, line 16: NameError")
    write(tmp_path, mine=LEARNER)
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.alert).to_have_count(0)
    tab.press("Pause")
    tab.page.reload()
    after = tab.ready().saved()
    assert (after["painting"], after["episodes"] >= 20) == (before["painting"], True)
    assert after["weights"] == pytest.approx(before["weights"], abs=0.5)
    assert after["weights"]["path_gold"] > 0.3


def test_a_stuck_agent_delays_neither_pause_nor_another_tab_nor_its_own_repair(serve, tmp_path):
    served = serve(STUCK, "--timeout", "500", "--max-agents", "1")
    with playing(served.url, "speed=60") as stuck, playing(served.url, "model=mob") as other:
        stuck.do("start")
        stuck.until("frame", lambda frame: frame["tick"] == 3)
        assert other.train()["episode"] == 20
        stuck.send("pause")
        assert stuck.until("frame", lambda frame: not frame["running"])["tick"] == 3

        other.do("model", model="mine")
        other.send("step")
        assert "limit of 1 running agents" in other.until("error")["message"]
        other.do("model", model="mob")
        write(tmp_path, mine=CLONE)
        stuck.until("notice", lambda notice: "Reloaded" in notice["message"])
        assert stuck.train()["episode"] == 20
    eventually(lambda: not psutil.Process(served.process.pid).children())


def test_a_page_can_name_the_served_files_and_no_other(visit, serve, tmp_path, tmp_path_factory):
    secret = (
        write(tmp_path_factory.mktemp("elsewhere"), secret=f"open({str(tmp_path / 'ran')!r}, 'w')\n{CLONE}")
        / "secret.py"
    )
    served = serve(CLONE)
    with playing(served.url, f"model={secret}") as player:
        assert "Unknown model" in player.latest["error"]["message"]
        player.send("model", model=str(secret))
        assert "Unknown model" in player.until("error")["message"]
    for path, body in (
        ("arena", {"players": [str(secret)], "worlds": ["auto"]}),
        ("bandits", {"policies": [str(secret)]}),
    ):
        assert served.http.post(f"api/{path}", json=body).status_code == 422
    assert not (tmp_path / "ran").exists()

    tab = visit("arena?players=greedy,mine&seeds=2&test=2", url=served.url)
    expect(tab.page.locator("#state")).to_contain_text("Finished")
    expect(tab.page.get_by_role("checkbox", name="mine", exact=True)).to_be_checked()
    expect(tab.page.locator("body")).to_contain_text("no clear difference")
