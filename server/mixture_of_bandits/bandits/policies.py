"""The five policies. Each gives every arm an index, and the highest index is pulled, ties at random."""

import math
from typing import Annotated

import numpy as np

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.records import Floats, Record
from ..compiled.streams import Stream, below, uniform
from .sampling import gamma, normal

MAX_ARMS = 1000
POLICIES = {
    "greedy": "Greedy",
    "epsilon": "ε-greedy",
    "thompson": "Thompson",
    "ucb1": "UCB1",
    "gittins": "Gittins",
}
GREEDY, EPSILON, THOMPSON, UCB1, GITTINS = range(len(POLICIES))
_SMALL_LOGS = np.log(np.arange(1, 2049))


class Gambler(Record):
    """What a policy knows. The arms' true means are not here."""

    policy: int
    epsilon: float
    bernoulli: bool
    arms: int
    horizon: int
    pulls: int
    counts: Annotated[Floats, MAX_ARMS]  # n
    sums: Annotated[Floats, MAX_ARMS]  # s
    means: Annotated[Floats, MAX_ARMS]  # s / n; an untried arm counts as 0
    posterior_sd: Annotated[Floats, MAX_ARMS]  # 1 / √(n + 1), for Gaussian arms
    indices: Annotated[Floats, MAX_ARMS]
    chance: Stream


@kernel
def forget_arms(gambler: Gambler) -> None:
    gambler.pulls = 0
    for arm in range(gambler.arms):
        gambler.counts[arm] = gambler.sums[arm] = gambler.means[arm] = 0.0
        gambler.posterior_sd[arm] = 1.0


@kernel
def note_reward(gambler: Gambler, arm: int, reward: float) -> None:
    gambler.pulls += 1
    gambler.counts[arm] += 1
    gambler.sums[arm] += reward
    gambler.means[arm] = gambler.sums[arm] / gambler.counts[arm]
    gambler.posterior_sd[arm] = 1 / math.sqrt(gambler.counts[arm] + 1)


@inlined_kernel
def highest(indices: Floats, count: int, stream: Stream) -> int:
    """Where the largest of the first `count` indices is, ties at random."""
    best, top, ties = 0, -math.inf, 0
    for arm in range(count):
        higher = indices[arm] > top
        ties = 1 if higher else ties + (indices[arm] == top)
        best, top = (arm if higher else best), max(top, indices[arm])
    for _ in range(below(stream, ties) if ties > 1 else 0):
        best += 1
        while indices[best] != top:
            best += 1
    return best


@kernel
def _thompson(gambler: Gambler) -> None:
    """A draw from each exact posterior: Beta(1 + s, 1 + n − s), or N(s / (n + 1), 1 / (n + 1))."""
    if gambler.bernoulli:
        for arm in range(gambler.arms):
            wins = gamma(gambler.chance, 1 + gambler.sums[arm])
            losses = gamma(gambler.chance, 1 + gambler.counts[arm] - gambler.sums[arm])
            gambler.indices[arm] = wins / (wins + losses)
    else:
        for arm in range(gambler.arms):
            sd = gambler.posterior_sd[arm]
            gambler.indices[arm] = sd * (sd * gambler.sums[arm] + normal(gambler.chance))


@kernel
def _ucb1(gambler: Gambler) -> None:
    """Each arm once, then mean + √(2 ln t / n)."""
    twice_log = 2 * math.log(max(gambler.pulls, 1))
    for arm in range(gambler.arms):
        count = gambler.counts[arm]
        gambler.indices[arm] = gambler.means[arm] + math.sqrt(twice_log / count) if count else math.inf


@kernel
def _gittins(gambler: Gambler) -> None:
    """Lattimore's approximation of the finite-horizon Gittins index, with N = n + 1 and m pulls left.

    index = s / N + √(2 ln β / N), β = max(1, min(m / (4 (ln m)^1.5), (m / N) / (4 √ln(m / N))))
    """
    left = gambler.horizon - gambler.pulls
    log_left = math.log(left)
    cap = left / (4 * log_left * math.sqrt(log_left))
    capped_bonus = math.sqrt(2 * math.log(max(cap, 1.0)))  # Most arms share it, which saves their logarithms.
    for arm in range(gambler.arms):
        count, sd, bonus = int(gambler.counts[arm]) + 1, gambler.posterior_sd[arm], 0.0
        if left > 1.5 * count:
            log_count = _SMALL_LOGS[count - 1] if count <= len(_SMALL_LOGS) else math.log(count)
            beta = left / (4 * count * math.sqrt(log_left - log_count))
            if beta >= cap:
                bonus = capped_bonus
            elif beta > 1:
                bonus = math.sqrt(2 * math.log(beta))
        gambler.indices[arm] = sd * (sd * gambler.sums[arm] + bonus)


@kernel
def choose_arm(gambler: Gambler) -> int:
    if gambler.policy == EPSILON and uniform(gambler.chance) < gambler.epsilon:
        return below(gambler.chance, gambler.arms)
    if gambler.policy == THOMPSON:
        _thompson(gambler)
    elif gambler.policy == UCB1:
        _ucb1(gambler)
    elif gambler.policy == GITTINS:
        _gittins(gambler)
    else:
        return highest(gambler.means, gambler.arms, gambler.chance)
    return highest(gambler.indices, gambler.arms, gambler.chance)
