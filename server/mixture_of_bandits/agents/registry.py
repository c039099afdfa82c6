"""Every player that has a name."""

from types import ModuleType

from .guests.models import model_of_object
from .models import MODELS, YARDSTICKS, Model
from .textbook import dqn, fqi, monte_carlo, q_learning, reinforce, sarsa


def _textbook(module: ModuleType, label: str, summary: str, tick_cost: float, test_cost: float) -> Model:
    name, model = module.__name__.rpartition(".")[2], model_of_object(module.Agent)
    model = model._replace(gives_updates=True, own_name=None)
    return model._replace(
        name=name, label=label, summary=summary, tick_cost=tick_cost, test_share=test_cost / tick_cost
    )


TEXTBOOK = {
    model.name: model
    for model in (
        _textbook(q_learning, "Q-learning", "Nudges each value toward the best next one", 25, 13),
        _textbook(sarsa, "SARSA", "Nudges each value toward the next move's", 23, 13),
        _textbook(monte_carlo, "Monte Carlo", "Learns from whole episodes' returns", 20, 13),
        _textbook(reinforce, "REINFORCE", "Learns a policy, and no values", 32, 13),
        _textbook(fqi, "FQI", "Refits on a replay: Baseline's way, in plain numpy", 150, 15),
        _textbook(dqn, "DQN", "Q-learning with a small neural network", 55, 16),
    )
}
BUILT_IN = MODELS | TEXTBOOK | YARDSTICKS
