"""The files that a page can ask for."""

from ...formats.board_text import format_board
from ...formats.save import format_save
from ...formats.tables import csv_text
from ...play.game import Game
from ...play.results import EpisodeResult
from .messages import File


def download(game: Game, what: str) -> File:
    stem = f"{game.model.name}-seed-{game.seed}"
    if what == "save":
        name = f"{stem}-episode-{game.episodes}.json"
        return File(name=name, text=format_save(game), notice=f"Saved as {name}.")
    if what == "board":
        return File(name="board.txt", text=format_board(game.opening_board()), notice="Downloaded the board.")
    results = game.history.recent
    notice = f"Downloaded {len(results):,} of the {game.episodes:,} episodes played."
    if results and results[0].episode > 0:
        notice += f" Those before episode {results[0].episode:,} are not kept."
    return File(name=f"{stem}-episodes.csv", text=csv_text(EpisodeResult._fields, results), notice=notice)
