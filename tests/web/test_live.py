"""The websocket, against a real server."""

import base64
import csv
import json
from contextlib import ExitStack
from itertools import pairwise

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

from mixture_of_bandits import Game
from mixture_of_bandits.agents.models import MODELS
from tests.servers import Player, Server, eventually, open_socket, playing


def frames_of(player, count):
    return [player.until("frame") for _ in range(count)]


@pytest.mark.parametrize("model", ["mob", "mob_scout"])
def test_one_seed_gives_the_same_episodes_at_any_speed_and_headless(server, model):
    with playing(server.url, f"model={model}&seed=77&speed=60") as player:
        player.do("step")
        player.do("start")
        frames_of(player, 110)
        player.do("pause")
        player.train()
        player.do("speed", ticks_per_second=None)
        player.do("start")
        player.until("frame", lambda frame: frame["episode"] >= 30)
        player.do("pause")
        rows = list(csv.reader(player.export("results").splitlines()))[1:31]
    assert rows == [list(map(str, result)) for result in Game(model, seed=77).run(30)]


@pytest.mark.parametrize("model", MODELS)
def test_every_tick_has_a_frame_whose_terms_add_up_and_whose_banned_values_are_zero(server, model):
    with playing(server.url, f"model={model}&seed=5&speed=60&gate=on&world=cluster") as player:
        eventually(lambda: player.train()["gate"]["fitted"])
        player.do("start")
        frames = [player.until("frame", lambda frame: frame["gate"]["fired"]), *frames_of(player, 60)]
    assert all(new["tick"] == (1 if old["over"] else old["tick"] + 1) for old, new in pairwise(frames))
    for frame in frames:
        decision, gate = frame["decision"], frame["gate"]
        features = np.frombuffer(base64.b64decode(decision["features"]), "<i2").reshape(len(decision["weights"]), -1)
        for action, (value, total) in enumerate(
            zip(decision["values"], decision["weights"] @ features / 1000, strict=True)
        ):
            banned = gate["fired"] and 24 <= action < 32
            assert value is None or value == pytest.approx(0 if banned else total, abs=0.03)
        assert gate["p"] == pytest.approx(1 / (1 + np.exp(-np.dot(gate["weights"], gate["inputs"]))), abs=0.005)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("start", "JSON"),
        (b"\xff\x00", "JSON"),
        ("[" * 50_000, "JSON"),
        ('{"type": "dance"}', "dance"),
        ('{"type": "speed", "ticks_per_second": NaN}', "finite"),
        ('{"type": "speed", "ticks_per_second": 61}', "60"),
        ('{"type": "model", "model": "rook"}', "mob_knight"),
        ('{"type": "paint", "stroke": 0, "brush": "gold", "cells": [0, 900]}', "cells.1"),
        ('{"type": "round_move", "action": 0}', "No round"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_message_names_its_cause_and_the_game_goes_on_unchanged(server, message, cause):
    with playing(server.url) as player:
        before = player.do("step")
        player.socket.send(message)
        assert cause in player.until("error")["message"]
        assert player.do("pause") | {"seq": 0, "applied": 0} == before | {"seq": 0, "applied": 0}


def test_a_page_that_stops_acknowledging_gets_no_backlog_and_its_game_goes_on(server):
    with playing(server.url, "seed=0&speed=60") as player:
        player.send("start")
        frames = []
        while (message := player.receive(acknowledge=False))["type"] != "save":  # It comes when the episode ends.
            frames += [message] * (message["type"] == "frame")
        assert len(frames) == 32
        player.send("ack", seq=frames[-1]["seq"])
        newest = player.until("frame")
        assert (newest["episode"], newest["tick"]) > (0, 99)


def test_ticks_wait_while_the_pointer_is_down(server):
    with playing(server.url, "speed=60") as player:
        player.do("start")
        tick = player.do("hold", on=True)["tick"]
        with pytest.raises(TimeoutError):
            player.receive(timeout=0.3)
        assert player.do("hold", on=False)["tick"] == tick
        assert player.until("frame")["tick"] == tick + 1


def test_nothing_that_gives_the_board_away_is_sent_during_a_round(server):
    with playing(server.url, "world=cluster&seed=1") as player:
        player.do("generate", world="spiral")
        player.do("generate", world="cluster")  # Its save falls due during the round.
        player.send("round_start")
        player.until("round")
        player.send("export", what="board")
        player.send("step")
        assert [player.receive()["type"] for _ in range(2)] == ["error", "error"]
        with pytest.raises(TimeoutError):
            player.receive(timeout=1.3)
        player.send("round_leave")
        assert player.until("save")["save"]["painting"]


def test_messages_up_to_the_limit_are_read_and_larger_ones_close_the_socket(server):
    with playing(server.url) as player:
        player.socket.send('{"type": "step"}'.ljust(512 * 1024))
        assert player.until("frame")["tick"] == 1
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            player.socket.send(" " * 513 * 1024)
            player.until("frame")


def test_commands_up_to_the_limit_are_obeyed_and_a_flood_is_refused(server):
    acknowledgement = json.dumps({"type": "ack", "seq": 0})
    with playing(server.url) as player:
        for _ in range(490):
            player.socket.send(acknowledgement)
        assert player.do("step")["tick"] == 1
        assert "error" not in player.latest
        for _ in range(5000):
            player.socket.send(acknowledgement)
        assert "500 a second" in player.until("error")["message"]


def test_game_257_is_told_that_the_server_is_full_until_a_tab_closes(own_server):
    with ExitStack() as tabs:
        players = [tabs.enter_context(playing(own_server.url)) for _ in range(256)]
        with open_socket(own_server.url) as socket:
            assert Player(socket).receive()["code"] == "full"
        players[0].socket.close()
        eventually(lambda: own_server.health()["games"] == 255)
        assert tabs.enter_context(playing(own_server.url)).do("step")["tick"] == 1


def test_the_game_limit_is_an_option(server):
    with Server("--max-games", "1") as small, playing(small.url), open_socket(small.url) as second:
        assert "full" in Player(second).receive()["message"]
