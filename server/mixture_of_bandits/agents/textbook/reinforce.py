"""REINFORCE: learn no values, only a policy, and make the moves that led to high returns more likely.

    π(a | s) ∝ exp(w · φ(s, a))
    For each move of an episode, from the last to the first:
        G ← r + γ G
        w ← w + α [G − b] ∇ln π(a | s),  where ∇ln π(a | s) = φ(s, a) − Σ π(a′ | s) φ(s, a′)

The baseline b is a running mean of the earlier episodes' returns. The bars show the preferences w · φ.
"""

import numpy as np

import mixture_of_bandits as mob


class Agent:
    model = "mob"  # whose moves and features it gets
    ranges = {"alpha": (0.0001, 1)}

    def __init__(
        self, rng: np.random.Generator, feature_names: tuple[str, ...], alpha: float = 0.02, gamma: float = 0.6
    ) -> None:
        self.rng, self.alpha, self.gamma = rng, alpha, gamma
        self.weights, self.baseline = np.zeros(len(feature_names)), 0.0
        self._episode: list[tuple[np.ndarray, float]] = []  # ∇ln π(a | s) and r

    def policy(self, observation: mob.Observation) -> np.ndarray:
        preferences = np.where(observation.allowed, observation.features @ self.weights, -np.inf)
        odds = np.exp(preferences - preferences.max())
        return np.asarray(odds / odds.sum())

    def act(self, observation: mob.Observation) -> mob.Decision:
        if observation.tick == 0 or not observation.training:  # Moves before a break have no return.
            self._episode = []
        preferences = observation.features @ self.weights
        if not observation.training:
            return mob.Decision(values=preferences)  # The digger takes the highest that is allowed.
        chances = self.policy(observation)
        action = int(chances.cumsum().searchsorted(self.rng.random()))
        return mob.Decision(action, preferences, explored=chances[action] < chances.max())

    def learn(self, step: mob.Step) -> mob.Update | None:
        features = step.observation.features
        self._episode.append((features[step.action] - self.policy(step.observation) @ features, step.reward))
        if step.next_observation is not None:
            return None
        b, returns = self.baseline, [0.0]
        for gradient, reward in reversed(self._episode):
            returns.append(reward + self.gamma * returns[-1])
            w, self.weights = self.weights, self.weights + self.alpha * (returns[-1] - b) * gradient
        self.baseline += 0.2 * (float(np.mean(returns[1:])) - b)
        # For the page's Update view; learning does not need it.
        names = "the return after it", "the baseline b", "∇ln π"
        return mob.Update(reward, self.gamma, returns[-2], b, [w, self.weights], self.alpha, gradient, *names)
