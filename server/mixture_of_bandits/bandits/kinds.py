"""The kinds of policy, with their options, and a policy as a user names it: `epsilon:epsilon=0.01`."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import InputError, one_of, quoted
from ..settings import Setting, Value, Values, read_settings, split_options, text_of
from . import policies
from .defaults import DEFAULTS
from .testbed import Testbed

# Regrets are skewed: a few ruinous runs carry much of the mean. With fewer runs than this, so many samples miss
# them that Student's t interval holds the true mean well under 95% of the time.
LEAST_RUNS = 200


class Kind(NamedTuple):
    name: str
    label: str
    rule: Any  # a compiled rule's number, a user's class, or a PolicyFile
    options: tuple[Setting, ...] = ()
    nanoseconds_an_arm: int = 2  # for forecasts
    least_runs: int = LEAST_RUNS

    @property
    def table(self) -> dict[str, Setting]:
        return {option.name: option for option in self.options}


EPSILON = Setting("epsilon", "number", DEFAULTS.epsilon, "Exploring", "The share of pulls made at random", "ε", 0, 1)
_ALPHA = Setting("alpha", "number", 0.1, "Step size", "How far each reward moves an estimate", "α", 0, 1)
_ALPHA_OR_AVERAGE = _ALPHA._replace(default="average", words=("average",))
_GRADIENT_ALPHA = _ALPHA._replace(meaning="How far each reward moves the preferences", high=100)
_INITIAL = Setting("initial", "number", 5.0, "First estimate", "What an untried arm counts as", "Q₁", -10_000, 10_000)
_C = Setting("c", "number", math.sqrt(2), "Bonus for doubt", "The weight of √(ln t / n)", "c", 0, 10_000)
_BASELINE = Setting("baseline", "switch", True, "Baseline", "Judge each reward against the mean reward so far")

KINDS = {
    kind.name: kind
    for kind in (
        Kind("greedy", "Greedy", policies.GREEDY),
        Kind("epsilon", "ε-greedy", policies.EPSILON, (EPSILON, _ALPHA_OR_AVERAGE)),
        Kind("thompson", "Thompson", policies.THOMPSON, nanoseconds_an_arm=3),
        Kind("ucb1", "UCB1", policies.UCB1, (_C,)),
        Kind("gittins", "Gittins", policies.GITTINS, nanoseconds_an_arm=10, least_runs=1000),  # The most skewed.
        Kind("optimistic", "Optimistic", policies.GREEDY, (_INITIAL, _ALPHA)),
        Kind("gradient", "Gradient", policies.GRADIENT, (_GRADIENT_ALPHA, _BASELINE), nanoseconds_an_arm=7),
    )
}
DEFAULT_POLICIES = ("greedy", "epsilon", "thompson", "ucb1", "gittins")


class Policy(NamedTuple):
    text: str
    kind: Kind
    options: Values  # only those that the user gave

    @property
    def label(self) -> str:
        """Such as "Gradient (α 0.4, baseline off)"."""
        table = self.kind.table
        parts = [f"{table[name].symbol or name} {text_of(value)}" for name, value in self.options.items()]
        return f"{self.kind.label} ({', '.join(parts)})" if parts else self.kind.label


def read_policy(text: str) -> Policy:
    name, words, options = split_options(text)
    kind = KINDS[one_of("policy", name, KINDS)]
    if words:
        example = f"{kind.name}:{kind.options[0].name}=VALUE" if kind.options else f"{kind.name} alone"
        raise InputError(f"{quoted(words[0])} is not an option of {kind.name}; write {example}.")
    return Policy(text.strip().lower(), kind, read_settings(kind.name, kind.table, options))


def policy_of(kind: Kind, given: Mapping[str, object]) -> Policy:
    """One that came as a class or a file, named as it would be typed."""
    options = read_settings(kind.name, kind.table, given)
    return Policy(
        ":".join([kind.name, *(f"{name}={text_of(value)}" for name, value in options.items())]), kind, options
    )


def new_gambler(rule: int, options: Mapping[str, Value], testbed: Testbed) -> policies.Gambler:
    """Each option is the Gambler's field of the same name."""
    gambler = policies.Gambler.zeroed()
    gambler.rule, gambler.bernoulli = rule, testbed.family == "bernoulli"
    gambler.arms, gambler.horizon = testbed.arms, testbed.pulls
    gambler.constant_step = options.get("alpha", "average") != "average"
    for name, value in options.items():
        if value != "average":
            setattr(gambler, name, value)
    return gambler
