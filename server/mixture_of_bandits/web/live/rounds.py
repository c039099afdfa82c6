"""Play it yourself: a person and the agent each take the same board, start and sensor."""

import numpy as np

from ...digger.board import GOLD, MAX_TICKS, STONE, TICK_COST, Board
from ...digger.game import Game
from ...digger.manual import ManualEpisode
from ...errors import InputError
from .easel import fresh_board
from .frames import cell_symbols, view_of
from .messages import Outcome, Round

STAND_IN_EPISODES = 20


def _opponent_for(game: Game) -> Game:
    """The game's own agent or, if that has learned nothing yet, a stand-in trained out of sight."""
    if game.history.recent and any(game.weights.values()):
        return game
    stand_in = Game(game.model.name, seed=game.seed, gate=game.gate)
    stand_in.run(STAND_IN_EPISODES)
    return stand_in


class HumanRound:
    def __init__(self, opponent: Game, board: Board, episode: int) -> None:
        self.opponent, self.board = opponent, board
        agent = opponent.frozen_twin()
        agent.board, agent.world = board, "painted"
        agent.restart_episode(episode)
        self._episode = ManualEpisode(agent)
        self._route, self._reward = [agent.state.belief.position], 0.0
        self._gave_up = False

        opening, route = cell_symbols(agent.state.ground.cells), self._route.copy()
        while not agent.state.ground.over:
            agent.advance(1)
            route.append(agent.state.belief.position)
        result = agent.history.recent[-1]
        self._outcome = Outcome(
            board=opening,
            agent_route=route,
            agent_score=result.score,
            agent_gold=result.gold_dug,
            agent_stones=result.stones,
            agent_episodes=opponent.episodes,
        )

    @property
    def over(self) -> bool:
        return self._episode.over or self._gave_up

    def move(self, action: int) -> None:
        if self.over:
            raise InputError("This round is over.")
        if not self._episode.is_legal(action):
            raise InputError("That move would leave the board, or this model does not have it.")
        self._reward = self._episode.act(action)
        self._route.append(self._episode.belief.position)

    def give_up(self) -> None:
        self._gave_up = not self._episode.over

    def message(self) -> Round:
        """Built from the belief alone until the round is over."""
        episode = self._episode
        belief = episode.belief
        stones_hit = np.where((belief.times_dug > 0) & (belief.stone == 1), STONE, 0).astype(np.uint8)
        view = view_of(episode.game, episode.ground.cells if self.over else stones_hit, belief.gold)
        if self._gave_up:  # The clock runs out, as it would for the agent.
            view["score"] = round(view["score"] - TICK_COST * (MAX_TICKS - view["tick"]), 2)
            view["tick"], view["over"] = MAX_TICKS, True
        return Round(
            **view,
            route=self._route,
            reward=round(self._reward, 2),
            landings=episode.landings.tolist(),
            outcome=self._outcome if self.over else None,
        )


def begin_round(game: Game, previous: HumanRound | None, new_board: bool) -> HumanRound:
    """On the previous round's board, or else the game's. One with no gold would be no game, so it is replaced."""
    board = previous.board if previous else game.opening_board().starting_at(game.state.ground.start)
    if new_board or GOLD not in board.cells:
        board = fresh_board("auto" if game.world in ("painted", "empty") else game.world, game.seed, board)
    return HumanRound(previous.opponent if previous else _opponent_for(game), board, game.state.episode)
