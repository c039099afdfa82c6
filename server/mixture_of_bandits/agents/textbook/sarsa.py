"""SARSA: nudge a move's value toward the reward plus the value of the move that it really took next.

    Q(s, a) = w · φ(s, a)
    w ← w + α [r + γ Q(s′, a′) − Q(s, a)] φ(s, a)

It is on-policy: its values count the cost of its own exploring.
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
        self._waiting: tuple[np.ndarray, float] | None = None  # φ(s, a) and r, until a′ is known

    def act(self, observation: mob.Observation) -> mob.Decision:
        if observation.tick == 0 or not observation.training:  # The episode was cut short, so no a′ will come.
            self._waiting = None
        values = observation.features @ self.weights
        if observation.training and self.rng.random() < self.epsilon:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return mob.Decision(values=values)  # The digger takes the highest that is allowed.

    def learn(self, step: mob.Step) -> mob.Update | None:
        phi = step.observation.features[step.action].copy()
        update = self._update(*self._waiting, next_value=self.weights @ phi) if self._waiting else None
        self._waiting = phi, step.reward
        return self._update(phi, step.reward, next_value=0.0) if step.next_observation is None else update

    def _update(self, phi: np.ndarray, reward: float, next_value: float) -> mob.Update:
        w = self.weights
        error = reward + self.gamma * next_value - w @ phi
        self.weights = w + self.alpha * error * phi
        # For the page's Update view; learning does not need it.
        return mob.Update(reward, self.gamma, next_value, w @ phi, [w, self.weights], self.alpha, phi, "Q(s′, a′)")
