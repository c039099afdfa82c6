"""Fitted Q-Iteration: after each episode, refit every weight at once on a replay of past moves.

    Q(s, a) = w · φ(s, a)
    Repeat until w settles:
        y = r̃ + γ max Q(s′, a′) for every move in the replay, with w frozen
        w ← argmin Σ (y − w · φ(s, a))² + λ |w|²

r̃ is the mean of the reward and of what the move was expected to give. MoB Baseline learns this way too.
"""

import numpy as np

import mixture_of_bandits as mob

REPLAY, SWEEPS, TOLERANCE = 4000, 8, 0.01


class Agent:
    model = "mob"  # whose moves and features it gets

    def __init__(
        self,
        rng: np.random.Generator,
        feature_names: tuple[str, ...],
        gamma: float = 0.6,
        epsilon: float = 0.1,
        ridge: float = 1.0,
    ) -> None:
        self.rng, self.gamma, self.epsilon, self.ridge = rng, gamma, epsilon, ridge
        self.weights, self.ticks = np.zeros(len(feature_names)), 0
        self._replay: list[tuple[np.ndarray, float, np.ndarray]] = []  # φ(s, a), r̃, and φ(s′, a′) for each a′

    @property
    def ticks_missing(self) -> int:
        """A save holds no replay, and a fit on a few new moves would forget what it knew."""
        return max(0, (1 if len(self._replay) == self.ticks else 1500) - len(self._replay))

    def act(self, observation: mob.Observation) -> mob.Decision:
        values = observation.features @ self.weights
        if observation.training and self.rng.random() < self.epsilon:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return mob.Decision(values=values)  # The digger takes the highest that is allowed.

    def learn(self, step: mob.Step) -> mob.Update | None:
        before, after = step.observation, step.next_observation
        phi = before.features[step.action].copy()
        feature = dict(zip(before.feature_names, phi, strict=True))
        expected = feature["path_gold"] - before.stone_cost * feature["path_stone"] - 0.05
        following = np.zeros((1, len(phi))) if after is None else after.features[after.allowed]
        self._replay.append((phi, (step.reward + expected) / 2, following))
        del self._replay[:-REPLAY]
        self.ticks += 1
        return self.refit() if after is None else None

    def refit(self) -> mob.Update | None:
        if self.ticks_missing:
            return None
        taken, rewards, following = zip(*self._replay, strict=True)
        phi, next_phi, starts = np.array(taken), np.concatenate(following), np.cumsum([0, *map(len, following[:-1])])
        gram, sweeps = phi.T @ phi + self.ridge * np.eye(len(self.weights)), [self.weights]
        for _ in range(SWEEPS):
            w = self.weights
            best_next = np.maximum.reduceat(next_phi @ w, starts)
            targets = np.array(rewards) + self.gamma * best_next
            self.weights = np.linalg.solve(gram, phi.T @ targets).clip(-1e6, 1e6)
            sweeps.append(self.weights)
            if np.abs(self.weights - w).max() < TOLERANCE:
                break
        # For the page's Update view: the best paid of the latest moves.
        at = max(range(len(rewards))[-100:], key=rewards.__getitem__)
        sums = rewards[at], self.gamma, best_next[at], phi[at] @ w
        return mob.Update(*sums, sweeps, value_after=phi[at] @ self.weights, reward_name="steadied reward")
