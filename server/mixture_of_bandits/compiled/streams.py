"""Seeded random streams (SplitMix64). Opening one is a few multiplications, so each episode opens its own."""

import numpy as np

from .jit import kernel
from .records import Record

# What a stream is for. Separate streams let two players meet the same world, start and noise.
WORLD, START, SENSOR, CHOICE = range(4)


class Stream(Record):
    state: np.uint64


@kernel
def next_bits(stream: Stream) -> np.uint64:
    stream.state += np.uint64(0x9E3779B97F4A7C15)
    bits = stream.state
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def open_stream(stream: Stream, seed: int, suite: int, episode: int, purpose: int) -> None:
    stream.state = np.uint64(0)
    for part in (seed, suite, episode, purpose):
        stream.state = next_bits(stream) ^ np.uint64(np.int64(part))
    stream.state = next_bits(stream)


@kernel
def uniform(stream: Stream) -> float:
    """A draw from [0, 1)."""
    return int(np.int64(next_bits(stream) >> np.uint64(11))) * 2.0**-53


@kernel
def between(stream: Stream, low: float, high: float) -> float:
    return low + (high - low) * uniform(stream)


@kernel
def below(stream: Stream, count: int) -> int:
    """A whole number from 0 to count − 1."""
    return int(uniform(stream) * count)
