"""Q-learning: after each move, nudge its value toward the reward plus the best next value.

    Q(s, a) = w · φ(s, a)
    w ← w + α [r + γ max Q(s′, a′) − Q(s, a)] φ(s, a)

Bootstrapping, off-policy and approximate, it can diverge: try γ = 1 with ε = 1.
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
        alpha: float = 0.004,
        gamma: float = 0.6,
        epsilon: float = 0.1,
    ) -> None:
        self.rng, self.alpha, self.gamma, self.epsilon = rng, alpha, gamma, epsilon
        self.weights = np.zeros(len(feature_names))

    def act(self, observation: mob.Observation) -> mob.Decision:
        values = observation.features @ self.weights
        if observation.training and self.rng.random() < self.epsilon:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return mob.Decision(values=values)  # The digger takes the highest that is allowed.

    def learn(self, step: mob.Step) -> mob.Update:
        w, phi, after = self.weights, step.observation.features[step.action], step.next_observation
        best_next = 0.0 if after is None else (after.features[after.allowed] @ w).max()
        error = step.reward + self.gamma * best_next - w @ phi
        self.weights = w + self.alpha * error * phi
        # For the page's Update view; learning does not need it.
        return mob.Update(step.reward, self.gamma, best_next, w @ phi, [w, self.weights], self.alpha, phi)
