"""Pages, guards and jobs, against a real server."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from mixture_of_bandits import InputError, compare_bandits, format_board, run_arena
from mixture_of_bandits.formats.board_link import pack_board
from mixture_of_bandits.web.guard import content_policy
from tests.boards import board_with
from tests.servers import open_socket

LONG_ARENA = {"players": ["mob"], "worlds": ["cluster"], "seeds": 3000}
JSON = {"content-type": "application/json"}


def last_report(response):
    return json.loads(response.raise_for_status().text.splitlines()[-1])


@pytest.mark.parametrize("path", ["", "arena", "bandits", "arena/"])
def test_pages_come_with_a_strict_content_security_policy(server, path):
    response = server.http.get(path, follow_redirects=True)
    assert "<title>" in response.text
    assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


def test_framing_sites_are_reduced_to_their_origins():
    assert content_policy([]).endswith("frame-ancestors 'none'")
    policy = content_policy(["https://Course.Example:8443/unit/1?a=b;c", "*.school.example"])
    assert policy.endswith("frame-ancestors https://course.example:8443 *.school.example")


@pytest.mark.parametrize("site", ["*", "", "a.example; img-src *", "a.example b.example", "ftp://a.example"])
def test_what_is_no_site_cannot_frame(site):
    with pytest.raises(InputError, match="one site"):
        content_policy([site])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"seeds": None}, "The value of “seeds” must be a whole number."),
        ({"first_seed": 1.5}, "The value of “first seed” must be a whole number."),
        ({"players": "mob"}, "The value of “players” must be a list."),
        ({"players": [1]}, "The value of “players” must be text."),
        ({"players": ["mob"] * 101}, "The value of “players” must have at most 100 items, not 101."),
        ({"sedes": 1}, "The value of “sedes” is not expected here."),
    ],
)
def test_a_field_of_the_wrong_kind_gets_a_plain_sentence(server, body, message):
    assert server.http.post("api/arena", json=LONG_ARENA | body).json() == {"error": message}


@pytest.mark.parametrize("host", ["localhost:5175", "192.168.1.20:80", "[::1]:5175", "Class.Example"])
def test_localhost_ip_literals_and_allowed_names_are_served(server, host):
    assert server.http.get("", headers={"host": host, "origin": f"https://{host}"}).status_code == 200


def test_other_names_are_refused_except_for_the_health_check(server):
    refused = server.http.get("", headers={"host": "localhost.other.example"})
    assert (refused.status_code, "--allow-host" in refused.text) == (403, True)
    assert server.http.get("healthz", headers={"host": "other.example"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_other_sites_can_neither_play_nor_start_jobs(server, origin):
    assert server.http.post("api/bandits", json={}, headers={"origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), open_socket(server.url, origin=origin):
        pass


def test_bodies_up_to_the_limit_are_read_and_larger_ones_refused(server):
    board = board_with(gold=[(1, 1)])
    content = format_board(board).ljust(512 * 1024).encode()
    assert server.http.post("api/read-file", content=content).json()["board"] == pack_board(board)
    assert server.http.post("api/read-file", content=content * 2).status_code == 413
    assert server.http.post("api/read-file", content=iter([content] * 2)).status_code == 413


def test_jobs_give_the_same_numbers_as_python(server):
    board = board_with(gold=[(1, 1)])
    request = {"players": ["mob", "greedy"], "worlds": ["spiral"], "painting": pack_board(board), "seeds": 3}
    rows = run_arena(["mob", "greedy"], ["spiral"], boards={"painting": board}, seeds=3)
    assert last_report(server.http.post("api/arena", json=request))["rows"] == [row._asdict() for row in rows]
    policies = last_report(server.http.post("api/bandits", json={"runs": 50}))["policies"]
    assert [policy["regret"] for policy in policies] == [row.regret for row in compare_bandits(runs=50)]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("arena", '{"players": ["oracle"], "worlds": ["cluster"]}', "Unknown player"),
        ("arena", '{"players": ["mob"], "worlds": ["cluster"], "seeds": 0}', "seeds"),
        ("arena", '{"players": ["mob"], "worlds": ["cluster"], "test": 999999}', "too large"),
        ("arena", '{"players": [], "worlds": []}', "at least one"),
        ("bandits", '{"arms": 1}', "arms"),
        ("bandits", '{"epsilon": 2}', "0 to 1"),
        ("bandits", '{"epsilon": NaN}', "from 0 to 1, not nan"),
        ("bandits", '{"runs": 1e400}', "runs"),
        ("bandits", '{"family": "bernoulli", "policies": ["gittins"]}', "Gaussian"),
        ("bandits", '{"family": "\\ud800"}', "family"),
        ("bandits", '{"runs": 99999999}', "too large"),
        ("bandits", "[" * 100_000, "body"),
        ("bandits", "{", "JSON"),
        ("slots", '{"rates": "0.5, 1.5", "seed": 0}', "1.5"),
        ("slots", '{"rates": "0.5, 0.6", "seed": 0, "action": "pull", "machine": 2}', "machine"),
        ("posterior", '{"wins": -1, "losses": 0}', "Wins must be a whole number"),
        ("read-file", '{"format": 7}', "newer release"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_request_gets_a_clear_message(server, path, body, cause):
    response = server.http.post(f"api/{path}", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert cause in response.json()["error"]
