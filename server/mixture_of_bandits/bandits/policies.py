"""The built-in policies. Most give every arm an index, and the highest index is pulled, ties at random."""

import math
from typing import Annotated

import numpy as np

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.records import Floats, Record
from ..compiled.streams import Stream, below, uniform
from .sampling import beta_draw, normal

MAX_ARMS = 1000
GREEDY, EPSILON, THOMPSON, UCB1, GITTINS, GRADIENT = range(6)
_SMALL_LOGS = np.log(np.arange(1, 2049))


class Gambler(Record):
    """What a policy knows. The arms' true means are not here."""

    rule: int
    epsilon: float  # ε
    initial: float  # Q₁
    constant_step: bool  # or else an estimate is the sample average
    alpha: float  # α
    c: float
    baseline: bool

    bernoulli: bool
    arms: int
    horizon: int
    pulls: int  # t
    total_reward: float
    counts: Annotated[Floats, MAX_ARMS]  # n
    sums: Annotated[Floats, MAX_ARMS]  # s
    estimates: Annotated[Floats, MAX_ARMS]  # Q
    preferences: Annotated[Floats, MAX_ARMS]  # H
    posterior_sd: Annotated[Floats, MAX_ARMS]  # 1 / √(n + 1), for Gaussian arms
    indices: Annotated[Floats, MAX_ARMS]
    chance: Stream


@kernel
def forget_arms(gambler: Gambler) -> None:
    gambler.pulls, gambler.total_reward = 0, 0.0
    for arm in range(gambler.arms):
        gambler.counts[arm] = gambler.sums[arm] = gambler.preferences[arm] = 0.0
        gambler.estimates[arm], gambler.posterior_sd[arm] = gambler.initial, 1.0


@kernel
def _climb_gradient(gambler: Gambler, pulled: int, reward: float) -> None:
    """H(a) ← H(a) + α (R − R̄) (1[a = A] − π(a)), where R̄ is the mean reward so far, or 0 with no baseline."""
    gambler.total_reward += reward
    step = gambler.alpha * (reward - gambler.baseline * gambler.total_reward / gambler.pulls)
    for arm in range(gambler.arms):
        gambler.preferences[arm] += step * ((arm == pulled) - gambler.indices[arm])


@inlined_kernel
def note_reward(gambler: Gambler, arm: int, reward: float) -> None:
    """Q ← s / n, or with a constant step Q ← Q + α (R − Q)."""
    gambler.pulls += 1
    gambler.counts[arm] += 1
    gambler.sums[arm] += reward
    if gambler.rule in (THOMPSON, GITTINS):
        gambler.posterior_sd[arm] = 1 / math.sqrt(gambler.counts[arm] + 1)
    elif gambler.rule == GRADIENT:
        _climb_gradient(gambler, arm, reward)
    elif gambler.constant_step:
        gambler.estimates[arm] += gambler.alpha * (reward - gambler.estimates[arm])
    else:
        gambler.estimates[arm] = gambler.sums[arm] / gambler.counts[arm]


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
            wins = gambler.sums[arm]
            gambler.indices[arm] = beta_draw(gambler.chance, 1 + wins, 1 + gambler.counts[arm] - wins)
    else:
        for arm in range(gambler.arms):
            sd = gambler.posterior_sd[arm]
            gambler.indices[arm] = sd * (sd * gambler.sums[arm] + normal(gambler.chance))


@kernel
def _ucb1(gambler: Gambler) -> None:
    """Each arm once, then Q + c √(ln t / n)."""
    doubt = gambler.c**2 * math.log(max(gambler.pulls, 1))
    for arm in range(gambler.arms):
        count = gambler.counts[arm]
        gambler.indices[arm] = gambler.estimates[arm] + math.sqrt(doubt / count) if count else math.inf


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
def _draw_by_preference(gambler: Gambler) -> int:
    """An arm drawn from π(a) = exp H(a) / Σ exp H, which is left in `indices`."""
    top, total = -math.inf, 0.0
    for arm in range(gambler.arms):
        top = max(top, gambler.preferences[arm])
    for arm in range(gambler.arms):
        gambler.indices[arm] = math.exp(gambler.preferences[arm] - top)
        total += gambler.indices[arm]
    drawn, remaining = 0, uniform(gambler.chance)
    for arm in range(gambler.arms):
        gambler.indices[arm] *= 1 / total
        remaining -= gambler.indices[arm]
        drawn += remaining >= 0
    return min(drawn, gambler.arms - 1)


@inlined_kernel
def choose_arm(gambler: Gambler) -> int:
    if gambler.rule == GRADIENT:
        return _draw_by_preference(gambler)
    if gambler.rule == EPSILON and uniform(gambler.chance) < gambler.epsilon:
        return below(gambler.chance, gambler.arms)
    if gambler.rule == THOMPSON:
        _thompson(gambler)
    elif gambler.rule == UCB1:
        _ucb1(gambler)
    elif gambler.rule == GITTINS:
        _gittins(gambler)
    else:
        return highest(gambler.estimates, gambler.arms, gambler.chance)
    return highest(gambler.indices, gambler.arms, gambler.chance)
