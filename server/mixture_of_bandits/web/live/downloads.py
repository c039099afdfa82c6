"""The files that a page can ask for."""

from ...formats.board_text import format_board
from ...formats.save import format_save
from ...formats.tables import csv_text
from ...play.game import Game
from ...play.results import EpisodeResult
from .commands import Export
from .messages import File
from .notices import left_out_of
from .past import shown_by


def download(games: list[Game], order: Export) -> File:
    """A save holds a whole race. The other files are of one seat."""
    game, what = games[order.seat], order.what
    if what == "save":
        name = f"{'-versus-'.join(each.model.name for each in games)}-seed-{game.seed}-episode-{game.episodes}.json"
        notice = f"Saved as {name}.{left_out_of(games)}"
        return File(name=name, text=format_save(*games), notice=notice)
    if what == "board":
        return File(
            name="board.txt", text=format_board(shown_by(game, order.past).board), notice="Downloaded the board."
        )
    results = game.history.recent
    notice = f"Downloaded {len(results):,} of the {game.episodes:,} episodes played."
    if results and results[0].episode > 0:
        notice += f" Those before episode {results[0].episode:,} are not kept."
    return File(
        name=f"{game.model.name}-seed-{game.seed}-episodes.csv",
        text=csv_text(EpisodeResult._fields, results),
        notice=notice,
    )
