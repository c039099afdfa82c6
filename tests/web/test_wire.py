"""What a game costs on the network."""

from contextlib import closing

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

from mixture_of_bandits import Game
from mixture_of_bandits.formats.framing import frame_of
from mixture_of_bandits.formats.save import format_save
from mixture_of_bandits.web.compression import Negotiator
from mixture_of_bandits.web.live.messages import json_of
from mixture_of_bandits.web.spare import Punctuality
from tests.browser.proxies import BadNetwork
from tests.servers import playing


def test_frames_are_the_same_with_and_without_compression_and_far_smaller_with_it(server):
    frames, sizes = [], []
    for compression in ("deflate", None):
        with closing(BadNetwork(server.port)) as network, playing(network.url, compression=compression) as player:
            player.train()
            before = network.relayed
            frames.append([player.do("step") | {"seq": 0} for _ in range(150)])
            sizes.append((network.relayed - before) / 150)
    assert frames[0] == frames[1]
    assert sizes[0] < 1000 < 6000 < sizes[1]


@pytest.mark.parametrize("offer", [{}, {"server_no_context_takeover": True}, {"server_max_window_bits": 9}])
@pytest.mark.parametrize("late", [False, True])
def test_whatever_a_client_offers_and_however_late_the_games_run_it_reads_what_was_sent(offer, late):
    client, punctuality = ClientPerMessageDeflateFactory(**offer), Punctuality()
    answer, sender = Negotiator(punctuality).process_request_params(client.get_request_params(), [])
    receiver, game = client.process_response_params(answer, []), Game()
    for tick in range(120):
        punctuality.note_tick(due=0, now=late and tick > 30)
        text = format_save(game) if game.step() else json_of(frame_of(game.scene(), "mob"))
        for frame in (Frame(Opcode.TEXT, text.encode()), Frame(Opcode.PING, b"ping")):
            assert bytes(receiver.decode(sender.encode(frame)).data) == frame.data
        if tick % 3 == 0:
            sender.end_run()
