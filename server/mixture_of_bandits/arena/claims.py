"""The claims that the project makes about its models, each measured afresh."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..compiled.records import Floats
from ..play.game import Game
from ..world.moves import MOVES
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


def _beats_random(evidence: Evidence) -> Claim:
    wins = np.all([evidence.regret("mob", world) < evidence.regret("random", world) for world in AUTO_MIX], axis=0)
    return Claim("Baseline beats random on every world on 12 of 12 seeds", bool(wins.all()), f"{wins.sum()} of 12")


def _gate_helps(evidence: Evidence) -> Claim:
    off, on = evidence.regret("mob:off", "cluster"), evidence.regret("mob", "cluster")
    wins = int((on < off).sum())
    return Claim(
        "The gate lowers Baseline's regret on cluster on at least 10 of 12 seeds",
        wins >= 10,
        f"{wins} of 12; regret {off.mean():.2f} to {on.mean():.2f}",
    )


def _knight_pays(evidence: Evidence) -> Claim:
    used, dug = (
        evidence.share_of_moves("mob_knight", "knight"),
        evidence.share_of_leftovers("mob_knight", "cluster"),
    )
    return Claim(
        "Knight uses knight moves, and digs at least 13% of the cluster gold that Baseline leaves",
        used > 0 and dug >= 0.13,
        f"{used:.0%} of its moves; digs {dug:.0%}",
    )


def _queen_pays(evidence: Evidence) -> Claim:
    used, dug = (
        evidence.share_of_moves("mob_global", "queen"),
        evidence.share_of_leftovers("mob_global", "scatter"),
    )
    own, baseline = (float(evidence.regret(player, "cluster").mean()) for player in ("mob_global", "mob"))
    return Claim(
        "Global uses queen jumps, digs at least 15% of the scatter gold that Baseline leaves, "
        "and has no more regret on cluster",
        used > 0 and dug >= 0.15 and own <= baseline,
        f"{used:.0%} of its moves; digs {dug:.0%}; regret {own:.2f} against {baseline:.2f}",
    )


def _gate_fits_early(evidence: Evidence) -> Claim:
    fits = []
    for seed in evidence.seeds:
        game = Game(seed=seed)
        while not (fit := game.gate_fit) and game.episodes < 100:
            game.run(1)
        fits.append((game.episodes, fit.positive_share, fit.accuracy) if fit else (game.episodes, 0, 0))
    episodes, positives, accuracy = np.mean(fits, axis=0).tolist()
    return Claim(
        "Baseline's first gate fit comes after 4-9 episodes, with 12-25% positives and train accuracy 0.55-0.75",
        4 <= episodes <= 9 and 0.12 <= positives <= 0.25 and 0.55 <= accuracy <= 0.75,
        f"{episodes:.1f} episodes; {positives:.0%} positives; accuracy {accuracy:.2f}",
    )


def _scout_halves_regret(evidence: Evidence) -> Claim:
    rivals = ("mob", "mob_knight", "mob_global")
    own, best = evidence.mixed_regret("mob_scout"), min(map(evidence.mixed_regret, rivals))
    worlds_led = sum(
        all(evidence.regret("mob_scout", world).mean() < evidence.regret(rival, world).mean() for rival in rivals)
        for world in AUTO_MIX
    )
    return Claim(
        "Scout has about half the best other model's regret on auto (at most 0.52), and the least on every world",
        # Over many seeds the ratio is just under 0.50, and twelve of them scatter by 0.01 either way.
        own <= 0.52 * best and worlds_led == len(AUTO_MIX),
        f"{own / best:.3f} ({own:.2f} against {best:.2f}); least on {worlds_led} of {len(AUTO_MIX)} worlds",
    )


CLAIMS = (_beats_random, _gate_helps, _knight_pays, _queen_pays, _gate_fits_early, _scout_halves_regret)
PLAYERS = ("mob", "mob:off", "mob_knight", "mob_global", "mob_scout", "random")


def validate(first_seed: int = 0, on_progress: Callable[[float], None] = lambda _: None) -> list[Claim]:
    """Measure every claim over the twelve seeds from `first_seed` on."""
    tournament = Tournament(PLAYERS, seeds=SEEDS, first_seed=first_seed)
    tournament.play(on_progress=on_progress)
    evidence = Evidence(tournament)
    return [claim(evidence) for claim in CLAIMS]
