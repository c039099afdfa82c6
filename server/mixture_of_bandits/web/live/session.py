"""One tab's painting and seats, and what each command does to them. Timing and the socket belong to `connection`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, get_args

from ...agents.guests.state import learned_containers
from ...agents.interface import AgentError
from ...agents.players import Player, Roster, player_named
from ...errors import InputError
from ...formats.save import save_of
from ...formats.save_schema import Save
from ...play.game import Game
from ...settings import RULES, read_settings
from . import commands as command
from . import lineup, notices, seats
from .address import ROSTER, Address
from .downloads import download
from .easel import Easel
from .learning import Chart
from .messages import File, Highlight, Notice, Replaced, Round
from .past import highlight_of, shown_by
from .rounds import HumanRound, begin_round
from .seats import Seat
from .transport import Transport

# What the page has yet to be told. A save goes at once after a change that a reload must not undo.
Changed = Literal["frame", "settings", "curve", "save", "save at once"]
EVERYTHING: tuple[Changed, ...] = get_args(Changed)


class Session:
    def __init__(self, address: Address, roster: Roster = ROSTER) -> None:
        players = [player for player in (address.player, address.rival) if player]
        games = [
            Game(player, world=address.world, board=address.board, seed=address.seed, frozen=address.frozen)
            for player in players
        ]
        for game in games:
            game.tune(**address.rules)
        self.roster, self.seats, self.easel = roster, [*map(Seat, games)], Easel(games[0].world, games[0].board)
        self.transport, self.gate_choices = Transport(address.speed), dict(enumerate(player.gate for player in players))
        self.departure: str | None = None  # why the address may not replay this run
        self.replaced: list[Replaced] = []  # for the page to keep
        self.round: HumanRound | None = None
        self.chart: Chart = "regret"
        self.games_begun = self.applied = 0
        self.changed: set[Changed] = {"frame", "settings", "curve"}

    @property
    def game(self) -> Game:
        """The first seat's."""
        return self.seats[0].game

    @property
    def games(self) -> list[Game]:
        return [seat.game for seat in self.seats]

    @property
    def players(self) -> list[Player]:
        return [game.player for game in self.games]

    @property
    def address(self) -> Address:
        game, easel, speed = self.game, self.easel, self.transport.speed
        return Address(
            game.player, easel.world, game.seed, speed, game.frozen, easel.board, game.tuned_rules, *self.players[1:]
        )

    @property
    def _has_begun(self) -> bool:
        return any(game.ticks or game.episodes for game in self.games)

    def tick(self) -> None:
        self._note(seats.tick(self.seats))

    def sprint(self) -> Notice | None:
        """Play flat out for a few milliseconds."""
        training = self.transport.training
        self._note(seats.sprint(self.seats, training and training.last_episode))
        if not training or any(game.episodes < training.last_episode for game in self.games):
            return None
        for game in self.games:
            game.restart_episode()
        self.pause()
        self.transport.training = training
        played, learned = self.game.episodes - training.first_episode, self.game.episodes_trained
        return Notice(message=notices.trained(played, learned - training.trained_before))

    def pause(self) -> None:
        self.transport.running, self.transport.training = False, None
        self.changed |= {"frame", "save at once"}

    def handle(self, order: command.AnyCommand) -> Notice | File | Round | Highlight | None:
        """Carry a command out. InputError leaves the game as it was."""
        self.applied = self.applied if order.id is None else order.id
        for seat in self.seats:
            seat.highlights.forget_scene()
        if isinstance(order, command.SeatCommand) and order.seat >= len(self.seats):
            raise InputError("There is no second digger; press Compare first.")
        if not self.transport.running and order.type != "train":
            self.transport.training = None
        if isinstance(order, command.StartRound | command.RoundMove | command.EndRound):
            return self._play_round(order)
        if self.round:
            raise InputError("A round is under way; leave it to go back to the digger.")
        if isinstance(order, command.Export):
            return download(self.games, order)
        if isinstance(order, command.LookBack):
            return highlight_of(self.seats, order, self.games_begun)
        run = self.games_begun
        self.changed |= {"frame"}
        if isinstance(order, command.Simple) and order.type not in ("reset", "undo", "redo"):
            sentence = self._control(order.type)
        elif order.type == "chart":
            self.chart, sentence = order.chart, None
        elif order.type == "hold":
            self.transport.held, sentence = order.on, None
        else:
            self.changed |= {"settings"}
            sentence = self.easel.handle(self.games, order) or self._set(order)
            self.changed |= {"save"}
        if run == self.games_begun:
            self.depart(order.type)
        return Notice(message=sentence) if sentence else None

    def depart(self, cause: str) -> None:
        """Note what happened to a run that has begun, if its address will not replay that."""
        if not self.departure and cause in notices.DEPARTURES and self._has_begun:
            self.departure = notices.DEPARTURES[cause]
            self.changed |= {"settings"}

    def _note(self, episode_ended: bool) -> None:
        self.changed |= {"frame", "curve", "save"} if episode_ended else {"frame"}

    def _control(self, name: str) -> str | None:
        match name:
            case "start":
                self.transport.running = True
            case "pause":
                self.pause()
            case "step":
                self.transport.running, self.transport.training = False, None
                self.tick()
            case "train":
                self.transport.train(min(self.games, key=lambda game: game.episodes))
            case "refit":
                return self._refit()
        return None

    def _set(self, order: command.AnyCommand) -> str | None:
        match order:
            case command.SetSpeed():
                self.transport.speed = order.ticks_per_second
            case command.Switch(type="gate"):
                game = self.games[order.seat]
                game.gate = order.on
                self.gate_choices[order.seat] = game.gate_mode
                self.changed |= {"curve"}
            case command.Switch(type="frozen"):
                for game in self.games:
                    game.frozen = order.on
                return notices.frozen(order.on)
            case command.Switch(type="compare"):
                return self._compare(order.on)
            case command.Tune():
                return self._tune(order.seat, order.settings)
            case command.Simple(type="reset"):
                return self._start_afresh("Reset", self.players)
            case command.SetModel():
                return self._change_model(order.seat, player_named(order.model, self.roster))
            case command.SetSeed():
                return self._start_afresh(f"Seed {order.seed}", self.players, seed=order.seed)
            case command.OpenSave(type="open_save"):
                return self._open(order.save)
            case command.OpenSave(type="resume"):
                return self._resume(order.save)
        return None

    def _change_model(self, seat: int, named: Player) -> str:
        players, gate_choice = self.players, named.gate or self.gate_choices.get(seat)
        players[seat] = lineup.successor(players[seat], named, gate_choice)
        sentence = self._start_afresh("New rival" if seat else "New model", players)
        self.gate_choices[seat] = gate_choice
        return sentence

    def _compare(self, on: bool) -> str | None:
        if on == (len(self.seats) > 1):
            return None
        self.gate_choices.pop(1, None)
        if on:
            return self._start_afresh("A race", [self.game.player, lineup.first_rival(self.game, self.roster)])
        self._give_up_place()
        del self.seats[1:]
        self.pause()
        self.changed.update(EVERYTHING)
        return "The first digger carries on alone."

    def _tune(self, seat: int, given: Mapping[str, object]) -> str | None:
        game, players = self.games[seat], self.players
        settings = read_settings(game.model.label, {**RULES, **game.model.settings}, given)
        rules = {name: settings.pop(name, value) for name, value in game.rules.items()}
        if rules != game.rules and self._has_begun:
            players[seat] = game.player.tuned(settings)
            return self._start_afresh("New rules", players, rules=rules)
        changes = {name: value for name, value in settings.items() if value != game.settings[name]}
        weights, learned = game.weights, learned_containers(game.progress().state) if game.episodes else set()
        before = save_of(*self.games) if learned else None
        game.tune(**changes)
        for each in self.games:
            each.tune(**rules)
        self.changed |= {"curve"}
        if learned and learned - learned_containers(game.progress().state):  # as when a network changes its size
            self.replaced.append(Replaced(applied=self.applied, save=before))
            self.pause()
            return notices.rebuilt(game, changes)
        return notices.tuned(game, changes, game.weights != weights) if changes else None

    def _give_up_place(self) -> bool:
        """Hand the games to the page to keep. Returns whether they had been trained."""
        save, trained = None, any(game.episodes for game in self.games)
        with suppress(AgentError):  # A broken agent must not block the way to another.
            save = save_of(*self.games) if trained else None
        self.replaced.append(Replaced(applied=self.applied, save=save))
        return trained

    def _take_up(self, games: Sequence[Game]) -> None:
        for game in games:
            game.choose_boards(self.easel.world, self.easel.board)
        self.seats, self.departure = [*map(Seat, games)], None
        self.games_begun += 1
        self.pause()
        self.changed.update(EVERYTHING)

    def _start_afresh(
        self, cause: str, players: list[Player], seed: int | None = None, rules: Mapping[str, object] | None = None
    ) -> str:
        games = lineup.new_games(players, self.game.seed if seed is None else seed, rules or self.game.rules)
        thawed, was_trained = self.game.frozen, self._give_up_place()  # Frozen with no weights, it could only wander.
        self._take_up(games)
        return notices.started_afresh(cause, was_trained, self.easel.board is not None, thawed)

    def _open(self, save: Save) -> str:
        games, easel = lineup.games_of(save, self.roster), self.easel
        game = games[0]
        self._give_up_place()
        replaces_painting = None not in (game.board, easel.board) and game.board != easel.board
        if game.board:
            easel.remember(self.games, game.world)
        easel.world, easel.board = game.world, game.board or easel.board
        self._take_up(games)
        self.departure = notices.DEPARTURES["open_save"]
        self.gate_choices |= {seat: each.gate_mode for seat, each in enumerate(games) if each.gate_mode}
        return notices.opened(game, replaces_painting)

    def _resume(self, save: Save) -> str | None:
        """Take the learning of this very run, and leave the settings that the address gave."""
        games = None
        try:
            games = lineup.resumed(self.games, save, self.roster)
        finally:
            if not games:  # The page's next autosave would overwrite it.
                self.replaced.append(Replaced(applied=self.applied, save=save.model_dump()))
        if not games:
            return None
        has_learned = [game.progress() for game in games] != [game.progress() for game in self.games]
        self._take_up(games)
        self.departure = notices.DEPARTURES["resume"] if has_learned else None
        return notices.resumed(games[0])

    def _refit(self) -> str:
        if self.game.frozen:
            return "Learning is frozen, so nothing was refitted."
        self.changed |= {"curve", "save"}
        before, has_fit = self.game.scene(), [game.refit() for game in self.games]
        return notices.refitted(self.game, before, has_fit[0])

    def _play_round(self, order: command.StartRound | command.RoundMove | command.EndRound) -> Round | None:
        if isinstance(order, command.StartRound):
            self.pause()
            game = self.games[order.seat]
            self.round = begin_round(game, shown_by(game, order.past), self.round, order)
        elif order.type == "round_leave":
            self.round = None
            self.changed |= {"frame"}
            return None
        elif self.round is None:
            raise InputError("No round is under way.")
        elif isinstance(order, command.RoundMove):
            self.round.move(order.action)
        else:
            self.round.give_up()
        return self.round.message()
