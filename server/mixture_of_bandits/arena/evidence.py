"""What a claim is, and the measurements that claims draw on."""

from typing import NamedTuple

from ..compiled.records import Floats
from ..play.game import Game
from ..world.moves import MOVES
from .defaults import DEFAULTS
from .match import GOLD_DUG, GOLD_TOTAL, REGRET
from .tournament import Tournament

SEEDS = 12
AUTO_MIX = {"cluster": 0.6, "scatter": 0.2, "spiral": 0.2}


class Claim(NamedTuple):
    claim: str
    holds: bool
    figure: str


class Evidence:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self.seeds = range(tournament.first_seed, tournament.first_seed + tournament.seeds)

    def _means(self, player: str, world: str) -> Floats:
        names = [entrant.name for entrant in self._tournament.players]
        return self._tournament.means[:, 0, names.index(player), self._tournament.worlds.index(world)]

    def regret(self, player: str, world: str) -> Floats:
        """One figure for each seed."""
        return self._means(player, world)[:, REGRET]

    def mixed_regret(self, player: str) -> float:
        return sum(share * float(self.regret(player, world).mean()) for world, share in AUTO_MIX.items())

    def share_of_leftovers(self, player: str, world: str) -> float:
        """How much of the gold that Baseline leaves the player digs."""
        baseline, other = self._means("mob", world).sum(axis=0), self._means(player, world).sum(axis=0)
        return float((other[GOLD_DUG] - baseline[GOLD_DUG]) / (baseline[GOLD_TOTAL] - baseline[GOLD_DUG]))

    def share_of_moves(self, model: str, kind: str, ticks: int = 200) -> float:
        """How often the trained, frozen model chooses a kind of move."""
        chosen = 0
        for seed in self.seeds:
            game = Game(model, seed=seed)
            game.run(self._tournament.train)
            game.frozen = True
            for _ in range(ticks):
                game.step()
                chosen += game.tick is not None and MOVES[game.model.kit.moves[game.tick.action]].kind == kind
        return chosen / (ticks * len(self.seeds))

    def swept_regrets(self, player: str, sweep: str, test: int = DEFAULTS.test) -> list[float]:
        """The mean regret on auto at each value of a sweep, from a match of its own on the same seeds."""
        match = Tournament([player], ["auto"], seeds=SEEDS, first_seed=self.seeds.start, test=test, sweep=sweep)
        match.play()
        return [float(regret) for regret in match.means[:, :, 0, 0, REGRET].mean(axis=0)]
