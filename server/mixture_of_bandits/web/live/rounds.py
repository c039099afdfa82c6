"""Play it yourself: a person and the agent each take the same board, start and sensor."""

import secrets
from typing import NamedTuple

import numpy as np

from ...agents.person import person_with
from ...agents.players import Player
from ...errors import MAX_SEED, InputError
from ...formats.framing import cell_symbols, view_of
from ...play.game import Game
from ...world.board import GOLD, MAX_TICKS, NO_CELL, STONE, Board, score_of
from ...world.worlds import fresh_board
from .commands import StartRound
from .messages import Outcome, Round
from .past import Shown

STAND_IN_EPISODES = 20


def _opponent_for(game: Game) -> Game:
    """The game's own agent or, if that has learned nothing yet, a stand-in trained out of sight."""
    if game.episodes_trained or not game.model.learns:
        return game
    stand_in = Game(game.player, seed=game.seed)
    stand_in.tune(**game.rules)
    stand_in.run(STAND_IN_EPISODES)
    return stand_in


class Contest(NamedTuple):
    """What a person has to beat. The episode's number fixes the start and the sensor's noise."""

    opponent: Game
    board: Board
    episode: int
    outcome: Outcome


def contest_on(opponent: Game, board: Board, episode: int) -> Contest:
    agent = opponent.frozen_twin()
    agent.choose_boards("painted", board)
    agent.restart_episode(episode)
    scenes = [agent.scene()]
    while not scenes[-1].over:
        agent.step()
        scenes.append(agent.scene())
    outcome = Outcome(
        board=cell_symbols(scenes[0].cells),
        agent_route=[scene.observation.cell for scene in scenes],
        agent_score=scenes[-1].score,
        agent_gold=scenes[-1].gold_dug,
        agent_stones=scenes[-1].stones,
        agent_episodes=opponent.episodes_trained,
    )
    return Contest(opponent, board, episode, outcome)


class HumanRound:
    def __init__(self, contest: Contest) -> None:
        opponent, board, episode, _ = self.contest = contest
        self._game = Game(Player(person_with(opponent.model.kit)), board=board, seed=opponent.seed, frozen=True)
        self._game.tune(**opponent.rules)
        self._game.restart_episode(episode)
        self._scene, self._gave_up = self._game.scene(), False
        self._route = [self._scene.start]

    @property
    def over(self) -> bool:
        return self._scene.over or self._gave_up

    def move(self, action: int) -> None:
        if self.over:
            raise InputError("This round is over.")
        landings = self._scene.observation.landing_cells
        if action >= len(landings) or landings[action] == NO_CELL:
            raise InputError("That move would leave the board, or this model does not have it.")
        self._game.agent.choice = action
        self._game.step()
        self._scene = self._game.scene()
        self._route.append(self._scene.observation.cell)

    def give_up(self) -> None:
        self._gave_up = not self._scene.over

    def message(self) -> Round:
        """Built from what the player knows alone, until the round is over."""
        scene, known = self._scene, self._scene.observation
        stones_hit = np.where(known.dug & (known.stone == 1), STONE, 0).astype(np.uint8)
        view = view_of(scene if self.over else scene._replace(cells=stones_hit.tobytes()))
        if self._gave_up:  # The clock runs out, as it would for the agent.
            view |= {"score": score_of(scene.gold_dug, scene.stones, MAX_TICKS, known.stone_cost)}
            view |= {"tick": MAX_TICKS, "over": True}
        return Round(
            **view,
            route=self._route,
            reward=scene.tick.reward if scene.tick else 0.0,
            landings=known.landing_cells.tolist(),
            outcome=self.contest.outcome if self.over else None,
        )


def begin_round(game: Game, shown: Shown, previous: HumanRound | None, order: StartRound) -> HumanRound:
    """On the previous round's board, or else the one on show. One with no gold would be no game, so it is replaced."""
    board, episode = shown.board.starting_at(shown.start), shown.episode
    if previous and not order.shown_board:
        board, episode = previous.contest.board, previous.contest.episode
    if order.new_board or GOLD not in board.cells:  # At random: one that followed from the game would come again.
        board = fresh_board("auto" if game.world in ("painted", "empty") else game.world, secrets.randbelow(MAX_SEED))
    return HumanRound(contest_on(previous.contest.opponent if previous else _opponent_for(game), board, episode))
