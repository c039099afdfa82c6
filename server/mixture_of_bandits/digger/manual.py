"""An episode in which someone else stands in for `decide`: a person, a search or a Gymnasium agent."""

from ..errors import InputError, whole_number
from .board import NO_CELL
from .episode import take_turn
from .game import Game
from .options import list_options
from .results import score_of


class ManualEpisode:
    """Plays on a frozen twin of `game`, so the game itself learns nothing from it."""

    def __init__(self, game: Game) -> None:
        self.game = game.frozen_twin()
        state = self.game.state
        self._boxed = state.boxed
        self.belief, self.ground, self.options = state.belief, state.ground, state.agent.options
        self._action_count = self.options.count
        self.landings = self.options.landings[: self._action_count]  # a live view; NO_CELL where illegal
        self.restart(state.episode)

    def restart(self, episode: int) -> None:
        self.game.restart_episode(episode)
        list_options(self.options, self.belief)
        self.over = False

    def is_legal(self, action: int) -> bool:
        return 0 <= action < self._action_count and self.landings[action] != NO_CELL

    def act(self, action: int) -> float:
        """Play one tick and return its reward. An illegal move stays in place and costs the tick."""
        if self.over:
            raise InputError("The episode is over; start another before moving.")
        if type(action) is not int or not 0 <= action < self._action_count:
            action = whole_number("An action", action, 0, self._action_count - 1)
        reward, self.over = take_turn(self._boxed, action)
        return reward

    @property
    def score(self) -> float:
        return score_of(self.ground.gold_dug, self.ground.stones, self.belief.tick)
