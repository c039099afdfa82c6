"""Boards for tests."""

from mixture_of_bandits.world.board import CELLS, EMPTY, GOLD, SIZE, STONE, Board


def cell(row, column):
    return row * SIZE + column


def board_with(gold=(), stones=(), start=None):
    board = Board().painted([cell(*at) for at in gold], GOLD).painted([cell(*at) for at in stones], STONE)
    return board if start is None else board.starting_at(cell(*start))


def filled(kind):
    return Board(bytes([kind]) * CELLS)


ODD_BOARDS = {
    "empty": filled(EMPTY),
    "all gold": filled(GOLD),
    "all stone": filled(STONE),
    "one gold cell": board_with(gold=[(4, 21)]),
}
