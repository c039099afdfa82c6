"""The one painting: strokes, fresh boards, undo and redo."""

import zlib
from collections import deque
from typing import NamedTuple

import numpy as np

from ...compiled.streams import WORLD, Stream, open_stream
from ...digger.board import CELLS, EMPTY, GOLD, STONE, Board
from ...digger.game import Game
from ...digger.worlds import PAINTED, WORLDS, generate
from .commands import LASTING_UNDO_STEPS, Paint

UNDO_STEPS = 200
_BRUSHES = {"gold": GOLD, "stone": STONE, "erase": EMPTY}


class _Version(NamedTuple):
    board: Board | None
    world: str  # where to return if there was no painting


def fresh_board(world: str, seed: int, previous: Board | None) -> Board:
    """A board that follows from the seed and the board before it, so that each click gives another."""
    cells, stream = np.zeros(CELLS, np.uint8), Stream.zeroed()
    open_stream(stream, seed, -1, zlib.crc32(previous.cells) if previous else 0, WORLD)
    generate(cells, WORLDS.index(world), stream)
    return Board(cells.tobytes())


class Easel:
    """Methods return what to tell the user, if anything. None of them touches what the game has learned."""

    def __init__(self) -> None:
        self.undone: deque[_Version] = deque(maxlen=UNDO_STEPS)
        self.done: deque[_Version] = deque(maxlen=UNDO_STEPS)
        self._stroke: int | None = None
        self._before_stroke = Board()

    def stroke(self, game: Game, paint: Paint) -> str | None:
        adopts_generated_board, notice = game.state.kind != PAINTED, None
        if adopts_generated_board or paint.stroke != self._stroke:
            hint = self.remember(game)
            self._stroke, self._before_stroke = paint.stroke, game.opening_board()
            if adopts_generated_board:
                notice = f"This board is now your painting, replayed every episode.{hint}"
        if paint.brush == "start":
            # The marker clears its cell, so a dragged one must leave no trail.
            game.paint(self._before_stroke.starting_at(paint.cells[-1]), [])
            return notice if game.state.belief.tick == 0 else "The digger starts there from the next episode."
        game.paint(game.opening_board().painted(paint.cells, _BRUSHES[paint.brush]), paint.cells)
        return notice

    def replace(self, game: Game, board: Board, description: str) -> str:
        hint = self.remember(game)
        game.board, game.world = board, "painted"
        game.restart_episode()
        return f"{description} is now your painting.{hint}"

    def remember(self, game: Game) -> str:
        """Begin an undo step. Returns a sentence to add if there is a painting to be replaced."""
        self.done.append(_Version(game.board, game.world))
        self.undone.clear()
        self._stroke = None
        return " Undo brings back your earlier painting." if game.board else ""

    def latest_boards(self) -> list[Board]:
        return [board for board, _ in self.done if board][-LASTING_UNDO_STEPS:]

    def restore(self, boards: list[Board]) -> None:
        self.done = deque((_Version(board, "painted") for board in boards), UNDO_STEPS)

    def undo(self, game: Game) -> str:
        return f"Undone. {self._travel(game, self.done, self.undone)}" if self.done else "Nothing to undo."

    def redo(self, game: Game) -> str:
        return f"Redone. {self._travel(game, self.undone, self.done)}" if self.undone else "Nothing to redo."

    def _travel(self, game: Game, source: deque[_Version], sink: deque[_Version]) -> str:
        sink.append(_Version(game.board, game.world))
        board, world = source.pop()
        self._stroke = None
        if board and game.state.kind == PAINTED:
            shown = game.opening_board().cells
            game.paint(board, [cell for cell in range(CELLS) if board.cells[cell] != shown[cell]])
            return "Only cells change, never learning."
        game.board, game.world = board, "painted" if board else world
        game.restart_episode()
        return "The episode restarts on your painting." if board else "There is no painting now."
