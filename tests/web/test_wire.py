"""What a game costs on the network."""

from contextlib import closing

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
