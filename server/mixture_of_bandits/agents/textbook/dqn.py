"""DQN: Q-learning with a small neural network, trained on random moves from a replay.

Q(s, a) = v · relu(φ(s, a) W), one network for all moves
Every 4 ticks, on 32 moves from the replay:
    y = r + γ max Q⁻(s′, a′), where Q⁻ is a copy of the network, renewed every 100 ticks
    take one step of Adam on the mean of (Q(s, a) − y)² / 2
"""

import numpy as np

import mixture_of_bandits as mob

REPLAY, BATCH, LEARN_EVERY, COPY_EVERY = 4000, 32, 4, 100


def q(network: np.ndarray, phi: np.ndarray) -> np.ndarray:
    """The network's last row is v, and the rest is W. The feature `bias` gives each unit its bias."""
    return np.asarray(np.maximum(phi @ network[:-1], 0) @ network[-1])


class Agent:
    """Its own settings:

    alpha: How far each step of Adam moves the network
    units: How many hidden units it has; a change starts a new network
    """

    model = "mob"  # whose moves and features it gets
    ranges = {"alpha": (0.00001, 0.1), "units": (1, 128)}

    def __init__(
        self,
        rng: np.random.Generator,
        feature_names: tuple[str, ...],
        alpha: float = 0.002,
        gamma: float = 0.6,
        epsilon: float = 0.1,
        units: int = 32,
    ) -> None:
        self.rng, self.alpha, self.gamma, self.epsilon, self.ticks = rng, alpha, gamma, epsilon, 0
        self.network = self.frozen = rng.normal(0, 0.2, (len(feature_names) + 1, units))
        self.mean = self.square = np.zeros_like(self.network)  # Adam's averages of the gradient
        self.steps = np.zeros(units)  # for each unit, so that a new network counts from zero
        self._replay: list[tuple[np.ndarray, float, np.ndarray]] = []  # φ(s, a), r, and φ(s′, a′) for each a′

    def act(self, observation: mob.Observation) -> mob.Decision:
        values = q(self.network, observation.features)
        if observation.training and self.rng.random() < self.epsilon:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return mob.Decision(values=values)  # The digger takes the highest that is allowed.

    def learn(self, step: mob.Step) -> mob.Update | None:
        phi, after = step.observation.features[step.action].copy(), step.next_observation
        following = np.zeros((1, len(phi))) if after is None else after.features[after.allowed]  # Q of zeros is 0.
        self._replay.append((phi, step.reward, following))
        del self._replay[:-REPLAY]
        self.ticks += 1
        if self.ticks % COPY_EVERY == 0:
            self.frozen = self.network
        # A save holds no replay, and training on a few new moves would forget what it knew.
        is_ready = len(self._replay) >= (BATCH if len(self._replay) == self.ticks else 500)
        return self._train() if is_ready and self.ticks % LEARN_EVERY == 0 else None

    def _train(self) -> mob.Update:
        batch = [self._replay[at] for at in self.rng.integers(len(self._replay), size=BATCH)]
        taken, rewards, following = zip(*batch, strict=True)
        phi, starts = np.array(taken), np.cumsum([0, *map(len, following[:-1])])
        best_next = np.maximum.reduceat(q(self.frozen, np.concatenate(following)), starts)
        hidden, values = np.maximum(phi @ self.network[:-1], 0), q(self.network, phi)
        errors = (values - np.array(rewards) - self.gamma * best_next) / BATCH
        gradient = np.vstack([phi.T @ (np.outer(errors, self.network[-1]) * (hidden > 0)), errors @ hidden])

        self.steps = self.steps + 1
        self.mean, self.square = 0.9 * self.mean + 0.1 * gradient, 0.999 * self.square + 0.001 * gradient**2
        mean, square = self.mean / (1 - 0.9**self.steps), self.square / (1 - 0.999**self.steps)
        self.network = self.network - self.alpha * mean / (np.sqrt(square) + 1e-8)
        # For the page's Update view: the batch's first move.
        after = float(q(self.network, phi[0]))
        return mob.Update(
            rewards[0], self.gamma, best_next[0], values[0], next_name="max Q⁻(s′, a′)", value_after=after
        )
