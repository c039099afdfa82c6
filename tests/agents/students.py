"""Agent files as students write them, right and wrong."""

CLONE = """
def act(observation):
    feature = dict(zip(observation.feature_names, observation.features.T))
    return feature["path_gold"] - observation.stone_cost * feature["path_stone"]
"""
LEARNER = """
import numpy as np
import mixture_of_bandits as mob

class Agent:
    model = "mob_knight"

    def __init__(self, rng, alpha=0.02, gamma=0.6):
        self.rng, self.rate, self.gamma = rng, alpha, gamma
        self.weights = np.zeros(14)

    def act(self, observation):
        values = observation.features @ self.weights
        if observation.training and self.rng.random() < 0.1:
            return mob.Decision(self.rng.choice(np.flatnonzero(observation.allowed)), values, explored=True)
        return values

    def learn(self, step):
        taken, after = step.observation.features[step.action], step.next_observation
        best = 0 if after is None else (after.features @ self.weights)[after.allowed].max()
        self.weights += self.rate * (step.reward + self.gamma * best - taken @ self.weights) * taken
"""
# By file: its code, and what its error must say.
MISTAKES = {
    "syntax": ("def act(observation)\n    return 0", "syntax.py, line 1: SyntaxError"),
    "raises": ("def act(observation):\n    return {}['x']", "raises.py, line 2: KeyError: 'x'"),
    "loops": (
        "def act(observation):\n    while True:\n        try: pass\n        except BaseException: pass",
        "still running after 2 s",
    ),
    "asks": ("name = input('Name? ')\ndef act(observation): return 0", "asks.py, line 1: it asked for input"),
    "exits": ("def act(observation):\n    exit()", "exits.py, line 2: it called exit()"),
    "dies": ("import os\ndef act(observation): os._exit(3)", "dies.py: its process died"),
    "nan": ("def act(observation): return [float('nan')] * 32", "nan.py, line 1: act returned NaN"),
    "nonsense": ("def act(observation): return 'north'", "act returned 'north'"),
    "forgets": ("def act(observation): pass", "act returned None"),
    "too_far": ("def act(observation): return 32", "from 0 to 31"),
    "floods": ("def act(observation):\n    while True: print('x' * 10_000)", "flood"),
    "hoards": ("def act(observation):\n    return bytearray(5 * 2**30)", "hoards.py, line 2: it ran out of memory"),
    "no_act": ("def move(observation): return 0", "no_act.py: it has no act"),
    "writes": ("def act(observation):\n    observation.gold[0, 0] = 1", "read-only"),
    "wrong_model": ("model = 'rook'\ndef act(observation): return 0", "Unknown model 'rook'"),
}


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, code in files.items():
        (folder / f"{name}.py").write_text(code, encoding="utf-8")
    return folder


def defined(code, name):
    """As in a notebook's cell."""
    names = {"__name__": "__main__"}
    exec(code, names)
    return names[name]
