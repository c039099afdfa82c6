"""Who sits in a session's seats: one player, or two in a race on the same seed and rules."""

from collections.abc import Mapping, Sequence

from ...agents.players import Player, Roster, player_named
from ...errors import InputError
from ...formats.save import game_of
from ...formats.save_schema import Save, SavedSettings
from ...play.game import Game
from ...settings import text_of


def new_games(players: Sequence[Player], seed: int, rules: Mapping[str, object]) -> list[Game]:
    games = [Game(player, seed=seed) for player in players]
    for game in games:
        game.tune(**rules)
    return games


def successor(before: Player, named: Player, gate_choice: str | None) -> Player:
    """`named`, with the user's choices carried over where they apply to it."""
    return before._replace(gate=gate_choice).carried_to(named.model).tuned(named.options)


def first_rival(game: Game, roster: Roster) -> Player:
    """The same player with its gate the other way or, if it has none, the simplest that is worth beating."""
    if game.gate_mode:
        return game.player.gated("off" if game.gate else "on")
    return player_named("mob" if game.model.name == "greedy" else "greedy", roster)


def difference(game: Game, other: Game) -> str:
    """What sets a player apart from the other in its race, beside its model."""
    same_model = game.model is other.model
    usual = other.player if same_model else Player(game.model)
    remarks = [f"gate {game.gate_mode}"] * (game.gate_mode != (usual.gate or game.model.gate))
    for name, value in game.player.settings.items():
        if value != usual.settings[name]:
            remark = f"{game.model.settings[name].symbol or name} {text_of(value) or 'none'}"
            remarks.append("every feature" if name == "without" and not value else remark)
    return ", ".join(remarks)


def games_of(save: Save, roster: Roster) -> list[Game]:
    games = [game_of(each, roster=roster) for each in (save, save.rival) if each]
    first, last = games[0], games[-1]
    if (first.seed, first.rules) != (last.seed, last.rules) or abs(first.episodes - last.episodes) > 1:
        raise InputError("The save's two diggers are not in one race: their seeds, rules or episodes differ.")
    last.frozen = first.frozen
    return games


def _within(save: Save, game: Game, *rivals: Game) -> Save:
    """Without the settings that its agent's file no longer has."""
    settings = {name: value for name, value in save.settings if name in {**SavedSettings.model_fields, **game.settings}}
    rival = save.rival and _within(save.rival, *rivals)
    return save.model_copy(update={"settings": SavedSettings(**settings), "rival": rival})


def resumed(current: Sequence[Game], save: Save, roster: Roster) -> list[Game] | None:
    """The save's learning under the current settings, or None if it is of another run."""
    saved_runs = [(each.settings.model, each.seed) for each in (save, save.rival) if each]
    if saved_runs != [(game.model.name, game.seed) for game in current]:
        return None
    games = games_of(_within(save, *current), roster)
    if games[0].rules != current[0].rules:
        return None
    for game, settled in zip(games, current, strict=True):
        game.tune(**settled.settings)
        game.gate, game.frozen = settled.player.gate, settled.frozen
    return games
