"""Who plays on which testbed: an entry for each policy, repeated for each value of a sweep."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError, names_in, quoted
from ..settings import Value, Values
from .inputs import listed
from .kinds import DEFAULT_POLICIES, KINDS, Policy, read_policy
from .own import own_policy
from .testbed import TESTBED_SETTINGS, Testbed, read_testbed

MAX_ENTRIES, MAX_SWEEPS = 1000, 20
Policies = str | type | Iterable[object] | None
Sweeps = str | Iterable[str] | Mapping[str, object] | None


class Entry(NamedTuple):
    policy: Policy
    options: Values  # all of them
    testbed: Testbed
    setting: str | None = None  # what is swept
    value: Value | None = None

    @property
    def label(self) -> str:
        """The policy's, with the swept value if that is one of its options."""
        policy = self.policy
        if self.setting and self.value is not None and self.options.get(self.setting) == self.value:
            policy = policy._replace(options={**policy.options, self.setting: self.value})
        return policy.label


class _Sweep(NamedTuple):
    only: str  # the name of a kind of policy, or "" for any
    setting: str
    values: list[object]

    def reaches(self, policy: Policy) -> bool:
        """An option that a policy was given outright stays as it is."""
        free = {name.lower() for name in policy.kind.table if name not in policy.options}
        if self.only:
            return self.only == policy.kind.name.lower() and self.setting in free
        return self.setting in free or self.setting in TESTBED_SETTINGS


def line_up(policies: Policies, testbed: Testbed, defaults: Values, sweep: Sweeps) -> list[Entry]:
    """`defaults` go to the built-in policies' options. A policy that no sweep reaches is repeated in all of them."""
    sweeps = _read_sweeps(sweep)
    chosen = _default_policies(testbed, sweeps) if policies is None else _read_policies(policies)
    if testbed.family != "gaussian" and any(policy.kind is KINDS["gittins"] for policy in chosen):
        raise InputError("The gittins policy works on Gaussian arms only; leave it out for Bernoulli arms.")
    plain = [Entry(policy, _all_options(policy, defaults), testbed) for policy in chosen]
    unswept = {policy.text for policy in chosen if not any(each.reaches(policy) for each in sweeps)}
    entries: list[Entry] = []
    for each in sweeps:
        if not any(map(each.reaches, chosen)):
            raise _nothing_to_sweep(each, chosen)
        players = [entry for entry in plain if each.reaches(entry.policy) or entry.policy.text in unswept]
        if len(entries) + len(players) * len(each.values) > MAX_ENTRIES:
            raise InputError(f"A sweep may have at most {MAX_ENTRIES:,} rows: policies × values.")
        for given in each.values:
            swept = {e.policy.text: _with_value(e, each.setting, given) for e in players if each.reaches(e.policy)}
            *_, setting, value = next(iter(swept.values()))
            entries += [swept.get(e.policy.text, e._replace(setting=setting, value=value)) for e in players]
    return entries or plain


def _all_options(policy: Policy, defaults: Values) -> Values:
    shared = defaults if policy.kind in KINDS.values() else {}  # A user's class keeps its own defaults.
    return {name: shared.get(name, option.default) for name, option in policy.kind.table.items()} | {**policy.options}


def _with_value(entry: Entry, setting: str, given: object) -> Entry:
    for name, option in entry.policy.kind.table.items():
        if name.lower() == setting:
            value = option.read(given)
            return entry._replace(options={**entry.options, name: value}, setting=name, value=value)
    old = entry.testbed
    testbed = read_testbed(
        old.family, old.seed, {name: getattr(old, name) for name in TESTBED_SETTINGS} | {setting: given}
    )
    return entry._replace(testbed=testbed, setting=setting, value=getattr(testbed, setting))


def _nothing_to_sweep(sweep: _Sweep, policies: Sequence[Policy]) -> InputError:
    free = [name for policy in policies for name in policy.kind.table if name not in policy.options]
    wanted = f"{sweep.only}:{sweep.setting}".removeprefix(":")
    choices = ", ".join(dict.fromkeys([*free, *TESTBED_SETTINGS]))
    return InputError(f"No policy here leaves {quoted(wanted)} free to sweep; choose from {choices}.")


def _default_policies(testbed: Testbed, sweeps: Sequence[_Sweep]) -> list[Policy]:
    """Those whose options are swept, or else the usual ones."""
    pointed = [sweep for sweep in sweeps if sweep.setting not in TESTBED_SETTINGS]
    swept = [policy for policy in map(read_policy, KINDS) if any(sweep.reaches(policy) for sweep in pointed)]
    return swept or [
        read_policy(name) for name in DEFAULT_POLICIES if name != "gittins" or testbed.family == "gaussian"
    ]


def _read_policies(given: object) -> list[Policy]:
    policies: dict[str, Policy] = {}
    for item in [given] if isinstance(given, str) or callable(given) else listed("policies", given, MAX_ENTRIES):
        names = listed("policies", names_in(item), MAX_ENTRIES) if isinstance(item, str) else None
        for policy in (
            [item if isinstance(item, Policy) else own_policy(item)] if names is None else map(read_policy, names)
        ):
            text, count = policy.text, 1
            while text in policies and policies[text].kind.rule is not policy.kind.rule:  # Two classes of one name.
                text = f"{policy.text} ({(count := count + 1)})"
            policies.setdefault(text, policy._replace(text=text))
    if not policies:
        raise InputError("Choose at least one policy.")
    return listed("policies", policies.values(), MAX_ENTRIES)


def _read_sweeps(given: object) -> list[_Sweep]:
    """From `[policy:]setting=value,value`, several of them (in a list, or between semicolons), or a mapping."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        texts = [given] if isinstance(given, str) else listed("sweeps", [] if given is None else given, MAX_SWEEPS)
        pairs = [part.partition("=")[::2] for text in texts for part in re.split("[;\n]", str(text)) if part.strip()]
    sweeps = []
    for target, values in listed("sweeps", pairs, MAX_SWEEPS):
        only, _, setting = str(target).lower().rpartition(":")
        values = listed("values to sweep", names_in(values) if isinstance(values, str) else values, MAX_ENTRIES)
        if not values:
            raise InputError(f"A sweep needs a setting and values, such as epsilon=0.01,0.1, not {quoted(target)}.")
        sweeps.append(_Sweep(only.strip(), setting.strip(), values))
    return sweeps
