"""The claims that the project makes about its models, each measured afresh."""

from collections.abc import Callable

import numpy as np

from ..play.game import Game
from .evidence import AUTO_MIX, SEEDS, Claim, Evidence
from .lesson_claims import LESSON_CLAIMS
from .tournament import Tournament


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
    used, dug = (evidence.share_of_moves("mob_knight", "knight"), evidence.share_of_leftovers("mob_knight", "cluster"))
    return Claim(
        "Knight uses knight moves, and digs at least 13% of the cluster gold that Baseline leaves",
        used > 0 and dug >= 0.13,
        f"{used:.0%} of its moves; digs {dug:.0%}",
    )


def _queen_pays(evidence: Evidence) -> Claim:
    used, dug = (evidence.share_of_moves("mob_global", "queen"), evidence.share_of_leftovers("mob_global", "scatter"))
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


# By the names that lessons cite.
CLAIMS = {
    "beats_random": _beats_random,
    "gate_helps": _gate_helps,
    "knight_pays": _knight_pays,
    "queen_pays": _queen_pays,
    "gate_fits_early": _gate_fits_early,
    "scout_halves_regret": _scout_halves_regret,
    **LESSON_CLAIMS,
}
PLAYERS = ("mob", "mob:off", "mob_knight", "mob_global", "mob_scout", "random")


def validate(first_seed: int = 0, on_progress: Callable[[float], None] = lambda _: None) -> list[Claim]:
    """Measure every claim over the twelve seeds from `first_seed` on."""
    tournament = Tournament(PLAYERS, seeds=SEEDS, first_seed=first_seed)
    tournament.play(on_progress=lambda share: on_progress(share / 2))
    evidence, results = Evidence(tournament), []
    for measure in CLAIMS.values():
        results.append(measure(evidence))
        on_progress((1 + len(results) / len(CLAIMS)) / 2)
    return results
