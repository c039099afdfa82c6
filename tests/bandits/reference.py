"""Chapter 2 of Sutton and Barto in plain numpy, all runs at once. It shares no code or draws with the product."""

import numpy as np


def play(rule, runs, pulls, centre=0, spread=1, drift=0, epsilon=0, alpha=None, initial=0, c=0, baseline=True):
    """Each run's regret, on ten Gaussian arms."""
    random, each = np.random.default_rng(0), np.arange(runs)
    means = random.normal(centre, spread, (runs, 10))
    estimates, counts, preferences = np.full((runs, 10), float(initial)), np.zeros((runs, 10)), np.zeros((runs, 10))
    regret, earned = np.zeros(runs), np.zeros(runs)
    for t in range(pulls):
        if rule == "gradient":
            arm = (preferences + random.gumbel(size=(runs, 10))).argmax(axis=1)
        else:
            bonus = np.where(counts > 0, c * np.sqrt(np.log(max(t, 1)) / np.maximum(counts, 1)), 1e6) if c else 0
            arm = (estimates + bonus + 1e-7 * random.random((runs, 10))).argmax(axis=1)
            arm = np.where(random.random(runs) < epsilon, random.integers(10, size=runs), arm)
        reward = random.normal(means[each, arm])
        regret += means.max(axis=1) - means[each, arm]
        earned += reward
        counts[each, arm] += 1
        estimates[each, arm] += (alpha or 1 / counts[each, arm]) * (reward - estimates[each, arm])
        if rule == "gradient":
            chances = np.exp(preferences) / np.exp(preferences).sum(axis=1, keepdims=True)
            advantage = reward - (earned / (t + 1) if baseline else 0)
            preferences += alpha * advantage[:, None] * (np.eye(10)[arm] - chances)
        if drift:
            means += random.normal(0, drift, means.shape)
    return regret
