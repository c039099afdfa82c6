"""One tab's painting and seats, and what each command does to them. Timing and the socket belong to `connection`."""

from collections.abc import Mapping
from contextlib import suppress
from enum import Flag, auto

from ...agents.players import Player, Roster, player_named
from ...errors import InputError
from ...formats.board_link import unpack_board
from ...formats.save import Save, game_of
from ...play.game import Game
from ...settings import RULES, read_settings
from ...world.worlds import fresh_board
from . import commands as command
from . import notices, seats
from .address import ROSTER, Address
from .downloads import download
from .easel import Easel
from .messages import File, Notice, Round
from .rounds import HumanRound, begin_round
from .seats import Seat
from .transport import Transport


class Changed(Flag):
    """What the page has yet to be told."""

    FRAME = auto()
    SETTINGS = auto()
    CURVE = auto()
    SAVE = auto()
    SAVE_AT_ONCE = auto()  # for a change that a reload must not undo
    EVERYTHING = FRAME | SETTINGS | CURVE | SAVE | SAVE_AT_ONCE


class Session:
    def __init__(self, address: Address, roster: Roster = ROSTER) -> None:
        game = Game(address.player, world=address.world, board=address.board, seed=address.seed, frozen=address.frozen)
        game.tune(**address.rules)
        self.roster, self.seats, self.easel = roster, [Seat(game)], Easel(game.world, game.board)
        self.transport, self.gate_choice = Transport(address.speed), address.player.gate
        self.round: HumanRound | None = None
        self.games_begun = self.applied = 0
        self.changed = Changed.FRAME | Changed.SETTINGS | Changed.CURVE

    @property
    def game(self) -> Game:
        """The first seat's."""
        return self.seats[0].game

    @property
    def games(self) -> list[Game]:
        return [seat.game for seat in self.seats]

    @property
    def address(self) -> Address:
        game, easel = self.game, self.easel
        return Address(
            game.player, easel.world, game.seed, self.transport.speed, game.frozen, easel.board, game.tuned_rules
        )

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
        self.changed |= Changed.FRAME | Changed.SAVE_AT_ONCE

    def handle(self, order: command.AnyCommand) -> Notice | File | Round | None:
        """Carry a command out. InputError leaves the game as it was."""
        self.applied = self.applied if order.id is None else order.id
        if not self.transport.running and order.type != "train":
            self.transport.training = None
        if isinstance(order, command.StartRound | command.RoundMove | command.EndRound):
            return self._play_round(order)
        if self.round:
            raise InputError("A round is under way; leave it to go back to the digger.")
        if isinstance(order, command.Export):
            return download(self.game, order.what)
        self.changed |= Changed.FRAME
        if isinstance(order, command.Simple) and order.type not in ("reset", "undo", "redo"):
            sentence = self._control(order.type)
        elif order.type == "hold":
            self.transport.held, sentence = order.on, None
        else:
            self.changed |= Changed.SETTINGS
            sentence = self._paint(order) or self._set(order)
            self.changed |= Changed.SAVE
        return Notice(message=sentence) if sentence else None

    def _note(self, episode_ended: bool) -> None:
        self.changed |= (Changed.FRAME | Changed.CURVE | Changed.SAVE) if episode_ended else Changed.FRAME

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
                self.transport.train(self.game)
            case "refit":
                return self._refit()
        return None

    def _paint(self, order: command.AnyCommand) -> str | None:
        easel, games = self.easel, self.games
        match order:
            case command.SetWorld():
                return easel.choose_world(games, order.world)
            case command.Paint():
                return easel.stroke(games, order)
            case command.Generate():
                description = "An empty board" if order.world == "empty" else f"A fresh {order.world} board"
                return easel.replace(games, fresh_board(order.world, self.game.seed, easel.board), description)
            case command.OpenBoard():
                return easel.replace(games, unpack_board(order.board), "That board")
            case command.RestoreUndo():
                easel.restore([unpack_board(packed) for packed in order.boards])
            case command.Simple(type="undo"):
                return easel.undo(games)
            case command.Simple(type="redo"):
                return easel.redo(games)
        return None

    def _set(self, order: command.AnyCommand) -> str | None:
        game = self.game
        match order:
            case command.SetSpeed():
                self.transport.speed = order.ticks_per_second
            case command.Switch(type="gate"):
                game.gate = order.on
                self.gate_choice = game.gate_mode
                self.changed |= Changed.CURVE
            case command.Switch(type="frozen"):
                for each in self.games:
                    each.frozen = order.on
                return notices.frozen(order.on)
            case command.Tune():
                return self._tune(order.settings)
            case command.Simple(type="reset"):
                return self._start_afresh("Reset", game.player, game.seed, game.rules)
            case command.SetModel():
                return self._start_afresh("New model", self._successor(order.model), game.seed, game.rules)
            case command.SetSeed():
                return self._start_afresh(f"Seed {order.seed}", game.player, order.seed, game.rules)
            case command.OpenSave(type="open_save"):
                return self._open(order.save)
            case command.OpenSave(type="resume"):
                return self._resume(order.save)
        return None

    def _successor(self, text: str) -> Player:
        """The player that `text` names, with the user's choices carried over where they apply to it."""
        named = player_named(text, self.roster)
        self.gate_choice = named.gate or self.gate_choice
        player = Player(named.model, self.gate_choice if named.model.gate else None)
        for name, value in self.game.player.tuned_settings.items():
            with suppress(InputError):
                player = player.tuned({name: value})
        return player.tuned(named.options)

    def _tune(self, given: Mapping[str, object]) -> str | None:
        game = self.game
        settings = read_settings(game.model.label, {**RULES, **game.model.settings}, given)
        rules = {name: settings.pop(name, value) for name, value in game.rules.items()}
        if rules != game.rules:
            return self._start_afresh("New rules", game.player.tuned(settings), game.seed, rules)
        game.tune(**settings)
        return None

    def _take_up(self, game: Game) -> None:
        game.choose_boards(self.easel.world, self.easel.board)
        self.seats = [Seat(game)]
        self.games_begun += 1
        self.pause()
        self.changed = Changed.EVERYTHING

    def _start_afresh(self, cause: str, player: Player, seed: int, rules: Mapping[str, object]) -> str:
        thawed, game = self.game.frozen, Game(player, seed=seed)  # Frozen with no weights, it could only wander.
        game.tune(**rules)
        self._take_up(game)
        return notices.started_afresh(cause, self.easel.board is not None, thawed)

    def _open(self, save: Save) -> str:
        game, easel = game_of(save, roster=self.roster), self.easel
        replaces_painting = None not in (game.board, easel.board) and game.board != easel.board
        if game.board:
            easel.remember(self.games, game.world)
        easel.world, easel.board = game.world, game.board or easel.board
        self._take_up(game)
        self.gate_choice = game.gate_mode or self.gate_choice
        return notices.opened(game, replaces_painting)

    def _resume(self, save: Save) -> str | None:
        """Take the learning of this very run, and leave the settings that the address gave."""
        current = self.game
        if (save.settings.model, save.seed) != (current.model.name, current.seed):
            return None
        game = game_of(save, roster=self.roster)
        if game.rules != current.rules:
            return None
        game.tune(**current.settings)
        game.gate, game.frozen = current.player.gate, current.frozen
        self._take_up(game)
        return notices.resumed(game)

    def _refit(self) -> str:
        if self.game.frozen:
            return "Learning is frozen, so nothing was refitted."
        self.changed |= Changed.CURVE | Changed.SAVE
        before, has_fit = self.game.scene(), [game.refit() for game in self.games]
        return notices.refitted(self.game, before, has_fit[0])

    def _play_round(self, order: command.StartRound | command.RoundMove | command.EndRound) -> Round | None:
        if isinstance(order, command.StartRound):
            self.pause()
            self.round = begin_round(self.game, self.round, order.new_board)
        elif order.type == "round_leave":
            self.round = None
            self.changed |= Changed.FRAME
            return None
        elif self.round is None:
            raise InputError("No round is under way.")
        elif isinstance(order, command.RoundMove):
            self.round.move(order.action)
        else:
            self.round.give_up()
        return self.round.message()
