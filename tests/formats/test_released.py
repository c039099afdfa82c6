"""What users stored with an earlier release must always open. Never regenerate these fixtures."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from mixture_of_bandits import load_game, read_board
from mixture_of_bandits.agents.players import player_named
from mixture_of_bandits.formats.save import format_save
from mixture_of_bandits.web.live.address import Address, read_address
from tests.formats import pinned

FIXTURES = Path(__file__).parent.parent / "fixtures"


def holds(new, old):
    return all(holds(new[name], old[name]) for name in old) if isinstance(old, dict) else new == old


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-1-*.json")), ids=lambda path: path.stem)
def test_a_format_1_save_opens_whole(path):
    game = load_game(path)
    old, new = json.loads(path.read_text()), json.loads(format_save(game))
    assert holds(new, old | {"format": 2})
    assert (new["episodes_trained"], game.frozen, game.tuned_rules) == (old["episodes"], False, {})
    assert game.play(read_board(FIXTURES / "ring.txt")).gold_dug > 30


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-2-*.json")), ids=lambda path: path.stem)
def test_a_format_2_save_opens_whole(path):
    game = load_game(path)
    assert holds(json.loads(format_save(game)), json.loads(path.read_text()))
    assert game.play(read_board(FIXTURES / "ring.txt")).gold_dug > 30


def test_a_format_1_link_opens_whole():
    link = (FIXTURES / "format-1-link.txt").read_text().strip()
    expected = Address(player_named("mob_knight:on"), "painted", seed=42, board=read_board(FIXTURES / "ring.txt"))
    assert read_address(parse_qsl(urlsplit(link).query)) == (expected, [])


@pytest.mark.parametrize("run", pinned.RUNS, ids=lambda run: run.__name__)
@pytest.mark.parametrize("model", pinned.MODELS)
def test_a_seed_gives_the_run_that_it_always_gave(model, run):
    expected = json.loads((pinned.PINNED / f"{model}.json").read_text())[run.__name__]
    if run is pinned.arena_table:  # A mean that lies halfway may round either way in the clairvoyant's rows.
        expected = [pytest.approx(row, abs=1.1e-4) if row[0] == "clairvoyant" else row for row in expected]
    assert json.loads(json.dumps(run(model))) == expected
