"""Monte Carlo: when an episode ends, nudge each move's value toward the return that really followed.

    Q(s, a) = w · φ(s, a)
    For each move, from the last to the first:
        G ← r + γ G
        w ← w + α [G − Q(s, a)] φ(s, a)

It never leans on its own estimates, so its targets are unbiased but noisy.
"""

import numpy as np

import mixture_of_bandits as mob


class Agent:
    model = "mob"  # whose moves and features it gets
    ranges = {"alpha": (0.0001, 1)}

    def __init__(
        self,
        rng: np.random.Generator,
        feature_names: tuple[str, ...],
        alpha: float = 0.01,
        gamma: float = 0.6,
        epsilon: float = 0.1,
    ) -> None:
        self.rng, self.alpha, self.gamma, self.epsilon = rng, alpha, gamma, epsilon
        self.weights = np.zeros(len(feature_names))
        self._episode: list[tuple[np.ndarray, float]] = []  # φ(s, a) and r

    def act(self, observation: mob.Observation) -> mob.Decision:
        if observation.tick == 0 or not observation.training:  # Moves before a break have no return.
            self._episode = []
        values = observation.features @ self.weights
        if observation.training and self.rng.random() < self.epsilon:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return mob.Decision(values=values)  # The digger takes the highest that is allowed.

    def learn(self, step: mob.Step) -> mob.Update | None:
        self._episode.append((step.observation.features[step.action].copy(), step.reward))
        if step.next_observation is not None:
            return None
        total = 0.0
        for phi, reward in reversed(self._episode):
            w, later, total = self.weights, total, reward + self.gamma * total
            self.weights = w + self.alpha * (total - w @ phi) * phi
            if abs(w @ phi) > 1e100:  # It has diverged, and would soon overflow.
                break
        # For the page's Update view; learning does not need it.
        return mob.Update(reward, self.gamma, later, w @ phi, [w, self.weights], self.alpha, phi, "the return after it")
