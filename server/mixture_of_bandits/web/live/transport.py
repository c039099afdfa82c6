"""Whether a session's games are moving, and how fast."""

from dataclasses import dataclass
from typing import NamedTuple

from ...play.game import Game

TRAINING_EPISODES = 20


class Training(NamedTuple):
    """Presses of Train with nothing between them, which count as one."""

    first_episode: int
    trained_before: int
    last_episode: int


@dataclass
class Transport:
    speed: float | None  # None is turbo
    running: bool = False
    held: bool = False  # Ticks wait while the user draws.
    training: Training | None = None

    @property
    def flat_out(self) -> bool:
        return self.speed is None or self.training is not None

    @property
    def period(self) -> float | None:
        """The seconds between ticks, while they come at a pace."""
        return 1 / self.speed if self.speed and self.running and not self.held else None

    def train(self, game: Game) -> None:
        start = self.training or Training(game.episodes, game.episodes_trained, game.episodes)
        self.running, self.training = True, start._replace(last_episode=start.last_episode + TRAINING_EPISODES)
