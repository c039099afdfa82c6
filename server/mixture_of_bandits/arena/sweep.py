"""A sweep: one setting, and the values to try for it."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from ..errors import InputError, names_in, quoted
from ..settings import Setting, Value, read_settings

MAX_VALUES = 100
SweepSpec = str | Mapping[str, Iterable[object]]  # "gamma=0,0.5,1", or {"gamma": [0, 0.5, 1]}


class Sweep(NamedTuple):
    name: str
    values: tuple[Value, ...]


def read_sweep(sweep: SweepSpec, table: Mapping[str, Setting], most_episodes: int) -> Sweep:
    """It may take any setting in `table`, or `train`."""
    if isinstance(sweep, str):
        typed, _, text = sweep.partition("=")
        sweep = {typed: names_in(text)}
    if not isinstance(sweep, Mapping) or len(sweep) != 1:
        raise InputError(f'A sweep is one setting with its values, such as "gamma=0,0.5,1", not {quoted(sweep)}.')
    ((typed, given),) = sweep.items()
    train = Setting("train", "whole", 0, "Training episodes", low=0, high=most_episodes)
    listed = islice(
        names_in(given) if isinstance(given, str) or not isinstance(given, Iterable) else given, MAX_VALUES + 1
    )
    read = [read_settings("This match", {**table, "train": train}, {str(typed): value}).popitem() for value in listed]
    if not 1 <= len(read) <= MAX_VALUES:
        raise InputError(f"A sweep takes 1 to {MAX_VALUES} values, as in gamma=0,0.5,1.")
    return Sweep(read[0][0], tuple(dict.fromkeys(value for _, value in read)))
