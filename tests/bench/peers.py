"""The engine against its peers, as ratios measured in one run, in CPU time on one core.

Run with `uv run --group bench python -m tests.bench.peers`.
"""

import resource
import subprocess
import sys
import time

import gymnasium
import minigrid
import numpy as np
from river import bandit, proba
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from mixture_of_bandits import Game, compare_bandits
from mixture_of_bandits.agents.gate import fit_gate
from mixture_of_bandits.agents.linear.fqi import fit_q
from mixture_of_bandits.agents.linear.replay import new_replay
from mixture_of_bandits.formats.tables import write_table
from tests.bench.timing import SEED
from tests.engine.insides import inside
from tests.engine.reference import dense_transitions
from tests.servers import MOB

REPEATS = 3


def rate(work):
    """The best of a few tries, after one to warm up. `work` returns how many units it did."""
    rates = []
    for _ in range(1 + REPEATS):
        started = time.process_time()
        rates.append(work() / (time.process_time() - started))
    return max(rates[1:])


def random_steps(name, steps=30_000):
    environment = gymnasium.make(name)
    actions = np.random.default_rng(SEED).integers(environment.action_space.n, size=steps).tolist()

    def work():
        environment.reset(seed=SEED)
        for action in actions:
            _, _, terminated, truncated, _ = environment.step(action)
            if terminated or truncated:
                environment.reset()
        return steps

    return rate(work)


def command_rate(*arguments):
    """Ticks for each CPU second of a whole `mob run` process, its start included."""

    def cpu_seconds():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    subprocess.run([*MOB, "run", *arguments, "--episodes", "1"], check=True, capture_output=True)
    started = cpu_seconds()
    table = subprocess.check_output([*MOB, "run", "--seed", str(SEED), *arguments], text=True)
    return sum(int(line.split()[2]) for line in table.splitlines()[1:]) / (cpu_seconds() - started)


def frozen_rate(model, episodes):
    game = Game(model, seed=SEED)
    game.run(20)
    game.frozen = True
    return rate(lambda: sum(result.ticks for result in game.run(episodes)))


def fitted_q(transitions, weights, sweeps):
    """Frozen-target FQI as a scikit-learn loop."""
    taken, rewards, following, allowed = transitions
    for _ in range(sweeps):
        best = np.where(allowed, (following.reshape(-1, len(weights)) @ weights).reshape(allowed.shape), -np.inf).max(
            axis=1
        )
        targets = rewards + 0.6 * np.where(allowed.any(axis=1), best, 0)
        weights = Ridge(alpha=1, fit_intercept=False).fit(taken, targets).coef_
    return weights


def q_fit_rates(count=10_000, sweeps=20):
    game = Game(seed=SEED)
    game.agent.memory = new_replay(game.model.kit, count)
    game.run(200)
    transitions, results = dense_transitions(game.agent.memory, count), {}

    def ours():
        weights = np.zeros((1 + sweeps, 11))
        results["ours"] = weights[-1]
        return fit_q(game.agent.memory, count, 0.6, np.ones(11), weights, 0.0) / sweeps

    def theirs():
        results["theirs"] = fitted_q(transitions, np.zeros(11), sweeps)
        return 1

    rates = rate(ours), rate(theirs)
    np.testing.assert_allclose(results["ours"], results["theirs"], atol=1e-4)
    return rates


def gate_fit_rates():
    game = Game(seed=SEED)
    game.run(30)
    gate = inside(game).run.gate
    inputs, labels = gate.label_inputs[:6].T.copy(), gate.labels.copy()

    def peer(solver):
        model = LogisticRegression(C=100, class_weight="balanced", solver=solver)
        return rate(lambda: len([model.fit(inputs, labels) for _ in range(50)]))

    return rate(lambda: sum(fit_gate(gate) for _ in range(2000))), max(
        map(peer, ("lbfgs", "newton-cholesky", "liblinear"))
    )


def our_thompson(family, runs=4000, pulls=1000):
    return rate(
        lambda: (
            compare_bandits(["thompson"], family=family, arms=10, pulls=pulls, runs=runs, seed=SEED) and runs * pulls
        )
    )


def numpy_thompson(runs=20, pulls=1000):
    random = np.random.default_rng(SEED)
    for _ in range(runs):
        means, counts, sums = random.normal(size=10), np.zeros(10), np.zeros(10)
        for _ in range(pulls):
            arm = np.argmax(random.normal(sums / (counts + 1), 1 / np.sqrt(counts + 1)))
            sums[arm] += random.normal(means[arm])
            counts[arm] += 1
    return runs * pulls


def river_thompson(runs=20, pulls=1000):
    random, arms = np.random.default_rng(SEED), list(range(10))
    for _ in range(runs):
        policy, rates = bandit.ThompsonSampling(reward_obj=proba.Beta(), seed=SEED), random.random(10).tolist()
        for draw in random.random(pulls).tolist():
            arm = policy.pull(arms)
            policy.update(arm, draw < rates[arm])
    return runs * pulls


def comparisons():
    grid, grid_name = random_steps("MiniGrid-Empty-16x16-v0"), f"MiniGrid {minigrid.__version__}"
    baseline = command_rate("--episodes", "20000")
    yield "Baseline training, mob run (ticks)", grid_name, baseline, grid
    for model in ("mob_knight", "mob_global"):
        yield f"{model} training (ticks)", "Baseline", command_rate("--model", model, "--episodes", "20000"), baseline
    yield "Frozen Baseline (ticks)", grid_name, frozen_rate("mob", 5000), grid
    yield "Gymnasium steps", grid_name, random_steps("mixture_of_bandits.gym:GoldDigger-v0"), grid
    yield "FQI fits", "scikit-learn Ridge loop", *q_fit_rates()
    yield "Gate fits", "scikit-learn, fastest solver", *gate_fit_rates()
    yield "Gaussian Thompson (pulls)", "Python loop with numpy", our_thompson("gaussian"), rate(numpy_thompson)
    yield "Bernoulli Thompson (pulls)", "river", our_thompson("bernoulli"), rate(river_thompson)


if __name__ == "__main__":
    with threadpool_limits(1):
        rows = [
            (work, peer, f"{ours:,.0f}", f"{theirs:,.0f}", ours / theirs) for work, peer, ours, theirs in comparisons()
        ]
    write_table(("work", "peer", "ours/s", "peer/s", "ratio"), rows, sys.stdout)
    print(f"\nSeed {SEED}.")
