"""Who is in a tournament."""

from collections.abc import Iterable
from typing import NamedTuple

from ..agents.loading import PlayerSpec, player_of
from ..agents.players import Player
from ..errors import names_in
from ..play.progress import Progress
from ..settings import Setting


class Entrant(NamedTuple):
    name: str
    label: str
    player: Player
    progress: Progress | None = None  # of a save, which plays as it is

    @property
    def sees_board(self) -> bool:
        return self.player.model.sees_board

    @property
    def open_settings(self) -> dict[str, Setting]:
        """Those that a tournament may set for it."""
        settings = self.player.model.settings
        return {} if self.progress else {name: settings[name] for name in settings if name not in self.player.options}


def entrants_of(specs: PlayerSpec | Iterable[PlayerSpec]) -> list[Entrant]:
    players = [player_of(spec, "player") for spec in names_in(specs)]
    return list({player.name: Entrant(player.name, player.label, player) for player in players}.values())
