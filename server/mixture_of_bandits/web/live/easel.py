"""The one painting, and the world that is chosen: strokes, fresh boards, undo and redo."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ...formats.board_link import unpack_board
from ...play.game import Game
from ...play.repainting import Footing
from ...world.board import EMPTY, GOLD, STONE, Board
from ...world.worlds import fresh_board
from . import commands as command
from . import notices

UNDO_STEPS = 200
_BRUSHES = {"gold": GOLD, "stone": STONE, "erase": EMPTY}


class _Version(NamedTuple):
    board: Board | None
    world: str
    footings: tuple[Footing, ...] = ()  # of each game's episode
    world_after: str = "painted"  # the one that the change from this version chose


class Easel:
    """Methods show the change in `games`, and return what to tell the user. None touches what was learned."""

    def __init__(self, world: str, board: Board | None) -> None:
        self.world, self.board = world, board
        self.undone: deque[_Version] = deque(maxlen=UNDO_STEPS)
        self.done: deque[_Version] = deque(maxlen=UNDO_STEPS)
        self._stroke: tuple[int, str] | None = None
        self._before_stroke = Board()

    def handle(self, games: Sequence[Game], order: command.AnyCommand) -> str | None:
        """Carry a command out, if it is about the painting or the world."""
        match order:
            case command.SetWorld():
                return self._choose_world(games, order.world)
            case command.Paint():
                return self._paint(games, order)
            case command.Generate():
                description = "An empty board" if order.world == "empty" else f"A fresh {order.world} board"
                return self._replace(games, fresh_board(order.world, games[0].seed, self.board), description)
            case command.OpenBoard():
                return self._replace(games, unpack_board(order.board), "That board")
            case command.RestoreUndo():
                self._restore([unpack_board(packed) for packed in order.boards])
            case command.Simple(type="undo"):
                return self._undo(games)
            case command.Simple(type="redo"):
                return self._redo(games)
        return None

    def _choose_world(self, games: Sequence[Game], world: str) -> str:
        self.world, self._stroke = world, None
        for game in games:
            game.world = world
        return notices.new_world(world, any(game.under_way for game in games))

    def _paint(self, games: Sequence[Game], paint: command.Paint) -> str:
        lead = min(games, key=lambda game: game.episodes)  # The other may be waiting at the next episode.
        adopts, shown = lead.scene().world != "painted" or self.world != "painted", lead.opening_board()
        sentences = [notices.adopted(self.board not in (None, shown))] if adopts else []
        if adopts or (paint.stroke, paint.brush) != self._stroke:
            self.remember(games)
            self._stroke, self._before_stroke = (paint.stroke, paint.brush), shown
        if paint.brush == "start":  # The marker clears its cell, so a dragged one must leave no trail.
            self.board, cells = self._before_stroke.starting_at(paint.cells[-1]), []
            sentences += [notices.MARKER_CLEARS] * (self.board.cells != self._before_stroke.cells)
            sentences += [notices.START_WAITS] * lead.under_way
        else:
            self.board, cells = shown.painted(paint.cells, _BRUSHES[paint.brush]), paint.cells
            sentences += [notices.MARKER_GONE] * (self.board.start != shown.start)
        self.world = "painted"
        for game in games:
            game.paint(self.board, cells)
        return " ".join(sentences)

    def _replace(self, games: Sequence[Game], board: Board, description: str) -> str:
        sentence = notices.new_painting(description, self.board is not None)
        self.remember(games)
        self.board, self.world = board, "painted"
        for game in games:
            game.choose_boards(self.world, board)
            game.restart_episode()
        return sentence

    def remember(self, games: Sequence[Game], world_after: str = "painted") -> None:
        """Begin an undo step."""
        self.done.append(self._version(games, world_after))
        self.undone.clear()
        self._stroke = None

    def _version(self, games: Sequence[Game], world_after: str) -> _Version:
        return _Version(self.board, self.world, tuple(game.footing() for game in games), world_after)

    def latest_boards(self) -> list[Board]:
        return [version.board for version in self.done if version.board][-command.LASTING_UNDO_STEPS :]

    def _restore(self, boards: list[Board]) -> None:
        self.done = deque((_Version(board, "painted") for board in boards), UNDO_STEPS)

    def _undo(self, games: Sequence[Game]) -> str:
        return f"Undone. {self._travel(games, self.done, self.undone)}" if self.done else "Nothing to undo."

    def _redo(self, games: Sequence[Game]) -> str:
        return f"Redone. {self._travel(games, self.undone, self.done)}" if self.undone else "Nothing to redo."

    def _travel(self, games: Sequence[Game], source: deque[_Version], sink: deque[_Version]) -> str:
        """The world goes back with the painting, unless the user has chosen another since."""
        version, world_before = source.pop(), self.world
        follows = self.world == version.world_after
        sink.append(self._version(games, version.world)._replace(world=version.world_after))
        self.board, self.world, self._stroke = version.board, version.world if follows else self.world, None
        for seat, game in enumerate(games):
            footing = version.footings[seat] if follows and seat < len(version.footings) else None
            game.return_to(self.world, self.board, footing)
        return notices.travelled(self.world, world_before, self.board is not None)
