"""The general statements that the lessons make, beyond those about the four models."""

from ..bandits.experiment import compare_bandits
from ..play.game import Game
from .evidence import SEEDS, Claim, Evidence


def _balance_wins(evidence: Evidence) -> Claim:
    policies = ["thompson", "greedy", "epsilon:epsilon=1"]
    rows = compare_bandits(policies, family="bernoulli", arms=4, pulls=200, seed=evidence.seeds.start)
    thompson, greedy, even = (row.regret for row in rows)
    return Claim(
        "On four slot machines, Thompson has under half the regret of never exploring, and of always exploring",
        2 * thompson < min(greedy, even),
        f"{thompson:.1f} against {greedy:.1f} and {even:.1f}, in 200 pulls",
    )


def _noise_hurts(evidence: Evidence) -> Claim:
    sharp, noisy = evidence.swept_regrets("mob", "noise=0,0.2")
    return Claim(
        "Baseline has over twice the regret at noise 0.2 that it has with a perfect sensor",
        noisy > 2 * sharp,
        f"{noisy:.1f} against {sharp:.1f}",
    )


def _one_episode_is_enough(evidence: Evidence) -> Claim:
    (fqi_early, fqi_late), (q_early, q_late) = (
        evidence.swept_regrets(player, "train=1,20", test=10) for player in ("fqi", "q_learning")
    )
    return Claim(
        "After one episode FQI is within 30% of its regret after 20, and has under 60% of Q-learning's; "
        "by 20, Q-learning has closed over half of that gap",
        fqi_early < 1.3 * fqi_late and fqi_early < 0.6 * q_early and 2 * (q_late - fqi_late) < q_early - fqi_early,
        f"FQI {fqi_early:.1f} to {fqi_late:.1f}; Q-learning {q_early:.1f} to {q_late:.1f}",
    )


def _middling_gamma_wins(evidence: Evidence) -> Claim:
    near, middling, far = evidence.swept_regrets("mob", "gamma=0,0.6,1")
    return Claim(
        "Baseline has less regret at gamma 0.6 than at 0, and the most at 1",
        middling < near < far,
        f"{middling:.1f} against {near:.1f} and {far:.1f}",
    )


def _features_limit_learning(evidence: Evidence) -> Claim:
    (early, late), (blind_early, blind_late) = (
        evidence.swept_regrets(player, "train=20,200") for player in ("mob", "mob:without=path_stone")
    )
    return Claim(
        "Without path_stone, Baseline has over 15% more regret, after 20 episodes and still after 200",
        blind_early > 1.15 * early and blind_late > 1.15 * late,
        f"{blind_early:.1f} against {early:.1f}; then {blind_late:.1f} against {late:.1f}",
    )


def _gate_needs_clusters(evidence: Evidence) -> Claim:
    cluster, scatter = (
        float((evidence.regret("mob:off", world) - evidence.regret("mob", world)).mean())
        for world in ("cluster", "scatter")
    )
    return Claim(
        "The gate saves Baseline regret on cluster, and under half as much, if any, on scatter",
        cluster > max(0, 2 * scatter),
        f"saves {cluster:.2f} and {scatter:.2f}",
    )


def _largest_weights(player: str, seeds: range) -> list[float]:
    largest = []
    for seed in seeds:
        game = Game(f"{player}:epsilon=1:alpha=0.05", seed=seed)
        game.run(20)
        largest.append(max(map(abs, game.weights.values())))
    return largest


def _q_learning_diverges(evidence: Evidence) -> Claim:
    wild, discounted, sarsa = (
        _largest_weights(player, evidence.seeds) for player in ("q_learning:gamma=1", "q_learning", "sarsa:gamma=1")
    )
    blown, calm = sum(weight > 1e6 for weight in wild), max(discounted + sarsa)
    return Claim(
        "In 20 episodes of random moves at alpha 0.05, Q-learning's weights pass a million at gamma 1 on every seed; "
        "at gamma 0.6, or with SARSA, they stay under 100",
        blown == SEEDS and calm < 100,
        f"{blown} of {SEEDS}; the others reach {calm:.1f}",
    )


LESSON_CLAIMS = {
    "balance_wins": _balance_wins,
    "noise_hurts": _noise_hurts,
    "one_episode_is_enough": _one_episode_is_enough,
    "middling_gamma_wins": _middling_gamma_wins,
    "features_limit_learning": _features_limit_learning,
    "gate_needs_clusters": _gate_needs_clusters,
    "q_learning_diverges": _q_learning_diverges,
}
