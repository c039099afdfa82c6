"""One tab's game and what each command does to it. Timing and the socket belong to `live`."""

from enum import Flag, auto

from ...digger.game import Game
from ...digger.gate import LABELS_PER_CLASS, LABELS_TO_FIT, count_labels
from ...digger.results import EpisodeResult
from ...errors import InputError
from ...formats.board_link import pack_board, unpack_board
from ...formats.save import Save, game_of
from . import commands as command
from .address import Address
from .downloads import download
from .easel import Easel, fresh_board
from .frames import frame_of
from .messages import File, Frame, Notice, Round, Settings
from .rounds import HumanRound, begin_round

TRAINING_EPISODES = 20


class Changed(Flag):
    """What the page has yet to be told."""

    FRAME = auto()
    SETTINGS = auto()
    CURVE = auto()
    SAVE = auto()
    SAVE_AT_ONCE = auto()  # for a change that a reload must not undo
    EVERYTHING = FRAME | SETTINGS | CURVE | SAVE | SAVE_AT_ONCE


class Session:
    def __init__(self, address: Address) -> None:
        self.game = Game(
            address.model,
            world=address.world,
            board=address.board,
            seed=address.seed,
            gate=address.gate,
            frozen=address.frozen,
        )
        self.speed, self.gate_choice = address.speed, address.gate
        self.running = self.held = False
        self.training_until: int | None = None
        self._training_from = 0
        self._games_begun = 0
        self.easel = Easel()
        self.round: HumanRound | None = None
        self.applied = 0
        self.changed = Changed.FRAME | Changed.SETTINGS | Changed.CURVE

    @property
    def flat_out(self) -> bool:
        return self.speed is None or self.training_until is not None

    def settings(self) -> Settings:
        game = self.game
        return Settings(
            applied=self.applied,
            model=game.model.name,
            world=game.world,
            seed=game.seed,
            speed=self.speed,
            gate=game.gate,
            gate_chosen=self.gate_choice is not None,
            frozen=game.frozen,
            board=game.board and pack_board(game.board),
            earlier_boards=[pack_board(board) for board in self.easel.latest_boards()],
            can_undo=bool(self.easel.done),
            can_redo=bool(self.easel.undone),
        )

    def frame(self, seq: int) -> Frame:
        return frame_of(self.game, seq=seq, applied=self.applied, running=self.running, number=self._games_begun)

    def tick(self) -> None:
        self._note(self.game.advance(1))

    def sprint(self) -> Notice | None:
        """Play flat out for a few milliseconds."""
        if self.training_until is None:
            self._note(self.game.advance())
            return None
        self._note(self.game.advance(episodes=self.training_until - self.game.episodes))
        if self.game.episodes < self.training_until:
            return None
        self.game.restart_episode()
        self.pause()
        verb = "Played, without learning," if self.game.frozen else "Trained for"
        return Notice(message=f"{verb} {self.game.episodes - self._training_from} episodes. Press Start to watch.")

    def pause(self) -> None:
        self.running, self.training_until = False, None
        self.changed |= Changed.FRAME | Changed.SAVE_AT_ONCE

    def handle(self, order: command.AnyCommand) -> Notice | File | Round | None:
        """Carry a command out. InputError leaves the game as it was."""
        self.applied = self.applied if order.id is None else order.id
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
            self.held, sentence = order.on, None
        else:
            self.changed |= Changed.SETTINGS
            sentence = self._edit(order)
            self.changed |= Changed.SAVE
        return Notice(message=sentence) if sentence else None

    def _note(self, results: list[EpisodeResult]) -> None:
        self.changed |= (Changed.FRAME | Changed.CURVE | Changed.SAVE) if results else Changed.FRAME

    def _control(self, name: str) -> str | None:
        match name:
            case "start":
                self.running = True
            case "pause":
                self.pause()
            case "step":
                self.running, self.training_until = False, None
                self.tick()
            case "train":
                self.running = True
                self._training_from = self._training_from if self.training_until else self.game.episodes
                self.training_until = (self.training_until or self.game.episodes) + TRAINING_EPISODES
            case "refit":
                return self._refit()
        return None

    def _edit(self, order: command.AnyCommand) -> str | None:
        game = self.game
        match order:
            case command.SetSpeed():
                self.speed = order.ticks_per_second
            case command.Switch(type="gate"):
                game.gate = self.gate_choice = order.on
            case command.Switch(type="frozen"):
                game.frozen = order.on
                return "Frozen: no learning and no exploring." if order.on else "Learning again."
            case command.SetWorld():
                game.world = order.world
                game.show_settings()
                when = "the next episode" if game.state.belief.tick > 0 else "now"
                return f"{order.world.capitalize()} worlds from {when} on."
            case command.Simple(type="reset"):
                return self._start_afresh("Reset", game.model.name, game.seed)
            case command.SetModel():
                return self._start_afresh("New model", order.model, game.seed)
            case command.SetSeed():
                return self._start_afresh(f"Seed {order.seed}", game.model.name, order.seed)
            case command.Paint():
                return self.easel.stroke(game, order)
            case command.Generate():
                description = "An empty board" if order.world == "empty" else f"A fresh {order.world} board"
                return self.easel.replace(game, fresh_board(order.world, game.seed, game.board), description)
            case command.OpenBoard():
                return self.easel.replace(game, unpack_board(order.board), "That board")
            case command.RestoreUndo():
                self.easel.restore([unpack_board(packed) for packed in order.boards])
            case command.Simple(type="undo"):
                return self.easel.undo(game)
            case command.Simple(type="redo"):
                return self.easel.redo(game)
            case command.OpenSave(type="open_save"):
                return self._open(order.save)
            case command.OpenSave(type="resume"):
                return self._resume(order.save)
        return None

    def _take_up(self, game: Game) -> None:
        game.frozen = self.game.frozen and any(game.weights.values())  # With no weights it could only wander.
        self.game = game
        self._games_begun += 1
        self.pause()
        self.changed = Changed.EVERYTHING

    def _start_afresh(self, cause: str, model: str, seed: int) -> str:
        self._take_up(Game(model, world=self.game.world, board=self.game.board, seed=seed, gate=self.gate_choice))
        return f"{cause}: all learning is discarded{', your painting is kept' if self.game.board else ''}. Press Start."

    def _open(self, save: Save) -> str:
        game = game_of(save)
        hint = self.easel.remember(self.game) if game.board else ""
        game.board = game.board or self.game.board
        game.restart_episode()
        self._take_up(game)
        self.gate_choice = game.gate
        return f"Opened {game.model.label} at episode {game.episodes:,}.{self._wait_for_replay()}{hint}"

    def _resume(self, save: Save) -> str | None:
        current = self.game
        if (save.settings.model, save.seed) != (current.model.name, current.seed):
            return None
        game = game_of(save)
        game.board, game.world, game.gate = current.board, current.world, current.gate
        game.restart_episode()
        self._take_up(game)
        game.frozen = current.frozen
        return f"Resumed at the start of episode {game.episodes:,}.{self._wait_for_replay()}"

    def _wait_for_replay(self) -> str:
        missing = self.game.transitions_missing
        return f" Q refits wait for {missing:,} new ticks." if missing > 1 else ""

    def _refit(self) -> str:
        game = self.game
        if game.frozen:
            return "Learning is frozen, so nothing was refitted."
        missing = game.transitions_missing
        game.refit()
        self.changed |= Changed.CURVE | Changed.SAVE
        q_part = f"Q needs {missing:,} more tick{'s' * (missing > 1)} first." if missing else "Refitted Q."
        held, positives = count_labels(game.state.agent.gate)
        if held < LABELS_TO_FIT:
            return f"{q_part} The gate needs {LABELS_TO_FIT - held} more labels."
        if (short := LABELS_PER_CLASS - min(positives, held - positives)) > 0:
            return f"{q_part} The gate needs {short} more {'bypass' if positives < held / 2 else 'non-bypass'} labels."
        return f"{q_part} Refitted the gate on {held} labels."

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
