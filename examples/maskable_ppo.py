"""Train Stable-Baselines3's MaskablePPO on the features, and write it out as an agent file that needs only numpy.

pip install ".[gym]" sb3-contrib
python examples/maskable_ppo.py ppo.py
mob arena ppo.py --players greedy,mob --worlds auto
mob serve --agent ppo.py
"""

import argparse
import time
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from torch import nn

HIDDEN = 32
AGENT = '''"""MaskablePPO, after {steps:,} steps. Its bars are the policy's logits."""

import numpy as np

model = {model!r}
HIDDEN_WEIGHTS = np.array({hidden_weights})
HIDDEN_BIASES = np.array({hidden_biases})
OUTPUT_WEIGHTS = np.array({output_weights})


def act(observation):
    return np.maximum(observation.features @ HIDDEN_WEIGHTS.T + HIDDEN_BIASES, 0) @ OUTPUT_WEIGHTS
'''


class FromGymnasium(VecEnv):
    """Stable-Baselines3 has a vector interface of its own. This gives it to the native vector environment."""

    def __init__(self, envs):
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self):
        observations, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, _, _ = self.envs.step(self.actions)  # Tick 100 is a true end.
        return observations, rewards, terminated, [{} for _ in terminated]

    def env_method(self, method_name, *arguments, indices=None):
        return getattr(self.envs, method_name)(*arguments)

    def get_attr(self, attr_name, indices=None):
        return [getattr(self.envs, attr_name)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.envs.close()


class MoveScorer(nn.Module):
    """One small network scores every move, so what is learned about one holds for all. MlpPolicy must learn each."""

    def __init__(self, actions, features):
        super().__init__()
        self.shape, self.latent_dim_pi, self.latent_dim_vf = (actions, features), actions, HIDDEN
        self.score = nn.Sequential(nn.Linear(features, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1, bias=False))
        self.critic = nn.Sequential(nn.Linear(2 * features, HIDDEN), nn.ReLU())

    def forward_actor(self, observations):
        return self.score(observations.unflatten(1, self.shape)).squeeze(2)

    def forward_critic(self, observations):
        moves = observations.unflatten(1, self.shape)
        return self.critic(torch.cat([moves.amax(1), moves.mean(1)], 1))

    def forward(self, observations):
        return self.forward_actor(observations), self.forward_critic(observations)


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self):
        actions = int(self.action_space.n)
        self.mlp_extractor = MoveScorer(actions, self.features_dim // actions)

    def _build(self, lr_schedule):
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # The scores are the logits already.


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=Path("ppo.py"), help="the agent file to write")
    parser.add_argument("--model", default="mob", help="whose moves and features it gets")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.file.suffix != ".py" or options.file.exists() or not options.file.parent.is_dir():
        parser.error(f"{options.file} must be a new .py file, in a folder that exists.")

    torch.set_num_threads(1)  # More only slow down a network this small.
    envs = gymnasium.make_vec(
        "mixture_of_bandits.gym:GoldDigger-v0",
        64,
        model=options.model,
        observation="features",
        autoreset_mode=gymnasium.vector.AutoresetMode.SAME_STEP,
    )
    ppo = MaskablePPO(
        Policy,
        VecMonitor(FromGymnasium(envs)),
        learning_rate=lambda remaining: 0.003 * remaining,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        gamma=0.8,
        seed=options.seed,
        device="cpu",
        verbose=1,
    )
    ppo.learn(options.steps, log_interval=50)

    weights, biases, outputs = (
        part.detach().numpy().astype(float) for part in ppo.policy.mlp_extractor.score.parameters()
    )
    source = AGENT.format(
        steps=ppo.num_timesteps,
        model=options.model,
        hidden_weights=np.round(weights, 5).tolist(),
        hidden_biases=np.round(biases, 5).tolist(),
        output_weights=np.round(outputs[0], 5).tolist(),
    )
    options.file.write_text(source, encoding="utf-8")
    print(f"Wrote {options.file} after {time.process_time():.0f} CPU-seconds.")


if __name__ == "__main__":
    main()
